package npm

import (
	"cmp"
	"slices"
	"time"
)

const (
	jsonType        = "application/json"
	binaryType      = "application/octet-stream"
	abbreviatedType = "application/vnd.npm.install-v1+json"
)

// timestamp is as JavaScript's toISOString writes it.
func timestamp(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }

// addTime leaves out a time that is not known.
func (o *object) addTime(key string, at time.Time) {
	if !at.IsZero() {
		o.add(key, encode(timestamp(at)))
	}
}

type person struct {
	Name string `json:"name"`
	// Email is unknown, but without it npm owner ls prints "undefined".
	Email string `json:"email"`
}

// renderer writes documents whose URLs lead to the registry that the client asked.
type renderer struct {
	registry string
	// anonymous leaves out who has published and starred.
	anonymous bool
}

func (r renderer) full(p *packument) string {
	var document, versions, times object
	times.addTime("created", p.created)
	times.addTime("modified", p.modified)
	maintainers := []person{}
	for _, each := range p.releases {
		versions.add(each.version, r.version(p.name, each).String())
		times.addTime(each.version, each.published)
		if publisher := (person{Name: each.publisher}); each.publisher != "" && !r.anonymous && !slices.Contains(maintainers, publisher) {
			maintainers = append(maintainers, publisher)
		}
	}
	document.add("_id", encode(p.name))
	document.add("_rev", encode(p.revision))
	document.add("name", encode(p.name))
	document.add("dist-tags", encode(p.distTags()))
	document.add("versions", versions.String())
	document.add("time", times.String())
	document.add("maintainers", cmp.Or(p.maintainers, encode(maintainers)))
	document.add("readme", encode(p.readme))
	if p.stars != "" && !r.anonymous {
		document.add("users", p.stars)
	}
	summary := p.latestManifest().only(
		"description", "keywords", "license", "homepage", "repository", "bugs", "author", "contributors", "readmeFilename")
	return slices.Concat(document, summary).String()
}

// abbreviated has only what an install needs.
func (r renderer) abbreviated(p *packument) string {
	var document, versions object
	for _, each := range p.releases {
		manifest := r.version(p.name, each)
		short := manifest.only(
			"name", "version", "deprecated", "dependencies", "optionalDependencies", "devDependencies", "peerDependencies",
			"peerDependenciesMeta", "bundleDependencies", "bundledDependencies", "acceptDependencies", "bin", "directories",
			"dist", "engines", "os", "cpu", "libc", "funding", "_hasShrinkwrap", "hasInstallScript")
		if hasInstallScript(manifest) {
			short.set("hasInstallScript", "true")
		}
		versions.add(each.version, short.String())
	}
	document.add("name", encode(p.name))
	document.addTime("modified", p.modified)
	document.add("dist-tags", encode(p.distTags()))
	document.add("versions", versions.String())
	return document.String()
}

// version is the manifest with its URLs.
func (r renderer) version(name string, of release) object {
	manifest := parseObject(of.manifest)
	// Some clients send these with a publish.
	if r.anonymous && of.publisher != "" {
		manifest.remove("_npmUser")
		manifest.remove("maintainers")
	}
	dist := manifest.child("dist")
	dist.set("tarball", encode(fileURL(r.registry, name, fileName(name, of.version, tarballSuffix))))
	if attestations := dist.child("attestations"); len(attestations) > 0 {
		attestations.set("url", encode(r.registry+attestationsPath+name+"@"+of.version))
		dist.set("attestations", attestations.String())
	}
	manifest.set("dist", dist.String())
	return manifest
}
