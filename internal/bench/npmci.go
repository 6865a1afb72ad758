package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// npmProject is the folder whose lock file is installed.
const npmProject = "web"

// npmInstall times npm ci with an empty cache.
type npmInstall struct {
	dir string
	// folders are where an install puts packages, and releases what it fetches, by name.
	folders  []string
	releases map[string][]npmRelease
}

func npmCI(dir string) workload {
	install := &npmInstall{dir: dir}
	return workload{name: "npm ci, ms", lowerIsBetter: true, client: "npm", suits: serverOf(npm), prepare: install.give, run: install.time}
}

// checkout returns a new folder with the project's manifest and lock file.
func (n *npmInstall) checkout() (string, error) {
	project, err := os.MkdirTemp(n.dir, "npm-")
	if err != nil {
		return "", err
	}
	for _, name := range []string{"package.json", "package-lock.json"} {
		content, err := os.ReadFile(filepath.Join(npmProject, name))
		if err != nil {
			return "", err
		} else if err := os.WriteFile(filepath.Join(project, name), content, 0o644); err != nil {
			return "", err
		}
	}
	return project, nil
}

func npmCommand(ctx context.Context, project string, flags ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "npm", append([]string{"ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"}, flags...)...)
	command.Dir = project
	return command
}

// gather installs the project as this machine's npm is set up to, and takes the tarballs from its cache.
func (n *npmInstall) gather(ctx context.Context) error {
	project, err := n.checkout()
	if err != nil {
		return err
	}
	defer os.RemoveAll(project)
	if _, err := timeCommand(npmCommand(ctx, project, "--prefer-offline")); err != nil {
		return err
	}
	cache, err := exec.CommandContext(ctx, "npm", "config", "get", "cache").Output()
	if err != nil {
		return err
	}
	// This lock file lists only what was installed, which leaves out other platforms' binaries.
	locked, err := os.ReadFile(filepath.Join(project, "node_modules", ".package-lock.json"))
	if err != nil {
		return err
	}
	var installed struct{ Packages map[string]jsonObject }
	if err := json.Unmarshal(locked, &installed); err != nil {
		return err
	}
	n.folders, n.releases = slices.Sorted(maps.Keys(installed.Packages)), map[string][]npmRelease{}
	for _, folder := range n.folders {
		entry := installed.Packages[folder]
		if entry["inBundle"] == true {
			continue
		}
		release, err := lockedRelease(folder, entry, string(bytes.TrimSpace(cache)))
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		if !slices.ContainsFunc(n.releases[release.name], func(other npmRelease) bool { return other.version == release.version }) {
			n.releases[release.name] = append(n.releases[release.name], release)
		}
	}
	fmt.Fprintln(os.Stderr, "the project installs", len(n.folders), "packages")
	return nil
}

func lockedRelease(folder string, entry jsonObject, cache string) (release npmRelease, err error) {
	release.version, _ = entry["version"].(string)
	// Only an alias has its name in its entry.
	if release.name, _ = entry["name"].(string); release.name == "" {
		release.name = folder[strings.LastIndex(folder, "node_modules/")+len("node_modules/"):]
	}
	release.fields = maps.Clone(entry)
	maps.DeleteFunc(release.fields, func(field string, _ any) bool {
		return !slices.Contains([]string{"dependencies", "optionalDependencies", "peerDependencies", "bin"}, field)
	})
	algorithm, encoded, _ := strings.Cut(fmt.Sprint(entry["integrity"]), "-")
	sum, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(sum) < 3 {
		return release, errors.New("it has no integrity by which to find it in npm's cache")
	}
	name := hex.EncodeToString(sum)
	release.tarball, err = os.ReadFile(filepath.Join(cache, "_cacache", "content-v2", algorithm, name[:2], name[2:4], name[4:]))
	return release, err
}

func (n *npmInstall) give(ctx context.Context, s *server) error {
	if n.releases == nil {
		if err := n.gather(ctx); err != nil {
			return err
		}
	}
	return forEach(ctx, slices.Collect(maps.Values(n.releases)), func(ctx context.Context, releases []npmRelease) (err error) {
		if s.kind == fileServer {
			return placePackage(s, releases)
		}
		for i := 0; i < len(releases) && err == nil; i++ {
			err = s.publishRelease(ctx, releases[i])
		}
		return err
	})
}

// placePackage keeps tarballs apart, since a packument's path cannot be a folder too.
func placePackage(s *server, releases []npmRelease) error {
	tarballs := s.npm + "/-/"
	for _, release := range releases {
		if err := s.place(tarballs+release.file(), bytes.NewReader(release.tarball)); err != nil {
			return err
		}
	}
	packument, _ := json.Marshal(packumentOf(s.url+tarballs, releases...))
	return s.place(s.npm+"/"+releases[0].name, bytes.NewReader(packument))
}

func (n *npmInstall) time(ctx context.Context, s *server) (float64, error) {
	project, err := n.checkout()
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(project)
	base := s.address() + join(s.npm, "/")
	// Should the lock file name a registry, this one is asked in its place. By default a retry would wait for ten seconds.
	settings := "registry=http://" + base + "\nreplace-registry-host=always\nfetch-retry-mintimeout=10\n"
	if token, ok := strings.CutPrefix(s.authorization, "Bearer "); ok {
		settings += "//" + base + ":_authToken=" + token + "\n"
	}
	config, err := configure(project, "%s", settings)
	if err != nil {
		return 0, err
	}
	command := npmCommand(ctx, project, "--userconfig", config, "--globalconfig", os.DevNull, "--cache", filepath.Join(project, "cache"))
	command.Env = bareEnvironment(project)
	took, err := timeCommand(command)
	// npm goes on without an optional package that it cannot fetch.
	for i := 0; i < len(n.folders) && err == nil; i++ {
		_, err = os.Stat(filepath.Join(project, n.folders[i], "package.json"))
	}
	return took, err
}
