package rest

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestFormatsHoldNoSQLAndOnlyCmdImportsThem(t *testing.T) {
	t.Parallel()
	const below = "github.com/purser-registry/purser/rest/"
	files := append(testkit.Must(filepath.Glob("*.go"))(t), testkit.Must(filepath.Glob("*/*.go"))(t)...)
	for _, file := range files {
		folder, test := filepath.Dir(file), strings.HasSuffix(file, "_test.go")
		for _, spec := range testkit.Must(parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly))(t).Imports {
			path := strings.Trim(spec.Path.Value, `"`)
			if other, found := strings.CutPrefix(path, below); found && other != folder && other != "resttest" && (folder != "." || !test) {
				t.Errorf("%s imports %s; only cmd joins formats", file, other)
			}
			if sql := path == "database/sql" || strings.HasPrefix(path, "github.com/jackc/pgx"); sql && !test && folder != "." && folder != "resttest" {
				t.Errorf("%s imports %s; formats hold no SQL", file, path)
			}
		}
	}
}
