package events_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/testkit"
)

// recordedActions reads the server's source. An action whose subject varies is given as *.verb.
func recordedActions(t *testing.T) (patterns []string) {
	t.Helper()
	recording := regexp.MustCompile(`(?:Action: |\b(?:Changed|Audit|audit|record|note|did)\(.*?)"([a-z]+\.[a-z]+)"|(?:\.action\(|announce\(.*?)"([a-z]+)"`)
	module := os.DirFS("../..")
	for _, root := range []string{"cmd", "graph", "internal", "rest"} {
		testkit.Check(t, fs.WalkDir(module, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "graph/generated/") {
				return err
			}
			source, err := fs.ReadFile(module, name)
			for _, match := range recording.FindAllStringSubmatch(string(source), -1) {
				if match[1] == "" {
					match[1] = "*." + match[2]
				}
				patterns = append(patterns, match[1])
			}
			return err
		}))
	}
	return patterns
}

func TestActionsListsExactlyWhatIsRecorded(t *testing.T) {
	t.Parallel()
	var recorded []string
	for _, pattern := range recordedActions(t) {
		actions, err := events.Expand([]string{pattern})
		if err != nil {
			t.Errorf("%s is recorded, and no filter or webhook can choose it: add it to Actions", pattern)
		}
		recorded = append(recorded, actions...)
	}
	for _, action := range events.Actions() {
		if !slices.Contains(recorded, action) {
			t.Errorf("nothing records %s", action)
		}
	}
}

func TestEveryActionIsDocumented(t *testing.T) {
	t.Parallel()
	page := testkit.Must(os.ReadFile("../../docs/audit.md"))(t)
	for _, action := range events.Actions() {
		subject, verb, _ := strings.Cut(action, ".")
		if !regexp.MustCompile("(?m)^\\| `" + subject + "` \\|[^|]* `" + verb + "` ").Match(page) {
			t.Errorf("the table of events lacks %s", action)
		}
	}
}
