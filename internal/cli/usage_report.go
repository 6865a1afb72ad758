package cli

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

type usageReport struct {
	From          string       `json:"from"`
	To            string       `json:"to"`
	RecordedSince string       `json:"recordedSince"`
	Rows          []usageRow   `json:"rows"`
	Total         usageFigures `json:"total"`
	Days          []usageDay   `json:"days"`
	csv           strings.Builder
}

type usageRow struct {
	Name       string  `json:"name"`
	Kind       string  `json:"kind"`
	Namespace  *string `json:"namespace"`
	Repository *string `json:"repository"`
	Package    *string `json:"package"`
	Deleted    bool    `json:"deleted"`
	Labels     []struct {
		Key   string `json:"key"`
		Value string `json:"value"`
	} `json:"labels"`
	usageFigures
}

type usageFigures struct {
	StartBytes     int64   `json:"startBytes"`
	EndBytes       int64   `json:"endBytes"`
	ByteDays       float64 `json:"byteDays"`
	ServedBytes    int64   `json:"servedBytes"`
	DownloadsCount int64   `json:"downloadsCount"`
}

type usageDay struct {
	Date           string `json:"date"`
	Bytes          int64  `json:"bytes"`
	ServedBytes    int64  `json:"servedBytes"`
	DownloadsCount int64  `json:"downloadsCount"`
	Carried        bool   `json:"carried"`
}

func (r *usageReport) print(output io.Writer, heading string) error {
	table := [][]string{{heading, "START", "END", "GROWTH", "BYTE-DAYS", "SERVED", "DOWNLOADS"}}
	for _, row := range r.Rows {
		table = append(table, row.cells(row.title()))
	}
	if err := PrintTable(output, append(table, r.Total.cells("Total"))); err != nil {
		return err
	}
	footer, carried := fmt.Sprintf("From %s to %s, in UTC.", r.From, r.To), 0
	for _, day := range r.Days {
		if day.Carried {
			carried++
		}
	}
	if carried > 0 {
		footer += fmt.Sprintf(" Days not measured, which carry the day before: %d.", carried)
	}
	_, err := fmt.Fprintf(output, "\n%s\n", footer)
	return err
}

func (r usageRow) title() string {
	title := r.Name
	if r.Kind != "CONTENT" {
		title += " (" + strings.ToLower(r.Kind) + ")"
	}
	if r.Deleted {
		title += " (deleted)"
	}
	return strings.TrimSpace(title)
}

func (f usageFigures) cells(title string) []string {
	size := func(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
	growth := size(max(f.EndBytes-f.StartBytes, f.StartBytes-f.EndBytes))
	if f.EndBytes > f.StartBytes {
		growth = "+" + growth
	} else if f.EndBytes < f.StartBytes {
		growth = "-" + growth
	}
	return []string{
		title, size(f.StartBytes), size(f.EndBytes), growth, size(int64(math.Round(f.ByteDays))) + "-days", size(f.ServedBytes), humanize.Comma(f.DownloadsCount),
	}
}
