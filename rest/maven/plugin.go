package maven

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"io"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	descriptorPath = "META-INF/maven/plugin.xml"
	// maxDescriptorRead is far more than the start of a descriptor, which is where the prefix is.
	maxDescriptorRead = budget.Small
	// maxDescriptors allows for those of the jars within a jar.
	maxDescriptors = 8

	// An entry of a zip starts with a header, which its name and some extra fields follow.
	entryHeaderSize, methodAt, nameLengthAt, extraLengthAt = 30, 8, 26, 28
	methodDeflate                                          = 8
)

// descriptorFinder notes where plugin descriptors are in a jar that is written to it. So an ordinary
// jar is never read back, and no jar's list of files, which may be of any size, is read at all.
type descriptorFinder struct {
	found []zipEntry
	// window is the end of what has been written, which is written bytes in all.
	window  []byte
	written int64
}

// zipEntry is where a file's bytes start in a zip.
type zipEntry struct {
	offset   int64
	deflated bool
}

func (f *descriptorFinder) Write(p []byte) (int, error) {
	// One byte short of a match, so that none is missed between two writes and none is found twice.
	const overlap = entryHeaderSize + len(descriptorPath) - 1
	f.window = append(append(f.window[:0], f.window[max(0, len(f.window)-overlap):]...), p...)
	f.written += int64(len(p))
	for ahead := f.window; len(ahead) > overlap && len(f.found) < maxDescriptors; ahead = ahead[1:] {
		skipped := bytes.Index(ahead[entryHeaderSize:], []byte(descriptorPath))
		if skipped < 0 {
			break
		}
		ahead = ahead[skipped:]
		field := func(at int) int { return int(binary.LittleEndian.Uint16(ahead[at:])) }
		if bytes.HasPrefix(ahead, []byte(zipStart)) && field(nameLengthAt) == len(descriptorPath) {
			start := entryHeaderSize + len(descriptorPath) + field(extraLengthAt)
			f.found = append(f.found, zipEntry{offset: f.written - int64(len(ahead)-start), deflated: field(methodAt) == methodDeflate})
		}
	}
	return len(p), nil
}

// readPlugin returns nil unless one of the entries describes the artifact itself: a shaded jar may hold
// another plugin's descriptor. Only a failure of storage is an error.
func (h *handler) readPlugin(ctx context.Context, pkg string, jar *blob.Blob, entries []zipEntry) (*packageRecord, error) {
	for _, entry := range entries {
		start, err := h.readStart(ctx, jar, entry)
		if err != nil {
			return nil, err
		}
		var descriptor struct {
			Name       string `xml:"name"`
			GroupID    string `xml:"groupId"`
			ArtifactID string `xml:"artifactId"`
			Prefix     string `xml:"goalPrefix"`
		}
		// A long one is cut off and so malformed, but what came before the cut has been read.
		_ = decode.XML(descriptorPath, start, &descriptor, "plugin")
		field := func(text string) string { return decode.Excerpt(text, maxFieldLength) }
		of := coordinates{group: field(descriptor.GroupID), artifact: field(descriptor.ArtifactID)}
		if prefix := field(descriptor.Prefix); prefix != "" && of.pkg() == pkg {
			return &packageRecord{PluginPrefix: prefix, PluginName: field(descriptor.Name)}, nil
		}
	}
	return nil, nil
}

// readStart returns as much of an entry's start as unpacks. One that is not packed runs on into the next.
func (h *handler) readStart(ctx context.Context, jar *blob.Blob, entry zipEntry) ([]byte, error) {
	if entry.offset >= jar.Size {
		return nil, nil
	}
	content, err := h.Blobs.Open(ctx, jar)
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	start := make([]byte, min(maxDescriptorRead, jar.Size-entry.offset))
	if _, err = content.Seek(entry.offset, io.SeekStart); err == nil {
		_, err = io.ReadFull(content, start)
	}
	if err == nil && entry.deflated {
		start, _ = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(start)), maxDescriptorRead))
	}
	return start, err
}

// recordPlugin writes only a change.
func recordPlugin(ctx context.Context, tx *catalog.Tx, record packageRecord) error {
	if decodeRecord[packageRecord](tx.Package.Metadata) == record {
		return nil
	}
	return tx.SetPackageMetadata(ctx, rawjson.Of(record))
}
