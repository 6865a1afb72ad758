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
	sh := newNpmShell(t, s)
	password := sh.run("sh", "-c", `. "$0"/credentials && printf %s "$PURSER_PASSWORD"`, s.DataDir)
	npmrc := filepath.Join(sh.Home, ".npmrc")

	sh.run("npm", "logout")
	expectOutput(t, npmText(t, s, "-/whoami"), "admin")
	npmLogin(t, sh, "admin", password)
	expectOutput(t, sh.run("npm", "whoami"), "admin")

	listed := regexp.MustCompile(`id (\S+)`).FindStringSubmatch(sh.run("npm", "token", "list"))
	if listed == nil {
		t.Fatal("npm token list lacks the login's token")
	}
	for flag, mayPublish := range map[string]bool{"--read-only": false, "--packages-and-scopes-permission=read-write": true} {
		made := regexp.MustCompile(`purser_\w+`).FindString(sh.run("npm", "token", "create", "--name=made", "--password="+password, flag))
		npmProject(sh, `{"name": "lib", "version": "1.0.0"}`, "")
		_, said, err := sh.exec("npm", []string{"publish", "--force", "--//" + s.Host + npmPath + ":_authToken=" + made})
		if mayPublish != (err == nil) || !mayPublish && !strings.Contains(said, "E403") {
			t.Errorf("with a token made by %s, publishing gives %v:\n%s", flag, err, said)
		}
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
