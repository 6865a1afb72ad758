package catalog

// FormatRules is what code outside a format's own package needs to know of it.
type FormatRules struct {
	Format Format
	// Manifests is true where versions are manifests, named by digest.
	Manifests bool
	// Snapshots is true where a repository may have a VersionPolicy.
	Snapshots bool
	// RepositoryURL is what a client is pointed at. The base has no trailing slash.
	RepositoryURL func(base string, repository *Repository) string
	// FileURL is where a file is downloaded. Its VersionName, Name and Role are set.
	FileURL func(base string, repository *Repository, pkg string, file *File) string
	// ParseTag checks a tag's name and returns Invalid. It is nil for a format without tags.
	ParseTag func(name string) (NewTag, error)
	// Describe reads a version's Metadata. It is nil where that holds nothing to show.
	Describe func(metadata []byte) Details
}

// Details is what a version says of itself.
type Details struct {
	Description  string
	License      string
	Homepage     string
	Deprecated   string
	Dependencies []Dependency
	Annotations  map[string]string
}

// Dependency is a package that a version asks for.
type Dependency struct {
	Name  string
	Range string
	// Kind is RUNTIME, DEVELOPMENT, PEER or OPTIONAL.
	Kind string
}
