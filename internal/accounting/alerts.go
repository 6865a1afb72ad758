package accounting

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/postgres"
)

// These are percentages of a quota.
const (
	warnAt  = 80
	alertAt = 95
	// rearmMargin is how far below a threshold a namespace must fall before passing it is news again.
	rearmMargin = 5
)

const alertBatchSize = 100

// AnnounceQuotas records an event for each threshold that a namespace has newly passed, and reports whether
// more may be waiting. It looks at the counters, so writers do nothing for it and any cause is noticed.
func (b *Bookkeeper) AnnounceQuotas(ctx context.Context) (more bool, err error) {
	err = b.inTurn(ctx, postgres.Lock{Name: "quota alerts"}, func(tx pgx.Tx) error {
		queries := accountingdb.New(tx)
		changed, err := queries.ChangedQuotaLevels(ctx, accountingdb.ChangedQuotaLevelsParams{
			Thresholds: []int32{warnAt, alertAt}, Margin: rearmMargin, Most: alertBatchSize,
		})
		if err != nil {
			return err
		}
		more = len(changed) == alertBatchSize
		for _, namespace := range changed {
			if err := queries.SetQuotaLevel(ctx, accountingdb.SetQuotaLevelParams{NamespaceID: namespace.ID, Percent: namespace.Reached, QuotaBytes: namespace.QuotaBytes}); err != nil {
				return err
			}
			place := events.Place{NamespaceID: namespace.ID, Scope: namespace.Slug}
			if err := events.Record(ctx, tx, events.System(), place, crossings(namespace)...); err != nil {
				return err
			}
		}
		return nil
	})
	return more, err
}

func crossings(namespace accountingdb.ChangedQuotaLevelsRow) (passed []events.Event) {
	pass := func(threshold int32, event events.Event) {
		if namespace.Announced < threshold && threshold <= namespace.Reached {
			event.Name, event.Changes = namespace.Slug, events.Diff(nil, events.Settings{
				"thresholdPercent": threshold, "quotaBytes": namespace.QuotaBytes, "deduplicatedSizeBytes": namespace.UsedBytes,
			})
			passed = append(passed, event)
		}
	}
	pass(warnAt, events.Event{Action: "quota.warn"})
	pass(alertAt, events.Event{Action: "quota.alert"})
	return passed
}
