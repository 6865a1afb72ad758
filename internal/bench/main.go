// Command bench loads the same content into Purser and into each peer that is installed, works them
// in turn, and prints their rates and Purser's ratios. Run it from the repository's root.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Duration time.Duration     `default:"3s" help:"How long each measurement takes."`
	Rounds   int               `default:"3" help:"How many measurements each median is of."`
	Objects  int               `default:"1000" help:"How many objects reads are spread over."`
	LargeMiB int64             `name:"large-mib" default:"1024" help:"Size of the large upload and download."`
	Peers    []string          `default:"nginx,distribution,gitea,verdaccio" help:"The peers to start, if they are on the PATH."`
	OCI      map[string]string `placeholder:"NAME=URL" help:"Another OCI registry, which is running and needs no credentials."`
	Only     string            `help:"Run only the work whose name holds this text."`

	Scale bool         `help:"Measure how Purser's latency grows with its catalog, in place of the comparison."`
	Sizes scaleOptions `embed:"" prefix:"scale-"`
}

func main() {
	var chosen options
	parser := kong.Parse(&chosen)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := chosen.run(ctx)
	stop()
	parser.FatalIfErrorf(err)
}

func (o *options) run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "purser-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// nginx's workers run as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	if o.Scale {
		return o.Sizes.run(ctx, dir, o.Only)
	}
	servers, err := o.start(ctx, dir)
	defer func() {
		for _, each := range servers {
			each.stop()
		}
	}()
	if err != nil {
		return err
	}
	content := newContent(o.Objects)
	for _, each := range servers {
		fmt.Fprintln(os.Stderr, "loading", each.name)
		if err := content.load(ctx, each); err != nil {
			return fmt.Errorf("loading %s: %w", each.name, err)
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, each := range servers {
		fmt.Fprint(table, "\t", each.name)
	}
	fmt.Fprintln(table, "\t× nginx\t× fastest registry\t")
	for _, work := range o.workloads(content, servers[0], dir) {
		if !strings.Contains(work.name, o.Only) {
			continue
		}
		fmt.Fprintln(os.Stderr, "measuring", work.name)
		rates, err := o.measure(ctx, work, servers)
		if err != nil {
			return err
		}
		fmt.Fprintln(table, work.name+"\t"+row(servers, rates))
	}
	return table.Flush()
}

// measure lets the servers take turns, so that a change in the machine's load meets them all.
func (o *options) measure(ctx context.Context, work workload, servers []*server) ([]float64, error) {
	samples := make([][]float64, len(servers))
	for range o.Rounds {
		for i, each := range servers {
			if !work.suits(each) {
				continue
			}
			rate, err := work.run(ctx, each)
			if err != nil {
				return nil, fmt.Errorf("%s on %s: %w", work.name, each.name, err)
			}
			samples[i] = append(samples[i], rate)
		}
	}
	medians := make([]float64, len(servers))
	for i, rates := range samples {
		if slices.Sort(rates); len(rates) > 0 {
			medians[i] = rates[len(rates)/2]
		}
	}
	return medians, nil
}

// row has a cell for each server, of which Purser is the first, and then Purser's two ratios.
func row(servers []*server, rates []float64) (cells string) {
	var static, fastest float64
	for i, rate := range rates {
		if rate > 0 {
			cells += fmt.Sprintf("%.0f", rate)
		}
		cells += "\t"
		if servers[i].staticRoot != "" {
			static = rate
		} else if i > 0 {
			fastest = max(fastest, rate)
		}
	}
	for _, other := range []float64{static, fastest} {
		if other > 0 {
			cells += fmt.Sprintf("%.2f", rates[0]/other)
		}
		cells += "\t"
	}
	return cells
}
