package access

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
)

// Nobody tells Purser when a person leaves. So the tokens of someone who comes through single sign-on
// work only while the provider vouches for them: by a sign-in, or by taking their refresh token.

const (
	refreshPurpose = "refresh token"
	longestWarning = 14 * 24 * time.Hour
)

// TokensPauseAt returns when a user's tokens stop, or have stopped, working. It is nil if they never do.
func (s *Service) TokensPauseAt(kind UserKind, vouchedAt time.Time, rejectedAt *time.Time) *time.Time {
	if kind != SSOUser || rejectedAt != nil || s.config.PauseAfter == 0 {
		return rejectedAt
	}
	return new(vouchedAt.Add(s.config.PauseAfter))
}

func (p *Principal) pausesSoon() bool {
	return p.TokenID != 0 && p.TokensPauseAt != nil && (p.rejected || time.Until(*p.TokensPauseAt) < p.warningTime)
}

func (p *Principal) paused() bool {
	return p.pausesSoon() && (p.rejected || !time.Now().Before(*p.TokensPauseAt))
}

// Warning is what to tell the holder of a token that will soon be paused, or else empty.
func (p *Principal) Warning() string {
	if !p.pausesSoon() {
		return ""
	}
	return "This token will be paused on " + p.TokensPauseAt.Format(time.DateOnly) + ", unless " + p.Name + " signs in to Purser in a browser before then."
}

func errPaused(p *Principal) error {
	return fault.New(fault.Unauthenticated, "this token is paused, since single sign-on has not confirmed %s lately; sign in to Purser in a browser, and it works again", p.Name)
}

func (s *Service) warningTime() time.Duration {
	return min(longestWarning, s.config.PauseAfter/4)
}

// vouch notes a sign-in, and keeps its refresh token in place of any earlier one.
func (s *Service) vouch(ctx context.Context, userID int64, refreshToken string) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		queries := accessdb.New(tx)
		if refreshToken == "" {
			err = queries.ForgetRefreshToken(ctx, userID)
		} else {
			err = queries.SaveRefreshToken(ctx, accessdb.SaveRefreshTokenParams{UserID: userID, Sealed: s.config.Key.Seal(refreshPurpose, refreshToken)})
		}
		if err != nil {
			return err
		}
		return queries.Vouch(ctx, userID)
	})
}

// ErrRejected is a provider's word that a refresh token no longer stands for anyone.
var ErrRejected = errors.New("the provider rejects the refresh token")

// Refresh takes a refresh token to the provider. It returns the next one, and the person's groups
// unless the provider does not say. Any error but ErrRejected says nothing about the person.
type Refresh func(ctx context.Context, subject, refreshToken string) (next string, groups []string, err error)

// Recheck asks the provider about one person who has not been asked about for a while, and reports whether there was one.
func (s *Service) Recheck(ctx context.Context, issuer string, every time.Duration, refresh Refresh) (more bool, err error) {
	due, err := s.queries.NextToRecheck(ctx, accessdb.NextToRecheckParams{Issuer: issuer, Every: every})
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	user := due.User
	refreshToken, err := s.config.Key.Open(refreshPurpose, due.Sealed)
	if err != nil {
		return false, err
	}
	// The answer is wanted even at a shutdown: the provider may have replaced the token by then.
	ctx = context.WithoutCancel(ctx)
	next, groups, err := refresh(ctx, *user.SsoSubject, refreshToken)
	if errors.Is(err, ErrRejected) {
		return true, s.edit(ctx, events.System(), func(e edit) error {
			if rejected, err := e.Reject(ctx, accessdb.RejectParams{UserID: user.ID, Sealed: due.Sealed}); err != nil || rejected == 0 {
				return err
			}
			return e.record(ctx, Scope{}, "user.pause", user.Name)
		})
	} else if err != nil {
		return false, err
	}
	rotation := accessdb.RotateRefreshTokenParams{UserID: user.ID, Sealed: due.Sealed, Next: s.config.Key.Seal(refreshPurpose, next)}
	if rotated, err := s.queries.RotateRefreshToken(ctx, rotation); err != nil || rotated == 0 {
		return true, err
	}
	if groups != nil {
		if _, err := s.update(ctx, events.System(), Identity{Issuer: issuer, Subject: *user.SsoSubject, DisplayName: user.DisplayName, Groups: groups}); err != nil {
			return false, err
		}
	}
	return true, s.queries.Vouch(ctx, user.ID)
}

// WarnOfPauses records an event, once, for each person whose tokens will soon be paused.
func (s *Service) WarnOfPauses(ctx context.Context) error {
	if s.config.PauseAfter == 0 {
		return nil
	}
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		e := edit{accessdb.New(tx), tx, events.System()}
		silent, err := e.WarnOfPause(ctx, s.config.PauseAfter-s.warningTime())
		for _, user := range silent {
			changes := events.Diff(nil, events.Settings{"tokensPauseAt": s.TokensPauseAt(SSOUser, user.VouchedAt, nil)})
			err = errors.Join(err, e.record(ctx, Scope{}, "user.warn", user.Name, changes...))
		}
		return err
	})
}
