//go:build !linux

package postgres

import (
	"errors"
	"os/exec"
	"strconv"
	"syscall"
)

// startTied starts cmd so that it shuts down when this process ends. Only Linux
// has a signal for that; here a shell waits on a pipe that closes with us.
func startTied(cmd *exec.Cmd) (untie func(), err error) {
	if cmd.SysProcAttr.Credential != nil {
		return nil, errors.New("PostgreSQL cannot run as root: run purser as an ordinary user, or pass --database-url")
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	watchdog := exec.Command("/bin/sh", "-c", `read -r line; kill -INT "$0"`, strconv.Itoa(cmd.Process.Pid))
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err = watchdog.StdinPipe(); err == nil {
		err = watchdog.Start()
	}
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return func() {
		_ = watchdog.Process.Kill()
		_ = watchdog.Wait()
	}, nil
}
