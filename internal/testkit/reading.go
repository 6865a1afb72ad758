package testkit

import (
	"github.com/jackc/pgx/v5/pgxpool"
)

// OneConnection returns another pool on the kit's database, for RowsRead.
func (k *Kit) OneConnection() *pgxpool.Pool {
	config := k.Pool.Config()
	config.MaxConns = 1
	pool := Must(pgxpool.NewWithConfig(k.T.Context(), config))(k.T)
	k.T.Cleanup(pool.Close)
	return pool
}

// RowsRead counts the rows that work reads through OneConnection's pool, and names the table or index
// that gave the most. Only those count whose names match a regular expression.
func (k *Kit) RowsRead(pool *pgxpool.Pool, names string, work func()) (total int64, most string) {
	soFar := func() (rows map[string]int64) {
		Must(pool.Exec(k.T.Context(), `SELECT pg_stat_force_next_flush()`))(k.T)
		Check(k.T, pool.QueryRow(k.T.Context(), `SELECT jsonb_object_agg(relname, pg_stat_get_tuples_returned(oid))
			FROM pg_class WHERE relname ~ $1`, names).Scan(&rows))
		return rows
	}
	before, highest := soFar(), int64(0)
	work()
	for name, rows := range soFar() {
		rows -= before[name]
		if total += rows; rows > highest {
			highest, most = rows, name
		}
	}
	return total, most
}
