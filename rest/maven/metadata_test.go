package maven

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

const snapshots = lib + "1.0-SNAPSHOT/"

func (f *fixture) announce(timestamp string, number int) {
	f.T.Helper()
	f.put(snapshots+metadataName, fmt.Sprintf(`<metadata><versioning><snapshot>
		<timestamp> %s </timestamp><buildNumber> %d </buildNumber>
	</snapshot></versioning></metadata>`, timestamp, number)).Expect(http.StatusCreated)
}

func (f *fixture) expectSnapshot(block, files string) {
	f.T.Helper()
	served := f.metadata(snapshots)
	expect(f.T, "snapshot", served.Timestamp+"-"+served.BuildNumber, block)
	expect(f.T, "snapshotVersions", served.Files, files)
}

func pluginsXML(prefixAndArtifact ...string) string {
	text := "<metadata><plugins>"
	for i := 0; i < len(prefixAndArtifact); i += 2 {
		text += fmt.Sprintf("<plugin><name>A &amp; B</name><prefix>%s</prefix><artifactId>%s</artifactId></plugin>", prefixAndArtifact[i], prefixAndArtifact[i+1])
	}
	return text + "</plugins></metadata>"
}

func TestArtifactMetadataComesFromStoredVersions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.get(lib + metadataName).Expect(http.StatusNotFound)
	f.get(lib + metadataName + ".sha1").Expect(http.StatusNotFound)
	f.publish(lib + "2-SNAPSHOT/lib-2-SNAPSHOT.jar")
	expect(t, "release", f.metadata(lib).Release, "")
	f.publish(lib+"1.10-rc1/lib-1.10-rc1.jar", lib+"1.9.0/lib-1.9.0.jar", lib+"1.9/lib-1.9.jar", lib+"1+a&b/lib-1+a&b.jar")
	before := f.get(lib + metadataName).Body

	f.put(lib+metadataName, "<metadata><versioning><versions><version>7</version></versions></versioning></metadata>").Expect(http.StatusCreated)
	f.put(lib+metadataName+".sha1", "of the client's own XML").Expect(http.StatusCreated)
	f.expectFile(lib+metadataName, string(before))
	expect(t, "XML", regexp.MustCompile(`>20\d{12}<`).ReplaceAllString(string(before), ">time<"), `<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>com.example</groupId>
  <artifactId>lib</artifactId>
  <versioning>
    <latest>2-SNAPSHOT</latest>
    <release>1.10-rc1</release>
    <versions>
      <version>1+a&amp;b</version>
      <version>1.9</version>
      <version>1.9.0</version>
      <version>1.10-rc1</version>
      <version>2-SNAPSHOT</version>
    </versions>
    <lastUpdated>time</lastUpdated>
  </versioning>
</metadata>
`)
	f.get(lib + "1.9/" + metadataName).Expect(http.StatusNotFound)
}

func TestSnapshotAdvancesWhenItsBuildIsAnnounced(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.get(snapshots + metadataName).Expect(http.StatusNotFound)
	f.publish(snapshots+"lib-1.0-20260102.030405-9.jar", snapshots+"lib-1.0-20260102.030405-9.pom")
	f.expectSnapshot("20260102.030405-9", "[{ jar 1.0-20260102.030405-9} { pom 1.0-20260102.030405-9}]")
	f.announce("20260102.030405", 9)

	// This deployer's clock is behind.
	f.publish(snapshots + "lib-1.0-20260101.000000-10.jar")
	const files = "[{ jar 1.0-20260101.000000-10} { pom 1.0-20260102.030405-9}]"
	f.expectSnapshot("20260102.030405-9", files)
	f.announce("20260101.000000", 10)
	f.expectSnapshot("20260101.000000-10", files)
	f.announce("20260102.030405", 9)
	f.expectSnapshot("20260101.000000-10", files)

	f.delete(snapshots + "lib-1.0-20260101.000000-10.jar").Expect(http.StatusNoContent)
	f.expectSnapshot("20260102.030405-9", "[{ jar 1.0-20260102.030405-9} { pom 1.0-20260102.030405-9}]")
	served := f.metadata(snapshots)
	expect(t, "coordinates", []string{served.GroupID, served.ArtifactID, served.Version}, "[com.example lib 1.0-SNAPSHOT]")
}

func TestSnapshotListsEachReadingOfADottedClassifier(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, suffix := range []string{"-jdk1.8.jar", "-sources.jar.asc", ".module", ".tar.gz"} {
		f.publish(snapshots + "lib-1.0-20260102.030405-1" + suffix)
	}
	var pairs []string
	for _, file := range f.metadata(snapshots).Files {
		pairs = append(pairs, file.Classifier+":"+file.Extension)
	}
	expect(t, "pairs", pairs, "[jdk1:8.jar jdk1.8:jar sources:jar.asc :module :tar.gz]")
}

