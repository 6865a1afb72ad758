package graph

import (
	"context"
	"strings"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/spreadsheet"
	"github.com/purser-registry/purser/internal/usage"
)

type usageConnectionResolver struct{}

func (*resolver) UsageConnection() generated.UsageConnectionResolver {
	return usageConnectionResolver{}
}

func (usageConnectionResolver) CSV(_ context.Context, page *model.UsageConnection, header bool) (string, error) {
	return spreadsheet.CSV([]spreadsheet.Column[*usage.Row]{
		spreadsheet.Text("name", func(r *usage.Row) string { return r.Name }),
		spreadsheet.Text("kind", func(r *usage.Row) string { return string(r.Kind) }),
		spreadsheet.Text("namespace", func(r *usage.Row) string { return valueOf(r.Namespace) }),
		spreadsheet.Text("repository", func(r *usage.Row) string { return valueOf(r.Repository) }),
		spreadsheet.Text("package", func(r *usage.Row) string { return valueOf(r.Package) }),
		spreadsheet.Boolean("deleted", func(r *usage.Row) bool { return r.Deleted }),
		spreadsheet.Text("labels", func(r *usage.Row) string { return strings.Join(r.AllLabels.Pairs(), ", ") }),
		spreadsheet.Integer("start_bytes", func(r *usage.Row) int64 { return r.StartBytes }),
		spreadsheet.Integer("end_bytes", func(r *usage.Row) int64 { return r.EndBytes }),
		spreadsheet.Integer("growth_bytes", func(r *usage.Row) int64 { return r.EndBytes - r.StartBytes }),
		spreadsheet.Number("byte_days", func(r *usage.Row) float64 { return r.ByteDays }),
		spreadsheet.Integer("served_bytes", func(r *usage.Row) int64 { return r.ServedBytes }),
		spreadsheet.Integer("downloads", func(r *usage.Row) int64 { return r.DownloadsCount }),
	}, page.Nodes, header), nil
}
