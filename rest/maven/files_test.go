package maven

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func checksumFiles(content []byte) map[string]string {
	return map[string]string{
		".md5": fmt.Sprintf("%x", md5.Sum(content)), ".sha1": fmt.Sprintf("%x", sha1.Sum(content)),
		".sha256": fmt.Sprintf("%x", sha256.Sum256(content)), ".sha512": fmt.Sprintf("%x", sha512.Sum512(content)),
	}
}

func TestEveryKindOfFileComesBackFromItsPlaceInTheCatalog(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, each := range []struct{ path, pkg, version string }{
		{lib + "1.0/lib-1.0.jar", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0.pom", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0.module", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0.jar.asc", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0.jar.sigstore.json", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0-linux-x86_64.tar.gz", "com.example:lib", "1.0"},
		{lib + "1.0/lib-1.0", "com.example:lib", "1.0"},
		{lib + "1.0+b2/lib-1.0+b2.jar", "com.example:lib", "1.0+b2"},
		{lib + "r09/lib-r09.jar", "com.example:lib", "r09"},
		{lib + "1.0%20%23%25/lib-1.0%20%23%25.jar", "com.example:lib", "1.0 #%"},
		{lib + "2-SNAPSHOT/lib-2-20260102.030405-7-sources.jar", "com.example:lib", "2-SNAPSHOT"},
		{lib + "SNAPSHOT/lib-20260102.030405-7.jar", "com.example:lib", "SNAPSHOT"},
		{"com/example/Lib/1.0/Lib-1.0.jar", "com.example:Lib", "1.0"},
		{"log4j/log4j-1.2-api/2.0/log4j-1.2-api-2.0.jar", "log4j:log4j-1.2-api", "2.0"},
		{"org/core_2.13/1.0/core_2.13-1.0.jar", "org:core_2.13", "1.0"},
		{"org/sbt-x_2.12_1.0/0.1/sbt-x-0.1.jar", "org:sbt-x_2.12_1.0", "0.1"},
		{"org/sbt-x_2.12_1.0/0.1/sbt-x_2.12_1.0-0.1.jar", "org:sbt-x_2.12_1.0", "0.1"},
		{"org/sbt-x_2.12_1.0/0.1/sbt-x-0.1-sources.jar", "org:sbt-x_2.12_1.0", "0.1"},
		{"org/sbt-x_2.10_0.13/0.1+3-5f2a+20260102-0304-SNAPSHOT/sbt-x-0.1+3-5f2a+20260102-0304-SNAPSHOT.jar", "org:sbt-x_2.10_0.13", "0.1+3-5f2a+20260102-0304-SNAPSHOT"},
		{"org/sbt-x_sbt2_3/0.1/sbt-x_sbt2_3-0.1.jar", "org:sbt-x_sbt2_3", "0.1"},
		{"org/c++_native0.5_3/0.1/c++_native0.5_3-0.1.jar", "org:c++_native0.5_3", "0.1"},
		{"org/core_2.13/1.0/ivy-1.0.xml", "org:core_2.13", "1.0"},
		{"org/core_2.13/1.0/schemas-1.0-all.zip", "org:core_2.13", "1.0"},
		{"org/greet/org.greet.gradle.plugin/1/org.greet.gradle.plugin-1.pom", "org.greet:org.greet.gradle.plugin", "1"},
		{lib + "1-T03:04/lib-1-T03:04.jar", "com.example:lib", "1-T03:04"},
		{lib + "1.0/lib-1.0-natives+gpu_1.2~x.jar", "com.example:lib", "1.0"},
		{"com/example/tools/keys/gpg-keys.txt", "", ""},
		{"archetype-catalog.xml", "", ""},
		{".meta/prefixes.txt", "", ""},
		{"com/example/tools/keys/KEYS", "", ""},
	} {
		f.get(each.path).Expect(http.StatusNotFound)
		f.publish(each.path)
		f.expectFile(each.path, contentOf(each.path))

		name := strings.NewReplacer("%20", " ", "%23", "#", "%25", "%").Replace(each.path)
		if each.pkg != "" {
			name = name[strings.LastIndex(name, "/")+1:]
		}
		file := testkit.Must(f.Catalog.File(t.Context(), f.repository.Target(each.pkg), catalog.FileRef{Version: each.version, Name: name}))(t)
		expect(t, "URL", f.rules.FileURL("https://registry.example", f.repository, each.pkg, file), "https://registry.example"+root+each.path)
	}
	f.get("com.example/lib/1.0/lib-1.0.jar").Expect(http.StatusNotFound)
	f.get(lib + "$%7Brevision%7D/lib-1.0.jar").Expect(http.StatusNotFound)
}

func TestOnlySnapshotNamesAndRepositoryFilesCanBeReplaced(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for path, replaceable := range map[string]bool{
		lib + "1.0/lib-1.0.jar":                                     false,
		lib + "1.0-SNAPSHOT/lib-1.0-20260102.030405-1.jar":          false,
		lib + "1.0-20260102.030405-1/lib-1.0-20260102.030405-1.jar": false,
		lib + "1.0-SNAPSHOT/lib-1.0-SNAPSHOT.jar":                   true,
		lib + "1.0-snapshot/lib-1.0-snapshot.jar":                   true,
		"archetype-catalog.xml":                                     true,
	} {
		f.publish(path, path)
		f.expectFile(path, contentOf(path))
		if replaceable {
			f.put(path, "other").Expect(http.StatusCreated)
			f.expectFile(path, "other")
			f.expectFile(path+".sha1", checksumFiles([]byte("other"))[".sha1"])
		} else {
			f.put(path, "other").Expect(http.StatusConflict, "already published with other content")
			f.expectFile(path, contentOf(path))
		}
	}
}

func TestChecksumsDescribeTheServedBytes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.put(lib+"1.0/lib-1.0.jar", strings.Repeat("too large for a row ", 2000)).Expect(http.StatusCreated)
	f.put(lib+"1.0/lib-1.0-empty.jar", "").Expect(http.StatusCreated)
	for _, path := range []string{lib + "1.0/lib-1.0.jar", lib + "1.0/lib-1.0-empty.jar", lib + metadataName} {
		served := f.get(path).Expect(http.StatusOK)
		for suffix, sum := range checksumFiles(served.Body) {
			f.put(path+suffix, sum).Expect(http.StatusCreated)
			f.expectFile(path+suffix, sum)
			expect(t, "header", served.Header.Get("X-Checksum-"+suffix[1:]), sum)
		}
	}
	expect(t, "stored files", f.Count("SELECT count(*) FROM files"), "2")
}

