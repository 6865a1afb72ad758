package cleanup

import (
	"context"
	"fmt"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup/cleanupdb"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/operations"
)

// warn gives a message to each applied entry that does more than its request suggests. A policy needs
// none: it takes a manifest only with the consent of each tag, and no part of what stays.
func (c court) warn(ctx context.Context, entries []operations.Entry) error {
	if c.request.Rules != nil {
		return nil
	}
	going, warnings := cleanupdb.DetachedParams{OperationID: c.op.ID}, map[int64][]string{}
	for _, entry := range entries {
		switch kind := catalog.ItemKind(entry.TargetKind); {
		case kind == catalog.VersionKind && entry.Outcome != operations.Applied:
			going.Staying = append(going.Staying, entry.TargetID)
		case kind == catalog.VersionKind:
			going.VersionIds = append(going.VersionIds, entry.TargetID)
		case kind == catalog.TagKind && entry.Outcome == operations.Applied:
			going.TagIds = append(going.TagIds, entry.TargetID)
		}
	}
	if len(going.VersionIds)+len(going.TagIds) == 0 {
		return nil
	}
	if err := c.warnOfTags(ctx, going.VersionIds, warnings); err != nil {
		return err
	}
	detached, err := cleanupdb.New(c.tx).Detached(ctx, going)
	for _, row := range detached {
		warnings[row.ID] = append(warnings[row.ID], lossOf(row))
	}
	for i, entry := range entries {
		if entry.Outcome == operations.Applied {
			entries[i].Message = strings.Join(warnings[entry.TargetID], "; ")
		}
	}
	return err
}

func (c court) warnOfTags(ctx context.Context, versionIDs []int64, warnings map[int64][]string) error {
	pattern := c.request.ExpectedTags
	if pattern == nil && c.request.Filter != nil {
		pattern = c.request.Filter.Name
	}
	if pattern == nil {
		return nil
	}
	expected, err := glob.Expression(*pattern)
	if err != nil {
		return err
	}
	rows, err := cleanupdb.New(c.tx).OtherTags(ctx, cleanupdb.OtherTagsParams{VersionIds: versionIDs, Expected: expected})
	for _, row := range rows {
		tags := strings.Join(row.Tags, ", ")
		if more := row.Count - int64(len(row.Tags)); more > 0 {
			tags += fmt.Sprintf(" and %d more", more)
		}
		warnings[row.VersionID] = append(warnings[row.VersionID], fmt.Sprintf("it also takes tags outside the filter %s: %s", *pattern, tags))
	}
	return err
}

func lossOf(row cleanupdb.DetachedRow) string {
	subject := row.Subject
	if len(row.SubjectTags) > 0 {
		subject = "the image tagged " + strings.Join(row.SubjectTags, ", ")
	}
	switch {
	case !row.Signature:
		return subject + " stays, and loses this attachment"
	case row.StillSigned:
		return subject + " stays, and loses one of its signatures"
	}
	return subject + " stays, and becomes unsigned"
}
