package oci

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest"
)

// listPage is a rendered page of a list. It holds no host, so one copy serves every base URL.
type listPage struct {
	*rest.Document
	// link leads to the next page, if there is one.
	link string
}

func (l *listPage) serve(w http.ResponseWriter, r *http.Request) {
	if l.link != "" {
		w.Header().Set("Link", l.link)
	}
	l.Serve(w, r)
}

func newListPage(contentType string, body any) *listPage {
	return &listPage{Document: rest.NewCompressibleDocument(encode(body), rest.Presentation{ContentType: contentType})}
}

func nextLink(path string, query url.Values, size int, last string) string {
	query.Set("n", strconv.Itoa(size))
	query.Set("last", last)
	return "<" + path + "?" + query.Encode() + `>; rel="next"`
}

func renderNames(path string, body map[string]any, field string, names []string, page catalog.NamePage, more bool) *listPage {
	body[field] = append([]string{}, names...) // never null
	list := newListPage("application/json", body)
	if more && len(names) > 0 {
		list.link = nextLink(path, url.Values{}, page.Size, names[len(names)-1])
	}
	return list
}

func renderTags(name imageName, names []string, page catalog.NamePage, more bool) *listPage {
	return renderNames(name.path("tags", "list"), map[string]any{"name": name}, "tags", names, page, more)
}

func renderImages(names []string, page catalog.NamePage, more bool) *listPage {
	return renderNames(prefix+"/_catalog", map[string]any{}, "repositories", names, page, more)
}

type referrerEntry struct {
	MediaType    string          `json:"mediaType"`
	Digest       string          `json:"digest"`
	Size         int64           `json:"size"`
	ArtifactType string          `json:"artifactType,omitempty"`
	Annotations  json.RawMessage `json:"annotations,omitempty"`
}

func renderReferrers(path, artifactType string, found []catalog.Referrer, page catalog.NamePage, more bool) *listPage {
	entries := make([]referrerEntry, len(found))
	for i, referrer := range found {
		entries[i] = referrerEntry{referrer.MediaType, referrer.Name, referrer.ManifestSize, referrer.ArtifactType, referrer.Metadata}
	}
	list := newListPage(v1.MediaTypeImageIndex, map[string]any{"schemaVersion": 2, "mediaType": v1.MediaTypeImageIndex, "manifests": entries})
	if more {
		query := url.Values{}
		if artifactType != "" {
			query.Set("artifactType", artifactType)
		}
		list.link = nextLink(path, query, page.Size, found[len(found)-1].Name)
	}
	return list
}

// encode is for values that always have a JSON form. Escaping HTML could make annotations six times as long.
func encode(value any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSuffix(encoded.Bytes(), []byte("\n"))
}
