package access_test

import (
	"bytes"
	"testing"

	"github.com/purser-registry/purser/internal/access"
)

func TestASealedSecretOpensOnlyWithItsKeyAndPurpose(t *testing.T) {
	t.Parallel()
	key := access.Key("one")
	sealed := key.Seal("upstream", "hunter2")
	if secret, err := key.Open("upstream", sealed); err != nil || secret != "hunter2" {
		t.Errorf("got %q, %v", secret, err)
	}
	if bytes.Contains(sealed, []byte("hunter2")) || bytes.Equal(sealed, key.Seal("upstream", "hunter2")) {
		t.Error("the sealed form gives the secret away")
	}
	if _, err := key.Open("webhook", sealed); err == nil {
		t.Error("it opened for another purpose")
	}
	if _, err := access.Key("two").Open("upstream", sealed); err == nil {
		t.Error("it opened with another key")
	}
}
