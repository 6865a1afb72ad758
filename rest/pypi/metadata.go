package pypi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/mail"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/rest"
)

const (
	maxFieldLength  = 500
	maxDependencies = 1000
)

// core is what a file's core metadata says.
type core struct {
	mail.Header
	readme []byte
}

func parseCore(text []byte) (*core, error) {
	message, err := mail.ReadMessage(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, fault.New(fault.Invalid, "the archive's metadata cannot be read: %.200v", err)
	}
	readme, err := io.ReadAll(message.Body)
	return &core{message.Header, readme}, err
}

func (c *core) field(name string) string { return rest.Excerpt(c.Get(name), maxFieldLength) }

// record is a version's Metadata in the catalog.
type record struct {
	Summary  string   `json:"summary,omitempty"`
	License  string   `json:"license,omitempty"`
	Homepage string   `json:"homepage,omitempty"`
	Requires []string `json:"requires,omitempty"`
	// Yanked is the reason, which may be empty.
	Yanked *string `json:"yanked,omitempty"`
}

// decodeRecord returns the zero record where none has been written.
func decodeRecord(metadata []byte) (r record) {
	_ = json.Unmarshal(metadata, &r)
	return r
}

func (c *core) record() record {
	r := record{Summary: c.field("Summary"), License: cmp.Or(c.field("License-Expression"), c.field("License")), Homepage: c.field("Home-Page")}
	for _, each := range c.Header["Project-Url"] {
		if label, link, _ := strings.Cut(each, ","); r.Homepage == "" || strings.EqualFold(label, "homepage") {
			r.Homepage = rest.Excerpt(link, maxFieldLength)
		}
	}
	for _, each := range c.Header["Requires-Dist"][:min(len(c.Header["Requires-Dist"]), maxDependencies)] {
		r.Requires = append(r.Requires, rest.Excerpt(each, maxFieldLength))
	}
	return r
}

// publish adds files to a version. What describes them, if anything, is kept unless the version knows more already.
func publish(ctx context.Context, tx *catalog.Tx, version catalog.NewVersion, described *core, files ...catalog.NewFile) error {
	publication := catalog.Publication{Package: tx.PackageName, Version: &version, Files: files}
	if described == nil {
		return tx.Publish(ctx, publication)
	}
	own := described.record()
	version.Metadata, version.Readme = rawjson.Of(own), described.readme
	keywords := strings.FieldsFunc(described.field("Keywords"), func(r rune) bool { return r == ',' || r == ' ' })
	publication.Listing = &catalog.Listing{Description: own.Summary, Keywords: keywords}
	existing, err := tx.Version(ctx, version.Name)
	// An sdist often names no dependencies.
	if known := decodeRecord(cmp.Or(existing, &catalog.Version{}).Metadata); err == nil && (existing.Metadata == nil || len(known.Requires) < len(own.Requires)) {
		own.Yanked = known.Yanked
		err = tx.SetVersionMetadata(ctx, existing, rawjson.Of(own))
	}
	if fault.Unless(fault.NotFound, err) != nil {
		return err
	}
	return tx.Publish(ctx, publication)
}

var requirement = regexp.MustCompile(`^([\w.-]*)\s*(?:\[[^\]]*\])?([^;]*)(.*)`)

func describe(metadata []byte) catalog.Details {
	r := decodeRecord(metadata)
	details := catalog.Details{Description: r.Summary, License: r.License, Homepage: r.Homepage}
	if r.Yanked != nil {
		details.Deprecated = cmp.Or(*r.Yanked, "yanked")
	}
	for _, each := range r.Requires {
		match, kind := requirement.FindStringSubmatch(each), "RUNTIME"
		if strings.Contains(match[3], "extra") {
			kind = "OPTIONAL"
		}
		name, _ := normalise(match[1])
		details.Dependencies = append(details.Dependencies, catalog.Dependency{Name: cmp.Or(name, match[1]), Range: strings.Trim(match[2], " ()"), Kind: kind})
	}
	return details
}

func withYank(metadata []byte, reason *string) ([]byte, error) {
	r := decodeRecord(metadata)
	if r.Yanked = reason; reason != nil && len(*reason) > maxFieldLength {
		return nil, fault.New(fault.Invalid, "the reason for a yank has at most %d bytes", maxFieldLength)
	}
	return rawjson.Of(r), nil
}
