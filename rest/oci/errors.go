package oci

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

// The protocol's error codes. The last two are not in the specification, which has none for a
// server's own failures, but clients know them.
const (
	codeBlobUnknown         = "BLOB_UNKNOWN"
	codeUploadInvalid       = "BLOB_UPLOAD_INVALID"
	codeUploadUnknown       = "BLOB_UPLOAD_UNKNOWN"
	codeDigestInvalid       = "DIGEST_INVALID"
	codeManifestBlobUnknown = "MANIFEST_BLOB_UNKNOWN"
	codeManifestInvalid     = "MANIFEST_INVALID"
	codeManifestUnknown     = "MANIFEST_UNKNOWN"
	codeNameInvalid         = "NAME_INVALID"
	codeNameUnknown         = "NAME_UNKNOWN"
	codeSizeInvalid         = "SIZE_INVALID"
	codeUnauthorized        = "UNAUTHORIZED"
	codeDenied              = "DENIED"
	codeUnsupported         = "UNSUPPORTED"
	codeTooManyRequests     = "TOOMANYREQUESTS"
	codeUnavailable         = "UNAVAILABLE"
	codeUnknown             = "UNKNOWN"
)

// refusal is a fault with what the protocol says of it. An empty field follows from the fault's code.
type refusal struct {
	error
	status    int
	code      string
	challenge string
}

func (r *refusal) Unwrap() error { return r.error }

// withCode gives err, unless it is nil, a code.
func withCode(code string, err error) error { return withStatus(0, code, err) }

func withStatus(status int, code string, err error) error {
	if err == nil {
		return nil
	}
	return &refusal{error: err, status: status, code: code}
}

// explain gives a plain NotFound or Invalid the code that it has on this kind of resource.
func (on resource) explain(err error) error {
	if _, explained := errors.AsType[*refusal](err); explained || err == nil {
		return err
	}
	unknown, invalid := codeNameUnknown, codeUnsupported
	switch on {
	case manifests:
		unknown, invalid = codeManifestUnknown, codeManifestInvalid
	case blobs:
		unknown, invalid = codeBlobUnknown, codeDigestInvalid
	case uploads, session:
		unknown, invalid = codeUploadUnknown, codeUploadInvalid
	}
	switch fault.From(err).Code {
	case fault.NotFound:
		return withCode(unknown, err)
	case fault.Invalid:
		return withCode(invalid, err)
	}
	return err
}

func usualAnswer(code fault.Code) (int, string) {
	status := rest.Status(code)
	switch code {
	case fault.Unauthenticated:
		return status, codeUnauthorized
	case fault.QuotaExceeded:
		// Clients take a 413 for a proxy's, and retry it or hide its message.
		return http.StatusForbidden, codeDenied
	case fault.Forbidden, fault.ReadOnly, fault.Conflict:
		return status, codeDenied
	case fault.NotFound:
		return status, codeNameUnknown
	case fault.Invalid:
		return status, codeNameInvalid
	case fault.TooLarge:
		return status, codeSizeInvalid
	case fault.Unsupported:
		return status, codeUnsupported
	case fault.RateLimited:
		return status, codeTooManyRequests
	case fault.Unavailable:
		return status, codeUnavailable
	}
	return status, codeUnknown
}

func refuse(w http.ResponseWriter, _ *http.Request, err error) {
	shown := fault.From(err)
	status, code := usualAnswer(shown.Code)
	if known, ok := errors.AsType[*refusal](err); ok {
		status, code = cmp.Or(known.status, status), cmp.Or(known.code, code)
		if known.challenge != "" {
			w.Header().Set("Www-Authenticate", known.challenge)
		}
	}
	w.Header().Del(digestHeader)
	rest.WriteJSON(w, status, map[string]any{"errors": []map[string]string{{"code": code, "message": shown.Message}}})
}
