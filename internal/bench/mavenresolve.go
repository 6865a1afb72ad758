package main

import (
	"bytes"
	"context"
	"crypto/sha1"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// servicePOM is a common kind of web service, whose three dependencies bring a wide tree.
const servicePOM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.3.5</version><relativePath/></parent>
  <groupId>com.example</groupId><artifactId>service</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-web</artifactId></dependency>
    <dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-data-jpa</artifactId></dependency>
    <dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-test</artifactId></dependency>
  </dependencies>
</project>`

// mavenResolve times the download of a project's dependencies, and of the plugin that does it, into an empty local repository.
type mavenResolve struct {
	dir string
	// corpus is a local repository that has all of them, and folders has the paths of its files, by version.
	corpus  fs.FS
	folders [][]string
}

func coldMavenResolve(dir string) workload {
	resolve := &mavenResolve{dir: dir}
	return workload{name: "Maven resolve, ms", lowerIsBetter: true, client: "mvn", suits: serverOf(maven), prepare: resolve.give, run: resolve.time}
}

// command returns one that resolves into the folder "repository" of a new project.
func (m *mavenResolve) command(ctx context.Context) (*exec.Cmd, error) {
	project, err := os.MkdirTemp(m.dir, "maven-")
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", "--strict-checksums",
		"-Dmaven.repo.local="+filepath.Join(project, "repository"), "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:resolve")
	command.Dir = project
	return command, os.WriteFile(filepath.Join(project, "pom.xml"), []byte(servicePOM), 0o644)
}

// gather resolves the project as this machine's Maven is set up to.
func (m *mavenResolve) gather(ctx context.Context) error {
	command, err := m.command(ctx)
	if err != nil {
		return err
	} else if _, err := timeCommand(command); err != nil {
		return err
	}
	m.corpus = os.DirFS(filepath.Join(command.Dir, "repository"))
	count := 0
	err = fs.WalkDir(m.corpus, ".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		poms, _ := fs.Glob(m.corpus, path.Join(folder, "*.pom"))
		jars, _ := fs.Glob(m.corpus, path.Join(folder, "*.jar"))
		if files := append(poms, jars...); len(files) > 0 {
			m.folders, count = append(m.folders, files), count+len(files)
		}
		return nil
	})
	fmt.Fprintln(os.Stderr, "the project resolves", count, "POMs and jars")
	return err
}

func (m *mavenResolve) give(ctx context.Context, s *server) error {
	if m.corpus == nil {
		if err := m.gather(ctx); err != nil {
			return err
		}
	}
	return forEach(ctx, m.folders, func(ctx context.Context, files []string) (err error) {
		for i := 0; i < len(files) && err == nil; i++ {
			err = m.giveFile(ctx, s, files[i])
		}
		return err
	})
}

func (m *mavenResolve) giveFile(ctx context.Context, s *server, file string) error {
	content, err := fs.ReadFile(m.corpus, file)
	if err != nil {
		return err
	}
	target := s.maven + "/" + file
	if s.kind != fileServer {
		_, _, err = s.call(ctx, http.MethodPut, target, octets, content)
		return err
	} else if err := s.place(target, bytes.NewReader(content)); err != nil {
		return err
	}
	return s.place(target+".sha1", strings.NewReader(fmt.Sprintf("%x", sha1.Sum(content))))
}

func (m *mavenResolve) time(ctx context.Context, s *server) (float64, error) {
	command, err := m.command(ctx)
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(command.Dir)
	var header string
	if s.authorization != "" {
		header = "<property><name>Authorization</name><value>" + s.authorization + "</value></property>"
	}
	settings, err := configure(command.Dir, `<settings>
  <mirrors><mirror><id>measured</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
  <servers><server><id>measured</id><configuration><httpHeaders>%s</httpHeaders></configuration></server></servers>
</settings>`, s.url+s.maven, header)
	if err != nil {
		return 0, err
	}
	command.Args = append(command.Args, "--settings", settings, "--global-settings", settings)
	command.Env = append(bareEnvironment(command.Dir), "JAVA_HOME="+os.Getenv("JAVA_HOME"), "MAVEN_SKIP_RC=true")
	return timeCommand(command)
}
