package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

func inUnits(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

func (e reclaimEntry) place() string {
	parts := slices.Compact([]string{e.Repository, e.Package, e.Name})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func (r *reclamation) printPlan(output io.Writer) error {
	rows := [][]string{{"STEP", "ENTRIES", "FREES", "WHAT"}}
	for _, step := range r.Reclaim.Steps {
		row := []string{strings.ToLower(strings.ReplaceAll(step.Kind, "_", "-")), humanize.Comma(step.Count), inUnits(step.Bytes), step.Description}
		if step.LeftOut {
			row[1], row[2] = "left out", ""
		}
		rows = append(rows, row)
		for _, entry := range step.Entries {
			rows = append(rows, []string{"", "", inUnits(entry.ReclaimableBytes), "- " + entry.place()})
		}
		if more := step.Count - int64(len(step.Entries)); more > 0 && len(step.Entries) > 0 {
			rows = append(rows, []string{"", "", "", "- and " + humanize.Comma(more) + " more"})
		}
	}
	if err := PrintTable(output, rows); err != nil {
		return err
	}
	fmt.Fprintf(output, "\nThe plan frees %s (%s bytes) of the %s that are stored.\n", inUnits(r.ReclaimableBytes), humanize.Comma(r.ReclaimableBytes), inUnits(r.Reclaim.StoredBytes))
	if r.Reclaim.ShortfallBytes == 0 {
		return nil
	}
	fmt.Fprintf(output, "That is %s short of the target of %s.\n", inUnits(r.Reclaim.ShortfallBytes), inUnits(r.Reclaim.TargetBytes))
	if len(r.Reclaim.Rest) == 0 {
		return nil
	}
	fmt.Fprintln(output)
	rows = [][]string{{"THE REST IS IN", "SIZE", "WHAT"}}
	for _, each := range r.Reclaim.Rest {
		rows = append(rows, []string{each.Repository, inUnits(each.SizeBytes), each.Reason})
	}
	return PrintTable(output, rows)
}

func (r *reclamation) printResult(output io.Writer, plan *reclamation) error {
	fmt.Fprintf(output, "Freed %s (%s bytes).\n", inUnits(r.ReclaimableBytes), humanize.Comma(r.ReclaimableBytes))
	if r.AppliedCount == plan.AppliedCount {
		return nil
	}
	fmt.Fprintf(output, "It left %s of the plan's %s entries alone.\n", humanize.Comma(plan.AppliedCount-r.AppliedCount), humanize.Comma(plan.AppliedCount))
	var rows [][]string
	for _, entry := range r.Spared {
		rows = append(rows, []string{"- " + entry.place(), cmp.Or(entry.Message, "it was gone already")})
	}
	return PrintTable(output, rows)
}
