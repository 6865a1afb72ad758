// Package pgtest gives each test a database of its own, in one private
// PostgreSQL per test binary. A package that uses it needs:
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/migrations"
)

// shared is set by Main: TestMain has no other way to reach the tests.
var shared *instance

// Main runs the tests, removes the instance if any of them started it, and exits.
func Main(m *testing.M) { os.Exit(Run(m)) }

// Run is Main for a TestMain that has more to clean up. It returns the exit code.
func Run(m *testing.M) int {
	shared = &instance{}
	shared.started = sync.OnceValue(shared.start)
	shared.migrated = sync.OnceValue(shared.migrateTemplate)
	code := m.Run()
	if err := shared.stop(); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		return 1
	}
	return code
}

// New returns a pool on a new, migrated database. Both go when the test ends.
func New(t testing.TB) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(t.Context(), URL(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

// URL names a new, migrated database. As in production, its role owns the
// database and is no superuser.
func URL(t testing.TB) string {
	t.Helper()
	i := running(t)
	if err := i.migrated(); err != nil {
		t.Fatal(err)
	}
	return i.clone(t, "purser")
}

// EmptyURL names a new database with nothing in it.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return running(t).clone(t, "template0")
}

// EmptyURLIn is EmptyURL in another locale than C.
func EmptyURLIn(t testing.TB, locale string) string {
	t.Helper()
	return running(t).clone(t, "template0 LOCALE '"+locale+"'")
}

func running(t testing.TB) *instance {
	t.Helper()
	if shared == nil {
		t.Fatal("pgtest: this package's TestMain must call pgtest.Main")
	}
	if err := shared.started(); err != nil {
		t.Fatal(err)
	}
	return shared
}

type instance struct {
	started, migrated func() error
	dir               string
	server            *postgres.Private
	databases         atomic.Int64
}

// scratch is a folder in memory if there is a large one, since each test copies some hundreds of files.
func scratch() string {
	const shared = "/dev/shm"
	var space syscall.Statfs_t
	if syscall.Statfs(shared, &space) != nil || space.Bavail*uint64(space.Bsize) < 4<<30 {
		return ""
	}
	return shared
}

func (i *instance) start() (err error) {
	if i.dir, err = os.MkdirTemp(scratch(), "purser-pgtest-"); err != nil {
		return err
	}
	i.server, err = postgres.StartPrivate(context.Background(), postgres.PrivateConfig{
		Dir:        i.dir,
		Disposable: true,
		Settings:   map[string]string{"max_connections": "300"},
	})
	return err
}

func (i *instance) migrateTemplate() error {
	ctx := context.Background()
	pool, err := postgres.Open(ctx, i.server.URL())
	if err != nil {
		return err
	}
	defer pool.Close()
	return postgres.Migrate(ctx, pool, migrations.FS)
}

func (i *instance) clone(t testing.TB, template string) string {
	t.Helper()
	name := fmt.Sprintf("test_%d", i.databases.Add(1))
	if err := i.asSuperuser("CREATE DATABASE " + name + " OWNER purser STRATEGY file_copy TEMPLATE " + template); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := i.asSuperuser("DROP DATABASE " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return i.server.URLFor("purser", name)
}

func (i *instance) asSuperuser(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, i.server.URLFor("postgres", "postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

func (i *instance) stop() (err error) {
	if i.server != nil {
		err = i.server.Stop()
	}
	return errors.Join(err, os.RemoveAll(i.dir))
}
