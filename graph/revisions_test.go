package graph

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAnEditAtAnOldRevisionIsRefused(t *testing.T) {
	t.Parallel()
	s, url := newServerWithEndpoint(t)
	s.ask(createWebhook, "url", url).succeeds()
	s.ask(`mutation { userCreate(input: {name: "bot", kind: SERVICE}) { id } groupCreate(input: {name: "team"}) { id } }`).succeeds()
	s.ask(`mutation($url: String) { repositoryCreate(input: {namespace: "acme", name: "cache", format: NPM, kind: REMOTE, upstream: {url: $url}}) { revision } }`, "url", url).
		lists("revision", "1")

	for _, each := range []struct{ kind, key, field string }{
		{"repository", `path: "acme/cache"`, "description"}, {"namespace", `slug: "acme"`, "trashRetention"}, {"webhook", `id: "1"`, "description"},
		{"user", `name: "bot"`, "displayName"}, {"group", `name: "team"`, "description"},
	} {
		update := func(hours int, revision any) *answer {
			return s.ask(fmt.Sprintf(`mutation($revision: Int64) { %sUpdate(%s, input: {%s: "%dh", ifRevision: $revision}) { revision } }`,
				each.kind, each.key, each.field, hours), "revision", revision)
		}
		read := func() *answer {
			return s.ask(fmt.Sprintf(`{ %s(%s) { revision %s } }`, each.kind, each.key, each.field))
		}

		var saved atomic.Int64
		var racers sync.WaitGroup
		for hours := range 6 {
			racers.Go(func() {
				if got := update(hours+1, 1); len(got.Errors) == 0 {
					saved.Add(1)
				} else {
					got.fails("CONFLICT", "revision 2, not 1")
				}
			})
		}
		if racers.Wait(); saved.Load() != 1 {
			t.Errorf("%s: %d edits of one revision were saved", each.kind, saved.Load())
		}
		update(7, 2).lists("revision", "3")
		update(8, nil).lists("revision", "4")
		update(9, 3).fails("CONFLICT")
		update(9, 0).fails("CONFLICT")
		read().lists(each.field, "8h")
		read().lists("revision", "4")
	}

	s.ask(`mutation { namespaceCreate(input: {slug: "gone"}) { id } repositoryUpdate(path: "acme/cache", input: {sharedWith: ["gone"]}) { id } }`).succeeds()
	s.ask(`mutation { namespaceDelete(slug: "gone") }`).succeeds()
	s.ask(`{ namespace(slug: "acme") { repositories { nodes { revision } } } }`).lists("revision", "6")
}
