// Package progress counts the work of a long command, for another goroutine to show.
package progress

import "sync"

// Reading is how far a stage has come, in bytes. A Total of 0 is unknown.
type Reading struct {
	Stage       string
	Done, Total int64
}

// Meter is safe for concurrent use. Its zero value is ready.
type Meter struct {
	mu  sync.Mutex
	now Reading
}

// Begin starts a stage.
func (m *Meter) Begin(stage string, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now = Reading{Stage: stage, Total: total}
}

// Add counts bytes as done.
func (m *Meter) Add(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now.Done += bytes
}

// Write counts p as done.
func (m *Meter) Write(p []byte) (int, error) {
	m.Add(int64(len(p)))
	return len(p), nil
}

// Reading returns the present stage.
func (m *Meter) Reading() Reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}
