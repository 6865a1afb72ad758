package testkit

import (
	"fmt"
	"net"
	"os/exec"
	"testing"
)

// FreePort returns a port of 127.0.0.1, for a program that cannot choose its own.
func FreePort(t testing.TB) int {
	t.Helper()
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	Check(t, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

// Serve runs a program until the test ends, and returns once it listens on a port of 127.0.0.1.
func Serve(t testing.TB, port int, program *exec.Cmd) {
	t.Helper()
	output := t.Output()
	program.Stdout, program.Stderr = output, output
	Check(t, program.Start())
	t.Cleanup(func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	})
	Eventually(t, program.Path+" to listen", func() bool {
		connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && connection.Close() == nil
	})
}
