package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// stockForReclaim publishes versions 1 to 4 of 20,000 bytes each, and moves the first three to the trash.
func (s *server) stockForReclaim() {
	for i, fill := range []string{"a", "b", "c", "d"} {
		version := fmt.Sprintf("/maven/default/maven/com/example/app/%d.0/", i+1)
		s.expect(http.StatusCreated, http.MethodPut, fmt.Sprintf("%sapp-%d.0.jar", version, i+1), strings.Repeat(fill, 20_000))
		if i < 3 {
			s.expect(http.StatusNoContent, http.MethodDelete, version, "")
		}
	}
}

func TestUIReclaim(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.stockForReclaim()
	b := newBrowser(t, s)
	b.signIn(s.Token)

	b.open("/namespaces/default/reclaim")
	b.click("Make a plan")
	b.see("Free 23 KiB in default", "40,000 bytes, 50%")
	b.open("/reclaim?" + evaluate[string](b, "location.search.slice(1)"))
	b.see("There is no such plan here")

	b.fill("Amount to free", "90")
	b.click("Make a plan")
	b.see("60,000 bytes", "short of the target")
	b.seeRows("Where the rest is", "default/maven")
	b.click("The trash")
	b.see("Will be freed 0 B", "Left out")
	b.click("The trash")
	b.see("60,000 bytes")
	b.click("Select 1.0", "Select 2.0", "Leave out selected")
	b.see("20,000 bytes")
	b.click("Put back 2.0")
	b.see("40,000 bytes")
	b.reload()
	b.see("40,000 bytes", "it was left out")
	b.inspect("reclaim-revised")

	newSeeder(s, 1).operate(`tombstonesRestore(ids: ["3"])`)
	b.click("Free 39.1 KiB")
	b.see("it cannot be undone")
	b.click("Remove for good")
	b.see("Result", "20,000 bytes", "Spared 1", "it has been restored or purged since")
	b.open("/namespaces/default/trash")
	b.seeRows("Trash", "1.0")
}

func TestReclaimRecipes(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.stockForReclaim()
	s.runRecipes("reclaim.md")
}

func TestReclaimCommandRemovesNothingUnasked(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.stockForReclaim()
	for arguments, want := range map[string]string{
		"100%":                       "nothing was removed",
		"101%":                       "neither a size",
		"NaN%":                       "neither a size",
		"0":                          "neither a size",
		"1GiB --yes --dry-run":       "can't be used together",
		"1GiB --yes --without bin":   "must be one of",
		"1GiB --yes --namespace ''":  "NOT_FOUND",
		"30% --yes -n elsewhere":     "NOT_FOUND",
		"1GiB --yes --without trash": "frees 0 B",
	} {
		if got := s.operatorShell().run("bash", "-c", "PURSER_YES=true purser reclaim "+arguments+" 2>&1 < /dev/null; true"); !strings.Contains(got, want) {
			t.Errorf("purser reclaim %s printed %q, want %q in it", arguments, got, want)
		}
	}
	if got := s.operatorShell().run("bash", "-c", "purser reclaim 100% --dry-run --json"); !strings.Contains(got, `"reclaimableBytes": 60000`) {
		t.Errorf("afterwards the plan is %s", got)
	}
}
