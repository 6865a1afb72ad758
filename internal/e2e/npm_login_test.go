package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// npmLogin waits for each prompt, since npm drops what is typed ahead of one.
func npmLogin(t *testing.T, sh *shell, user, password string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), commandTimeout)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "npm", "login")
	cmd.Dir, cmd.Env, cmd.Stderr = sh.Dir, sh.Env, &stderr
	keyboard, err := cmd.StdinPipe()
	must(t, err)
	screen, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	prompts := bufio.NewReader(screen)
	for _, answer := range []string{user, password} {
		if _, err := prompts.ReadString(':'); err == nil {
			fmt.Fprintln(keyboard, answer)
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatalf("npm login: %v\n%s", err, &stderr)
	}
}

func TestNpmLoginAndTokens(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	password := regexp.MustCompile(`password +(\S+)`).FindStringSubmatch(s.Stdout.String())[1]
	sh := newNpmShell(t, s)
	npmrc := filepath.Join(sh.Home, ".npmrc")

	sh.run("npm", "logout")
	expectOutput(t, npmText(t, s, "-/whoami"), "admin")
	npmLogin(t, sh, "admin", password)
	expectOutput(t, sh.run("npm", "whoami"), "admin")

	listed := regexp.MustCompile(`id (\S+)`).FindStringSubmatch(sh.run("npm", "token", "list"))
	if listed == nil {
		t.Fatal("npm token list lacks the login's token")
	}
	sh.run("npm", "token", "revoke", listed[1])
	expectOutput(t, sh.runFailing("npm", "whoami"), "E401", "revoked")
	sh.run("npm", "logout")
	settings, err := os.ReadFile(npmrc)
	must(t, err)
	if strings.Contains(string(settings), "_authToken") {
		t.Errorf("npm kept a revoked token:\n%s", settings)
	}
}
