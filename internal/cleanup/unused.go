package cleanup

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup/cleanupdb"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// JudgeUnused gives outcomes to entries of one repository and one kind, versions or files, that something other than
// a rule has found unused since a time, and checks again by itself. It spares all that a cleanup would, and what the policy keeps.
func (s *Service) JudgeUnused(ctx context.Context, tx postgres.Tx, op *operations.Operation, repository *catalog.Repository, since time.Time, entries []operations.Entry) error {
	kept, err := keptByPolicy(ctx, cleanupdb.New(tx), repository, entries)
	if err != nil {
		return err
	}
	for i := range entries {
		entries[i].Message = cmp.Or(entries[i].Message, kept[entries[i].TargetID])
	}
	request := &deleteRequest{Rules: []*Rule{}, Evict: repository.Kind == catalog.Remote, PreviewedAt: since}
	// The operation may span the server. Only an image's parts count on what it has taken so far: anything else
	// must be free to go in any order, and whatever is left out of the list later.
	local := *op
	local.NamespaceID, local.DryRun = repository.Namespace.ID, op.DryRun && slices.ContainsFunc(entries, func(entry operations.Entry) bool { return entry.Dependent })
	return s.court(tx, &local, request, repository).judge(ctx, entries)
}

// keptByPolicy says which of the entries' targets a keep of the repository's policy protects. A file goes by its version.
func keptByPolicy(ctx context.Context, queries *cleanupdb.Queries, repository *catalog.Repository, entries []operations.Entry) (map[int64]string, error) {
	policies, err := policiesByID(queries.PoliciesInForce(ctx, []int64{repository.ID}))
	if err != nil || policies[repository.ID] == nil {
		return nil, err
	}
	kept := map[int64]string{}
	rules := slices.DeleteFunc(policies[repository.ID].Rules, func(rule *Rule) bool { return len(rule.Keep) == 0 })
	if len(rules) == 0 {
		return nil, nil
	}
	keeper, unreadable := newChooser(rules, repository, time.Time{}, &tally{})
	if unreadable != nil {
		for _, entry := range entries {
			kept[entry.TargetID] = "the cleanup policy may keep it, and cannot be read: " + unreadable.Error()
		}
		return kept, nil // one repository's policy must not stop work on the others
	}
	rows, err := queries.VersionsOfTargets(ctx, cleanupdb.VersionsOfTargetsParams{Files: catalog.ItemKind(entries[0].TargetKind) == catalog.FileKind, Ids: operations.TargetIDs(entries)})
	if err != nil {
		return nil, err
	}
	const why = "the cleanup policy keeps it"
	// Manifests are grouped by the digests that their packages keep. No pattern holds NUL.
	manifests := map[string][]int64{}
	for _, row := range rows {
		one := &candidate{name: row.Name, manifest: row.Manifest, tags: row.Tags}
		if slices.ContainsFunc(keeper.rules, func(rule compiledRule) bool { return rule.packages.Match(row.Package) && rule.keeps(one) }) {
			kept[row.TargetID] = why
		} else if digests := strings.Join(keeper.keptDigests(row.Package), "\x00"); row.Manifest && digests != "" {
			manifests[digests] = append(manifests[digests], row.TargetID)
		}
	}
	for digests, ids := range manifests {
		wholes, err := wholesOf(ctx, queries, ids, glob.CompileValid(strings.Split(digests, "\x00")...))
		if err != nil {
			return nil, err
		}
		for id, whole := range wholes {
			if whole.Kept {
				kept[id] = why
			}
		}
	}
	return kept, nil
}
