package postgres

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// stopPatience is how long each way of stopping gets before a harsher one.
const stopPatience = 30 * time.Second

// process is a running PostgreSQL program that ends when this process does.
type process struct {
	cmd    *exec.Cmd
	output *processOutput
	exited chan struct{}
	err    error // set before exited closes
}

func startProcess(cmd *exec.Cmd, logger *slog.Logger) (*process, error) {
	p := &process{cmd: cmd, output: &processOutput{logger: logger}, exited: make(chan struct{})}
	cmd.Stderr = p.output
	// The backends of a killed server can keep its stderr open.
	cmd.WaitDelay = time.Second
	// A terminal sends Ctrl-C to its foreground group. PostgreSQL has to outlive
	// that, for requests and jobs to drain.
	cmd.SysProcAttr.Setpgid = true

	started := make(chan error)
	go func() {
		// Linux signals the child when the thread that forked it ends, so that
		// thread is kept for as long as the child lives. It is never unlocked:
		// startTied may have changed its privileges.
		runtime.LockOSThread()
		untie, err := startTied(cmd)
		started <- err
		if err != nil {
			return
		}
		p.err = cmd.Wait()
		untie()
		if p.err != nil && p.output.failure != "" {
			p.err = errors.New(p.output.failure)
		}
		close(p.exited)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// wait returns once the process has exited, and stops it if ctx ends first.
func (p *process) wait(ctx context.Context) error {
	select {
	case <-p.exited:
		return p.err
	case <-ctx.Done():
		_ = p.stop()
		return ctx.Err()
	}
}

// stop asks for a fast shutdown, then an immediate one, and then kills.
func (p *process) stop() error {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGKILL} {
		_ = p.cmd.Process.Signal(signal) // fails only if it has exited
		select {
		case <-p.exited:
			return p.err
		case <-time.After(stopPatience):
		}
	}
	return errors.New("the process did not end when killed")
}

// processOutput turns a program's stderr into log records, and keeps the line
// that says why it could not start.
type processOutput struct {
	logger  *slog.Logger
	serving atomic.Bool
	partial []byte
	failure string
}

func (o *processOutput) Write(data []byte) (int, error) {
	o.partial = append(o.partial, data...)
	for {
		line, rest, complete := bytes.Cut(o.partial, []byte("\n"))
		if !complete {
			return len(data), nil
		}
		o.record(strings.Join(strings.Fields(string(line)), " "))
		o.partial = rest
	}
}

func (o *processOutput) record(line string) {
	severity, _, _ := strings.Cut(line, ":")
	grave := severity == "FATAL" || severity == "PANIC"
	// initdb and the dynamic linker start their complaints with the program's name.
	complaint := strings.HasSuffix(severity, "postgres") || strings.HasPrefix(line, "initdb: error")
	serving := o.serving.Load()
	if serving {
		o.failure = ""
	} else if o.failure == "" && (grave || complaint) {
		o.failure = line
	}
	// A failed statement is reported to whoever sent it, so it is no news here.
	level := slog.LevelDebug
	if serving && (grave || severity == "WARNING" || strings.Contains(line, "was terminated by signal")) {
		level = slog.LevelWarn
	}
	o.logger.Log(context.Background(), level, "postgres", "message", line)
}
