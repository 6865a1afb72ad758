package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/cache"
)

type adminCommand struct {
	ResetPassword resetPasswordCommand `cmd:"" help:"Give a user a new password, and enable them. The server may be running or not."`
}

type resetPasswordCommand struct {
	databaseFlags
	Name          string `arg:"" default:"admin" help:"The user. The user admin also gets back the role ADMIN."`
	PasswordStdin bool   `help:"Read the password from standard input. By default one is made up and printed."`
}

// Run goes straight to the database, so it needs no credentials of Purser's.
func (c *resetPasswordCommand) Run(ctx context.Context) error {
	password := access.NewPassword()
	if c.PasswordStdin {
		given, err := io.ReadAll(transform.NewReader(io.LimitReader(os.Stdin, 4096), unicode.BOMOverride(transform.Nop)))
		if err != nil {
			return err
		}
		password = strings.TrimRight(string(given), "\r\n")
	}
	err := c.withDatabase(ctx, func(pool *pgxpool.Pool) error {
		return access.New(pool, cache.New(pool, 0), access.Config{Logger: slog.Default()}).ResetPassword(ctx, c.Name, password)
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "%s has a new password, and their sessions have ended.\n", c.Name)
	if !c.PasswordStdin {
		fmt.Println(password)
	}
	if c.Name != access.AdminName {
		return nil
	}
	return replaceSavedPassword(c.credentialsFile(), password)
}

var savedPassword = regexp.MustCompile(`(?m)^export PURSER_PASSWORD=.*$`)

// replaceSavedPassword writes in place, so that a reset by root leaves the file to the server's user.
func replaceSavedPassword(path, password string) error {
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return os.WriteFile(path, savedPassword.ReplaceAllLiteral(saved, []byte("export PURSER_PASSWORD="+shellescape.Quote(password))), 0o600)
}
