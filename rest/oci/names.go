package oci

import (
	"bytes"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	digestHeader  = "Docker-Content-Digest"
	maxNameLength = 255
	maxTagLength  = 128
)

var (
	namePattern = regexp.MustCompile(`^[a-z0-9]+(?:(?:[./]|__?|-+)[a-z0-9]+)*$`)
	tagPattern  = regexp.MustCompile(`^[a-zA-Z0-9_][a-zA-Z0-9._-]*$`)
	// Cosign's tags, and the one that stands in for the referrers API.
	attachmentPattern = regexp.MustCompile(`^sha256-([a-f0-9]{64})(?:\.sig|\.att|\.sbom)?$`)
)

// imageName is namespace/repository/image, where the image may hold further slashes.
type imageName string

func parseName(name string) (imageName, error) {
	switch {
	case len(name) > maxNameLength:
		return "", fault.New(fault.Invalid, "the name is longer than the limit of %d characters", maxNameLength)
	case !namePattern.MatchString(name):
		return "", fault.New(fault.Invalid, "%q is not a valid name: use lowercase letters and digits, joined by '.', '_', '__', '-' or '/'", name)
	case strings.Count(name, "/") < 2:
		return "", fault.New(fault.Invalid, "%q is too short: a name has the form namespace/repository/image, such as default/oci/%s",
			name, name[strings.LastIndexByte(name, '/')+1:])
	}
	return imageName(name), nil
}

func (n imageName) split() (slug, repository, image string) {
	slug, image, _ = strings.Cut(string(n), "/")
	repository, image, _ = strings.Cut(image, "/")
	return slug, repository, image
}

func (n imageName) path(kind, reference string) string {
	return prefix + "/" + string(n) + "/" + kind + "/" + reference
}

func parseTag(name string) (catalog.NewTag, error) {
	if len(name) > maxTagLength || !tagPattern.MatchString(name) {
		return catalog.NewTag{}, fault.New(fault.Invalid,
			"%.150q is not a valid tag: use up to %d letters, digits, '_', '.' and '-', and do not start with '.' or '-'", name, maxTagLength)
	}
	tag := catalog.NewTag{Name: name}
	if match := attachmentPattern.FindStringSubmatch(name); match != nil {
		tag.SubjectDigest = "sha256:" + match[1]
	}
	return tag, nil
}

// isDigest tells the two kinds of reference to a manifest apart.
func isDigest(reference string) bool { return strings.Contains(reference, ":") }

// digest is the hash in a well-formed digest.
type digest []byte

func parseDigest(text string) (digest, error) {
	sum, err := blob.ParseDigest(text)
	return sum, withCode(codeDigestInvalid, err)
}

func (d digest) String() string {
	if len(d) == sha512.Size {
		return "sha512:" + hex.EncodeToString(d)
	}
	return "sha256:" + hex.EncodeToString(d)
}

// hashes is what must be computed of some content to verify it.
func (d digest) hashes() blob.Hashes {
	if len(d) == sha512.Size {
		return blob.SHA512
	}
	return 0
}

func (d digest) verify(content *blob.Blob) error {
	actual := digest(content.SHA256)
	if len(d) == sha512.Size {
		actual = content.SHA512
	}
	if !bytes.Equal(d, actual) {
		return withCode(codeDigestInvalid, fault.New(fault.Invalid, "the digest of the %d bytes received is %s, not %s", content.Size, actual, d))
	}
	return nil
}

func checkPattern(pattern string, versioned bool) error {
	if !versioned && strings.Contains(pattern, ":") {
		return fmt.Errorf("%q would match nothing, since this is about whole images, whose names have no tag or port", pattern)
	}
	return nil
}
