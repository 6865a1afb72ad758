package postgres

import (
	"fmt"
	"os/exec"
	"syscall"
)

// From linux/capability.h and linux/securebits.h.
const (
	capDACOverride      = 1
	secbitNoSetuidFixup = 1 << 2
)

// startTied starts cmd so that it shuts down when the calling thread ends.
func startTied(cmd *exec.Cmd) (untie func(), err error) {
	cmd.SysProcAttr.Pdeathsig = syscall.SIGINT
	if cmd.SysProcAttr.Credential == nil {
		return func() {}, cmd.Start()
	}
	// The account has to reach its files below directories that only root may enter.
	cmd.SysProcAttr.AmbientCaps = []uintptr{capDACOverride}
	// PostgreSQL checks its own binaries with access(2), which ignores
	// capabilities unless this bit is set. Only binaries below a private
	// directory need it, so a refusal is not an error yet.
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_SECUREBITS, secbitNoSetuidFixup, 0)
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("PostgreSQL cannot run as root, and starting it as user %d failed (%w): run purser as an ordinary user, or pass --database-url", cmd.SysProcAttr.Credential.Uid, err)
	}
	return func() {}, nil
}
