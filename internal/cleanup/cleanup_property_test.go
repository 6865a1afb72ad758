package cleanup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func drawRules(t *rapid.T) []*cleanup.Rule {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) *cleanup.Rule {
		rule := &cleanup.Rule{
			Versions:   rapid.SampledFrom([]string{"*", "*", "a*", "b*"}).Draw(t, "versions"),
			Tagged:     rapid.SampledFrom([]*bool{nil, nil, nil, new(true), new(false)}).Draw(t, "tagged"),
			KeepNewest: rapid.SampledFrom([]*int{nil, new(0), new(1), new(3)}).Draw(t, "keepNewest"),
			Keep:       rapid.SampledFrom([][]string{nil, {"*1"}}).Draw(t, "keep"),
		}
		if age := days(rapid.IntRange(0, 6).Draw(t, "days")); rapid.Bool().Draw(t, "byUse") {
			rule.NotDownloadedFor = age
		} else {
			rule.OlderThan = age
		}
		return rule
	}), 1, 3).Draw(t, "rules")
}

// stockAtRandom pushes images, indexes, signatures and plain versions, and returns what each manifest needs.
func stockAtRandom(y *yard.Yard, t *rapid.T) (needs map[string][]string) {
	needs = map[string][]string{}
	var pushed []string
	for i := range rapid.IntRange(8, 20).Draw(t, "pushes") {
		label, name := fmt.Sprint("m", i), rapid.SampledFrom([]string{"", "", "a1", "a2", "a3", "a4", "b1", "b2", "b3"}).Draw(t, "tag")
		m := yard.Manifest{Tag: name, Layers: []string{rapid.SampledFrom([]string{"x", "y", "z"}).Draw(t, "layer")}}
		if len(pushed) > 0 {
			earlier := rapid.SampledFrom(pushed)
			switch rapid.IntRange(0, 4).Draw(t, "shape") {
			case 0, 1:
				m.Children = rapid.SliceOfNDistinct(earlier, 1, 2, rapid.ID).Draw(t, "children")
				needs[label] = m.Children
			case 2:
				m.Subject = earlier.Draw(t, "subject")
				needs[m.Subject] = append(needs[m.Subject], label)
			case 3:
				download(y, earlier.Draw(t, "download"))
			}
		}
		y.Push(label, m)
		version := fmt.Sprint(rapid.SampledFrom([]string{"a", "b"}).Draw(t, "series"), i)
		y.Put("lib", version, "jar", version, rapid.SampledFrom([][]string{nil, nil, {"latest"}, {"next"}}).Draw(t, "distTags")...)
		passDays(y, rapid.IntRange(0, 1).Draw(t, "pause"))
		pushed = append(pushed, label)
	}
	return needs
}

func TestAnyPolicyKeepsWholesAndCanBeUndone(t *testing.T) {
	shared := yard.New(t)
	var cases, taken int64
	rapid.Check(t, func(rt *rapid.T) {
		cases++
		y := shared.In(fmt.Sprint("case", cases))
		needs, rules := stockAtRandom(y, rt), drawRules(rt)
		images, jars := y.Live(yard.Image), y.Live("lib")

		op := cleanUp(y, rules...)
		taken += op.AppliedCount
		kept := map[string]bool{}
		for each := range strings.FieldsSeq(y.Live(yard.Image) + " " + y.Live("lib")) {
			label, _, _ := strings.Cut(each, "=")
			kept[label] = true
		}
		for label, parts := range needs {
			if kept[label] && slices.ContainsFunc(parts, func(part string) bool { return !kept[part] }) {
				t.Errorf("%s stays without all of %q", label, parts)
			}
		}
		pinning := slices.ContainsFunc(rules, func(rule *cleanup.Rule) bool { return len(rule.Keep) > 0 })
		for each := range strings.FieldsSeq(images + " " + jars) {
			label, tags, tagged := strings.Cut(each, "=")
			if !kept[label] && (label[0] != 'm' && tagged || pinning && label[0] == 'm' && strings.Contains(tags, "1")) {
				t.Errorf("%s went, though it had to be kept", each)
			}
		}
		if op.SkippedCount > 0 {
			t.Errorf("it chose what it could not delete: %s", y.Outcomes(op))
		}

		y.Undo(op)
		y.ExpectLive(yard.Image, images)
		y.ExpectLive("lib", jars)
		if y.CheckBooks(); t.Failed() {
			rt.FailNow()
		}
	})
	if taken < cases {
		t.Errorf("%d cases deleted only %d versions", cases, taken)
	}
}
