package resttest

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

func (s *suite) countsServed() {
	s.Offer(s.upstream, old("first", "1.1.1")...)
	var sent int
	for _, path := range []string{s.File("all", "1.1.1"), s.File("all", "1.1.1"), s.List("all")} {
		// A joint list is no one package's.
		if s.JointList == "" || path != s.List("all") {
			sent += len(s.Do(http.MethodGet, path, nil, "Accept-Encoding", "identity").Expect(http.StatusOK).Body)
		}
	}
	file := s.File("all", "1.1.1")
	s.Do(http.MethodHead, file, nil).Expect(http.StatusOK)
	s.Do(http.MethodGet, file, nil, "If-None-Match", "*").Expect(http.StatusNotModified)
	s.file("all", "2.2.2").Expect(http.StatusNotFound)
	// Only the first of these begins a download.
	s.Do(http.MethodGet, file, nil, "Range", "bytes=0-2").Expect(http.StatusPartialContent)
	s.Do(http.MethodGet, file, nil, "Range", "bytes=3-7").Expect(http.StatusPartialContent)
	if s.JointList == "" {
		s.list("own").Expect(http.StatusNotFound)
	}

	const query = `SELECT string_agg(concat_ws(' ', repository_id, package, bytes, downloads), ', ') FROM (
		SELECT repository_id, package, sum(served_bytes) AS bytes, sum(downloads_count) AS downloads FROM served_by_package GROUP BY 1, 2) s`
	var got *string
	downloads := 3
	if s.Unlisted {
		downloads++
	}
	want := fmt.Sprintf("%d %s %d %d", s.all.ID, s.Package, sent+8, downloads)
	// A request is counted once its answer has gone out.
	for deadline := time.Now().Add(10 * time.Second); got == nil || *got != want; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.T.Fatalf("the books have %q, want %q", *cmp.Or(got, new("")), want)
		}
		testkit.Check(s.T, s.Traffic.Flush(s.T.Context()))
		testkit.Check(s.T, s.Pool.QueryRow(s.T.Context(), query).Scan(&got))
	}
}
