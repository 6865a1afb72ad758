package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	readers = 32
	writers = 8
)

func (o *options) wrk(ctx context.Context, s *server, paths []string, dir string) (float64, error) {
	script := filepath.Join(dir, "paths.lua")
	err := os.WriteFile(script, fmt.Appendf(nil, `
		local requests, sent = {}, 0
		function init() for path in ([[%s]]):gmatch("%%S+") do table.insert(requests, wrk.format("GET", path)) end end
		function request() sent = sent + 1; return requests[sent %% #requests + 1] end`, strings.Join(paths, " ")), 0o600)
	if err != nil {
		return 0, err
	}
	args := []string{"-t1", fmt.Sprint("-c", readers), fmt.Sprintf("-d%.0fs", o.Duration.Seconds()), "--timeout", "30s", "-s", script, "-H", "Accept: " + acceptable, s.url}
	if s.authorization != "" {
		args = append(args, "-H", "Authorization: "+s.authorization)
	}
	report, err := exec.CommandContext(ctx, "wrk", args...).CombinedOutput()
	rate := regexp.MustCompile(`Requests/sec: +([\d.]+)`).FindSubmatch(report)
	if err != nil || rate == nil || regexp.MustCompile(`Non-2xx|Socket errors`).Match(report) {
		return 0, errors.Join(err, fmt.Errorf("wrk says: %s", report))
	}
	return strconv.ParseFloat(string(rate[1]), 64)
}

// heads stands in for wrk, which waits for the body of a HEAD. It writes to bare connections, since
// net/http's client costs more than a fast server does.
func (o *options) heads(ctx context.Context, s *server, paths []string) (float64, error) {
	headers := fmt.Sprintf("Host: %s\r\nAccept: %s\r\n", s.address(), acceptable)
	if s.authorization != "" {
		headers += "Authorization: " + s.authorization + "\r\n"
	}
	var requests [][]byte
	for _, path := range paths {
		requests = append(requests, fmt.Appendf(nil, "HEAD %s HTTP/1.1\r\n%s\r\n", path, headers))
	}
	var connections []*bufio.ReadWriter
	for range readers {
		connection, err := net.Dial("tcp", s.address())
		if err != nil {
			return 0, err
		}
		defer func() { _ = connection.Close() }()
		if err := connection.SetDeadline(time.Now().Add(o.Duration + time.Minute)); err != nil {
			return 0, err
		}
		connections = append(connections, bufio.NewReadWriter(bufio.NewReader(connection), bufio.NewWriter(connection)))
	}
	return o.drive(ctx, readers, func(_ context.Context, client int, n int64) error {
		return exchangeHead(connections[client], requests[n%int64(len(requests))])
	})
}

func exchangeHead(connection *bufio.ReadWriter, request []byte) error {
	_, _ = connection.Write(request) // Flush reports the error
	if err := connection.Flush(); err != nil {
		return err
	}
	line, err := connection.ReadSlice('\n')
	if err == nil && !bytes.HasPrefix(line, []byte("HTTP/1.1 200")) {
		return fmt.Errorf("the answer to a HEAD is %q", line)
	}
	for err == nil && string(line) != "\r\n" {
		line, err = connection.ReadSlice('\n')
	}
	return err
}

// drive has clients repeat an operation for the duration, and returns how many ended each second.
func (o *options) drive(ctx context.Context, clients int, operation func(ctx context.Context, client int, n int64) error) (float64, error) {
	group, ctx := errgroup.WithContext(ctx)
	var count atomic.Int64
	began := time.Now()
	for client := range clients {
		group.Go(func() (err error) {
			for err == nil && ctx.Err() == nil && time.Since(began) < o.Duration {
				err = operation(ctx, client, count.Add(1))
			}
			return err
		})
	}
	err := group.Wait()
	return float64(count.Load()) / time.Since(began).Seconds(), err
}

// forEach has as many clients as write at once share out the items.
func forEach[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for _, item := range items {
		group.Go(func() error { return do(ctx, item) })
	}
	return group.Wait()
}
