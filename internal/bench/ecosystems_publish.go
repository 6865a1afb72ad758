package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"

	"github.com/opencontainers/go-digest"
)

// zipOf and tarOf take names and contents in turn. Writing to memory cannot fail.
func zipOf(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: pair[0]})
		_, _ = io.WriteString(entry, pair[1])
	}
	_ = archive.Close()
	return packed.Bytes()
}

func tarOf(files ...string) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for pair := range slices.Chunk(files, 2) {
		_ = archive.WriteHeader(&tar.Header{Name: pair[0], Mode: 0o644, Size: int64(len(pair[1]))})
		_, _ = io.WriteString(archive, pair[1])
	}
	_, _ = archive.Close(), compressor.Close()
	return packed.Bytes()
}

func (s *server) upload(ctx context.Context, method, path, contentType string, body []byte) error {
	_, _, err := s.call(ctx, method, path, contentType, body)
	return err
}

// uploadForm sends fields, as names and values in turn, and then a file.
func (s *server) uploadForm(ctx context.Context, method, path, field, filename string, content []byte, fields ...string) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(fields, 2) {
		_ = form.WriteField(pair[0], pair[1])
	}
	file, _ := form.CreateFormFile(field, filename)
	_, _ = file.Write(content)
	_ = form.Close()
	return s.upload(ctx, method, path, form.FormDataContentType(), body.Bytes())
}

func (r release) wheelName() string { return r.name + "-" + r.version + "-py3-none-any.whl" }

func (r release) wheel() []byte {
	return zipOf("payload", string(r.payload), r.name+"-"+r.version+".dist-info/METADATA", "Metadata-Version: 2.1\nName: "+r.name+"\nVersion: "+r.version+"\n")
}

func uploadWheel(ctx context.Context, s *server, root string, r release) error {
	return s.uploadForm(ctx, http.MethodPost, root+"/", "content", r.wheelName(), r.wheel(),
		":action", "file_upload", "name", r.name, "version", r.version, "sha256_digest", digest.FromBytes(r.wheel()).Encoded())
}

func (r release) modulePath() string { return "/example.com/" + r.name + "/@v/v" + r.version + ".zip" }

func uploadModule(ctx context.Context, s *server, root string, r release) error {
	top := "example.com/" + r.name + "@v" + r.version + "/"
	module := zipOf(top+"go.mod", "module example.com/"+r.name+"\n", top+"payload", string(r.payload))
	return s.upload(ctx, http.MethodPut, root+s.pick(r.modulePath(), "gitea", "/upload"), octets, module)
}

func uploadCrate(ctx context.Context, s *server, root string, r release) error {
	top := r.name + "-" + r.version + "/"
	var body []byte
	for _, part := range [][]byte{
		fmt.Appendf(nil, `{"name":%q,"vers":%q,"deps":[],"features":{}}`, r.name, r.version),
		tarOf(top+"Cargo.toml", fmt.Sprintf("[package]\nname = %q\nversion = %q\n", r.name, r.version), top+"payload", string(r.payload)),
	} {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(part))), part...)
	}
	return s.upload(ctx, http.MethodPut, root+"/api/v1/crates/new", octets, body)
}

func uploadNupkg(ctx context.Context, s *server, root string, r release) error {
	nuspec := fmt.Sprintf("<package><metadata><id>%s</id><version>%s</version><authors>Example</authors><description>To measure with</description></metadata></package>", r.name, r.version)
	return s.uploadForm(ctx, http.MethodPut, root+s.pick("/publish/", "gitea", "/"), "package", "package.nupkg", zipOf(r.name+".nuspec", nuspec, "payload", string(r.payload)))
}

func uploadChart(ctx context.Context, s *server, root string, r release) error {
	chart := tarOf(r.name+"/Chart.yaml", "apiVersion: v2\nname: "+r.name+"\nversion: "+r.version+"\n", r.name+"/payload", string(r.payload))
	return s.upload(ctx, http.MethodPost, root+"/api/charts", octets, chart)
}

func (r release) rawPath() string { return "/" + r.name + "/" + r.version + "/file.bin" }
