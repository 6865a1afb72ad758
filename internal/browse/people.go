package browse

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
)

// User is a person or a service account.
type User struct {
	ID            int64
	Name          string
	Kind          access.UserKind
	DisplayName   *string
	Disabled      bool
	AddedGroups   []string
	ClaimedGroups []string
	CreatedAt     time.Time
	LastSignInAt  *time.Time
	Revision      int64
}

// Group is a set of users who are given roles together.
type Group struct {
	ID          int64
	Name        string
	Description *string
	SSOName     *string
	Revision    int64
	CreatedAt   time.Time
}

const addedGroups = "ARRAY(SELECT g.name FROM added_members a JOIN groups g ON g.id = a.group_id WHERE a.user_id = u.id ORDER BY g.name)"

func usersWhere[P any](b *Browser, condition string, args pgx.NamedArgs) List[P, User] {
	return List[P, User]{
		pool: b.pool, args: args, from: "users u WHERE " + condition,
		columns: "u.id, u.name, u.kind, nullif(u.display_name, ''), u.disabled, u.claimed_groups, u.created_at, u.last_sign_in_at, u.revision, " + addedGroups,
		order:   order{name: "NAME", keys: []key{textKey("u.name")}},
		item: func(*P) (*User, []any) {
			u := &User{}
			return u, []any{&u.ID, &u.Name, &u.Kind, &u.DisplayName, &u.Disabled, &u.ClaimedGroups, &u.CreatedAt, &u.LastSignInAt, &u.Revision, &u.AddedGroups}
		},
	}
}

// Users lists, by name, those whose name or display name holds a text.
func (b *Browser) Users(text string, kind *access.UserKind) List[Root, User] {
	args := pgx.NamedArgs{"text": text}
	return usersWhere[Root](b, "strpos(lower((u.display_name || ' ' || u.name) COLLATE folding), lower(@text::text COLLATE folding)) > 0 AND "+equals("u.kind", kind, args), args)
}

// UserNamed finds one user.
func (b *Browser) UserNamed(name string) List[Root, User] {
	return usersWhere[Root](b, "u.name = @name", pgx.NamedArgs{"name": name})
}

// Members lists a group's users, whether added or claimed by the provider.
func (b *Browser) Members() List[Group, User] {
	list := usersWhere[Group](b, "u.id IN (SELECT m.user_id FROM members m WHERE m.group_id = parent.id)", nil)
	list.parentID = func(group *Group) int64 { return group.ID }
	return list
}

func groupsWhere[P any](b *Browser, condition string, args pgx.NamedArgs) List[P, Group] {
	return List[P, Group]{
		pool: b.pool, args: args, from: "groups g WHERE " + condition,
		columns: "g.id, g.name, nullif(g.description, ''), g.sso_name, g.revision, g.created_at",
		order:   order{name: "NAME", keys: []key{textKey("g.name")}},
		item: func(*P) (*Group, []any) {
			g := &Group{}
			return g, []any{&g.ID, &g.Name, &g.Description, &g.SSOName, &g.Revision, &g.CreatedAt}
		},
	}
}

// Groups lists, by name, those whose name holds a text.
func (b *Browser) Groups(text string) List[Root, Group] {
	return groupsWhere[Root](b, "strpos(g.name, lower(@text)) > 0", pgx.NamedArgs{"text": text})
}

// GroupNamed finds one group.
func (b *Browser) GroupNamed(name string) List[Root, Group] {
	return groupsWhere[Root](b, "g.name = @name", pgx.NamedArgs{"name": name})
}

// GroupsOfUser lists the groups that a user is a member of.
func (b *Browser) GroupsOfUser() List[User, Group] {
	list := groupsWhere[User](b, "g.id IN (SELECT m.group_id FROM members m WHERE m.user_id = parent.id)", nil)
	list.parentID = func(user *User) int64 { return user.ID }
	return list
}
