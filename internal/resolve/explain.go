package resolve

import (
	"cmp"
	"context"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Outcome is what became of a member when a name was resolved.
type Outcome string

// The outcomes.
const (
	Answered   Outcome = "ANSWERED"
	Absent     Outcome = "NOT_FOUND"
	PassedOver Outcome = "PASSED_OVER"
	Withheld   Outcome = "WITHHELD"
	Failed     Outcome = "FAILED"
)

// Step is one member's part in resolving a name.
type Step struct {
	Member  string
	Kind    catalog.Kind
	Outcome Outcome
	Reason  string
}

// Explain resolves a package, or a version unless that is empty, as a client's request would, and
// says what each member did. It returns Invalid for a name that the format does not allow.
func (r *Resolver) Explain(ctx context.Context, repository *catalog.Repository, pkg, version string) ([]*Step, error) {
	rules := r.formats[repository.Format]
	list, err := rules.Versions(pkg)
	if err != nil {
		return nil, fault.InvalidField("package", "%v", err)
	}
	members, err := r.members(ctx, repository, &Name{Package: list.Package})
	if err != nil {
		return nil, err
	}
	var steps []*Step
	var owner string
	for _, each := range members {
		step := &Step{Member: repository.MemberName(each.Repository), Kind: each.Kind, Outcome: PassedOver, Reason: each.passedOver}
		if steps = append(steps, step); step.Reason != "" {
			continue
		} else if owner != "" {
			step.Reason = owner + " comes first and has this version"
			continue
		}
		if step.Reason, err = rules.find(ctx, each.source, list, version); err == nil {
			if step.Outcome = Answered; version != "" {
				owner = step.Member
			}
			continue
		}
		if each.Kind == catalog.Hosted {
			err = r.orDeleted(ctx, each.Repository, list.Package, version, err)
		}
		cause := fault.From(err)
		switch step.Reason = cause.Message; cause.Code {
		case fault.NotFound:
			step.Outcome = Absent
		case fault.Forbidden:
			step.Outcome = Withheld
		case fault.Unavailable:
			step.Outcome = Failed
		default:
			return nil, err
		}
	}
	for _, each := range repository.Lapsed {
		step := &Step{Member: each.Path(), Kind: each.Kind, Outcome: PassedOver, Reason: each.Reason}
		steps = slices.Insert(steps, slices.Index(repository.MemberNames, step.Member), step)
	}
	return steps, nil
}

// versionsOf takes a list that was sent without releases for one of something else, as a Maven group's is.
func versionsOf(ctx context.Context, from source, list *List, far reach) (*Index, error) {
	index, err := from.index(ctx, list, far)
	if err == nil && list.Complete && len(index.Releases) == 0 && !index.Edited {
		return nil, errNoPackage(list.Package)
	}
	return index, err
}

// find says in a few words what a source has.
func (rules *Rules) find(ctx context.Context, from source, list *List, version string) (string, error) {
	if version != "" && rules.Sample != nil {
		sample, err := rules.Sample(list.Package, version)
		if err != nil {
			return "", err
		}
		content, err := from.open(ctx, sample, reach{})
		if err == nil {
			return "it has " + cmp.Or(content.File.VersionName, version), nil
		} else if !list.Complete || !fault.Is(err, fault.NotFound) {
			return "", err
		}
	}
	index, err := versionsOf(ctx, from, list, reach{})
	switch {
	case err != nil:
		return "", err
	case version == "" && rules.Tagged != nil:
		return "it lists " + english.Plural(len(index.Releases), "tag", ""), nil
	case version == "" && list.Required:
		return "it lists " + english.Plural(len(index.versions()), "version", "") + ", and latest is " + index.Latest().Version, nil
	case version == "":
		return "it lists " + english.Plural(len(index.Releases), "version", ""), nil
	case index.Resolve(version) != nil:
		return "it has " + index.Resolve(version).Version, nil
	}
	if g, isRemote := from.(guarded); isRemote {
		if listed, err := g.release(ctx, version, "", stored()); err == nil {
			err = cmp.Or(g.refusal(version), g.checkAge(ctx, listed, "", reach{}))
			return "it has " + version, err
		}
	}
	return "", fault.New(fault.NotFound, "%s has no version or tag %.300s", list.Package, version)
}
