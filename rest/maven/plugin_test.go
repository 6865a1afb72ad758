package maven

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

func descriptorOf(artifact, prefix, mojos string) string {
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<plugin><name>A &amp; B</name><groupId>com.example</groupId><artifactId>%s</artifactId><goalPrefix>%s</goalPrefix><mojos>%s</mojos></plugin>`, artifact, prefix, mojos)
}

// jarOf takes each entry's name and then its content.
func jarOf(t testing.TB, method uint16, entries ...string) string {
	var jar strings.Builder
	w := zip.NewWriter(&jar)
	for entry := range slices.Chunk(entries, 2) {
		file := testkit.Must(w.CreateHeader(&zip.FileHeader{Name: entry[0], Method: method, Extra: []byte{0xfe, 0xca, 0, 0}}))(t)
		testkit.Must(io.WriteString(file, entry[1]))(t)
	}
	testkit.Check(t, w.Close())
	return jar.String()
}

func TestAPluginsPrefixComesFromItsJar(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const group = "com/example/"
	put := func(artifact, version, suffix, content string) {
		f.put(group+artifact+"/"+version+"/"+artifact+"-"+version+suffix, content).Expect(http.StatusCreated)
	}
	whole := jarOf(t, zip.Deflate, descriptorPath, descriptorOf("cut", "no", ""))
	for artifact, jar := range map[string]string{
		"ordinary": jarOf(t, zip.Store, "notes.txt", strings.Repeat(descriptorPath, 50)),
		"shaded":   jarOf(t, zip.Deflate, descriptorPath, descriptorOf("another", "no", "")),
		"unnamed":  jarOf(t, zip.Deflate, descriptorPath, descriptorOf("unnamed", " ", "")),
		"garbled":  jarOf(t, zip.Deflate, descriptorPath, "<plugin"),
		"bomb":     jarOf(t, zip.Deflate, descriptorPath, strings.Repeat(" ", 8<<20)+descriptorOf("bomb", "no", "")),
		"cut":      whole[:70],
		"headless": whole[:56],
	} {
		put(artifact, "1", ".jar", jar)
	}
	put("sources", "1", "-sources.jar", jarOf(t, zip.Deflate, descriptorPath, descriptorOf("sources", "no", "")))
	f.get(group + metadataName).Expect(http.StatusNotFound)

	put("a", "1", ".pom", "<project/>")
	put("a", "1", ".jar", jarOf(t, zip.Deflate, descriptorPath, descriptorOf("a", "long", strings.Repeat("<mojo><name>x</name></mojo>", 100_000))))
	nested := jarOf(t, zip.Deflate, descriptorPath, descriptorOf("another", "no", ""))
	put("b", "1", ".jar", jarOf(t, zip.Store, "lib.jar", nested, "filler", strings.Repeat("x", 50_000), descriptorPath, descriptorOf("b", "stored", "")))
	put("b", "1", ".pom", "<project/>")
	expect(t, "prefixes", f.metadata(group).Prefixes, "[long stored]")
	f.get(group+metadataName).Expect(http.StatusOK, "<name>A &amp; B</name>")

	put("a", "2", ".jar", jarOf(t, zip.Deflate, descriptorPath, descriptorOf("a", "renamed", "")))
	expect(t, "prefixes", f.metadata(group).Prefixes, "[renamed stored]")
	f.CheckBooks()
}

func TestADescriptorIsFoundOnceHoweverItsJarArrives(t *testing.T) {
	t.Parallel()
	jar := jarOf(t, zip.Store, "first", "content", descriptorPath, "<plugin/>")
	for size := 1; size <= len(jar); size++ {
		var finder descriptorFinder
		for part := range slices.Chunk([]byte(jar), size) {
			testkit.Must(finder.Write(part))(t)
		}
		expect(t, fmt.Sprint("in parts of ", size), finder.found, fmt.Sprintf("[{%d false}]", strings.Index(jar, "<plugin/>")))
	}
}

func BenchmarkDescriptorFinder(b *testing.B) {
	var part bytes.Buffer
	testkit.Must(io.CopyN(&part, rand.NewChaCha8([32]byte{}), 32<<10))(b)
	var finder descriptorFinder
	b.SetBytes(int64(part.Len()))
	for b.Loop() {
		_, _ = finder.Write(part.Bytes())
	}
}
