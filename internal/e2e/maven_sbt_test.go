package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// It has no sources, which spares sbt building its bridge to the compiler.
const sbtBuild = `
ThisBuild / organization := "com.example"
ThisBuild / version := "1.0+3-5f2a"
ThisBuild / packageDoc / publishArtifact := false
lazy val house = project.settings(name := "sbt-house", sbtPlugin := true, sbtPluginPublishLegacyMavenStyle := true)
lazy val lib = project.settings(moduleName := "c++", addArtifact(Def.setting(Artifact("notes", "txt", "txt")), Def.task(file("notes.txt"))))
commands += Command.command("useThem") { state =>
  IO.copyDirectory(state.baseDir / "user", state.baseDir, overwrite = true)
  "reload" :: state
}
`

const sbtUse = `
libraryDependencies += "com.example" %% "c++" % "1.0+3-5f2a"
TaskKey[Unit]("report") := println(update.value.allFiles.map(_.getName) :+ IO.readStream(getClass.getResourceAsStream("/house.txt")))
`

// One run publishes and then reloads as another build, since sbt is slow to start.
func TestSbtPublishesAndUsesAPlugin(t *testing.T) {
	t.Parallel()
	need(t, "sbt")
	s := startServer(t)
	sh, steps := newShell(t), s.setup(t, "default/maven", "sbt")
	must(t, os.Mkdir(filepath.Join(sh.Home, ".sbt"), 0o700))
	must(t, os.WriteFile(filepath.Join(sh.Home, strings.TrimPrefix(steps[0].File, "~/")), []byte(steps[0].Text), 0o600))
	// sbt itself comes from Maven Central, and it is to ask no other public repository.
	sh.write("repositories", "[repositories]\nlocal\nmaven-central\n")
	sh.Env = append(sh.Env, "JAVA_OPTS="+quickJVM+" -Duser.home="+sh.Home+" -Dsbt.repository.config=repositories -Dsbt.server.autostart=false",
		"XDG_RUNTIME_DIR="+shortTempDir(t))
	sh.write(steps[1].File, steps[1].Text+"\n"+steps[3].Text+sbtBuild)
	sh.write("house/src/main/resources/house.txt", "from the plugin")
	sh.write("notes.txt", "beside the jar")
	sh.write("user/"+steps[2].File, steps[2].Text+"\n"+`addSbtPlugin("com.example" % "sbt-house" % "1.0+3-5f2a")`)
	sh.write("user/"+steps[1].File, steps[1].Text+sbtUse)
	expectOutput(t, sh.run("sbt", "--batch", "house/publish", "lib/publish", "useThem", "report"), "c++_2.12-1.0+3-5f2a.jar", "from the plugin")
	expectOutput(t, mavenRequest(t, s, http.MethodGet, "com/example/sbt-house_2.12_1.0/1.0+3-5f2a/", ""), ">sbt-house-1.0", ">sbt-house_2.12_1.0-1.0")
	expectOutput(t, mavenRequest(t, s, http.MethodGet, "com/example/c++_2.12/1.0+3-5f2a/notes_2.12-1.0+3-5f2a.txt", ""), "beside the jar")
}