func TestChecksumsAreReadAsToolsWriteThem(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const jar = lib + "1.0/lib-1.0.jar"
	sum := checksumFiles([]byte(contentOf(jar)))[".sha1"]
	f.put(jar, contentOf(jar), "X-Checksum-Sha1", sum).Expect(http.StatusCreated)
	for _, text := range []string{
		strings.ToUpper(sum), "\r\n" + sum + "\r\nmore", sum + "  my lib.jar\n", sum + " *lib-1.0.jar", "SHA1 (lib-1.0.jar) = " + sum,
		"SHA1(lib-1.0.jar)= " + sum, "\ufeff" + sum, inUTF16(sum + "\r\n"),
	} {
		f.put(jar+".sha1", text).Expect(http.StatusCreated)
	}
	f.expectFile(jar+".sha1", sum)
}

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, r := range text {
		encoded = append(encoded, byte(r), byte(r>>8))
	}
	return string(encoded)
}

func TestDownloadsTakeHeadRangesAndConditions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(lib+"1.0/lib-1.0.tar.gz", lib+"1.0/lib-1.0.pom", lib+"1.0/lib-1.0.html", lib+"1.0/lib-1.0.svg")
	for path, kind := range map[string]string{
		"1.0/lib-1.0.tar.gz": "application/octet-stream", "1.0/lib-1.0.html": "application/octet-stream",
		"1.0/lib-1.0.svg": "application/octet-stream", "1.0/lib-1.0.pom": "text/plain", "1.0/lib-1.0.pom.md5": "text/plain",
		metadataName: "application/xml", metadataName + ".sha1": "text/plain", "1.0/": "text/html; charset=utf-8",
	} {
		whole := f.get(lib + path).Expect(http.StatusOK)
		head := f.Do(http.MethodHead, root+lib+path, nil).Expect(http.StatusOK)
		expect(t, path+" type", whole.Header.Get("Content-Type"), kind)
		expect(t, path+" length", head.Header.Get("Content-Length"), fmt.Sprint(len(whole.Body)))
		expect(t, path+" ETag", head.Header.Get("Etag"), whole.Header.Get("Etag"))
		expect(t, path+" range", string(f.get(lib+path, "Range", "bytes=2-5").Expect(http.StatusPartialContent).Body), string(whole.Body[2:6]))
		f.get(lib+path, "If-None-Match", whole.Header.Get("Etag")).Expect(http.StatusNotModified)
	}
}

func TestParallelFirstWritesLoseNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var paths []string
	for _, version := range []string{"1", "2", "3"} {
		for _, suffix := range []string{".jar", ".jar", ".pom", "-sources.jar"} {
			paths = append(paths, lib+version+"/lib-"+version+suffix)
		}
	}
	statuses := make([]int, len(paths))
	var writers sync.WaitGroup
	for i, path := range paths {
		writers.Go(func() { statuses[i] = f.put(path, contentOf(path)).Status })
	}
	writers.Wait()
	for i, path := range paths {
		expect(t, path, statuses[i], "201")
		f.expectFile(path, contentOf(path))
	}
	expect(t, "versions", f.metadata(lib).Versions, "[1 2 3]")
	expect(t, "artifacts", f.Count("SELECT sum(live_versions) FROM packages"), "3")
}

func TestAFileUnderAnotherNameIsNeitherThePOMNorTheMainFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(snapshots + "lib-1.0-SNAPSHOT.jar")
	f.put(snapshots+"other-1.0-SNAPSHOT.pom", "no XML").Expect(http.StatusCreated)
	expect(t, "files", f.metadata(snapshots).Files, "[{ jar 1.0-SNAPSHOT}]")
	f.delete(snapshots).Expect(http.StatusNoContent)
	f.get(snapshots + "other-1.0-SNAPSHOT.pom").Expect(http.StatusNotFound)
}
