package remote

import (
	"context"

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
func (s *Service) Explain(ctx context.Context, repository *catalog.Repository, name, version string) ([]*Step, error) {
	candidates, err := s.candidates(ctx, repository, name, nil)
	if err != nil {
		return nil, err
	}
	var steps []*Step
	var owner string
	for _, each := range candidates {
		step := &Step{Member: each.Name, Kind: each.Kind, Outcome: PassedOver, Reason: each.passedOver}
		if steps = append(steps, step); step.Reason != "" {
			continue
		} else if owner != "" {
			step.Reason = owner + " comes first and has this version"
			continue
		}
		step.Reason, err = s.formats[repository.Format].Find(ctx, each.Source, version)
		if err == nil {
			if step.Outcome = Answered; version != "" {
				owner = each.Name
			}
			continue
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
	return steps, nil
}

// Count is for a Find's few words: "1 version", "2 versions".
func Count(n int, noun string) string { return english.Plural(n, noun, "") }
