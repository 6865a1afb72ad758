package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/postgres"
)

// installation is a Purser with a catalog of one size.
type installation struct {
	server
	binary, dir string
	versions    int
	// written numbers what is published, so that no name comes twice, even in a catalog that was kept.
	written int64
	// preview is the ID of a dry run that lists every version of the largest npm package.
	preview string
}

func (in *installation) databaseDir() string { return filepath.Join(in.dir, "data", "postgres") }

// restart empties the cache, and PostgreSQL's too.
func (in *installation) restart(ctx context.Context, flags ...string) error {
	in.stop()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	token := rand.Text()
	in.server = server{
		name: "purser", client: newClient(), url: "http://" + listener.Addr().String(), authorization: "Bearer " + token,
		oci: "/v2/default/oci", npm: "/npm/default/npm", maven: "/maven/default/maven", readyPath: "/-/ready",
	}
	if err := listener.Close(); err != nil {
		return err
	}
	return in.launch(ctx, in.dir, in.binary, append([]string{"serve", "--data", "data", "--listen", in.address(), "--admin-token", token}, flags...)...)
}

// column returns what a query of one column finds in the running server's database.
func (in *installation) column(ctx context.Context, query string, args ...any) ([]string, error) {
	conn, err := pgx.Connect(ctx, postgres.RunningURL(in.databaseDir()))
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close(ctx) }()
	rows, _ := conn.Query(ctx, query, args...)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

type operation struct {
	ID, State  string
	TotalCount int
	FinishedAt *time.Time
}

// operate sends a mutation that starts an operation, and waits for that to succeed.
func (in *installation) operate(ctx context.Context, mutation string) (operation, error) {
	var answer struct{ Operation operation }
	for query := "mutation { operation: " + mutation + " { id } }"; answer.Operation.FinishedAt == nil; time.Sleep(200 * time.Millisecond) {
		data, err := in.ask(ctx, query, nil)
		if err == nil {
			err = json.Unmarshal(data, &answer)
		}
		if err != nil {
			return operation{}, err
		}
		query = fmt.Sprintf("{ operation(id: %q) { id state totalCount finishedAt } }", answer.Operation.ID)
	}
	if answer.Operation.State != "SUCCEEDED" {
		return operation{}, fmt.Errorf("%s ended as %s", mutation, answer.Operation.State)
	}
	return answer.Operation, nil
}

// metric reads one that has no labels.
func (in *installation) metric(ctx context.Context, name string) (float64, error) {
	page, _, err := in.call(ctx, http.MethodGet, "/-/metrics", "", nil)
	found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(page)
	if found == nil {
		return 0, cmp.Or(err, fmt.Errorf("there is no metric %s", name))
	}
	return strconv.ParseFloat(string(found[1]), 64)
}

// reconcile has the server recount the seed, with all that was published since.
func reconcile(ctx context.Context, in *installation) error {
	recount, err := in.operate(ctx, `storageReconcile(namespace: "default")`)
	if err != nil {
		return err
	}
	// One that the server began by itself would have repaired the evidence.
	page, _, err := in.call(ctx, http.MethodGet, "/-/metrics", "", nil)
	if drift := regexp.MustCompile(`(?m)^purser_accounting_drift_total\S* [1-9].*`).Find(page); drift != nil || recount.TotalCount > 0 {
		return fmt.Errorf("%d counters were wrong: %s", recount.TotalCount, drift)
	}
	if err == nil {
		fmt.Printf("A reconciliation at %d versions found every counter exact.\n", in.versions)
	}
	return err
}
