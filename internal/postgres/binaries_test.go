package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// fakeInstallation returns a bin directory whose programs only tell a version.
func fakeInstallation(t *testing.T, version string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	bin := filepath.Join(root, "bin")
	script := fmt.Appendf(nil, "#!/bin/sh\necho 'postgres (PostgreSQL) %s'\n", version)
	// A child forked while a script is open for writing would keep it from running.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := errors.Join(os.Mkdir(bin, 0o755), os.WriteFile(bin+"/postgres", script, 0o755), os.WriteFile(bin+"/initdb", script, 0o755)); err != nil {
		t.Fatal(err)
	}
	return bin
}

func TestFindPrefersInstalledBinariesOfTheDataVersion(t *testing.T) {
	t.Parallel()
	v14, v16, v19 := fakeInstallation(t, "14.2"), fakeInstallation(t, "16.4 (Debian 16.4-1)"), fakeInstallation(t, "19beta1")
	downloaded := fakeInstallation(t, "18.6")
	download := embedded.ProviderFunc(func(_ context.Context, request embedded.BinaryRequest) (*embedded.Installation, error) {
		if request.Version == embedded.V17 {
			return nil, errors.New("no network")
		}
		return &embedded.Installation{Dir: filepath.Dir(downloaded), Release: func() error { return nil }}, nil
	})
	all := []string{t.TempDir(), v14, v16, v19}
	for _, test := range []struct {
		installed []string
		major     int
		dir, err  string
	}{
		{installed: all, major: anyMajor, dir: v16},
		{installed: all, major: 19, dir: v19},
		{installed: all, major: 18, dir: downloaded},
		{installed: []string{v14}, major: anyMajor, dir: downloaded},
		{installed: all, major: 17, err: "download failed (no network): install it (apt install postgresql-17,"},
		{installed: all, major: 15, err: "does not run on this system (on Linux it needs glibc 2.36 or later): install it (apt install postgresql-15,"},
	} {
		source := binarySource{installed: test.installed, download: download}
		found, err := source.find(t.Context(), test.major, slog.New(slog.DiscardHandler))
		if found.dir != test.dir || (err != nil) != (test.err != "") || !strings.Contains(fmt.Sprint(err), test.err) {
			t.Errorf("version %d: got %q, %v; want %q, %q", test.major, found.dir, err, test.dir, test.err)
		}
	}
}

func TestFindSaysWhatToInstallWhenOffline(t *testing.T) {
	t.Parallel()
	source := binarySource{download: embedded.DownloadProvider{CacheDir: t.TempDir(), Offline: true}}
	_, err := source.find(t.Context(), anyMajor, slog.New(slog.DiscardHandler))
	if text := fmt.Sprint(err); !strings.Contains(text, "is not cached") || !strings.Contains(text, "apt install postgresql,") {
		t.Errorf("got %v", err)
	}
}

// Root's downloads land in its home, which PostgreSQL's account cannot enter.
func TestBinariesRunBelowAPrivateDirectory(t *testing.T) {
	t.Parallel()
	installed, err := systemBinaries(os.Getenv("PATH")).find(t.Context(), anyMajor, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = installed.release() }()
	home := t.TempDir()
	if err := os.Chmod(home, 0o700); err != nil {
		t.Fatal(err)
	}
	// With nothing beside them, the copies use the libraries they were built for.
	bin := filepath.Join(home, "elsewhere")
	if !strings.HasPrefix(installed.dir, "/usr/") {
		t.Skip("these binaries may not run from another directory")
	}
	if out, err := exec.Command("cp", "-RL", installed.dir, bin).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	source := &binarySource{installed: []string{bin}, download: embedded.DownloadProvider{CacheDir: home, Offline: true}}
	private, err := StartPrivate(t.Context(), PrivateConfig{Dir: t.TempDir(), Disposable: true, source: source})
	if err != nil {
		t.Fatal(err)
	}
	if err := private.Stop(); err != nil {
		t.Fatal(err)
	}
}

func TestCheckServer(t *testing.T) {
	t.Parallel()
	if err := checkServer(14, "UTF8"); !strings.Contains(fmt.Sprint(err), "runs PostgreSQL 14 and Purser needs 15") {
		t.Errorf("version 14: %v", err)
	}
	if err := checkServer(15, "LATIN1"); !strings.Contains(fmt.Sprint(err), "ENCODING 'UTF8'") {
		t.Errorf("LATIN1: %v", err)
	}
}
