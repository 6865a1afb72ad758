package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/purser-registry/purser/graph/client"
)

const barWidth = 20

// progressBar shows an operation on one line. Where that cannot be redrawn, as in a log, it shows only the end.
type progressBar struct {
	output  io.Writer
	redraws bool
	drawn   bool
}

func (p *progressBar) show(operation client.Operation) {
	ended := operation.FinishedAt != nil
	if !ended && !p.redraws {
		return
	}
	done := operation.AppliedCount + operation.SkippedCount + operation.FailedCount
	total, filled := "?", int64(0)
	if operation.TotalCount != nil {
		total, filled = fmt.Sprint(*operation.TotalCount), barWidth
		if done < *operation.TotalCount {
			filled = barWidth * done / *operation.TotalCount
		}
	}
	if p.drawn {
		fmt.Fprint(p.output, "\r\x1b[K")
	}
	fmt.Fprintf(p.output, "[%-*s] %d/%s, %d skipped, %d failed: operation %s %s",
		barWidth, strings.Repeat("#", int(filled)), done, total, operation.SkippedCount, operation.FailedCount, operation.ID, operation.State)
	if p.drawn = true; ended {
		p.end()
	}
}

// end leaves the line as it is.
func (p *progressBar) end() {
	if p.drawn {
		fmt.Fprintln(p.output)
	}
	p.drawn = false
}
