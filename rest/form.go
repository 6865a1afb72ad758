package rest

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

// ReadForm passes each part of a multipart body to use, as it arrives. The body may hold a file of
// limit bytes, and extra bytes besides. It returns TooLarge or Invalid, or use's error.
func ReadForm(w http.ResponseWriter, r *http.Request, limit, extra int64, use func(*multipart.Part) error) error {
	if CheckLength(r, limit+extra) != nil {
		return blob.TooLarge(limit)
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit+extra)
	parts, err := r.MultipartReader()
	var failure error
	for err == nil && failure == nil {
		var part *multipart.Part
		if part, err = parts.NextRawPart(); err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			return nil
		} else if err == nil {
			failure = use(part)
		}
	}
	err = cmp.Or(err, failure)
	if _, exceeded := errors.AsType[*http.MaxBytesError](err); exceeded {
		return blob.TooLarge(limit)
	} else if _, explained := errors.AsType[*fault.Error](err); explained || failure != nil && !errors.Is(failure, io.ErrUnexpectedEOF) {
		return err
	}
	return fault.New(fault.Invalid, "the body is not a whole multipart form: %v", err)
}
