package maven

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/rawjson"
)

// packageRecord is a package's Metadata in the catalog. Only a plugin has one.
type packageRecord struct {
	PluginPrefix string `json:"pluginPrefix"`
	PluginName   string `json:"pluginName,omitempty"`
}

// versionRecord is a version's Metadata in the catalog.
type versionRecord struct {
	// AnnouncedBuild is the key of the newest build whose deployer has said that it is complete.
	AnnouncedBuild string `json:"announcedBuild,omitempty"`
	// Details are what the last POM to arrive says.
	catalog.Details
}

// decodeRecord returns the zero record where none has been written.
func decodeRecord[R packageRecord | versionRecord | []plugin](metadata []byte) (record R) {
	_ = json.Unmarshal(metadata, &record)
	return record
}

// updateVersionRecord writes only a change. It returns NotFound.
func updateVersionRecord(ctx context.Context, tx *catalog.Tx, name string, change func(*versionRecord)) error {
	version, err := tx.Version(ctx, name)
	if err != nil {
		return err
	}
	record := decodeRecord[versionRecord](version.Metadata)
	before := rawjson.Of(record)
	change(&record)
	if after := rawjson.Of(record); !bytes.Equal(before, after) {
		return tx.SetVersionMetadata(ctx, version, after)
	}
	return nil
}
