package npm

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	// maxManifestSize includes the README.
	maxManifestSize  = 4 << 20
	maxTagsInPublish = 100
	// noReadme is what npm sends for a package without one.
	noReadme = "ERROR: No README data found!"
)

// submission is a publish that has been checked against its URL and its tarball.
type submission struct {
	version  *catalog.NewVersion
	manifest object
	tags     []catalog.NewTag
	// bundle is the provenance, if any.
	bundle string
}

func parseSubmission(name string, document object, tarball *blob.Blob) (*submission, error) {
	versions := document.child("versions")
	if len(versions) != 1 {
		return nil, fault.New(fault.Invalid, `a publish has exactly one entry in "versions", and this has %d`, len(versions))
	}
	version, err := parseVersion(versions[0].key)
	if err != nil {
		return nil, err
	}
	manifest := parseObject(versions[0].raw)
	readme := cmp.Or(manifest.text("readme"), document.text("readme"))
	manifest.remove("readme")
	switch {
	case strings.HasPrefix(name, "-"):
		return nil, fault.New(fault.Invalid, "%q is not a package name: it starts with a dash", name)
	case manifest.text("name") != name:
		return nil, fault.New(fault.Invalid, "the version's name is %.300q, but the URL is for %s", manifest.text("name"), name)
	case withoutBuild(manifest.text("version")) != version.Name:
		return nil, fault.New(fault.Invalid, "the entry for %s has the version %.300q", version.Name, manifest.text("version"))
	case len(manifest.String())+len(readme) > maxManifestSize:
		return nil, fault.New(fault.TooLarge, "package.json and the README are together larger than the limit of %s", humanize.IBytes(maxManifestSize))
	}
	if readme != noReadme {
		version.Readme = []byte(readme)
	}
	manifest.set("version", encode(version.Name))
	s := &submission{version: version, manifest: manifest}
	if err := cmp.Or(s.readTags(document), s.readAttachments(document, tarball)); err != nil {
		return nil, err
	}
	return s, s.sealDist(tarball)
}

func (s *submission) readTags(document object) error {
	tags := document.child("dist-tags")
	if len(tags) > maxTagsInPublish {
		return fault.New(fault.Invalid, "a publish sets at most %d tags", maxTagsInPublish)
	}
	for _, each := range tags {
		tag, err := parseTag(each.key)
		if err != nil {
			return err
		}
		if withoutBuild(gjson.Parse(each.raw).Str) != s.version.Name {
			return fault.New(fault.Invalid, "the tag %s names %.300s, but the version being published is %s", tag.Name, each.raw, s.version.Name)
		}
		s.tags = append(s.tags, tag)
	}
	return nil
}

func (s *submission) readAttachments(document object, tarball *blob.Blob) error {
	if tarball.Size == 0 {
		return fault.New(fault.Invalid, "the tarball is empty")
	}
	for _, each := range document.child("_attachments") {
		attachment := parseObject(each.raw)
		switch {
		case strings.HasSuffix(each.key, tarballSuffix):
			if length := attachment.get("length"); length.Type == gjson.Number && length.Int() != tarball.Size {
				return fault.New(fault.Invalid, "the tarball has %d bytes, but its length says %d", tarball.Size, length.Int())
			}
		case strings.HasSuffix(each.key, bundleSuffix) && attachment.text("data") != "" && s.bundle == "":
			s.bundle = attachment.text("data")
		default:
			return fault.New(fault.Invalid, "the attachment %.300q is neither the tarball nor its provenance", each.key)
		}
	}
	return nil
}

// sealDist replaces the client's word on the tarball with what arrived. URLs are added when rendering.
func (s *submission) sealDist(tarball *blob.Blob) error {
	dist := s.manifest.child("dist")
	shasum, integrity := hex.EncodeToString(tarball.SHA1), "sha512-"+base64.StdEncoding.EncodeToString(tarball.SHA512)
	if claimed := dist.text("shasum"); claimed != "" && !strings.EqualFold(claimed, shasum) {
		return fault.New(fault.Invalid, "dist.shasum is %.100q, but the tarball's is %s", claimed, shasum)
	}
	sums := map[string][]byte{"sha1": tarball.SHA1, "sha256": tarball.SHA256, "sha512": tarball.SHA512}
	for _, claimed := range integrityOf(dist) {
		algorithm, encoded, _ := strings.Cut(claimed, "-")
		if sum := sums[algorithm]; sum == nil || encoded != base64.StdEncoding.EncodeToString(sum) {
			return fault.New(fault.Invalid, "dist.integrity has %.200q, but the tarball's is %s", claimed, integrity)
		}
	}
	dist.set("shasum", encode(shasum))
	dist.set("integrity", encode(integrity))
	dist.remove("tarball")
	dist.remove("attestations")
	if s.bundle != "" {
		claim, err := parseProvenance(s.bundle)
		if err != nil {
			return err
		}
		if !claim.covers(tarball) {
			return fault.New(fault.Invalid, "the provenance is for another tarball: none of its subjects has this one's SHA-512")
		}
		dist.set("attestations", encode(map[string]any{"provenance": map[string]string{"predicateType": claim.PredicateType}}))
	}
	s.manifest.set("dist", dist.String())
	return nil
}
