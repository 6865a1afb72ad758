package maven

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/purser-registry/purser/internal/catalog"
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
	summary
}

// summary is what the last POM to arrive says of a version.
type summary struct {
	Description  string       `json:"description,omitempty"`
	License      string       `json:"license,omitempty"`
	Homepage     string       `json:"homepage,omitempty"`
	Dependencies []dependency `json:"dependencies,omitempty"`
}

type dependency struct {
	Name  string `json:"name"`
	Range string `json:"range,omitempty"`
	Kind  string `json:"kind"`
}

func (s summary) details() catalog.Details {
	details := catalog.Details{Description: s.Description, License: s.License, Homepage: s.Homepage}
	for _, each := range s.Dependencies {
		details.Dependencies = append(details.Dependencies, catalog.Dependency(each))
	}
	return details
}

// decodeRecord returns the zero record where none has been written.
func decodeRecord[R packageRecord | versionRecord](metadata []byte) (record R) {
	_ = json.Unmarshal(metadata, &record)
	return record
}

func encodeRecord[R packageRecord | versionRecord](record R) []byte {
	encoded, _ := json.Marshal(record) // it holds only strings
	return encoded
}

// updateVersionRecord writes only a change. It returns NotFound.
func updateVersionRecord(ctx context.Context, tx *catalog.Tx, name string, change func(*versionRecord)) error {
	version, err := tx.Version(ctx, name)
	if err != nil {
		return err
	}
	record := decodeRecord[versionRecord](version.Metadata)
	before := encodeRecord(record)
	change(&record)
	if after := encodeRecord(record); !bytes.Equal(before, after) {
		return tx.SetVersionMetadata(ctx, version, after)
	}
	return nil
}