func TestTheLastKindOfSnapshotToBeDeployedIsServed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(snapshots + "lib-1.0-SNAPSHOT.jar")
	f.expectSnapshot("-", "[{ jar 1.0-SNAPSHOT}]")
	f.publish(snapshots + "lib-1.0-20260102.030405-4.jar")
	f.expectSnapshot("20260102.030405-4", "[{ jar 1.0-20260102.030405-4}]")
	f.put(snapshots+"lib-1.0-SNAPSHOT.jar", "newer").Expect(http.StatusCreated)
	f.expectSnapshot("-4", "[{ jar 1.0-SNAPSHOT}]")
}

func TestSnapshotFactsAreRecorded(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, want := range map[string]string{
		"1.0-SNAPSHOT": "true 1.0", "1.0.SNAPSHOT": "true 1.0", "1.0-rc1-snapshot": "true 1.0-rc1", "SNAPSHOT": "true ",
		"1.0-20260102.030405-1": "true 1.0", "1.0-rc1": "false ", "1.0-SNAPSHOT-2": "false ", "1.20260102.030405-1": "false ",
	} {
		f.publish(lib + name + "/lib-" + name + ".jar")
		version := testkit.Must(f.Catalog.Version(t.Context(), f.repository.Target("com.example:lib"), name))(t)
		expect(t, name, fmt.Sprint(version.Prerelease, " ", version.ReleaseName), want)
	}
	f.publish(snapshots+"lib-1.0-20260102.030405-9.jar", snapshots+"lib-1.0-20260102.030405-9.pom", snapshots+"lib-1.0-20260102.030405-10.jar")
	expect(t, "builds", f.Count(`SELECT count(DISTINCT build) FROM files WHERE build <> ''`), "2")
	expect(t, "files of the newest build", f.Count(`SELECT count(*) FROM files WHERE build = (SELECT max(build) FROM files)`), "1")
}

func TestGroupMetadataListsThePluginsThatAreStored(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const group = "com/example/"
	f.publish(group+"a-plugin/1/a-plugin-1.jar", lib+"1/lib-1.jar")
	f.get(group + metadataName).Expect(http.StatusNotFound)
	f.put(group+metadataName, pluginsXML("a", "a-plugin")).Expect(http.StatusCreated)
	// As from a parallel deploy, which has not seen the first plugin.
	f.put(group+metadataName, pluginsXML("b", "b-plugin")).Expect(http.StatusCreated)
	f.expectFile(group+metadataName, `<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <plugins>
    <plugin>
      <name>A &amp; B</name>
      <prefix>a</prefix>
      <artifactId>a-plugin</artifactId>
    </plugin>
  </plugins>
</metadata>
`)
	f.publish(group + "b-plugin/1/b-plugin-1.jar")
	expect(t, "prefixes", f.metadata(group).Prefixes, "[a b]")
	f.put(group+metadataName, pluginsXML("a", "a-plugin", "renamed", "a-plugin")).Expect(http.StatusCreated)
	f.delete(group + "b-plugin/1/").Expect(http.StatusNoContent)
	expect(t, "prefixes", f.metadata(group).Prefixes, "[renamed]")
	f.CheckBooks()
}

func TestOneDirectoryCanHaveAllThreeLevels(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const shared = "a/b/c-SNAPSHOT/"
	f.publish(shared + "1/c-SNAPSHOT-1.jar")
	served := f.metadata(shared)
	expect(t, "as an artifact", []any{served.GroupID, served.ArtifactID, served.Versions, served.Files}, "[a.b c-SNAPSHOT [1] []]")
	f.publish(shared+"b-c-SNAPSHOT.jar", shared+"tool/1/tool-1.jar")
	f.put(shared+metadataName, pluginsXML("t", "tool")).Expect(http.StatusCreated)
	served = f.metadata(shared)
	expect(t, "as all three", []any{served.Versions, served.Files, served.Prefixes}, "[[1] [{ jar c-SNAPSHOT}] [t]]")
	expect(t, "listing", f.links(shared), "[../ 1/ b-c-SNAPSHOT.jar maven-metadata.xml tool/]")
}

func TestWarmReadsDoNotTouchTheDatabase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(snapshots+"lib-1.0-SNAPSHOT.jar", "archetype-catalog.xml")
	f.put("com/example/"+metadataName, pluginsXML("lib", "lib")).Expect(http.StatusCreated)
	const rounds = 50
	before := f.Pool.Stat().AcquireCount()
	// A query in any one read would show in every attempt. The cache's own polling shows only in a slow one.
	for attempt := 0; ; attempt++ {
		for range rounds {
			for _, path := range []string{
				snapshots + "lib-1.0-SNAPSHOT.jar", snapshots + "lib-1.0-SNAPSHOT.jar.sha1", snapshots + metadataName,
				lib + metadataName, lib + metadataName + ".md5", "com/example/" + metadataName, "archetype-catalog.xml",
			} {
				f.get(path).Expect(http.StatusOK)
			}
		}
		after := f.Pool.Stat().AcquireCount()
		if after-before < rounds {
			return
		} else if attempt == 5 {
			t.Fatalf("%d rounds of reads took %d connections", rounds, after-before)
		}
		before = after
	}
}
