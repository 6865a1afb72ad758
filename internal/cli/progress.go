package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// BarWidth is how many characters a progress bar has.
const BarWidth = 20

// ProgressBar shows an operation on one line. Where that cannot be redrawn, as in a log, it shows only the end.
type ProgressBar struct {
	output  io.Writer
	redraws bool
	drawn   bool
}

// NewProgressBar returns one on standard error.
func NewProgressBar() *ProgressBar {
	return &ProgressBar{output: os.Stderr, redraws: term.IsTerminal(int(os.Stderr.Fd()))}
}

// Show draws the operation as it now is.
func (p *ProgressBar) Show(operation Operation) {
	ended := operation.FinishedAt != nil
	if !ended && !p.redraws {
		return
	}
	done := operation.AppliedCount + operation.SkippedCount + operation.FailedCount
	total, filled := "?", int64(0)
	if operation.TotalCount != nil {
		total, filled = fmt.Sprint(*operation.TotalCount), BarWidth
		if done < *operation.TotalCount {
			filled = BarWidth * done / *operation.TotalCount
		}
	}
	if p.drawn {
		fmt.Fprint(p.output, "\r\x1b[K")
	}
	fmt.Fprintf(p.output, "[%-*s] %d/%s, %d skipped, %d failed: operation %s %s",
		BarWidth, strings.Repeat("#", int(filled)), done, total, operation.SkippedCount, operation.FailedCount, operation.ID, operation.State)
	if p.drawn = true; ended {
		p.End()
	}
}

// End leaves the line as it is.
func (p *ProgressBar) End() {
	if p.drawn {
		fmt.Fprintln(p.output)
	}
	p.drawn = false
}
