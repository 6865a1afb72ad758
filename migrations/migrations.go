// Package migrations embeds the SQL that builds the database, in goose's format.
package migrations

import "embed"

// FS holds the migrations at its root.
//
//go:embed *.sql
var FS embed.FS
