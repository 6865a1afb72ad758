package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

// manifestOf is about size bytes of dependencies, as in the largest real packuments.
func manifestOf(name, version string, size int, random *rand.Rand) string {
	var dependencies strings.Builder
	for dependencies.Len() < size {
		fmt.Fprintf(&dependencies, `"@scope/dependency-%x":"^%d.%d.0",`, random.Uint32(), random.IntN(30), random.IntN(30))
	}
	return fmt.Sprintf(`{"name":%q,"version":%q,"dependencies":{%s"last":"*"},"dist":{}}`, name, version, &dependencies)
}

func (s *server) expectBoundedMemory(after string) {
	s.t.Helper()
	peak := s.peakRSS() >> 20
	if s.t.Logf("%d MiB after %s", peak, after); peak >= 400 {
		s.t.Fatal("the server must stay under 400 MiB")
	}
}

func TestLargePackumentsAreReadOnceAndShared(t *testing.T) {
	t.Parallel()
	megabytes := map[string]int{"a": 30, "b": 37, "c": 43, "huge": 70}
	var downloads, revalidations atomic.Int64
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, random := r.URL.Path[1:], rand.New(rand.NewPCG(1, 2))
		if w.Header().Set("Etag", `"one"`); megabytes[name] == 0 {
			return
		} else if r.Header.Get("If-None-Match") == `"one"` {
			revalidations.Add(1)
			w.WriteHeader(http.StatusNotModified)
			return
		}
		downloads.Add(1)
		fmt.Fprint(w, `{"versions":{"0.0.0":{}`)
		for i := range megabytes[name] * 100 {
			fmt.Fprintf(w, `,"1.%d.0":%s`, i, manifestOf(name, fmt.Sprintf("1.%d.0", i), 10_000, random))
		}
		fmt.Fprint(w, "}}")
	}))
	defer upstream.Close()
	options := []serverOption{withLoopbackAllowed(), withDataDir(t.TempDir()), withFlags("--database-url", pgtest.EmptyURL(t))}
	s := startServer(t, options...)
	s.ask(`mutation { repositoryCreate(input: {namespace: "default", name: "cache", format: NPM, kind: REMOTE, visibility: PUBLIC, upstream: {url: %q}}) { id } }`, upstream.URL)
	open := func(name, encoding string) *http.Response {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/npm/default/cache/"+name, nil)
		must(t, err)
		// The URL is part of a rendering, and the port is another after a restart.
		request.Host, request.Header["Accept-Encoding"] = "localhost", []string{encoding}
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Errorf("%s: %+v, %v", name, response, err)
			return &http.Response{Body: http.NoBody}
		}
		return response
	}
	// These read nothing, and stay until the server's memory has been measured.
	var reading sync.WaitGroup
	slow := make([]*http.Response, 15)
	for i := range slow {
		reading.Go(func() { slow[i] = open("huge", []string{"identity", "gzip"}[i%2]) }) //nolint:bodyclose // below
	}
	readAll := func() (files []string) {
		for _, name := range []string{"a", "b", "c"} {
			reading.Go(func() {
				response := open(name, "gzip")
				defer response.Body.Close()
				unpacked, err := gzip.NewReader(response.Body)
				if err == nil {
					_, err = io.Copy(io.Discard, unpacked)
				}
				if err != nil || response.ContentLength < 1<<20 {
					t.Errorf("%s has %d bytes: %v", name, response.ContentLength, err)
				}
			})
		}
		reading.Wait()
		entries, err := os.ReadDir(filepath.Join(s.DataDir, "cache"))
		must(t, err)
		for _, entry := range entries {
			info, err := entry.Info()
			must(t, err)
			files = append(files, fmt.Sprint(info.Name(), info.ModTime()))
		}
		return files
	}
	made := readAll()
	s.expectBoundedMemory("fifteen slow readers of one packument, beside three others")
	whole, err := io.ReadAll(slow[0].Body)
	if err != nil || gjson.GetBytes(whole, "versions.@keys.#").Int() != 7001 || gjson.GetBytes(whole, "dist-tags.latest").Str != "1.6999.0" {
		t.Errorf("the largest has %d bytes, %v: %.200s", len(whole), err, whole)
	}
	for _, response := range slow {
		_ = response.Body.Close()
	}

	s.terminate()
	s = startServer(t, options...)
	// Whatever is parsed or rendered at this size goes to a new file.
	if again := readAll(); len(made) != 12 || !slices.Equal(made, again) || downloads.Load() != 4 || revalidations.Load() != 3 {
		t.Errorf("after %d downloads and %d revalidations, the files went from %q to %q", downloads.Load(), revalidations.Load(), made, again)
	}
}

func TestNpmEditsALargePackument(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	for i := range 45 {
		version := fmt.Sprintf("1.%d.0", i)
		manifest := fmt.Sprintf(`{"name":"big","version":%q,"padding":%q}`, version, strings.Repeat("x", 900_000))
		s.expect(http.StatusCreated, http.MethodPut, npmPath+"big",
			fmt.Sprintf(`{"versions":{%q:%s},"_attachments":{"a.tgz":{"data":"aGk="}}}`, version, manifest))
	}
	sh := newNpmShell(t, s)
	sh.run("npm", "deprecate", "big@<1.40.0", "use a later one")
	sh.run("npm", "unpublish", "big@1.44.0")
	expectOutput(t, gjson.Get(npmText(t, s, "big"), `[versions.@keys.#,versions.1\.39\.0.deprecated,versions.1\.40\.0.deprecated]`).Raw, `[44,"use a later one"]`)
	s.expectBoundedMemory("deprecate and unpublish")
}
