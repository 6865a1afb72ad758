package main

import (
	"fmt"
	"os"
	"os/exec"
	"time"
)

// bareEnvironment has none of the variables that could send a client to a proxy or to another registry.
func bareEnvironment(home string) []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}
}

// timeCommand returns the milliseconds that a command took to succeed.
func timeCommand(command *exec.Cmd) (float64, error) {
	began := time.Now()
	said, err := command.CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("%s: %w: %.2000s", command.Args[0], err, said)
	}
	return millisecondsSince(began), nil
}

func millisecondsSince(began time.Time) float64 { return time.Since(began).Seconds() * 1000 }
