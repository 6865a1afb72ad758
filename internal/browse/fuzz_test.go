package browse

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

// FuzzCursor requires that nothing of a cursor reaches the text of a query.
func FuzzCursor(f *testing.F) {
	byName := order{name: "NAME_ASC", keys: []key{textKey("name"), numberKey("id")}}
	f.Add(byName.cursor([]string{"a'--", "1"}))
	f.Fuzz(func(t *testing.T, cursor string) {
		condition, err := byName.following(cursor, pgx.NamedArgs{})
		if err == nil && cursor != "" && condition != "(name, id) > (@after_0::text::text, @after_1::text::bigint)" {
			t.Errorf("got %s", condition)
		}
	})
}
