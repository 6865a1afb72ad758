package browse

import (
	"time"

	"github.com/jackc/pgx/v5"
)

// File is a live file of a version.
type File struct {
	Version   *Version
	Name      string
	Role      string
	MediaType *string
	Digest    string
	SizeBytes int64
	PushedAt  time.Time
	DamagedAt *time.Time
}

// Files lists a version's files. The orders are NAME and BUILD.
func (b *Browser) Files(orderBy string) List[Version, File] {
	name, role := textKey("f.name"), textKey("f.role")
	chosen, err := orders{
		"NAME":  {keys: []key{name, role}, indexed: true},
		"BUILD": {keys: []key{textKey("f.build"), name, role}},
	}.named(orderBy)
	return List[Version, File]{
		pool: b.pool, parentID: versionID, order: chosen, invalid: err,
		columns: "f.name, f.role, nullif(f.media_type, ''), 'sha256:' || encode(b.sha256, 'hex'), b.size_bytes, f.pushed_at, b.damaged_at",
		from:    "files f JOIN blobs b ON b.id = f.blob_id WHERE f.version_id = parent.id AND f.deleted_at IS NULL",
		item: func(version *Version) (*File, []any) {
			f := &File{Version: version}
			return f, []any{&f.Name, &f.Role, &f.MediaType, &f.Digest, &f.SizeBytes, &f.PushedAt, &f.DamagedAt}
		},
	}
}

// FilesInRole lists those of a version's files that have a role, in the order in which they were published.
func (b *Browser) FilesInRole(role string) List[Version, File] {
	list := b.Files("NAME_ASC")
	list.from += " AND f.role = @role"
	list.args = pgx.NamedArgs{"role": role}
	// With + 0, so that the planner cannot get the order by walking all files by their key.
	list.order = order{name: "POSITION", keys: []key{numberKey("f.id + 0")}}
	return list
}
