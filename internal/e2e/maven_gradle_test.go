package e2e

import (
	"net/http"
	"path/filepath"
	"testing"
)

const gradleBuild = `
subprojects {
    apply plugin: 'java-library'
    apply plugin: 'maven-publish'
    group = 'com.example'
    version = name == 'edge' ? '2.0-SNAPSHOT' : '1.10'
    java { withSourcesJar() }
    publishing.publications { library(MavenPublication) { from components.java } }
    if (name == 'stable') publishing.publications { odd(MavenPublication) { artifactId = 'odd'; version = '1+T03:04'; artifact(jar) { classifier = 'a+b' } } }
}
allprojects {
    def purser = {
        url = System.getenv('URL') + ';build.number=7/'
        allowInsecureProtocol = true
        credentials { username = 'token'; password = System.getenv('TOKEN') }
    }
    if (project == rootProject) repositories.maven(purser) else publishing.repositories.maven(purser)
}
configurations { wanted }
dependencies {
    wanted 'com.example:stable:1.+', 'com.example:edge:2.0-SNAPSHOT', 'com.example:edge:2.0-SNAPSHOT:sources'
    wanted 'com.example:plain:3-SNAPSHOT'
}
tasks.register('fetch') {
    mustRunAfter ':edge:publish', ':stable:publish'
    doLast {
        configurations.wanted.each { file ->
            println "${file.name} holds ${file.name.startsWith('plain') ? file.text : zipTree(file).files*.name.sort()}"
        }
    }
}
`

func TestGradlePublishesAndResolves(t *testing.T) {
	t.Parallel()
	need(t, "gradle")
	s := startServer(t)
	// As sbt publishes a snapshot: under the SNAPSHOT name, and with no metadata.
	mavenRequest(t, s, http.MethodPut, "com/example/plain/3-SNAPSHOT/plain-3-SNAPSHOT.pom", mavenProject("plain", "3-SNAPSHOT", ""))
	mavenRequest(t, s, http.MethodPut, "com/example/plain/3-SNAPSHOT/plain-3-SNAPSHOT.jar", "the plain snapshot")
	// An earlier build, from which Gradle has to count on.
	mavenRequest(t, s, http.MethodPut, "com/example/edge/2.0-SNAPSHOT/edge-2.0-20200102.030405-9.jar", "outdated")

	sh := newMavenShell(t, s)
	sh.Env = append(sh.Env, "GRADLE_USER_HOME="+filepath.Join(sh.Home, "gradle"), "GRADLE_OPTS="+quickJVM)
	sh.write("gradle.properties", "org.gradle.jvmargs="+quickJVM)
	sh.write("settings.gradle", "include 'edge', 'stable'")
	sh.write("build.gradle", gradleBuild)
	sh.write("edge/src/main/java/Edge.java", "public class Edge {}")
	sh.write("stable/src/main/java/Stable.java", "public class Stable {}")
	expectOutput(t, sh.run("gradle", "--no-daemon", "--quiet", "publish", "fetch"),
		"stable-1.10.jar holds [MANIFEST.MF, Stable.class]",
		"edge-2.0-SNAPSHOT.jar holds [Edge.class, MANIFEST.MF]",
		"edge-2.0-SNAPSHOT-sources.jar holds [Edge.java, MANIFEST.MF]",
		"plain-3-SNAPSHOT.jar holds the plain snapshot")
	expectOutput(t, mavenRequest(t, s, http.MethodGet, "com/example/edge/2.0-SNAPSHOT/maven-metadata.xml", ""),
		"<buildNumber>10</buildNumber>", "<extension>module</extension>")
	mavenRequest(t, s, http.MethodGet, "com/example/odd/1+T03:04/odd-1+T03:04-a+b.jar", "")
}
