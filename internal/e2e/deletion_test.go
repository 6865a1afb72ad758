package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestDeletionRecipes(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// The page lists tombstones in the order of these uploads.
	for _, jar := range []struct{ version, fill string }{{"1.0", "a"}, {"1.1", "b"}, {"2.0", "b"}} {
		path := fmt.Sprintf("/maven/default/maven/com/example/app/%s/app-%[1]s.jar", jar.version)
		s.expect(http.StatusCreated, http.MethodPut, path, strings.Repeat(jar.fill, 20_000))
	}
	s.runRecipes("deletion.md")
}
