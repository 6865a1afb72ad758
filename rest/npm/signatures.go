package npm

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/maypok86/otter/v2"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
)

// Once a registry lists a key, npm audit signatures wants every package from it signed. A virtual repository
// lists its upstreams' keys, so it signs its hosted versions too. Nothing is stored, which covers those of any age.

const (
	keysPath = "-/npm/v1/keys"
	// maxKeptSignatures take about 10 MB.
	maxKeptSignatures = 50_000
)

// signatureCache keeps a publish from costing a signature for each older version.
type signatureCache = otter.Cache[[sha256.Size]byte, []byte]

func newSignatureCache() *signatureCache {
	return otter.Must(&otter.Options[[sha256.Size]byte, []byte]{MaximumSize: maxKeptSignatures})
}

// signer has one repository's key. With one key for all, anyone who may publish somewhere could have any name signed.
type signer struct {
	key *ecdsa.PrivateKey
	id  string
	// listed is the public key, as the list of keys has it.
	listed rawjson.Value
	kept   *signatureCache
}

// signerOf returns nil for a repository that signs nothing.
func (s *server) signerOf(ctx context.Context, repository *catalog.Repository) (*signer, error) {
	if !slices.ContainsFunc(repository.Members, func(member *catalog.Repository) bool { return member.Kind == catalog.Hosted }) {
		return nil, nil
	}
	purpose := "npm signatures of " + repository.Path()
	return cache.Derived(ctx, s.Cache, purpose, "", func(context.Context) (*signer, int, error) {
		const scheme, size = "ecdsa-sha2-nistp256", 1 << 10
		key := s.Access.SigningKey(purpose)
		public, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
		sum := sha256.Sum256(public)
		id := "SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:])
		listed := rawjson.Of(map[string]any{"expires": nil, "keyid": id, "keytype": scheme, "scheme": scheme, "key": public})
		return &signer{key: key, id: id, listed: listed, kept: s.signatures}, size, err
	})
}

// sign returns a version's dist.signatures.
func (s *signer) sign(name, version, integrity string) rawjson.Value {
	message := name + "@" + version + ":" + integrity
	slot := sha256.Sum256([]byte(s.id + message))
	signature, ok := s.kept.GetIfPresent(slot)
	if !ok {
		digest := sha256.Sum256([]byte(message))
		// Without a random source it cannot fail, and every node gets the same bytes, and so the same ETag.
		signature, _ = s.key.Sign(nil, digest[:], crypto.SHA256)
		s.kept.Set(slot, signature)
	}
	return rawjson.Value(`[{"keyid":"` + s.id + `","sig":"` + base64.StdEncoding.EncodeToString(signature) + `"}]`)
}

// getKeys gives the repository's own key, and those of the upstreams' signatures, which their packuments keep.
func (s *server) getKeys(w http.ResponseWriter, r *request) error {
	own, err := s.signerOf(r.Context(), r.Repository)
	if err != nil {
		return err
	}
	index, err := s.Resolver.Index(r.Context(), r.Repository, upstreamKeys())
	// Beside upstreams that sign nothing, a key would make each of their packages fail an audit.
	if keyless := upstream.IsUnsupported(err) || err == nil && len(index.Releases) == 0; keyless && len(s.Resolver.Clients(r.Repository)) > 0 {
		return fault.New(fault.NotFound, "no upstream of %s signs its packages", r.Repository.Path())
	} else if keyless && own != nil {
		rest.NewDocument(fmt.Appendf(nil, `{"keys":[%s]}`, own.listed), rest.Presentation{ContentType: jsonType}).Serve(w, r.Request)
		return nil
	} else if err != nil {
		return err
	}
	lead := `{"keys":[`
	if own != nil {
		lead += string(own.listed) + ","
	}
	return s.ServeIndex(w, r.Request, &rest.Rendering{Index: index, Variant: lead, ContentType: jsonType, Write: func(w io.Writer) error {
		fmt.Fprint(w, lead)
		defer fmt.Fprint(w, "]}")
		return resolve.Join(w, index.Releases, nil)
	}})
}

func upstreamKeys() *resolve.List {
	return &resolve.List{
		Name: resolve.Name{Global: true}, Key: "keys.json", Limit: 4 * maxBundleSize,
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			return f.Get(ctx, upstream.Accepting(f.URL(keysPath), jsonType))
		},
		Parse: func(body io.Reader, w *resolve.Writer) error {
			return rawjson.ReadObject(body, func(_ string, s *rawjson.Stream) error {
				return s.Elements(func(key rawjson.Value) error { return w.Add(resolve.Release{Version: key.Get("keyid").Text()}, key) })
			})
		},
	}
}
