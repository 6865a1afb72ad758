package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

const pypiPath = "/pypi/default/pypi/"

// pythonShell has followed a client's set-up for a repository, and returns its steps that publish.
func pythonShell(t *testing.T, s *server, repository, client, project string, dependencies ...string) (sh *shell, publish string) {
	need(t, strings.ToLower(client))
	sh = newShell(t)
	sh.Env = slices.DeleteFunc(sh.Env, func(variable string) bool {
		return regexp.MustCompile(`^(PIP|UV|POETRY|TWINE)_|^NETRC`).MatchString(variable)
	})
	sh.Env = append(sh.Env, "PIP_DISABLE_PIP_VERSION_CHECK=1", "PYTHON_KEYRING_BACKEND=keyring.backends.null.Keyring", "UV_PYTHON_DOWNLOADS=never", "UV_NO_SYSTEM_CONFIG=1",
		"POETRY_VIRTUALENVS_IN_PROJECT=1", "POETRY_VIRTUALENVS_OPTIONS_NO_PIP=1", "NO_PROXY=127.0.0.1", "COLUMNS=300")
	listed, err := json.Marshal(append([]string{}, dependencies...))
	must(t, err)
	// Each of these has its own backend built in, so nothing is downloaded.
	backend := map[string]string{"uv": `requires = ["uv_build"]` + "\n" + `build-backend = "uv_build"`, "Poetry": `requires = ["poetry-core"]` + "\n" + `build-backend = "poetry.core.masonry.api"`}
	settings := fmt.Sprintf("[project]\nname = %q\nversion = \"1.0\"\nrequires-python = \">=3.9\"\ndependencies = %s\n[build-system]\n%s\n", project, listed, backend[client])
	sh.write("pyproject.toml", settings)
	sh.write("src/"+project+"/__init__.py", fmt.Sprintf("print('%s says hello')\n", project))
	for _, step := range s.setup(t, repository, client) {
		if home, ok := strings.CutPrefix(step.File, "~/"); ok {
			(&shell{t: t, Dir: sh.Home}).write(home, step.Text)
			must(t, os.Chmod(filepath.Join(sh.Home, home), 0o600))
		} else if step.File != "" {
			sh.write(step.File, settings+step.Text)
		} else if strings.Contains(step.Text, "publish") || strings.Contains(step.Text, "upload") {
			publish = step.Text
		} else {
			sh.run("sh", "-ec", step.Text)
		}
	}
	return sh, publish
}

func TestPythonClientsOutlastTheirUpstream(t *testing.T) {
	t.Parallel()
	upstream, s := startMirrored(t, "pypi", pypiPath+"simple")
	theirs, publish := pythonShell(t, upstream, "default/pypi", "uv", "theirs")
	theirs.run("sh", "-ec", publish)
	theirs.run("sh", "-ec", publish) // it finds the same hashes, and skips
	middle, publish := pythonShell(t, s, "default/all", "Poetry", "middle", "theirs>=1")
	middle.run("sh", "-ec", publish)

	built, _ := pythonShell(t, s, "default/all", "uv", "ours", "middle")
	built.run("uv", "build")
	twine, publish := pythonShell(t, s, "default/all", "twine", "unused")
	twine.Dir = built.Dir
	twine.run("sh", "-ec", publish)
	built.write("src/ours/__init__.py", "changed")
	built.run("uv", "build")
	expectOutput(t, twine.runFailing("sh", "-ec", publish), "409", "File already exists")
	built.run("sh", "-ec", "rm dist/* && uv version 2.0 --frozen && uv build --wheel")
	twine.run("sh", "-ec", publish)
	s.graphql(`mutation { versionsDeprecate(repository: "default/pypi", versions: [{package: "ours", name: "2.0"}], message: "it is broken") { id } }`, nil, nil)

	const imports = "import ours, middle, theirs"
	install := func() {
		for client, commands := range map[string]string{
			"pip":    "pip install --target site ours && cd site && python3 -c '" + imports + "'",
			"uv":     "uv add ours && uv run python -c '" + imports + "'",
			"Poetry": "poetry add ours && poetry run python -c '" + imports + "'",
		} {
			sh, _ := pythonShell(t, s, "default/all", client, "app")
			expectOutput(t, sh.run("sh", "-ec", commands), "ours says hello", "middle says hello", "theirs says hello")
		}
	}
	install()
	upstream.terminate()
	install()

	sh, _ := pythonShell(t, s, "default/all", "pip", "app")
	expectOutput(t, sh.run("sh", "-ec", "pip download --no-deps ours==2.0 2>&1"), "it is broken")
}

