package e2e

import (
	"archive/zip"
	"crypto/sha256"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// dotnetShell has followed the set-up for a repository, and returns its step that publishes. Its project has the given items.
func dotnetShell(t *testing.T, s *server, repository, project, items string) (sh *shell, publish string) {
	need(t, "dotnet")
	sh = newShell(t)
	sh.Env = append(sh.Env, "DOTNET_CLI_HOME="+sh.Home, "NUGET_PACKAGES="+sh.Home+"/packages", "NO_PROXY=127.0.0.1",
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
		"DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_CLI_USE_MSBUILD_SERVER=0", "MSBUILDDISABLENODEREUSE=1",
		// Checking a signature would fetch lists of revoked certificates.
		"DOTNET_NUGET_SIGNATURE_VERIFICATION=false", "NUGET_CERT_REVOCATION_MODE=offline", "NUGET_ENHANCED_MAX_NETWORK_TRY_COUNT=1")
	sh.write(project+".csproj", `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework><UseSharedCompilation>false</UseSharedCompilation>
		<RunAnalyzers>false</RunAnalyzers><IncludeSymbols>true</IncludeSymbols><SymbolPackageFormat>snupkg</SymbolPackageFormat></PropertyGroup><ItemGroup>`+items+`</ItemGroup></Project>`)
	for _, step := range s.setup(t, repository, "dotnet") {
		if step.File != "" {
			sh.write(step.File, step.Text)
		} else if variable, exported := strings.CutPrefix(step.Text, "export "); exported {
			sh.Env = append(sh.Env, strings.ReplaceAll(variable, `"`, ""))
		} else {
			publish = step.Text
		}
	}
	return sh, publish
}

func TestDotnetOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	upstream, s := startMirrored(t, "nuget", "/nuget/default/nuget/index.json")
	theirs, _ := dotnetShell(t, upstream, "default/nuget", "unused", "")
	// Real, signed packages come with the SDK.
	sdk := filepath.Dir(testkit.Must(filepath.EvalSymlinks(testkit.Must(exec.LookPath("dotnet"))(t)))(t))
	bundled := testkit.Must(filepath.Glob(sdk + "/sdk/*/FSharp/library-packs/FSharp.Core.*.nupkg"))(t)
	if len(bundled) == 0 {
		t.Fatalf("the SDK in %s has no FSharp.Core", sdk)
	}
	fsharp := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(bundled[0]), "FSharp.Core."), ".nupkg")
	theirs.run("dotnet", "nuget", "push", bundled[0], "--source", "purser_default_nuget")
	// With so many versions its registration has pages.
	for i := range 130 {
		body, contentType := nupkgForm(t, "Theirs", fmt.Sprintf("1.%d", i))
		upstream.expect(http.StatusCreated, http.MethodPut, "/nuget/default/nuget/publish/", body, "Content-Type", contentType)
	}

	ours, publish := dotnetShell(t, s, "default/all", "Acme.Ours", `<PackageReference Include="theirs" Version="1.1"/><PackageReference Include="FSharp.Core" Version="`+fsharp+`"/>`)
	expectOutput(t, ours.run("sh", "-ec", publish), "publish-symbols")
	expectOutput(t, ours.runFailing("dotnet", "nuget", "push", "dist/*.nupkg", "--source", "purser_default_all"), "409", "already published")
	pdb := testkit.Must(os.ReadFile(ours.Dir + "/bin/Release/net10.0/Acme.Ours.pdb"))(t)
	// A debugger takes the signature from the assembly's CodeView entry.
	id := regexp.MustCompile(`(?s)RSDS(.*)`).FindSubmatch(testkit.Must(os.ReadFile(ours.Dir + "/bin/Release/net10.0/Acme.Ours.dll"))(t))[1]
	signature := fmt.Sprintf("%x%xFFFFFFFF", []byte{id[3], id[2], id[1], id[0], id[5], id[4], id[7], id[6]}, id[8:16])
	if s.expect(http.StatusOK, http.MethodGet, "/nuget/default/all/symbols/acme.ours.pdb/"+signature+"/acme.ours.pdb", "") != string(pdb) {
		t.Error("the PDB has other bytes than were built")
	}
	expectOutput(t, ours.run("dotnet", "package", "search", "--format", "json"), `"Acme.Ours"`, `"FSharp.Core"`, `"1.129.0"`)

	restore := func(command string) {
		sh, _ := dotnetShell(t, s, "default/all", "App", "")
		sh.run("sh", "-ec", command)
		expectOutput(t, sh.run("sh", "-ec", "cd ~/packages && ls -d */*"), "acme.ours/1.0.0", "theirs/1.1.0")
		sumOfFile := func(path string) [sha256.Size]byte { return sha256.Sum256(testkit.Must(os.ReadFile(path))(t)) }
		if sumOfFile(fmt.Sprintf("%s/packages/fsharp.core/%s/fsharp.core.%[2]s.nupkg", sh.Home, fsharp)) != sumOfFile(bundled[0]) {
			t.Error("FSharp.Core has other bytes than were pushed")
		}
	}
	restore(strings.Replace(s.install(t, "default/nuget", "acme.ours", "dotnet"), "/default/nuget/", "/default/all/", 1))
	theirs.run("dotnet", "nuget", "delete", "THEIRS", "1.129", "--source", "purser_default_nuget", "--non-interactive")
	latest, _ := dotnetShell(t, s, "default/all", "App", "")
	expectOutput(t, latest.run("sh", "-ec", "dotnet add package Theirs && cat App.csproj"), `Version="1.128.0"`)
	upstream.terminate()
	restore("dotnet add package Acme.Ours")

	s.graphql(`mutation { repositoryUpdate(path: "default/cache", input: {upstream: {block: ["theirs@1.1.0"]}}) { id } }`, nil, nil)
	blocked, _ := dotnetShell(t, s, "default/all", "App", `<PackageReference Include="Theirs" Version="1.1"/>`)
	expectOutput(t, blocked.runFailing("dotnet", "restore"), "403")
}

func nupkgForm(t *testing.T, id, version string) (body, contentType string) {
	var text strings.Builder
	form := multipart.NewWriter(&text)
	nupkg := zip.NewWriter(testkit.Must(form.CreateFormFile("package", "package.nupkg"))(t))
	fmt.Fprintf(testkit.Must(nupkg.Create(id+".nuspec"))(t), "<package><metadata><id>%s</id><version>%s</version><description>A library</description></metadata></package>", id, version)
	must(t, errors.Join(nupkg.Close(), form.Close()))
	return text.String(), form.FormDataContentType()
}
