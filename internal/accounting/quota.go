package accounting

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
)

// OverQuota is the refusal of a write that would take a namespace past its quota.
type OverQuota struct {
	NamespaceID int64
	Used        int64
	Adding      int64
	Quota       int64
}

func (o *OverQuota) Error() string {
	return fmt.Sprintf("its quota is %s, it uses %s, and this upload adds %s", amount(o.Quota), amount(o.Used), amount(o.Adding))
}

// CheckQuota returns an *OverQuota if adding bytes would pass quota. Call it before Append and
// after every other lock: the one it takes makes writers to the namespace commit one at a time.
func CheckQuota(ctx context.Context, tx postgres.Tx, namespaceID, quota, adding int64) error {
	if err := postgres.TakeLocks(ctx, tx, quotaLock(namespaceID)); err != nil {
		return err
	}
	counters, err := accountingdb.New(tx).NamespaceCounters(ctx, []int64{namespaceID})
	if err != nil {
		return err
	}
	if used := counters[0].DeduplicatedSizeBytes; used+adding > quota {
		return &OverQuota{NamespaceID: namespaceID, Used: used, Adding: adding, Quota: quota}
	}
	return nil
}

// metadataAllowance lets a small quota hold what its few packages say of themselves.
const metadataAllowance = 16 << 20

// CheckMetadata returns QuotaExceeded if the READMEs and other metadata that tx sees in a namespace,
// which no counter includes, take more than its quota and an allowance. It locks as CheckQuota does.
func CheckMetadata(ctx context.Context, tx postgres.Tx, namespaceID, quota int64) error {
	if err := postgres.TakeLocks(ctx, tx, quotaLock(namespaceID)); err != nil {
		return err
	}
	used, err := accountingdb.New(tx).MetadataBytes(ctx, namespaceID)
	if err == nil && used-metadataAllowance > quota {
		return fault.New(fault.QuotaExceeded, "the namespace is full: its READMEs and other metadata would take %s, and may take its quota and %s more; delete and purge some versions",
			amount(used), humanize.IBytes(metadataAllowance))
	}
	return err
}

func quotaLock(namespaceID int64) postgres.Lock { return postgres.Lock{Name: "quota", ID: namespaceID} }

// Explain returns the refusal as the client should read it, with what could be freed. Call it
// once the transaction has ended, so that nobody waits while the trash is measured.
func (o *OverQuota) Explain(ctx context.Context, db accountingdb.DBTX, slug string) error {
	queries, ids := accountingdb.New(db), []int64{o.NamespaceID}
	trashed, unreferenced, err := freeableBytes(ctx, queries, ids)
	if err != nil {
		return err
	}
	unfinished, err := queries.UnfinishedBytes(ctx, ids)
	if err != nil {
		return err
	}
	advice := "emptying the trash and collecting would give back " + amount(trashed[o.NamespaceID]+unreferenced[o.NamespaceID])
	if len(unfinished) > 0 {
		advice += ", and discarding unfinished pushes " + amount(unfinished[0].SizeBytes)
	}
	return fault.New(fault.QuotaExceeded, "namespace %s is full: %s; %s", slug, o, advice)
}

// amount gives the exact figure too, since rounded ones may seem to fit.
func amount(bytes int64) string {
	if bytes < 1024 {
		return fmt.Sprintf("%d bytes", bytes)
	}
	return fmt.Sprintf("%s (%d bytes)", humanize.IBytes(uint64(bytes)), bytes)
}
