package maven

import (
	"encoding/hex"
	"io"
	"net/http"
	"path"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

func (h *handler) get(w http.ResponseWriter, r *request) error {
	switch r.resource.name {
	case "":
		return h.getListing(w, r)
	case metadataName:
		return h.getMetadata(w, r)
	}
	at, err := r.resource.locate()
	var within resolve.Reading
	if version, valid := r.resource.directory.asVersion(); err != nil && valid {
		// Nobody could publish it here, but upstreams have such files: an ivy.xml, and the snapshots of a commit.
		at, within = location{ref: catalog.FileRef{Name: r.resource.path()}}, resolve.Reading{Package: version.pkg(), Version: version.version}
	} else if err != nil {
		// Any other answer would stop a build from trying its next repository.
		return h.redirectToDirectory(w, r)
	}
	resource := h.fileAt(r.resource.directory, at)
	resource.Within = within
	content, err := h.Resolver.Open(r.Context(), r.Repository, resource)
	if at.pkg == "" && fault.Is(err, fault.NotFound) {
		return h.redirectToDirectory(w, r)
	} else if err != nil {
		return err
	}
	return h.serveFile(w, r, at, content)
}

func (h *handler) serveFile(w http.ResponseWriter, r *request, at location, content *resolve.Content) error {
	as := rest.Presentation{ContentType: contentType(at.ref.Name), Immutable: !at.replaceable()}
	if r.resource.checksum != nil {
		whole, err := content.Complete(r.Context())
		if err == nil {
			as.Modified = whole.File.PushedAt
			serveChecksum(w, r, &whole.File.Blob, as)
		}
		return err
	}
	return h.ServeContent(w, r.Request, content, func(file *catalog.File) rest.Presentation {
		if file != nil {
			as.Modified = file.PushedAt
			rest.AnnounceChecksums(w.Header(), &file.Blob)
		}
		return as
	})
}

func (h *handler) getMetadata(w http.ResponseWriter, r *request) error {
	index, err := h.Resolver.Index(r.Context(), r.Repository, h.metadataOf(r.resource.directory))
	if err != nil {
		return err
	}
	rendering := &rest.Rendering{
		Index: index, ContentType: "application/xml", Plain: true, Hashes: rest.ChecksumHashes, Write: func(w io.Writer) error { return writeMetadata(w, index) },
	}
	rendered, err := h.Render(r.Context(), rendering)
	if err != nil {
		return err
	} else if r.resource.checksum != nil {
		serveChecksum(w, r, rendered.Sums, rendered.Presentation)
		return nil
	}
	rest.AnnounceChecksums(w.Header(), rendered.Sums)
	return h.ServeRendered(w, r.Request, rendering, rendered)
}

func serveChecksum(w http.ResponseWriter, r *request, content *blob.Blob, as rest.Presentation) {
	sum := hex.EncodeToString(r.resource.checksum.Of(content))
	as.ContentType, as.ETag = "text/plain", sum
	rest.NewDocument([]byte(sum), as).Serve(w, r.Request)
}

// contentType calls uploaded XML text, since a browser runs the scripts in XML.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".jar", ".war", ".ear":
		return "application/java-archive"
	case ".pom", ".xml", ".asc", ".txt":
		return "text/plain"
	case ".module", ".json":
		return "application/json"
	}
	return "application/octet-stream"
}

func notFound(path string) error { return fault.New(fault.NotFound, "%s not found", path) }
