package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/purser-registry/purser/internal/cli"
	"github.com/purser-registry/purser/internal/progress"
	"github.com/purser-registry/purser/internal/terminal"
)

// meterDisplay shows a meter on standard error: on one line of a terminal, and now and then in a log.
type meterDisplay struct {
	progress.Meter
	redraws bool
	stopped chan struct{}
	running sync.WaitGroup
	drawing sync.Mutex
}

func showProgress() *meterDisplay {
	d := &meterDisplay{redraws: term.IsTerminal(int(os.Stderr.Fd())), stopped: make(chan struct{})}
	interval, ending := 5*time.Second, "\n"
	if d.redraws {
		interval, ending = 200*time.Millisecond, ""
	}
	d.running.Go(func() {
		for tick := time.Tick(interval); ; {
			select {
			case <-d.stopped:
				return
			case <-tick:
				d.replaceLine(os.Stderr, describeReading(d.Reading())+ending)
			}
		}
	})
	return d
}

func describeReading(now progress.Reading) string {
	done := humanize.IBytes(uint64(now.Done))
	switch {
	case now.Total > 0:
		filled := strings.Repeat("#", int(cli.BarWidth*min(now.Done, now.Total)/now.Total))
		return fmt.Sprintf("%s [%-*s] %s of %s", now.Stage, cli.BarWidth, filled, done, humanize.IBytes(uint64(now.Total)))
	case now.Done > 0:
		return now.Stage + ": " + done
	}
	return now.Stage
}

func (d *meterDisplay) replaceLine(output *os.File, text string) {
	d.drawing.Lock()
	defer d.drawing.Unlock()
	if d.redraws {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	fmt.Fprint(output, terminal.Escape(text))
}

// print writes lines to standard output, clear of the meter.
func (d *meterDisplay) print(lines string) { d.replaceLine(os.Stdout, lines) }

func (d *meterDisplay) stop() {
	close(d.stopped)
	d.running.Wait()
	d.print("")
}
