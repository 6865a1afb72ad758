package blob

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"syscall"
	"testing"
)

func TestAWriteThatFailsLateEndsAnEndlessUpload(t *testing.T) {
	t.Parallel()
	taker, file, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	go func() {
		_, _ = io.CopyN(io.Discard, taker, writebackBytes+copyBufferSize)
		_ = taker.Close()
	}()
	if err := (&Disk{}).fill(file, rand.Reader); !errors.Is(err, syscall.EPIPE) {
		t.Errorf("got %v, want the write's own error", err)
	}
}
