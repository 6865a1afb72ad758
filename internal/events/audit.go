// Package events records who changed what, in the transaction of the change.
package events

import (
	"context"
	"encoding/json"

	"github.com/purser-registry/purser/internal/events/eventsdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// Actor is who makes a change, and from which network address.
type Actor struct {
	Name    string
	Address string
	// Pipeline is set for a CI job.
	Pipeline *Pipeline
}

// System is the actor of what the server does by itself. No user can have its name.
func System() Actor { return Actor{Name: "(system)"} }

// Place is where a change happens. Whatever does not apply is left zero.
type Place struct {
	NamespaceID  int64
	RepositoryID int64
	// Scope is the namespace's slug or the repository's path. Left empty, it is looked up.
	Scope   string
	Package string
}

// Event is one change: an action such as "version.delete", and the name of what it was done to.
// Webhooks and filters can choose an action by name only if Actions lists it.
type Event struct {
	Action string
	Name   string
	// Changes is the settings that it gave a new value. See Diff.
	Changes []Change
}

// Record appends events to the audit log, and queues them for the webhooks that want them.
func Record(ctx context.Context, tx postgres.Tx, actor Actor, place Place, events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	params := eventsdb.RecordEventsParams{
		Actor: actor.Name, Address: actor.Address,
		NamespaceID: place.NamespaceID, RepositoryID: place.RepositoryID, Scope: place.Scope, Package: place.Package,
	}
	for _, event := range events {
		var changes []byte
		if len(event.Changes) > 0 {
			var err error
			if changes, err = json.Marshal(event.Changes); err != nil {
				return err
			}
		}
		params.Changes = append(params.Changes, changes)
		params.Actions = append(params.Actions, event.Action)
		params.Names = append(params.Names, event.Name)
	}
	return eventsdb.New(tx).RecordEvents(ctx, params)
}
