package accounting

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/blob"
)

// maxDrifts is the most wrong counters that one recount returns.
const maxDrifts = 10_000

// Counter names a figure that is kept up by each write rather than computed when read.
type Counter string

// The counters. BlobUnreferenced is 1 for a blob that is marked for collection, and otherwise 0.
const (
	NamespaceComponents Counter = "namespace.componentsCount"
	NamespaceBytes      Counter = "namespace.deduplicatedSizeBytes"
	RepositoryArtifacts Counter = "repository.artifactsCount"
	RepositoryBytes     Counter = "repository.sizeBytes"
	RepositoryPackages  Counter = "repository.packagesCount"
	RepositoryFileBytes Counter = "repository.fileBytes"
	RepositoryMetadata  Counter = "repository.metadataBytes"
	PackageVersions     Counter = "package.versionsCount"
	PackageBytes        Counter = "package.sizeBytes"
	VersionBytes        Counter = "version.sizeBytes"
	VersionListedBytes  Counter = "version.listedBytes"
	BlobUnreferenced    Counter = "blob.unreferenced"
)

func allCounters() []Counter {
	return []Counter{
		NamespaceComponents, NamespaceBytes, RepositoryArtifacts, RepositoryBytes, RepositoryPackages, RepositoryFileBytes, RepositoryMetadata,
		PackageVersions, PackageBytes, VersionBytes, VersionListedBytes, BlobUnreferenced,
	}
}

// Drift is a counter that differs from the rows that it counts.
type Drift struct {
	Counter Counter
	// ID is that of the namespace, repository, package, version or blob that the counter belongs to.
	ID           int64
	RepositoryID int64
	Package      string
	// Name is that of the repository, version or blob.
	Name     string
	Recorded int64
	Actual   int64
}

func (d Drift) String() string {
	owner := strings.TrimSpace(d.Package + " " + d.Name)
	if owner != "" {
		owner = " of " + owner
	}
	return fmt.Sprintf("%s%s was %d, and the rows give %d (%+d)", d.Counter, owner, d.Recorded, d.Actual, d.Actual-d.Recorded)
}

// Recount compares each of a namespace's counters with its rows, in one snapshot, so writers may
// carry on meanwhile. It changes nothing.
func Recount(ctx context.Context, db accountingdb.DBTX, namespaceID int64) ([]Drift, error) {
	rows, err := accountingdb.New(db).Recount(ctx, accountingdb.RecountParams{NamespaceID: namespaceID, Most: maxDrifts})
	drifts := make([]Drift, len(rows))
	for i, row := range rows {
		drifts[i] = Drift{
			Counter: Counter(row.Counter), ID: row.ID, RepositoryID: row.RepositoryID, Package: row.Package, Name: row.Name,
			Recorded: row.Recorded, Actual: row.Actual,
		}
	}
	return drifts, err
}

// repair corrects counters. Those in the ledger get the difference, which commutes with the writes
// since the recount; the others are counted again under their row's lock.
func (b *Bookkeeper) repair(ctx context.Context, tx pgx.Tx, namespaceID int64, drifts []Drift) error {
	queries := accountingdb.New(tx)
	var packages, versions, blobs []int64
	for _, drift := range drifts {
		var delta Delta
		var tally accountingdb.AppendTallyParams
		switch difference := drift.Actual - drift.Recorded; drift.Counter {
		case NamespaceComponents:
			delta.Components = difference
		case NamespaceBytes:
			delta.DeduplicatedBytes = difference
		case RepositoryArtifacts:
			delta.Artifacts = difference
		case RepositoryBytes:
			delta.SizeBytes = difference
		case RepositoryPackages:
			tally = accountingdb.AppendTallyParams{RepositoryID: drift.ID, PackagesCount: difference}
		case RepositoryFileBytes:
			tally = accountingdb.AppendTallyParams{RepositoryID: drift.ID, FileBytes: difference}
		case RepositoryMetadata:
			tally = accountingdb.AppendTallyParams{RepositoryID: drift.ID, MetadataBytes: difference}
		case PackageVersions, PackageBytes:
			packages = append(packages, drift.ID)
		case VersionBytes, VersionListedBytes:
			versions = append(versions, drift.ID)
		case BlobUnreferenced:
			blobs = append(blobs, drift.ID)
		}
		if err := Append(ctx, tx, namespaceID, drift.RepositoryID, delta); err != nil {
			return err
		}
		if tally.RepositoryID != 0 {
			if err := queries.AppendTally(ctx, tally); err != nil {
				return err
			}
		}
	}
	if err := b.remeasure(ctx, tx, packages, versions); err != nil {
		return err
	}
	return blob.RepairMarks(ctx, tx, blobs)
}
