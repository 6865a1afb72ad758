package browse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	maxSearchLength = 1000
	maxSearchWords  = 10
)

// reading is one thing that a word may mean. Whatever it leaves empty, it does not ask for.
type reading struct {
	// repository is a whole path, name is any part of a name, and version is the start of a version or a tag.
	repository, name, version string
}

// parseWords reads names as people write them, and returns each word's readings. It returns Invalid.
func parseWords(text string) (words [][]reading, err error) {
	fields := strings.Fields(text)
	if len(text) > maxSearchLength || len(fields) > maxSearchWords {
		return nil, fault.InvalidField("text", "a search has at most %d words and %d bytes", maxSearchWords, maxSearchLength)
	}
	for _, word := range fields {
		var readings []reading
		for _, placed := range placesIn(word) {
			for _, each := range versionsIn(placed) {
				for _, each.name = range []string{each.name, dashed(each.name)} {
					if !slices.Contains(readings, each) {
						readings = append(readings, each)
					}
				}
			}
		}
		words = append(words, readings)
	}
	return words, nil
}

var (
	pythonName  = regexp.MustCompile(`^[[:alpha:]][[:alnum:]]*([._-][[:alnum:]]+)+$`)
	leadingHost = regexp.MustCompile(`^(\w+://)?(localhost|[\w-]+(\.[\w-]+)+|[\w-]+:\d+)(:\d+)?/`)
	leadingPath = regexp.MustCompile(`^([\w.-]+/[\w.-]+)(/|$)`)
)

// dashed is how a name is stored if it is Python's.
func dashed(name string) string {
	if pythonName.MatchString(name) {
		return strings.NewReplacer(".", "-", "_", "-").Replace(name)
	}
	return name
}

// placesIn takes a host, and then a repository's path, off the front.
func placesIn(word string) []reading {
	readings := []reading{{name: word}}
	if path := leadingHost.ReplaceAllString(word, ""); path != word && path != "" {
		readings = append(readings, reading{name: path})
	}
	for _, each := range slices.Clone(readings) {
		if match := leadingPath.FindStringSubmatch(each.name); match != nil {
			readings = append(readings, reading{repository: match[1], name: each.name[len(match[0]):]})
		}
	}
	return readings
}

// versionForms each capture a name and a version.
var versionForms = []*regexp.Regexp{
	regexp.MustCompile(`^(.+?)(?::[^:@]*)?@(\w+:\w*)$`),   // app:v2@sha256:…
	regexp.MustCompile(`^(.+)(?:@|==)[\^~]?([^@:/]*)$`),   // widget@1.0.1
	regexp.MustCompile(`^([^:]+):([^:/]*)$`),              // app:v2
	regexp.MustCompile(`^([^:]+:[^:]+)(?::.*)?:([^:]*)$`), // com.acme:lib:jar:1.0
}

func versionsIn(whole reading) []reading {
	for _, form := range versionForms {
		if match := form.FindStringSubmatch(whole.name); match != nil {
			return []reading{whole, {whole.repository, match[1], match[2]}}
		}
	}
	return []reading{whole}
}

// conditions say how a list's rows meet each part of a reading. Each takes the SQL of a text.
type conditions struct{ repository, name, version func(text string) string }

// anyOf is the condition that a row meets one of a word's readings.
func (c conditions) anyOf(readings []reading, args pgx.NamedArgs) string {
	alternatives := make([]string, len(readings))
	for i, each := range readings {
		alternatives[i] = "true"
		for _, part := range []struct {
			text      string
			condition func(string) string
		}{{each.repository, c.repository}, {each.name, c.name}, {each.version, c.version}} {
			if name := fmt.Sprint("word_", len(args)); part.text != "" {
				args[name] = catalog.EscapeLike(part.text)
				alternatives[i] += " AND " + part.condition("@"+name+"::text")
			}
		}
	}
	return "(" + strings.Join(alternatives, " OR ") + ")"
}

// allOf is the condition that a row meets every word of a text. It returns Invalid.
func (c conditions) allOf(text string, args pgx.NamedArgs) (string, error) {
	words, err := parseWords(text)
	all := "true"
	for _, readings := range words {
		all += " AND " + c.anyOf(readings, args)
	}
	return all, err
}

// like returns the condition that a value is a text with what may stand before and after it, whatever its case.
func like(value, before, after string) func(text string) string {
	return func(text string) string {
		return fmt.Sprintf("lower((%s) COLLATE folding) LIKE lower(('%s' || %s || '%s') COLLATE folding)", value, before, text, after)
	}
}

// pathOf is the SQL of a repository's path.
func pathOf(repositoryID string) string {
	return "(SELECT n.slug || '/' || r.name FROM repositories r JOIN namespaces n ON n.id = r.namespace_id WHERE r.id = " + repositoryID + ")"
}

// hasVersion returns the condition that a package has a live version or tag that starts with a text.
func hasVersion(packageID string) func(text string) string {
	return func(text string) string {
		const exists = "EXISTS (SELECT FROM %s own WHERE own.package_id = %s AND own.deleted_at IS NULL AND %s OFFSET 0)"
		starts := like("own.name", "", "%")(text)
		return "(" + fmt.Sprintf(exists, "tags", packageID, starts) + " OR " + fmt.Sprintf(exists, "versions", packageID, starts) + ")"
	}
}
