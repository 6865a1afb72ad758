package helm

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/purser-registry/purser/internal/archive"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	maxMetadataSize   = 256 << 10
	maxProvenanceSize = 2 * maxMetadataSize
	maxReadmeSize     = 1 << 20

	messageStart   = "-----BEGIN PGP SIGNED MESSAGE-----"
	signatureStart = "-----BEGIN PGP SIGNATURE-----"
)

// chart is what an archive or a provenance file says of itself.
type chart struct {
	entry
	readme []byte
	// signed has the digests of a provenance file, by file name.
	signed map[string]string
}

// decodeWithin is decodeYAML under the budget for parsing.
func (s *server) decodeWithin(ctx context.Context, text []byte, into any) error {
	return s.Budget.Stream(ctx, 8*int64(len(text)), func() error { return decodeYAML(text, into) })
}

// readChart returns Invalid. Like Helm, it ignores the name of the top folder.
func (s *server) readChart(ctx context.Context, content io.ReadSeeker) (*chart, error) {
	const called = "the chart"
	c, texts := &chart{}, map[string][]byte{}
	err := archive.Tar(ctx, s.Budget, called, content, func(header *tar.Header, body io.Reader) (err error) {
		_, name, _ := strings.Cut(strings.ReplaceAll(header.Name, `\`, "/"), "/")
		switch name = path.Clean(name); {
		case name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name):
			err = fmt.Errorf("%.200q lies outside its folder", header.Name)
		case texts[name] != nil:
			err = fmt.Errorf("it has more than one %s", name)
		case name == "Chart.yaml" || name == "requirements.yaml":
			texts[name], err = archive.Entry(name, body, maxMetadataSize)
		case strings.EqualFold(name, "README.md") && header.Size <= maxReadmeSize:
			c.readme, err = archive.Entry(name, body, maxReadmeSize)
		}
		return err
	})
	if err != nil {
		return nil, err
	} else if texts["Chart.yaml"] == nil {
		return nil, archive.Invalid(called, errors.New("it has no Chart.yaml in its top folder"))
	}
	// Charts of apiVersion v1 keep their dependencies apart.
	var apart struct{ Dependencies []dependency }
	if err := cmp.Or(s.decodeWithin(ctx, texts["Chart.yaml"], &c.entry), s.decodeWithin(ctx, texts["requirements.yaml"], &apart)); err != nil {
		return nil, unreadable("the chart's Chart.yaml or requirements.yaml", err)
	} else if apart.Dependencies != nil {
		c.Dependencies = apart.Dependencies
	}
	c.APIVersion, c.Created, c.Digest, c.URLs = cmp.Or(c.APIVersion, "v1"), "", "", nil
	return c, c.check()
}

func unreadable(what string, cause error) error {
	if fault.Is(cause, fault.Unavailable) {
		return cause
	}
	return fault.New(fault.Invalid, "%s cannot be read: %.300v", what, cause)
}

func (c *chart) check() error {
	if _, err := canonical(c.Name); err != nil {
		return err
	} else if parseVersion(c.Version) == nil {
		return fault.New(fault.Invalid, "%.150q is not a version such as 1.2.3 or 2.0.0-rc.1, of up to %d characters", c.Version, maxVersionLength)
	} else if c.Type != "" && c.Type != "application" && c.Type != "library" {
		return fault.New(fault.Invalid, "a chart's type is application or library, not %.50q", c.Type)
	} else if len(asYAML(rawjson.Of(c.entry))) > maxMetadataSize {
		return fault.New(fault.Invalid, "the chart's metadata is larger than the limit of %d KiB", maxMetadataSize>>10)
	}
	return nil
}

// readProvenance returns Invalid. The signature is the client's to check, with the keys that it trusts.
func (s *server) readProvenance(ctx context.Context, text []byte) (*chart, error) {
	const called = "the provenance file"
	_, message, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), messageStart)
	_, message, _ = strings.Cut(message, "\n\n")
	message, _, isSigned := strings.Cut(message, "\n"+signatureStart)
	// A signed message puts a dash and a space before each line that starts with a dash.
	metadata, sums, hasSums := strings.Cut(strings.ReplaceAll("\n"+message, "\n- ", "\n"), "\n...\n")
	if !isSigned || !hasSums {
		return nil, unreadable(called, errors.New("it is not a signed message with a Chart.yaml and digests, as helm package --sign writes"))
	}
	c := &chart{}
	var listed struct{ Files map[string]string }
	if err := cmp.Or(s.decodeWithin(ctx, []byte(metadata), &c.entry), s.decodeWithin(ctx, []byte(sums), &listed)); err != nil {
		return nil, unreadable(called, err)
	}
	c.signed = listed.Files
	return c, c.check()
}

// publish adds an archive, a provenance file or both to the chart's version.
func (c *chart) publish(ctx context.Context, tx *catalog.Tx, packed, provenance *blob.Upload) error {
	version, name := parseVersion(c.Version), fileName(tx.PackageName, c.Version)
	version.Metadata, version.Readme = rawjson.Of(c.entry), c.readme
	publication := catalog.Publication{Package: tx.PackageName, Version: version}
	if provenance != nil {
		publication.Files = append(publication.Files, catalog.NewFile{Name: name + provenanceSuffix, Role: roleProvenance, MediaType: provenanceType, Upload: provenance})
	}
	if packed == nil {
		return tx.Publish(ctx, publication)
	}
	publication.Files = append(publication.Files, catalog.NewFile{Name: name, Role: roleChart, MediaType: chartType, Upload: packed})
	publication.Listing, version.Requirements, version.ReplacesRequirements = c.listing(), c.requirements(), true
	// The version may have outlived an earlier archive.
	existing, err := tx.Version(ctx, version.Name)
	if err == nil && !bytes.Equal(existing.Metadata, version.Metadata) {
		err = tx.SetVersionMetadata(ctx, existing, version.Metadata)
	}
	if fault.Unless(fault.NotFound, err) != nil {
		return err
	}
	return tx.Publish(ctx, publication)
}
