package maven

import (
	"regexp"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

const metadataName = "maven-metadata.xml"

// resource is what a path below a repository's root names.
type resource struct {
	directory directory
	// name is empty for the directory itself, and has no checksum suffix.
	name string
	// checksum is set where the path names a checksum of the file.
	checksum *rest.Checksum
}

func parseResource(path string) resource {
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if len(segments) == 0 || strings.HasSuffix(path, "/") {
		return resource{directory: segments}
	}
	parent, last := directory(segments).split()
	name, checksum := cutChecksum(last)
	return resource{directory: parent, name: name, checksum: checksum}
}

func (r resource) path() string { return r.directory.path() + r.name }

// asDirectory reads the path as a directory's, whether or not it ends in a slash.
func (r resource) asDirectory() directory {
	if r.name == "" {
		return r.directory
	}
	return append(slices.Clip(r.directory), r.name)
}

// directory is a path's segments. It may be a group, an artifact and a version all at once.
type directory []string

func (d directory) split() (parent directory, last string) {
	if len(d) == 0 {
		return nil, ""
	}
	return d[:len(d)-1], d[len(d)-1]
}

// path ends in a slash, unless it is the root's.
func (d directory) path() string {
	if len(d) == 0 {
		return ""
	}
	return strings.Join(d, "/") + "/"
}

// asGroup takes no segment with a dot, which would give one group two directories.
func (d directory) asGroup() (string, bool) {
	valid := len(d) > 0 && !slices.ContainsFunc(d, func(segment string) bool { return !validID(segment) || strings.Contains(segment, ".") })
	return strings.Join(d, "."), valid
}

func (d directory) asArtifact() (coordinates, bool) {
	parent, artifact := d.split()
	group, valid := parent.asGroup()
	return coordinates{group: group, artifact: artifact}, valid && validID(artifact)
}

func (d directory) asVersion() (coordinates, bool) {
	parent, version := d.split()
	at, valid := parent.asArtifact()
	at.version = version
	return at, valid && !strings.ContainsAny(version, notInVersions)
}

// ref has the readings that a directory allows.
func (d directory) ref() (ref catalog.DirectoryRef) {
	if at, ok := d.asArtifact(); ok {
		ref.Package = at.pkg()
	}
	if at, ok := d.asVersion(); ok {
		ref.VersionOf, ref.Version = at.pkg(), at.version
	}
	return ref
}

// notInVersions is what no build tool publishes. Maven objects to more, but only with a warning.
const notInVersions = `\`

// validID takes what Maven and Gradle do, and the plus that sbt leaves in a module's name.
func validID(id string) bool {
	return id != "" && !strings.ContainsFunc(id, func(r rune) bool {
		return !isDigit(r) && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '.' && r != '_' && r != '-' && r != '+'
	})
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func looksLikeVersion(name string) bool { return isSnapshot(name) || isDigit(rune(name[0])) }

// coordinates name an artifact and, where version is set, one of its base versions.
type coordinates struct{ group, artifact, version string }

func (c coordinates) pkg() string { return c.group + ":" + c.artifact }

// artifactFile is what the name of a version's file says.
type artifactFile struct {
	// build is set on a file of a unique snapshot.
	build build
	// suffix follows the version, such as "-sources.jar". Gradle allows an empty one.
	suffix string
}

// sbt puts its own and Scala's version in a plugin's directory, and may leave them out of its files' names.
var sbtCrossVersion = regexp.MustCompile(`^(_\d[^_]*){2}$`)

// parseFile takes the ids from the directories, since dashes in a name tell nothing.
func (c coordinates) parseFile(name string) (artifactFile, bool) {
	file, ok := c.parseFileOf(c.artifact, name)
	for i := 0; !ok && i < len(c.artifact); i++ {
		if c.artifact[i] == '_' && sbtCrossVersion.MatchString(c.artifact[i:]) {
			file, ok = c.parseFileOf(c.artifact[:i], name)
		}
	}
	return file, ok
}

func (c coordinates) parseFileOf(stem, name string) (file artifactFile, ok bool) {
	versioned, ok := strings.CutPrefix(name, stem+"-")
	if !ok {
		return file, false
	}
	if file.suffix, ok = strings.CutPrefix(versioned, c.version); !ok {
		lead, snapshot := cutSnapshot(c.version)
		stamped, led := strings.CutPrefix(versioned, lead)
		file.build, file.suffix, ok = cutBuild(stamped)
		ok = ok && snapshot && led
	}
	return file, ok && (file.suffix == "" || file.suffix[0] == '.' || file.suffix[0] == '-')
}

// parseSideFile reads a name of the version that is not the artifact's: sbt lets a module publish files
// under any, and adds ivy-1.0.xml. The whole name is the suffix, so none passes for the POM or the main jar.
func (c coordinates) parseSideFile(name string) (artifactFile, bool) {
	stem, _, _ := strings.Cut(name, "-"+c.version)
	_, ok := c.parseFileOf(stem, name)
	return artifactFile{suffix: name}, ok && validID(stem)
}

// location is where the catalog keeps a file. One that is no artifact belongs to the package named ""
// under its whole path.
type location struct {
	artifactFile
	pkg string
	ref catalog.FileRef
}

func (l location) path() string { return filePath(l.pkg, l.ref.Version, l.ref.Name) }

// replaceable is false for a file of a release or of a unique snapshot, which clients cache for good.
func (l location) replaceable() bool {
	return l.pkg == "" || isSnapshot(l.ref.Version) && l.build == build{}
}

// locate returns Invalid for a path that was meant as an artifact's but at which no client would look.
func (r resource) locate() (location, error) {
	at, valid := r.directory.asVersion()
	file, named := at.parseFile(r.name)
	if valid && named {
		return location{artifactFile: file, pkg: at.pkg(), ref: catalog.FileRef{Version: at.version, Name: r.name}}, nil
	}
	switch {
	case len(r.directory) < 3, !named && !looksLikeVersion(at.version):
		return location{ref: catalog.FileRef{Name: r.path()}}, nil
	case strings.ContainsAny(at.version, notInVersions):
		return location{}, fault.New(fault.Invalid, "the version %s holds a backslash, which Maven does not allow", at.version)
	case !valid:
		return location{}, fault.New(fault.Invalid,
			"%s is not group/artifact/version/: ids use only A-Z a-z 0-9 . _ - +, and a group's dots become slashes", r.directory.path())
	}
	if file, named := at.parseSideFile(r.name); named {
		return location{artifactFile: file, pkg: at.pkg(), ref: catalog.FileRef{Version: at.version, Name: r.name}}, nil
	}
	return location{}, fault.New(fault.Invalid, "%s does not belong in %s: files there are named %s-%s[-classifier].extension",
		r.name, r.directory.path(), at.artifact, at.version)
}

// filePath is the inverse of locate.
func filePath(pkg, version, name string) string {
	if pkg == "" {
		return name
	}
	group, artifact, _ := strings.Cut(pkg, ":")
	return strings.ReplaceAll(group, ".", "/") + "/" + artifact + "/" + version + "/" + name
}

func cutChecksum(name string) (string, *rest.Checksum) {
	for i := range rest.Checksums {
		if file, ok := strings.CutSuffix(name, rest.Checksums[i].Suffix); ok && file != "" {
			return file, &rest.Checksums[i]
		}
	}
	return name, nil
}
