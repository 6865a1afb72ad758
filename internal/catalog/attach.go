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

// putFiles attaches files to a version, or with a versionID of 0 to the package.
func (tx *Tx) putFiles(ctx context.Context, versionID int64, files []NewFile) error {
	attachments, err := tx.planAttachments(ctx, versionID, files)
	if err != nil {
		return err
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
	ids, err := tx.lockBlobs(ctx, wanted)
	if err != nil {
		return err
	}
	named, err := tx.checkNamedBlobs(ctx, attachments, ids)
	if err != nil {
		return err
	}
	return tx.rewire(ctx, tx.Package.ID, slices.Collect(maps.Values(ids)), func() error {
		if err := tx.writeFiles(ctx, versionID, attachments, ids); err != nil || len(named) == 0 {
			return err
		}
		// The version takes the holds over.
		_, err := tx.queries.DropHolds(ctx, catalogdb.DropHoldsParams{PackageID: tx.Package.ID, BlobIds: named})
		return err
	})
}

// planAttachments drops repeats, and finds each file's blob and the file that it would replace.
func (tx *Tx) planAttachments(ctx context.Context, versionID int64, files []NewFile) ([]*attachment, error) {
	type identity struct{ name, role string }
	byIdentity := make(map[identity]*attachment, len(files))
	var attachments []*attachment
	var names, digests []string
	for _, file := range files {
		if byIdentity[identity{file.Name, file.Role}] != nil {
			continue
		}
		planned := &attachment{NewFile: file}
		byIdentity[identity{file.Name, file.Role}] = planned
		attachments, names = append(attachments, planned), append(names, file.Name)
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
	existing, err := tx.queries.FilesNamed(ctx, catalogdb.FilesNamedParams{PackageID: tx.Package.ID, VersionID: versionID, Names: names})
	if err != nil {
		return nil, err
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

// checkNamedBlobs returns the blobs that were named by digest, having checked that the package
// reaches each: knowing a digest must not give access to another package's blob. In a
// remote repository one that is missing is yet to be fetched, and its file is left without a key.
func (tx *Tx) checkNamedBlobs(ctx context.Context, attachments []*attachment, ids map[blobKey]int64) ([]int64, error) {
	var named []int64
	for _, each := range attachments {
		if each.Upload == nil {
			named = append(named, ids[each.key])
		}
	}
	if len(named) == 0 {
		return nil, nil
	}
	reached, err := tx.queries.BlobsReachedByName(ctx, catalogdb.BlobsReachedByNameParams{
		RepositoryID: tx.Repository.ID, Name: tx.PackageName, Ids: named, Remote: tx.Repository.Kind == Remote,
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(reached)
	var missing []string
	for _, each := range attachments {
		if _, found := slices.BinarySearch(reached, ids[each.key]); each.Upload == nil && !found {
			missing, each.key = append(missing, each.Digest), ""
		}
	}
	if len(missing) > 0 && tx.Repository.Kind != Remote {
		return nil, &MissingError{Digests: missing}
	}
	return named, nil
}

func (tx *Tx) writeFiles(ctx context.Context, versionID int64, attachments []*attachment, ids map[blobKey]int64) error {
	created := catalogdb.CreateFilesParams{
		NamespaceID: tx.Repository.Namespace.ID, RepositoryID: tx.Repository.ID, PackageID: tx.Package.ID, VersionID: versionID,
	}
	for _, each := range attachments {
		switch {
		case each.existingID == 0:
			created.Names = append(created.Names, each.Name)
			created.Roles = append(created.Roles, each.Role)
			created.MediaTypes = append(created.MediaTypes, each.MediaType)
			created.Builds = append(created.Builds, each.Build)
			created.BlobIds = append(created.BlobIds, ids[each.key])
			if created.RemoteDigests = append(created.RemoteDigests, ""); each.key == "" {
				created.RemoteDigests[len(created.RemoteDigests)-1] = each.Digest
			}
		case each.existingKey != each.key && each.key != "":
			err := tx.queries.OverwriteFile(ctx, catalogdb.OverwriteFileParams{ID: each.existingID, BlobID: ids[each.key], MediaType: each.MediaType})
			if err != nil {
				return err
			}
		}
	}
	if len(created.Names) == 0 {
		return nil
	}
	return tx.queries.CreateFiles(ctx, created)
}
