package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

type result struct {
	workload
	medians map[*server]float64
}

// figure is the cell of one server, which is empty if the work does not suit it.
func (r result) figure(of *server) string {
	if median, ok := r.medians[of]; ok {
		return fmt.Sprintf("%.0f", median)
	}
	return ""
}

// lead is the cell that says how many times as well a server did as the best of some others.
func (r result) lead(of *server, over ...*server) string {
	var leads []float64
	for _, other := range over {
		if median, ok := r.medians[other]; ok && r.lowerIsBetter {
			leads = append(leads, median/r.medians[of])
		} else if ok {
			leads = append(leads, r.medians[of]/median)
		}
	}
	if len(leads) == 0 || r.unlike {
		return ""
	}
	return fmt.Sprintf("%.2f", slices.Min(leads))
}

// report compares Purser, which is the first server, with its peers, and then its virtual repositories with it.
func report(w io.Writer, servers []*server, results []result) {
	purser, others := servers[0], map[serverKind][]*server{}
	for _, s := range servers[1:] {
		others[s.kind] = append(others[s.kind], s)
	}
	peers, views := [][]string{{""}}, [][]string{{"virtual repository", "hosted"}}
	columns := slices.Concat(servers[:1], others[fileServer], others[registry])
	for _, s := range columns {
		peers[0] = append(peers[0], s.name)
	}
	peers[0] = append(peers[0], "× nginx", "× best registry")
	for _, s := range others[virtualView] {
		views[0] = append(views[0], s.name, "× hosted")
	}
	for _, r := range results {
		row := []string{r.name}
		for _, s := range columns {
			row = append(row, r.figure(s))
		}
		peers = append(peers, append(row, r.lead(purser, others[fileServer]...), r.lead(purser, others[registry]...)))
		if slices.ContainsFunc(others[virtualView], r.suits) {
			row = []string{r.name, r.figure(purser)}
			for _, s := range others[virtualView] {
				row = append(row, r.figure(s), r.lead(s, purser))
			}
			views = append(views, row)
		}
	}
	printTable(w, peers)
	printTable(w, views)
}

// printTable prints nothing of a table that has only its heading.
func printTable(w io.Writer, rows [][]string) {
	if len(rows) == 1 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, cell, "\t")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush()
}
