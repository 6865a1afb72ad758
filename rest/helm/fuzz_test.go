package helm

import (
	"bytes"
	"testing"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
)

// FuzzIndex requires that nothing an upstream lists can make an index that clients cannot read.
func FuzzIndex(f *testing.F) {
	f.Add(largeIndex(2, 2, "  "))
	f.Add(indexStart + "  A: &a\n  - {version: v1, urls: [a], created: '9999-12-31T23:59:59-09:00', annotations: {\"\\x7f\\L\": \"\\uFFFE\"}}\n  a: *a")
	f.Add(`{"apiVersion": "v1", "entries": {"a": [{"version": "1.0.0", "urls": ["a#\n"], "maintainers": [null]}]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		if index, err := resolve.Parse(parseIndex, body); err == nil {
			var out bytes.Buffer
			testkit.Check(t, writeIndex(&out, index, "/"))
			entriesIn(t, out.Bytes())
		}
	})
}

// FuzzPaths requires that each chart's link leads back to it.
func FuzzPaths(f *testing.F) {
	f.Add("app-v2", "1.0.0-rc-1")
	f.Add("a-1.0.0", "2")
	f.Add("a", "1-2.0.0")
	f.Fuzz(func(t *testing.T, name, version string) {
		parsePath(name)
		if pkg, _ := canonical(name); pkg != "" && parseVersion(version) != nil {
			readName, readVersion := parsePath(filePath(name, version))
			expect(t, "the link's reading", readName+" "+readVersion, name+" "+version)
		}
	})
}

// FuzzUploads requires that a Chart.yaml or a provenance file is either read or called invalid.
func FuzzUploads(f *testing.F) {
	f.Add("name: web\nversion: 1.0.0\ndependencies: [{name: a, version: ^1, repository: '@a'}]")
	f.Add(string(provenanceOf("web", "1.0.0", nil)))
	s := &server{Registry: &rest.Registry{Budget: budget.New(f.TempDir(), 0)}}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := s.readChart(t.Context(), bytes.NewReader(tarOf("web/Chart.yaml", text)))
		testkit.Check(t, fault.Unless(fault.Invalid, err))
		_, err = s.readProvenance(t.Context(), []byte(text))
		testkit.Check(t, fault.Unless(fault.Invalid, err))
	})
}
