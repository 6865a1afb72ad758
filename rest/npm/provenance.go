package npm

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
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
	return `{"attestations":[{"predicateType":` + string(rawjson.Of(claim.PredicateType)) + `,"bundle":` + bundle + `}]}`, nil
}

// getAttestations wraps the bundle that a version was published with, and passes an upstream's document on.
func (s *server) getAttestations(w http.ResponseWriter, r *request) error {
	document := catalog.FileRef{Name: "attestations " + r.item}
	content, err := s.Resolver.Open(r.Context(), r.Repository, &resolve.Resource{
		Name: resolve.Name{Package: r.name, Version: r.item}, File: document, Listed: true, Mutable: true, Whole: true, Limit: 4 * maxBundleSize,
		Find: func(ctx context.Context, in catalog.Target) (*catalog.File, error) {
			if cached, err := s.Catalog.File(ctx, in, document); !fault.Is(err, fault.NotFound) {
				return cached, err
			}
			return s.Catalog.File(ctx, in, fileRef(r.name, r.item, bundleSuffix))
		},
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			return f.Get(ctx, upstream.Accepting(f.URL(attestationsPath+r.name+"@"+url.PathEscape(r.item)), jsonType))
		},
		Accept: func(ctx context.Context, arrival *resolve.Arrival) (resolve.Keep, error) {
			if err := arrival.Parse(ctx, rawjson.CheckObject); err != nil {
				return nil, arrival.Failed("sent a malformed answer: %v", err)
			}
			return resolve.KeepDocument(document.Name), nil
		},
	})
	if err != nil {
		return err
	} else if content.File.Role != roleProvenance {
		return s.ServeContent(w, r.Request, content, rest.Presentation{ContentType: jsonType, Incidental: true}.Dated)
	}
	bundle, err := s.Blobs.ReadAll(r.Context(), &content.File.Blob)
	if err != nil {
		return err
	}
	body, err := renderAttestations(string(bundle))
	if err == nil {
		rest.NewDocument([]byte(body), rest.Presentation{ContentType: jsonType}).Serve(w, r.Request)
	}
	return err
}

// failsOnBareProvenance recognizes an audit by an npm that gives up on a version whose attestations include none by the
// registry. A hosted version has only its publisher's, since the registry's would need an entry in Sigstore's public log.
func failsOnBareProvenance(r *http.Request) bool {
	if r.Header.Get("Npm-Command") != "audit" {
		return false
	}
	fixed, _ := parseVersion("21.4.0")
	library, err := parseVersion(r.Header.Get("Pacote-Version"))
	return err == nil && bytes.Compare(library.SortKey, fixed.SortKey) < 0
}
