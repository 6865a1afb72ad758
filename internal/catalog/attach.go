package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/fault"
)

// attachment is a file on its way into the catalog.
type attachment struct {
	NewFile
	key blobKey
	// existingID and existingKey describe the file that has the name now, if any.
	existingID  int64
	existingKey blobKey
}

// arrival is files whose blobs are locked, checked and charged for, and that only lack their rows.
type arrival struct {
	attachments []*attachment
	locked      map[blobKey]lockedBlob
	// named are the blobs that were given by digest, and so may have holds.
	named []int64
	// size is that of the distinct blobs.
	size int64
}

// admit prepares files for a place that has the existing ones under their names.
func (tx *Tx) admit(ctx context.Context, files []NewFile, existing []catalogdb.FilesNamedRow) (*arrival, error) {
	attachments, err := tx.planAttachments(ctx, files, existing)
	if err != nil {
		return nil, err
	}
	wanted := map[blobKey]*blob.Upload{}
	for _, each := range attachments {
		wanted[each.key], wanted[each.existingKey] = nil, nil
	}
	delete(wanted, "")
	for _, each := range attachments {
		if each.Upload != nil {
			wanted[each.key] = each.Upload
		}
	}
	a := &arrival{attachments: attachments}
	if a.locked, err = tx.lockBlobs(ctx, wanted); err != nil {
		return nil, err
	}
	before, err := tx.reachBefore(ctx, slices.Collect(maps.Values(a.locked))...)
	if err != nil {
		return nil, err
	}
	if err := tx.checkNamedBlobs(ctx, a, before); err != nil {
		return nil, err
	}
	attached := map[blobKey]lockedBlob{}
	for _, each := range attachments {
		if _, repeated := attached[each.key]; !repeated && each.key != "" {
			attached[each.key] = a.locked[each.key]
			a.size += a.locked[each.key].size
		}
	}
	return a, tx.charge(ctx, before, slices.Collect(maps.Values(attached))...)
}

// putFiles attaches files to a version that exists, or with a versionID of 0 to the package. It reports
// whether any of them has other content than before.
func (tx *Tx) putFiles(ctx context.Context, versionID int64, files []NewFile) (changed bool, err error) {
	wanted := catalogdb.FilesNamedParams{PackageID: tx.Package.ID, VersionID: versionID}
	for _, file := range files {
		wanted.Names = append(wanted.Names, file.Name)
	}
	existing, err := tx.queries.FilesNamed(ctx, wanted)
	if err != nil {
		return false, err
	}
	admitted, err := tx.admit(ctx, files, existing)
	if err != nil {
		return false, err
	}
	changed = slices.ContainsFunc(admitted.attachments, func(each *attachment) bool { return each.key != each.existingKey })
	return changed, tx.writeFiles(ctx, versionID, admitted)
}

// planAttachments drops repeats, and finds each file's blob and the file that it would replace.
func (tx *Tx) planAttachments(ctx context.Context, files []NewFile, existing []catalogdb.FilesNamedRow) ([]*attachment, error) {
	type identity struct{ name, role string }
	byIdentity := make(map[identity]*attachment, len(files))
	var attachments []*attachment
	var digests []string
	for _, file := range files {
		if byIdentity[identity{file.Name, file.Role}] != nil {
			continue
		}
		planned := &attachment{NewFile: file}
		byIdentity[identity{file.Name, file.Role}] = planned
		attachments = append(attachments, planned)
		if file.Upload == nil {
			digests = append(digests, file.Digest)
		}
	}
	keys, err := tx.keysOf(ctx, digests)
	if err != nil {
		return nil, err
	}
	for _, each := range attachments {
		if each.key = keys[each.Digest]; each.Upload != nil {
			each.key = blobKey(each.Upload.SHA256)
		}
	}
	for _, row := range existing {
		planned := byIdentity[identity{row.Name, row.Role}]
		if planned == nil {
			continue
		}
		planned.existingID, planned.existingKey = row.ID, blobKey(row.Sha256)
		if planned.existingKey != planned.key && planned.existingKey != "" && !planned.Overwrite {
			return nil, fault.New(fault.Conflict, "%s is already published with other content, and cannot be replaced", row.Name)
		}
	}
	return attachments, nil
}

// checkNamedBlobs checks that the package reaches each blob that was named by digest: knowing a
// digest must not give access to another package's blob. In a remote repository one that is missing
// is yet to be fetched, and its file is left without a key.
func (tx *Tx) checkNamedBlobs(ctx context.Context, a *arrival, before reach) (err error) {
	var doubtful, reached []int64
	for _, each := range a.attachments {
		if id := a.locked[each.key].id; each.Upload == nil && id != 0 && !before[id].InPackage {
			doubtful = append(doubtful, id)
		}
	}
	if len(doubtful) > 0 {
		reached, err = tx.queries.BlobsReachedByName(ctx, catalogdb.BlobsReachedByNameParams{
			RepositoryID: tx.Repository.ID, Name: tx.PackageName, Ids: doubtful, Remote: tx.Repository.Kind == Remote,
		})
		if err != nil {
			return err
		}
		slices.Sort(reached)
	}
	var missing []string
	for _, each := range a.attachments {
		if each.Upload != nil {
			continue
		}
		id := a.locked[each.key].id
		if _, found := slices.BinarySearch(reached, id); found || before[id].InPackage {
			a.named = append(a.named, id)
		} else {
			missing, each.key = append(missing, each.Digest), ""
		}
	}
	if len(missing) > 0 && tx.Repository.Kind != Remote {
		return &MissingError{Digests: missing}
	}
	return nil
}

func (tx *Tx) writeFiles(ctx context.Context, versionID int64, a *arrival) error {
	created := catalogdb.CreateFilesParams{
		NamespaceID: tx.Repository.Namespace.ID, RepositoryID: tx.Repository.ID, PackageID: tx.Package.ID, VersionID: versionID,
	}
	var replaced []int64
	for _, each := range a.attachments {
		switch blobID := a.locked[each.key].id; {
		case each.existingID == 0:
			created.Names = append(created.Names, each.Name)
			created.Roles = append(created.Roles, each.Role)
			created.MediaTypes = append(created.MediaTypes, each.MediaType)
			created.Builds = append(created.Builds, each.Build)
			created.Variants = append(created.Variants, each.Variant)
			created.Metadata = append(created.Metadata, each.Metadata)
			created.BlobIds = append(created.BlobIds, blobID)
			if created.RemoteDigests = append(created.RemoteDigests, ""); each.key == "" {
				created.RemoteDigests[len(created.RemoteDigests)-1] = each.Digest
			}
		case each.existingKey != each.key && each.key != "":
			if err := tx.later.OverwriteFile(ctx, catalogdb.OverwriteFileParams{ID: each.existingID, BlobID: blobID, MediaType: each.MediaType}); err != nil {
				return err
			}
			if each.existingKey != "" {
				replaced = append(replaced, a.locked[each.existingKey].id)
			}
		}
	}
	if len(created.Names) > 0 {
		if err := tx.later.CreateFiles(ctx, created); err != nil {
			return err
		}
	}
	// The version takes the holds over.
	if len(a.named) > 0 {
		if _, err := tx.later.DropHolds(ctx, catalogdb.DropHoldsParams{PackageID: tx.Package.ID, BlobIds: a.named}); err != nil {
			return err
		}
	}
	return tx.credit(ctx, tx.Package.ID, replaced)
}
