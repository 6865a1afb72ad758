package oci

import (
	"cmp"
	"encoding/json"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/catalog"
)

// BuildKit lists an image's attestations beside it, under a platform that is none.
const (
	noPlatform         = "unknown/unknown"
	attestedAnnotation = "vnd.docker.reference.digest"
)

// describeParts returns a manifest's layers or children, each as often as it is named.
func describeParts(body []byte, mediaType string) (parts []catalog.Part, err error) {
	m, err := parseManifest(body, mediaType)
	if err != nil {
		return nil, err
	}
	platforms := map[string]string{}
	for _, child := range m.Manifests {
		if platform := platformName(child.Platform); platform != noPlatform {
			platforms[child.Digest] = platform
		}
	}
	for i, part := range m.parts() {
		if !m.isConfig(i, part) {
			parts = append(parts, catalog.Part{
				Digest: part.Digest, MediaType: part.MediaType, SizeBytes: part.Size, Name: part.name(platforms), Child: m.isChild(part),
			})
		}
	}
	return parts, nil
}

// name is what a person would call a part, given the platforms of its index's children.
func (d *descriptor) name(platforms map[string]string) string {
	var annotations map[string]string
	// A value that is no string is left out.
	_ = json.Unmarshal(d.Annotations, &annotations)
	attested, platform := annotations[attestedAnnotation], platformName(d.Platform)
	switch {
	case platforms[attested] != "":
		return "Attestation for " + platforms[attested]
	case attested != "":
		return "Attestation"
	case platform == noPlatform:
		platform = ""
	}
	return cmp.Or(platform, annotations[v1.AnnotationTitle])
}
