package upstream

import "testing"

func TestOnlyADigestOrAnArchiveKeepsItsGzip(t *testing.T) {
	for name, want := range map[string]bool{"sha256:ab": true, "Packages.gz": true, "a.tgz": true, "InRelease": false, "tool": false, "a.pom": false} {
		if got := isPacked(name, "Or"); got != want {
			t.Errorf("%s is packed: %t", name, got)
		}
	}
}
