package maven

import (
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

const describedPOM = `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>1.0-SNAPSHOT</version></parent>
  <artifactId>lib</artifactId>
  <description>Serves
    caf&eacute; <![CDATA[<hot>]]></description>
  <url>https://example.com/${project.artifactId}</url>
  <licenses><license><name>MIT</name></license><license><name>Apache-2.0</name></license></licenses>
  <properties><check.version>[4,5)</check.version></properties>
  <dependencyManagement><dependencies>
    <dependency><groupId>only</groupId><artifactId>managed</artifactId></dependency>
  </dependencies></dependencyManagement>
  <dependencies>
    <dependency><groupId>${project.groupId}</groupId><artifactId>core</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org</groupId><artifactId>check</artifactId><version>${check.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org</groupId><artifactId>api</artifactId><version>${inherited}</version><scope>provided</scope></dependency>
    <dependency><groupId>org</groupId><artifactId>extra</artifactId><optional> true </optional></dependency>
  </dependencies>
</project>`

func TestAPOMDescribesItsVersionAndIsStoredUnchanged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(snapshots + "lib-1.0-20260102.030405-1.jar")
	f.announce("20260102.030405", 1)
	f.put(snapshots+"lib-1.0-20260102.030406-2.pom", describedPOM).Expect(http.StatusCreated)
	f.put(lib+"1/lib-1.pom", describedPOM).Expect(http.StatusCreated)
	f.put(lib+"1/lib-1.pom", "<project><description>Refused</description></project>").Expect(http.StatusConflict)

	f.expectFile(lib+"1/lib-1.pom", describedPOM)
	expect(t, "announced build", f.metadata(snapshots).BuildNumber, "1")
	target := f.repository.Target("com.example:lib")
	expect(t, "listing", testkit.Must(f.Catalog.Package(t.Context(), target))(t).Description, "Serves café <hot>")
	for _, name := range []string{"1", "1.0-SNAPSHOT"} {
		details := f.rules.Describe(testkit.Must(f.Catalog.Version(t.Context(), target, name))(t).Metadata)
		expect(t, name, []any{details.Description, details.License, details.Homepage}, "[Serves café <hot> MIT, Apache-2.0 https://example.com/lib]")
		expect(t, name, details.Dependencies,
			"[{com.example:core 1.0-SNAPSHOT RUNTIME} {org:check [4,5) DEVELOPMENT} {org:api ${inherited} PEER} {org:extra  OPTIONAL}]")
	}
}

func TestPOMsAreReadHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	project := func(word string) string {
		return "<project>\r\n<description>" + word + "</description>\r\n</project>\r\n"
	}
	for name, each := range map[string]struct{ content, want string }{
		"BOM":                {"\ufeff" + `<?xml version="1.0" encoding="UTF-8"?>` + project("café"), "café"},
		"UTF-16":             {inUTF16(`<?xml version="1.0" encoding="UTF-16"?>` + project("café")), "café"},
		"Latin-1":            {`<?xml version='1.0' encoding='ISO-8859-1'?>` + project("caf\xe9"), "café"},
		"Java's name":        {`<?xml version="1.0" encoding="Cp1252"?>` + project("\x80"), "€"},
		"undeclared Latin-1": {project("caf\xe9"), "caf\ufffd"},
		"XML 1.1":            {"\n" + `<?xml version="1.1"?><!-- licence --><!DOCTYPE project>` + project("café"), "café"},
		"long":               {project("a" + strings.Repeat("é", 2000)), "a" + strings.Repeat("é", 999)},
	} {
		expect(t, name, testkit.Must(describePOM("lib.pom", "1", []byte(each.content)))(t).Description, each.want)
	}
}
