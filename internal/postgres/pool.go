// Package postgres connects Purser to PostgreSQL: the pool, transactions,
// migrations, and the private instance that runs when no database is given.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	oldestMajor    = 15
	connectTimeout = 10 * time.Second
)

var errInvalidURL = errors.New("the database URL is not valid: write it as postgres://user:password@host:5432/database?option=value, with special characters percent-encoded")

// Config parses a database URL and fills in Purser's defaults for whatever
// the URL leaves out.
func Config(url string) (*pgxpool.Config, error) {
	// The pool's parser consumes its own parameters, so only the plain one can
	// tell whether the URL set a size.
	given, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, invalidURL(err)
	}
	// An unescaped @ in the password puts the rest of it in the host, which errors name.
	if strings.Contains(given.Host, "@") && !strings.HasPrefix(given.Host, "/") {
		return nil, errInvalidURL
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, invalidURL(err)
	}
	if _, sized := given.RuntimeParams["pool_max_conns"]; !sized {
		config.MaxConns = int32(min(max(16, 2*runtime.GOMAXPROCS(0)), 48))
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "purser"
	}
	failPromptly(config.ConnConfig)
	config.AfterConnect = setUp
	config.PrepareConn = func(_ context.Context, conn *pgx.Conn) (bool, error) { return !Spent(conn), nil }
	// Of several hosts, the primary.
	if given.ValidateConnect == nil && slices.ContainsFunc(given.Fallbacks, func(other *pgconn.FallbackConfig) bool {
		return other.Host != given.Host || other.Port != given.Port
	}) {
		config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	return config, nil
}

// invalidURL drops the parser's message, which quotes the URL: in one that is
// malformed, there is no telling which part is the password.
func invalidURL(err error) error {
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("the database URL names a file that cannot be read: %w", file)
	}
	return errInvalidURL
}

func scanTimesAsUTC(conn *pgx.Conn) {
	timestamp := &pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}}
	conn.TypeMap().RegisterType(timestamp)
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "_timestamptz", OID: pgtype.TimestamptzArrayOID, Codec: &pgtype.ArrayCodec{ElementType: timestamp}})
}

// Open returns a pool on a database that answers and that Purser supports.
// Its errors are one line long and never hold the password.
func Open(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := Config(url)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	var major int
	var encoding string
	err = pool.QueryRow(ctx, "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')").Scan(&major, &encoding)
	switch {
	case err == nil:
		err = checkServer(major, encoding)
	case ctx.Err() != nil:
		err = ctx.Err()
	default:
		err = fmt.Errorf("cannot connect to PostgreSQL: %s; check that it is running and that the database URL is right", connectFailure(err))
	}
	if err != nil {
		pool.Close()
		return nil, err
	}
	return pool, nil
}

func checkServer(major int, encoding string) error {
	if major < oldestMajor {
		return fmt.Errorf("the database runs PostgreSQL %d and Purser needs %d or later: upgrade it, or use another server", major, oldestMajor)
	}
	// SQL_ASCII stores bytes as they come, so it too can hold any text.
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold every name: create it with ENCODING 'UTF8'", encoding)
	}
	return nil
}

// connectFailure puts on one line what pgx reports with a line per attempt.
func connectFailure(err error) string {
	if connect, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = connect.Unwrap()
	}
	return strings.Join(slices.Compact(strings.Split(err.Error(), "\n")), "; ")
}