func TestPythonInstallLinesAndABadArchive(t *testing.T) {
	t.Parallel()
	need(t, "python3", "curl")
	s := startServer(t)
	first, publish := pythonShell(t, s, "default/pypi", "twine", "unused")
	first.Env = append(first.Env, "TMPDIR="+first.Dir)
	expectOutput(t, first.run("sh", "-ec", s.firstPublish("pypi")), "Hello from PyPI")
	for _, client := range []string{"pip", "uv", "Poetry"} {
		sh, _ := pythonShell(t, s, "default/pypi", client, "app")
		sh.Env = append(sh.Env, "PIP_TARGET="+sh.Dir+"/.venv")
		expectOutput(t, sh.run("sh", "-ec", s.install(t, "default/pypi", "hello", client)+" && find .venv -name hello.py"), "hello.py")
	}
	// The client takes the first metadata that it finds, and installers refuse a wheel with two.
	first.write("a-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: a\nVersion: 1\n")
	first.run("sh", "-ec", "mkdir dist && cp -r a-1.dist-info other-1.dist-info && python3 -m zipfile -c dist/a-1-py3-none-any.whl *.dist-info")
	expectOutput(t, first.runFailing("sh", "-ec", publish), "400", "not a valid archive")
}

var wheelMiB = flag.Int64("wheel-mib", 200, "size of the wheel in TestALargeWheelStreams")

func TestALargeWheelStreams(t *testing.T) {
	t.Parallel()
	upstream, s := startMirrored(t, "pypi", pypiPath+"simple")
	twine, publish := pythonShell(t, upstream, "default/pypi", "twine", "unused")
	const name = "big-1-py3-none-any.whl"
	twine.write("dist/"+name, "")
	file, err := os.Create(filepath.Join(twine.Dir, "dist", name))
	must(t, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	for name, content := range map[string]io.Reader{
		"big.bin":                  io.LimitReader(rand.NewChaCha8([32]byte{}), *wheelMiB<<20),
		"big-1.dist-info/METADATA": strings.NewReader("Metadata-Version: 2.1\nName: big\nVersion: 1\n"),
		"big-1.dist-info/WHEEL":    strings.NewReader("Wheel-Version: 1.0\n"),
	} {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = io.Copy(entry, content)
		must(t, err)
	}
	must(t, archive.Close())
	twine.run("sh", "-ec", publish)
	// pip checks the listed hash.
	sh, _ := pythonShell(t, s, "default/all", "pip", "app")
	expectOutput(t, sh.run("pip", "download", "--no-cache-dir", "big"), "Successfully downloaded big")
	for _, each := range []*server{upstream, s} {
		peak := each.peakRSS() >> 20
		if t.Logf("peak RSS with a wheel of %d MiB: %d MiB", *wheelMiB, peak); peak >= 100 {
			t.Error("the server must stay under 100 MiB")
		}
	}
}

func (s *seeder) seedPython() {
	s.repository("acme/python", "PYPI", "PRIVATE", "Python libraries")
	for _, version := range []string{"2.0.0", "2.1.0", "2.2.0"} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		must(s.t, errors.Join(form.WriteField(":action", "file_upload"), form.WriteField("name", "acme-forecast"), form.WriteField("version", version)))
		wheel := zip.NewWriter(testkit.Must(form.CreateFormFile("content", "acme_forecast-"+version+"-py3-none-any.whl"))(s.t))
		testkit.Must(testkit.Must(wheel.Create("model.bin"))(s.t).Write(s.content("forecast "+version, 5000)))(s.t)
		fmt.Fprintf(testkit.Must(wheel.Create("acme_forecast.dist-info/METADATA"))(s.t),
			"Name: acme-forecast\nVersion: %s\nSummary: Forecasts of demand\nLicense: MIT\nRequires-Dist: numpy>=2\n\n# Forecasts\n\nCall `predict`.", version)
		must(s.t, errors.Join(wheel.Close(), form.Close()))
		s.expect(http.StatusOK, http.MethodPost, "/pypi/acme/python/", body.String(), "Content-Type", form.FormDataContentType())
	}
}
