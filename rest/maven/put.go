package maven

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

const maxChecksumFileSize = 4 << 10

func (h *handler) put(w http.ResponseWriter, r *request) (err error) {
	if at, inVersion := r.resource.directory.asVersion(); inVersion {
		if err := h.Route(&r.Call, at.pkg(), newVersion(at.version)); err != nil {
			return err
		}
	}
	switch {
	case r.resource.name == "":
		err = fault.New(fault.Invalid, "the path names a directory; PUT a file, and its directories appear")
	case r.resource.name == metadataName:
		err = h.putMetadata(r)
	case r.resource.checksum != nil:
		err = h.putChecksum(r)
	default:
		err = h.putFile(r)
	}
	if err == nil {
		w.WriteHeader(http.StatusCreated)
	}
	return err
}

// putChecksum checks the client's checksum against the stored file, and keeps nothing.
func (h *handler) putChecksum(r *request) error {
	at, err := r.resource.locate()
	if err != nil {
		return err
	}
	body, err := rest.ReadBody(r.Request, maxChecksumFileSize)
	if err != nil {
		return err
	}
	// Another node may have replaced the file a moment ago.
	file, err := h.Catalog.CurrentFile(r.Context(), r.Repository.Target(at.pkg), at.ref)
	if fault.Is(err, fault.NotFound) {
		return fault.New(fault.NotFound, "%s not found; upload a file before its checksum", r.resource.name)
	} else if err != nil {
		return err
	}
	return r.resource.checksum.Verify(decode.Text(body), r.resource.name, &file.Blob)
}

func (h *handler) putFile(r *request) error {
	ctx := r.Context()
	at, err := r.resource.locate()
	if err != nil {
		return err
	}
	if at.pkg != "" {
		// The transaction asks again. Asking now spares the client the upload.
		if err := cmp.Or(r.Repository.AcceptsName(at.pkg), r.Repository.Accepts(at.ref.Version, newVersion(at.ref.Version).Prerelease)); err != nil {
			return err
		}
	} else if err := acceptsLoose(r.Repository, r.resource.directory); err != nil {
		return err
	}
	isPOM, limit := at.suffix == ".pom", h.limits.File
	if isPOM {
		limit = min(limit, decode.MaxXMLSize)
	}
	if err := rest.CheckLength(r.Request, limit); err != nil {
		return err
	}
	var descriptors descriptorFinder
	var body io.Reader = r.Body
	if at.suffix == ".jar" {
		body = io.TeeReader(body, &descriptors)
	}
	upload, err := h.Blobs.Receive(ctx, body, blob.Options{Limit: limit, Hashes: rest.ChecksumHashes})
	if err != nil {
		return err
	}
	defer h.Blobs.Discard(ctx, upload)
	if err := rest.VerifyChecksums(r.Header, r.resource.name, &upload.Blob); err != nil {
		return err
	}
	var described *description
	if isPOM {
		err := h.Budget.ParseBlob(ctx, h.Blobs, &upload.Blob, func(content []byte) (err error) {
			described, err = describePOM(r.resource.name, at.ref.Version, content)
			return err
		})
		if err != nil {
			return err
		}
	}
	asPlugin, err := h.readPlugin(ctx, at.pkg, &upload.Blob, descriptors.found)
	if err != nil {
		return err
	}
	return h.Write(&r.Call, at.pkg, func(ctx context.Context, tx *catalog.Tx) error {
		if err := publishFile(ctx, tx, at.publication(upload), described); err != nil || asPlugin == nil {
			return err
		}
		return recordPlugin(ctx, tx, *asPlugin)
	})
}

// acceptsLoose keeps a file that is no artifact's out of the directories of names that the repository refuses.
func acceptsLoose(repository *catalog.Repository, in directory) (err error) {
	name := in.looseName()
	for _, reading := range append(name.Readings, resolve.Reading{Package: strings.TrimPrefix(name.Group, ":")}) {
		if err = repository.AcceptsName(reading.Package); err == nil {
			break
		}
	}
	return err
}

func (l location) publication(upload *blob.Upload) catalog.Publication {
	publication := catalog.Publication{Package: l.pkg, Files: []catalog.NewFile{{
		Name: l.ref.Name, MediaType: contentType(l.ref.Name), Build: l.build.key(), Variant: l.suffix, Overwrite: l.replaceable(), Upload: upload,
	}}}
	if l.pkg != "" {
		publication.Version = newVersion(l.ref.Version)
	}
	return publication
}

// publishFile also records what a POM says, if described is set. The file itself is stored as it came.
func publishFile(ctx context.Context, tx *catalog.Tx, publication catalog.Publication, described *description) error {
	if described != nil {
		publication.Listing = &catalog.Listing{Description: described.Description}
		publication.Version.Metadata = rawjson.Of(versionRecord{Details: described.Details})
		publication.Version.Requirements, publication.Version.ReplacesRequirements = described.requirements, true
		err := updateVersionRecord(ctx, tx, publication.Version.Name, func(record *versionRecord) { record.Details = described.Details })
		if err := fault.Unless(fault.NotFound, err); err != nil {
			return err
		}
	}
	return tx.Publish(ctx, publication)
}
