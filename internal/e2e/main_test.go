// Package e2e tests the built binary against real clients.
package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

// purserBinary is the path of the binary under test.
var purserBinary string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	if flag.Parse(); testing.Short() {
		fmt.Println("-short leaves out the end-to-end tests")
		return 0
	}
	dir, err := os.MkdirTemp("", "purser-e2e-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(dir)
	purserBinary = filepath.Join(dir, "purser")
	// Without the race detector, which would swamp the memory that tests measure.
	if out, err := exec.Command("go", "build", "-race=false", "-o", purserBinary, "../../cmd/purser").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "build purser: %v\n%s", err, out)
		return 1
	}
	return pgtest.Run(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
