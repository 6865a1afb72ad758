// Package events records who changed what, in the transaction of the change.
package events

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/events/eventsdb"
)

// Actor is who makes a change, and from which network address.
type Actor struct {
	Name    string
	Address string
}

// System is the actor of what the server does by itself. No user can have its name.
func System() Actor { return Actor{Name: "(system)"} }

// Place is where a change happens. Whatever does not apply is left zero.
type Place struct {
	NamespaceID  int64
	RepositoryID int64
	// Scope is the namespace's slug or the repository's path.
	Scope   string
	Package string
}

// Event is one change: an action such as "version.delete", and the name of what it was done to.
type Event struct {
	Action string
	Name   string
}

// Record appends events to the audit log.
func Record(ctx context.Context, tx pgx.Tx, actor Actor, place Place, events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	params := eventsdb.RecordEventsParams{
		Actor: actor.Name, Address: actor.Address,
		NamespaceID: place.NamespaceID, RepositoryID: place.RepositoryID, Scope: place.Scope, Package: place.Package,
	}
	for _, event := range events {
		params.Actions = append(params.Actions, event.Action)
		params.Names = append(params.Names, event.Name)
	}
	return eventsdb.New(tx).RecordEvents(ctx, params)
}
