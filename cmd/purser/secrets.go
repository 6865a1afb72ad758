package main

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/google/renameio/v2"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
)

func (f *databaseFlags) keyFile() string         { return filepath.Join(f.Data, "secret.key") }
func (f *databaseFlags) credentialsFile() string { return filepath.Join(f.Data, "credentials") }

// secretKey returns the key from the flag or from its file. For a database that has none yet it makes
// one up, which is unsaved until the database has taken it.
func (c *serveCommand) secretKey(ctx context.Context, pool *pgxpool.Pool) (key access.Key, unsaved bool, err error) {
	key, err = c.findKey(c.SecretKey)
	if unsaved = errors.Is(err, fs.ErrNotExist); unsaved {
		key = newKey()
	} else if err != nil {
		return "", false, err
	}
	fingerprint, err := access.KeyFingerprint(ctx, pool)
	if errors.Is(err, access.ErrNotInstalled) {
		err = nil
	} else if err == nil && !hmac.Equal(fingerprint, key.Fingerprint()) {
		err = c.wrongKey()
	}
	return key, unsaved, err
}

func (c *serveCommand) wrongKey() error {
	return fmt.Errorf("%w; pass that key with --secret-key, or copy its secret.key to %s", access.ErrWrongKey, c.keyFile())
}

// findKey returns the key that was given, or else the one in its file.
func (f *databaseFlags) findKey(given string) (access.Key, error) {
	key, err := []byte(given), error(nil)
	if given == "" {
		key, err = os.ReadFile(f.keyFile())
	}
	return access.Key(strings.TrimSpace(string(key))), err
}

func (f *databaseFlags) saveKey(key access.Key) error {
	return writeSecret(f.keyFile(), string(key)+"\n")
}

func newKey() access.Key { return access.Key(rand.Text() + rand.Text()) }

// saveCredentials writes them as a file that a shell can source. A new token alone keeps the password.
func (c *serveCommand) saveCredentials(credentials access.Credentials) error {
	const tokenLine = "export PURSER_TOKEN="
	content := "export PURSER_USER=" + access.AdminName + "\nexport PURSER_PASSWORD=" + credentials.Password + "\n"
	if credentials.Password == "" {
		existing, err := os.ReadFile(c.credentialsFile())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		content, _, _ = strings.Cut(string(existing), tokenLine)
	}
	return writeSecret(c.credentialsFile(), content+tokenLine+shellescape.Quote(credentials.Token)+"\n")
}

// writeSecret replaces a file whole, durably, and for its owner alone.
func writeSecret(path, content string) error {
	if err := renameio.WriteFile(path, []byte(content), 0o600, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
