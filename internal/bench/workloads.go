package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/opencontainers/go-digest"
	"golang.org/x/sync/errgroup"
)

const (
	readers = 32
	writers = 8
)

// workload is one row of the table. Its rate is operations, or for large transfers MB, a second.
type workload struct {
	name  string
	suits func(*server) bool
	run   func(context.Context, *server) (float64, error)
}

// format gives the path under which a server serves it, if any.
type format func(*server) string

func oci(s *server) string   { return s.oci }
func npm(s *server) string   { return s.npm }
func maven(s *server) string { return s.maven }

func (o *options) workloads(c *content, purser *server, dir string) []workload {
	read := func(name, method string, in format, path func(i int) string) workload {
		var paths []string
		for i := range o.Objects {
			paths = append(paths, path(i))
		}
		return o.reading(name, method, purser, in, slices.Compact(paths), dir)
	}
	var written atomic.Int64
	write := func(name string, in format, one func(ctx context.Context, s *server, name string) error) workload {
		return workload{name, func(s *server) bool { return in(s) != "" && s.staticRoot == "" }, func(ctx context.Context, s *server) (float64, error) {
			return o.drive(ctx, writers, func(ctx context.Context, _ int64) error { return one(ctx, s, fmt.Sprint("write", written.Add(1))) })
		}}
	}
	layer := func(i int) string { return "/read/blobs/" + digest.FromBytes(c.layers[i]).String() }
	large := &largeBlob{size: o.LargeMiB << 20, block: random(1 << 20), last: map[*server]string{}}
	return []workload{
		read("manifest by tag", http.MethodGet, oci, func(i int) string { return fmt.Sprint("/read/manifests/t", i) }),
		read("blob HEAD", http.MethodHead, oci, layer),
		read("4 KiB blob", http.MethodGet, oci, layer),
		read("tag list", http.MethodGet, oci, func(int) string { return "/read/tags/list" }),
		read("packument", http.MethodGet, npm, func(i int) string { name, _ := npmName(i); return "/" + name }),
		read("20 KiB tarball", http.MethodGet, npm, func(i int) string {
			name, version := npmName(i)
			return fmt.Sprintf("/%s/-/%[1]s-%s.tgz", name, version)
		}),
		read("20 KiB jar", http.MethodGet, maven, func(i int) string { return fmt.Sprintf("/com/example/read%d/1.0/read%[1]d-1.0.jar", i) }),
		read("maven-metadata.xml", http.MethodGet, maven, func(i int) string { return fmt.Sprintf("/com/example/read%d/maven-metadata.xml", i) }),
		write("image pushes", oci, func(ctx context.Context, s *server, name string) error {
			return s.pushImage(ctx, name, "latest", random(1<<10))
		}),
		write("npm publishes", npm, func(ctx context.Context, s *server, name string) error {
			return s.publish(ctx, name, "1.0.0", random(1<<10))
		}),
		write("Maven deploys", maven, func(ctx context.Context, s *server, name string) error { return s.deploy(ctx, name, random(1<<10)) }),
		{"large upload, MB", func(s *server) bool { return s.oci != "" && s.staticRoot == "" }, large.upload},
		{"large download, MB", func(s *server) bool { return s.oci != "" }, large.download},
	}
}

// reading asks for each path once, which warms the server and checks its answer, and then for all in turn.
func (o *options) reading(name, method string, purser *server, in format, paths []string, dir string) workload {
	prepared := map[*server][]string{}
	return workload{name, func(s *server) bool { return in(s) != "" }, func(ctx context.Context, s *server) (float64, error) {
		for i := len(prepared[s]); i < len(paths); i++ {
			target := join(in(s), paths[i])
			if s.staticRoot != "" {
				// Under one name each, since a packument's path is also the folder of its tarballs.
				target = "/" + digest.FromString(target).Encoded()
				answer, _, err := purser.call(ctx, http.MethodGet, in(purser)+paths[i], "", nil)
				if err := errors.Join(err, os.MkdirAll(s.staticRoot, 0o755), os.WriteFile(s.staticRoot+target, answer, 0o644)); err != nil {
					return 0, err
				}
			}
			if _, _, err := s.call(ctx, method, target, "", nil); err != nil {
				return 0, err
			}
			prepared[s] = append(prepared[s], target)
		}
		targets := prepared[s]
		if method == http.MethodGet {
			return o.wrk(ctx, s, targets, dir)
		}
		// wrk waits for the body of a HEAD.
		return o.drive(ctx, readers, func(ctx context.Context, n int64) error {
			_, err := s.send(ctx, method, targets[n%int64(len(targets))], "", nil, 0, io.Discard)
			return err
		})
	}}
}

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
	if err != nil || rate == nil || strings.Contains(string(report), "Non-2xx") {
		return 0, errors.Join(err, fmt.Errorf("wrk says: %s", report))
	}
	return strconv.ParseFloat(string(rate[1]), 64)
}

// drive has clients repeat an operation for the duration, and returns how many ended each second.
func (o *options) drive(ctx context.Context, clients int, operation func(ctx context.Context, n int64) error) (float64, error) {
	group, ctx := errgroup.WithContext(ctx)
	var count atomic.Int64
	began := time.Now()
	for range clients {
		group.Go(func() (err error) {
			for err == nil && time.Since(began) < o.Duration {
				err = operation(ctx, count.Add(1))
			}
			return err
		})
	}
	err := group.Wait()
	return float64(count.Load()) / time.Since(began).Seconds(), err
}

// largeBlob is a block repeated, which differs from one upload to the next.
type largeBlob struct {
	size  int64
	block []byte
	// last is the path of what each server was last given.
	last map[*server]string
}

func (l *largeBlob) body() io.Reader {
	blocks := make([]io.Reader, l.size/int64(len(l.block)))
	for i := range blocks {
		blocks[i] = bytes.NewReader(l.block)
	}
	return io.MultiReader(blocks...)
}

func (l *largeBlob) rate(transfer func() error) (float64, error) {
	began := time.Now()
	err := transfer()
	return float64(l.size) / 1e6 / time.Since(began).Seconds(), err
}

func (l *largeBlob) upload(ctx context.Context, s *server) (float64, error) {
	copy(l.block, random(32))
	sum, err := digest.FromReader(l.body())
	if err != nil {
		return 0, err
	}
	l.last[s] = s.oci + "/large/blobs/" + sum.String()
	return l.rate(func() error { return s.pushBlob(ctx, "large", sum, l.body(), l.size) })
}

func (l *largeBlob) download(ctx context.Context, s *server) (float64, error) {
	if l.last[s] == "" {
		if err := l.give(ctx, s); err != nil {
			return 0, err
		}
	}
	return l.rate(func() error {
		_, err := s.send(ctx, http.MethodGet, l.last[s], "", nil, 0, io.Discard)
		return err
	})
}

func (l *largeBlob) give(ctx context.Context, s *server) error {
	if s.staticRoot == "" {
		_, err := l.upload(ctx, s)
		return err
	}
	l.last[s] = "/large"
	if err := os.MkdirAll(s.staticRoot, 0o755); err != nil {
		return err
	}
	file, err := os.Create(s.staticRoot + l.last[s])
	if err != nil {
		return err
	}
	_, err = io.Copy(file, l.body())
	return errors.Join(err, file.Sync(), file.Close())
}
