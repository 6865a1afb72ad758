package npm

import (
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

const maxBundleSize = 1 << 20

// statement is the in-toto statement in a Sigstore bundle. Its signature is for clients to verify.
type statement struct {
	PredicateType string
	Subject       []struct{ Digest struct{ SHA512 string } }
}

func parseProvenance(bundle string) (*statement, error) {
	if len(bundle) > maxBundleSize {
		return nil, fault.New(fault.TooLarge, "the provenance is larger than the limit of %d bytes", maxBundleSize)
	}
	var signed struct{ DSSEEnvelope struct{ Payload []byte } }
	var claim statement
	if json.Unmarshal([]byte(bundle), &signed) != nil || json.Unmarshal(signed.DSSEEnvelope.Payload, &claim) != nil || claim.PredicateType == "" {
		return nil, fault.New(fault.Invalid, "the provenance is not a Sigstore bundle with an in-toto statement")
	}
	return &claim, nil
}

func (s *statement) covers(tarball *blob.Blob) bool {
	for _, subject := range s.Subject {
		if strings.EqualFold(subject.Digest.SHA512, hex.EncodeToString(tarball.SHA512)) {
			return true
		}
	}
	return false
}

func renderAttestations(bundle string) (string, error) {
	claim, err := parseProvenance(bundle)
	if err != nil {
		return "", err
	}
	return `{"attestations":[{"predicateType":` + encode(claim.PredicateType) + `,"bundle":` + bundle + `}]}`, nil
}
