package browse

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/refusals"
)

// Refusal is a request that was refused. Whatever is not known of it is nil.
type Refusal struct {
	ID         int64
	Kind       refusals.Kind
	OccurredAt time.Time
	RequestID  string
	Method     string
	Path       string
	Status     int
	Code       string
	User       *string
	Token      *string
	TokenID    *int64
	Address    string
	Message    string
	Reason     string
}

// RefusalFilter matches the refusals that meet every condition given.
type RefusalFilter struct {
	Kinds                  []refusals.Kind
	RequestID, User, Token *string
	// Path is any part of the path, and Text of that or the request ID, user, token, address or reason.
	Path, Text *string
}

const refusalReason = "coalesce(nullif(f.cause, ''), f.message)"

// Refusals lists the recent refusals of all nodes, newest first. The table is small enough to search whole.
func (b *Browser) Refusals(filter RefusalFilter) List[Root, Refusal] {
	args := pgx.NamedArgs{"kinds": filter.Kinds, "path": filter.Path, "text": filter.Text}
	where := equals("f.request_id", filter.RequestID, args) + " AND " + equals("f.user_name", filter.User, args) +
		" AND " + equals("f.token_name", filter.Token, args)
	if filter.Kinds != nil {
		where += " AND f.kind = ANY (@kinds::text[])"
	}
	if filter.Path != nil {
		where += " AND strpos(f.path, @path::text) > 0"
	}
	if filter.Text != nil {
		where += " AND strpos(lower(concat_ws(' ', f.request_id, f.user_name, f.token_name, f.address, f.path, " + refusalReason +
			") COLLATE folding), lower(@text::text COLLATE folding)) > 0"
	}
	return List[Root, Refusal]{
		pool: b.pool, args: args,
		columns: "f.id, f.kind, f.occurred_at, f.request_id, f.method, f.path, f.status, f.code, nullif(f.user_name, ''), " +
			"nullif(f.token_name, ''), nullif(f.token_id, 0), f.address, f.message, " + refusalReason,
		from:  "refusals f WHERE " + where,
		order: order{name: "OCCURRED", keys: []key{timeKey("f.occurred_at"), numberKey("f.id")}, descending: true},
		item: func(*Root) (*Refusal, []any) {
			f := &Refusal{}
			return f, []any{
				&f.ID, &f.Kind, &f.OccurredAt, &f.RequestID, &f.Method, &f.Path, &f.Status, &f.Code, &f.User,
				&f.Token, &f.TokenID, &f.Address, &f.Message, &f.Reason,
			}
		},
	}
}
