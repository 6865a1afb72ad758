package cargo

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
)

func TestNames(t *testing.T) {
	t.Parallel()
	expect(t, "paths", []string{indexPath("A"), indexPath("Ab"), indexPath("Abc"), indexPath("Ab_d")}, "[1/a 2/ab 3/a/abc ab/_d/ab_d]")
	expect(t, "spellings", spellings("a-b-c", "", "other", "A-b_c"), "[a-b_c a-b-c a_b_c a_b-c]")
	expect(t, "the most spellings", len(spellings("a-b-c-d-e")), "16")
	expect(t, "a long name's", spellings("a-b-c-d-e-f"), "[a-b-c-d-e-f a_b_c_d_e_f]")
	for pattern, sound := range map[string]bool{"acme-*": true, "lib@<2.0.0": true, "lib@1.0.0-RC_1": true, "acme_*": false, "Lib": false, "lib=1": false} {
		if err := checkPattern(pattern, true); (err == nil) != sound {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func TestRangesAreCargos(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1.2": "[1.2.0 1.3.0+b]", "^0.1": "[0.1.5]", "~1.2": "[1.2.0]", "=1.3.0": "[1.3.0+b]", ">=0.2, <1.3": "[0.2.0 1.2.0]", "0.*": "[0.1.5 0.2.0]",
		"*": "[0.1.5 0.2.0 1.2.0 1.3.0+b 2.0.0]", "^2.0.0-rc.1": "[2.0.0-rc.2 2.0.0]",
	} {
		var admitted []string
		for _, version := range []string{"0.1.5", "0.2.0", "1.2.0", "1.3.0+b", "2.0.0-rc.2", "2.0.0"} {
			if parseRange(text).Fit(&catalog.Candidate{Name: version}) == catalog.Admitted {
				admitted = append(admitted, version)
			}
		}
		expect(t, text, admitted, want)
		expect(t, text+" can be published", requirementPattern.MatchString(text), "true")
	}
}
