package oci

import (
	"bytes"
	"encoding/json"
	"net/url"
	"strconv"
)

func nextLink(path string, query url.Values, size int, last string) string {
	query.Set("n", strconv.Itoa(size))
	query.Set("last", last)
	return "<" + path + "?" + query.Encode() + `>; rel="next"`
}

type referrerEntry struct {
	MediaType    string          `json:"mediaType"`
	Digest       string          `json:"digest"`
	Size         int64           `json:"size"`
	ArtifactType string          `json:"artifactType,omitempty"`
	Annotations  json.RawMessage `json:"annotations,omitempty"`
}

// encode is for values that always have a JSON form. Escaping HTML could make annotations six times as long.
func encode(value any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSuffix(encoded.Bytes(), []byte("\n"))
}
