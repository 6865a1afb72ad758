package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestResetPassword(t *testing.T) {
	t.Parallel()
	s, sh := startServer(t, withPrivateDatabase()), newShell(t)
	accepts := func(password string) bool {
		request, err := http.NewRequest(http.MethodGet, s.URL+"/npm/default/npm/-/whoami", nil)
		must(t, err)
		request.SetBasicAuth("admin", password)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	}
	reset := []string{"admin", "reset-password", "--data", s.DataDir}
	first := strings.TrimSpace(sh.run(purserBinary, reset...))
	saved, err := os.ReadFile(filepath.Join(s.DataDir, "credentials"))
	must(t, err)
	if !accepts(first) || !strings.Contains(string(saved), "PURSER_PASSWORD="+first+"\n") {
		t.Errorf("with the server running, %q is not accepted or not saved in\n%s", first, saved)
	}
	if refusal := sh.runFailing(purserBinary, append(reset, "nobody")...); !strings.Contains(refusal, `user "nobody" not found`) {
		t.Errorf("for an unknown user: %s", refusal)
	}

	s.graphql(`mutation {
		userCreate(input: {name: "gone", password: "a forgotten password"}) { id }
		grantSet(input: {user: "gone", role: ADMIN}) { id }
		userUpdate(name: "admin", input: {disabled: true}) { name }
		grantRemove(id: "1") { id }
	}`, nil, &struct{}{})
	s.terminate()
	sh.write("password", "\ufeffmy own password\r\n")
	sh.run("sh", append([]string{"-c", `"$@" --password-stdin <password`, "sh", purserBinary}, reset...)...)
	s = startServer(t, withPrivateDatabase(), withDataDir(s.DataDir))
	if accepts(first) || !accepts("my own password") {
		t.Error("a reset while the server was stopped did not let admin back in with the new password alone")
	}
}
