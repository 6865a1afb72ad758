package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
)

// installationFile holds the ID of the installation that the data folder serves.
func (f *databaseFlags) installationFile() string { return filepath.Join(f.Data, "installation") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c *serveCommand) errOtherInstallation() error {
	return fmt.Errorf("%s belongs to another database; give the --database-url that it was used with, or another --data", c.Data)
}

// checkMayCreateDatabase keeps a forgotten --database-url from making a second installation.
func (c *serveCommand) checkMayCreateDatabase() error {
	if !exists(c.privateDir()) && (exists(c.credentialsFile()) || exists(c.lastRunFile())) {
		return c.errOtherInstallation()
	}
	return nil
}

// checkDataFolder refuses a folder that has served another installation.
func (c *serveCommand) checkDataFolder(ctx context.Context, pool *pgxpool.Pool, id string) error {
	recorded, err := os.ReadFile(c.installationFile())
	if errors.Is(err, fs.ErrNotExist) {
		if _, err = access.KeyFingerprint(ctx, pool); !errors.Is(err, access.ErrNotInstalled) {
			return err
		} else if exists(c.credentialsFile()) {
			return c.errOtherInstallation()
		}
		return nil
	} else if err == nil && strings.TrimSpace(string(recorded)) != id {
		return fmt.Errorf("%w. To use it for this one all the same, remove its files installation and credentials", c.errOtherInstallation())
	}
	return err
}

// recordInstallation comes before the credentials, so that a first start that was cut short can be repeated.
func (c *serveCommand) recordInstallation(id string) error {
	if exists(c.installationFile()) {
		return nil
	}
	return writeSecret(c.installationFile(), id+"\n")
}
