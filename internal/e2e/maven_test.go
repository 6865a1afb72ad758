package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A JVM spends most of a short run on optimising code that it will not run again.
const quickJVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

// newMavenShell has an empty local repository. Java finds the user's own settings whatever HOME says,
// and those alone tell Maven where its plugins come from.
func newMavenShell(t *testing.T, s *server) *shell {
	sh := newShell(t)
	sh.Env = append(sh.Env, "TMPDIR="+sh.Dir, "TOKEN="+s.Token, "URL="+mavenURL(s),
		"MAVEN_OPTS="+os.Getenv("MAVEN_OPTS")+" "+quickJVM+" -Dmaven.repo.local="+filepath.Join(sh.Home, "repository"))
	return sh
}

func mavenURL(s *server) string { return s.URL + "/maven/default/maven/" }

// mavenRequest requires success, and returns the answer's body.
func mavenRequest(t *testing.T, s *server, method, path, content string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, mavenURL(s)+path, strings.NewReader(content))
	must(t, err)
	request.SetBasicAuth("token", s.Token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	if response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s: %s", method, path, response.Status, body)
	}
	return string(body)
}

func mavenProject(artifact, version, more string) string {
	return fmt.Sprintf(`<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId><artifactId>%s</artifactId><version>%s</version>
  <properties>
    <maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
    <maven.install.skip>true</maven.install.skip>
  </properties>
  <distributionManagement><repository><id>purser</id><url>${env.URL}</url></repository></distributionManagement>
  %s
</project>`, artifact, version, more)
}

const greeterDependencies = `<dependencies><dependency>
  <groupId>org.apache.maven</groupId><artifactId>maven-plugin-api</artifactId><version>3.0</version><scope>provided</scope>
  <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
</dependency></dependencies>`

const greeterDescriptor = `<plugin>
  <groupId>com.example</groupId><artifactId>greeter</artifactId><version>1</version><goalPrefix>greet</goalPrefix>
  <mojos><mojo><goal>hello</goal><implementation>Hello</implementation><language>java</language><instantiationStrategy>per-lookup</instantiationStrategy></mojo></mojos>
</plugin>`

func TestMavenDeploysAndResolves(t *testing.T) {
	t.Parallel()
	need(t, "mvn")
	s := startServer(t)
	sh := newMavenShell(t, s)
	sh.Env = append(sh.Env, "URL="+strings.TrimSuffix(mavenURL(s), "/")+";build.number=7;build.name=x//")
	mvn := func(args ...string) []string {
		return append([]string{"-B", "-ntp", "-C", "-gs", "settings.xml"}, args...)
	}
	// Its own mirror, or a mirror of "*" in the user's settings would answer in its place.
	sh.write("settings.xml", `<settings>
  <servers><server><id>purser</id><username>token</username><password>${env.TOKEN}</password></server></servers>
  <mirrors><mirror><id>purser</id><mirrorOf>purser</mirrorOf><url>${env.URL}</url></mirror></mirrors>
</settings>`)
	sh.write("pom.xml", mavenProject("all", "1-SNAPSHOT", "<packaging>pom</packaging><modules><module>edge</module><module>stable</module><module>greeter</module></modules>"))
	sh.write("edge/pom.xml", mavenProject("edge", "2.0-SNAPSHOT", ""))
	sh.write("edge/src/main/java/Edge.java", "public class Edge {}")
	sh.write("stable/pom.xml", mavenProject("stable", "1.10", ""))
	sh.write("stable/src/main/java/Stable.java", "public class Stable { public static int first; }")
	// Packaged as a plain jar, so Maven uploads no metadata for its group.
	sh.write("greeter/pom.xml", mavenProject("greeter", "1", greeterDependencies))
	sh.write("greeter/src/main/resources/META-INF/maven/plugin.xml", greeterDescriptor)
	sh.write("greeter/src/main/java/Hello.java", `public class Hello extends org.apache.maven.plugin.AbstractMojo {
		public void execute() { getLog().info("Hello from a plugin"); }
	}`)
	sh.run("mvn", mvn("deploy")...)

	sh.write("edge/src/main/java/Edge.java", "public class Edge { public static int second; }")
	sh.write("stable/src/main/java/Stable.java", "public class Stable {}")
	expectOutput(t, sh.runFailing("mvn", mvn("deploy")...), "409", "stable-1.10.jar is already published with other content")
	expectOutput(t, mavenRequest(t, s, http.MethodGet, "com/example/edge/2.0-SNAPSHOT/maven-metadata.xml", ""), "<buildNumber>2</buildNumber>")

	// Pushed last but lower, and with no jar: a range that chose it would fail.
	mavenRequest(t, s, http.MethodPut, "com/example/stable/1.9/stable-1.9.pom", mavenProject("stable", "1.9", ""))
	must(t, os.RemoveAll(filepath.Join(sh.Home, "repository", "com", "example")))
	steps := s.setup(t, "default/maven", "Maven")
	sh.write("settings.xml", strings.Replace(steps[0].Text, "<servers>", "<pluginGroups><pluginGroup>com.example</pluginGroup></pluginGroups><servers>", 1))
	sh.write("app/pom.xml", mavenProject("app", "1", steps[1].Text+steps[2].Text+`
  <dependencies>
    <dependency><groupId>com.example</groupId><artifactId>stable</artifactId><version>[1,2)</version></dependency>
    <dependency><groupId>com.example</groupId><artifactId>edge</artifactId><version>2.0-SNAPSHOT</version></dependency>
  </dependencies>`))
	sh.write("app/src/main/java/App.java", "class App { int sum = Stable.first + Edge.second; }")
	expectOutput(t, sh.run("mvn", mvn("-f", "app", "compile", "greet:hello")...), "Hello from a plugin")
	if _, err := os.Stat(filepath.Join(sh.Dir, "app", "target", "classes", "App.class")); err != nil {
		t.Error(err)
	}
}

func TestMavenFirstPublishAsPrinted(t *testing.T) {
	t.Parallel()
	need(t, "mvn")
	s := startServer(t)
	expectOutput(t, newMavenShell(t, s).run("sh", "-ec", "unset TOKEN\n"+s.firstPublish("maven")), "Hello from Maven")
}
