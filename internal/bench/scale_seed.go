package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/postgres"
)

//go:embed scale_seed.sql
var seedScript string

// indexTag names an index of some of the largest image's manifests.
const indexTag = "all-platforms"

// fill leaves the installation running, with a catalog of its size.
func (o *scaleOptions) fill(ctx context.Context, in *installation) error {
	in.written = time.Now().UnixMilli()
	mark := filepath.Join(in.dir, "seeded")
	if _, err := os.Stat(mark); errors.Is(err, fs.ErrNotExist) {
		// The first start makes the tables and the repositories.
		if err := errors.Join(os.MkdirAll(in.dir, 0o755), in.restart(ctx)); err != nil {
			return err
		}
		in.stop()
		if err := seed(ctx, in.databaseDir(), o.packagesFor(in.versions)); err != nil {
			return err
		}
		if err := os.WriteFile(mark, nil, 0o644); err != nil {
			return err
		}
	}
	if err := in.restart(ctx); err != nil {
		return err
	}
	if err := in.pushIndex(ctx); err != nil {
		return err
	}
	preview, err := in.operate(ctx, `versionsBulkDelete(input: {repository: "default/npm", package: "`+largestPackage+`", all: true, dryRun: true})`)
	in.preview = preview.ID
	return err
}

// seed runs the stopped server's PostgreSQL with settings for a bulk load, which the measurements do not get.
func seed(ctx context.Context, dir string, packages []seededPackage) (err error) {
	database, err := postgres.StartPrivate(ctx, postgres.PrivateConfig{Dir: dir, Disposable: true, Settings: map[string]string{
		"shared_buffers": "1GB", "work_mem": "256MB", "maintenance_work_mem": "512MB", "max_wal_size": "2GB", "wal_buffers": "64MB", "autovacuum": "off",
	}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Stop()) }()
	conn, err := pgx.Connect(ctx, database.URL())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, `CREATE TEMP TABLE wanted (id bigint, format text, name text, description text, keywords text[], versions integer)`); err != nil {
		return err
	}
	_, err = conn.CopyFrom(ctx, pgx.Identifier{"wanted"}, []string{"id", "format", "name", "description", "keywords", "versions"},
		pgx.CopyFromSlice(len(packages), func(i int) ([]any, error) {
			p := packages[i]
			return []any{i + 1, p.format, p.name, p.description, p.keywords, p.versions}, nil
		}))
	if err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, seedScript); err != nil {
		return err
	}
	// What autovacuum would have done as the catalog grew.
	_, err = conn.Exec(ctx, `VACUUM ANALYZE`)
	return err
}

// pushIndex gives the largest image an index, which also refers to its first child.
func (in *installation) pushIndex(ctx context.Context) error {
	manifests := in.oci + "/" + largestImage + "/manifests/"
	index := v1.Index{Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: v1.MediaTypeImageIndex}
	for patch := range 8 {
		body, _, err := in.call(ctx, http.MethodGet, fmt.Sprint(manifests, "1.1.", 1+patch), "", nil)
		if err != nil {
			return err
		}
		var child v1.Descriptor
		if err := json.Unmarshal(body, &child); err != nil {
			return err
		}
		child.Digest, child.Size = digest.FromBytes(body), int64(len(body))
		index.Manifests = append(index.Manifests, child)
	}
	index.Subject = &index.Manifests[0]
	return in.putJSON(ctx, manifests+indexTag, index.MediaType, index)
}
