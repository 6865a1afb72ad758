package browse

import (
	"cmp"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/events"
)

// AuditEvent is one change. Whatever does not apply to it is nil.
type AuditEvent struct {
	ID         int64
	OccurredAt time.Time
	Actor      string
	Address    *string
	Action     string
	Scope      *string
	Package    *string
	Name       string
	Changes    []AuditChange
}

// AuditChange is an events.Change whose unset values are nil.
type AuditChange struct {
	Field    string
	From, To *string
}

// AuditFilter matches the events that meet every condition given.
type AuditFilter struct {
	// Actions are patterns, as events.Expand reads them.
	Actions []string
	Actor   *string
	Address *string
	Package *string
	// Text is as parseWords reads it, and is sought in the actor, address, scope, package, name or changed values.
	Text         *string
	Since, Until *time.Time
}

// within is the condition that a row's namespace_id and repository_id lie in a scope.
func within(table string, scope access.Scope, args pgx.NamedArgs) string {
	switch {
	case scope.RepositoryID != 0:
		args["scope"] = scope.RepositoryID
		return table + ".repository_id = @scope"
	case scope.NamespaceID != 0:
		args["scope"] = scope.NamespaceID
		return table + ".namespace_id = @scope"
	}
	return "true"
}

// AuditEvents lists what has happened in a scope, newest first.
func (b *Browser) AuditEvents(scope access.Scope, filter AuditFilter) List[Root, AuditEvent] {
	actions, invalid := events.Expand(filter.Actions)
	args := pgx.NamedArgs{"actions": actions, "since": filter.Since, "until": filter.Until}
	where := within("e", scope, args) + " AND " + equals("e.actor", filter.Actor, args) +
		" AND " + equals("e.address", filter.Address, args) + " AND " + equals("e.package", filter.Package, args)
	if actions != nil {
		where += " AND e.action = ANY (@actions::text[])"
	}
	if filter.Since != nil {
		where += " AND e.occurred_at >= @since"
	}
	if filter.Until != nil {
		where += " AND e.occurred_at < @until"
	}
	if filter.Text != nil {
		const changed = "jsonb_path_query_array(e.changes, '$[*].*')::text"
		matches, unreadable := conditions{
			repository: like("e.scope", "", ""),
			name:       like("concat_ws(' ', e.actor, e.address, e.scope, e.package, e.name, "+changed+")", "%", "%"),
			version:    like("concat_ws(' ', '', e.name, translate("+changed+`, '"', ' '))`, "% ", "%"),
		}.allOf(*filter.Text, args)
		where, invalid = where+" AND "+matches, cmp.Or(invalid, unreadable)
	}
	return List[Root, AuditEvent]{
		pool: b.pool, args: args, invalid: invalid,
		columns: "e.id, e.occurred_at, e.actor, nullif(e.address, ''), e.action, nullif(e.scope, ''), nullif(e.package, ''), e.name, coalesce(e.changes, '[]')",
		from:    "audit_events e WHERE " + where,
		order:   order{name: "OCCURRED", keys: []key{timeKey("e.occurred_at"), numberKey("e.id")}, descending: true, indexed: true},
		item: func(*Root) (*AuditEvent, []any) {
			e := &AuditEvent{}
			return e, []any{&e.ID, &e.OccurredAt, &e.Actor, &e.Address, &e.Action, &e.Scope, &e.Package, &e.Name, &e.Changes}
		},
	}
}
