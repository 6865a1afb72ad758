package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// root is the path of a format that a server has at the top.
const root = "/"

// acceptable does not name JSON, for which devpi would describe a file in place of sending it.
const acceptable = "application/vnd.oci.image.manifest.v1+json, */*"

func join(base, path string) string { return strings.TrimSuffix(base, "/") + path }

func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// send returns an error for any answer but a success. target is a path, or a URL that the server gave.
func (s *server) send(ctx context.Context, method, target, contentType string, body io.Reader, size int64, into io.Writer) (http.Header, error) {
	if strings.HasPrefix(target, "/") {
		target = s.url + target
	}
	request, err := http.NewRequestWithContext(ctx, method, target, body)
	if err != nil {
		return nil, err
	}
	request.ContentLength = size
	request.Header.Set("Accept", acceptable)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if s.authorization != "" {
		request.Header.Set("Authorization", s.authorization)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		said, _ := io.ReadAll(io.LimitReader(response.Body, 500))
		return nil, fmt.Errorf("%s %s: %s: %s", method, request.URL.Path, response.Status, said)
	}
	// Hiding ReadFrom keeps the copy from using a smaller buffer of its own.
	_, err = io.CopyBuffer(struct{ io.Writer }{into}, response.Body, make([]byte, min(max(response.ContentLength, 512), 1<<20)))
	return response.Header, err
}

func (s *server) call(ctx context.Context, method, target, contentType string, body []byte) ([]byte, http.Header, error) {
	var answer bytes.Buffer
	header, err := s.send(ctx, method, target, contentType, bytes.NewReader(body), int64(len(body)), &answer)
	return answer.Bytes(), header, err
}

func newClient() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: readers, DisableCompression: true, WriteBufferSize: 256 << 10}}
}

type variables = map[string]any

// ask returns the data of a GraphQL answer that has no errors.
func (s *server) ask(ctx context.Context, query string, with variables) (json.RawMessage, error) {
	request, err := json.Marshal(map[string]any{"query": query, "variables": with})
	if err != nil {
		return nil, err
	}
	body, _, err := s.call(ctx, http.MethodPost, "/graphql", "application/json", request)
	if err != nil {
		return nil, err
	}
	var answer struct{ Data, Errors json.RawMessage }
	if err = json.Unmarshal(body, &answer); err == nil && answer.Errors != nil {
		err = fmt.Errorf("the query failed: %s", answer.Errors)
	}
	return answer.Data, err
}
