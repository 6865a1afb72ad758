package cargo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
)

const maxConfigSize = 64 << 10

func signs() upstream.Signs {
	const public = "https://index.crates.io"
	return upstream.Signs{
		Recognize: func(config upstream.Glimpse) bool {
			return !config.IsHTML() && bytes.Contains(config.Start, []byte(`"dl"`))
		},
		Required: true, Ending: "/index",
		Sample: func(from upstream.Client, version, file string) upstream.Request {
			return upstream.Request{URL: from.URL(indexPath(spellings(from.Package, nameIn(file, version))[0]))}
		},
		Websites: map[string]string{"crates.io": public, "static.crates.io": public},
		Advice:   "a Cargo URL is that of a sparse index, which has config.json, without sparse+; an index in Git cannot be cached",
	}
}

// askIndex tries other spellings after the client's, since the answer stands for them all: one that
// is wrong must not make the crate absent, nor hand a private upstream's name to a later member.
func (s *server) askIndex(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	var forbidden error
	for _, name := range spellings(f.Package, s.cachedName(ctx, f.Cached), f.Spelling) {
		response, err := f.Get(ctx, upstream.Request{URL: f.URL(indexPath(name))})
		if upstream.IsForbidden(err) {
			forbidden = cmp.Or(forbidden, err)
		} else if !fault.Is(err, fault.NotFound) && !upstream.HasStatus(err, http.StatusUnavailableForLegalReasons) {
			return response, err
		}
	}
	return nil, f.OrUnstored(cmp.Or(forbidden, f.NotFound()))
}

// cachedName returns the name on the first line of a stored index, or "".
func (s *server) cachedName(ctx context.Context, index *catalog.File) string {
	if index == nil {
		return ""
	}
	content, err := s.Blobs.Open(ctx, &index.Blob)
	if err != nil {
		return ""
	}
	defer content.Close()
	line, _ := bufio.NewReader(io.LimitReader(content, maxLineSize)).ReadBytes('\n')
	return decodeHeading(line).Name
}

// upstreamConfig is a list whose head is the upstream's dl.
func upstreamConfig() *resolve.List {
	return &resolve.List{
		Name: resolve.Name{Global: true}, Key: configPath, Limit: maxConfigSize, Parse: parseConfig,
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			response, err := f.Get(ctx, upstream.Request{URL: f.URL(configPath)})
			if fault.Is(err, fault.NotFound) {
				err = f.Failed("has no %s to say where its crates are", configPath)
			}
			return response, err
		},
	}
}

func parseConfig(body io.Reader, w *resolve.Writer) error {
	var config struct{ DL string }
	if err := json.NewDecoder(decode.Reader(body)).Decode(&config); err != nil {
		return err
	} else if !strings.HasPrefix(config.DL, "https://") && !strings.HasPrefix(config.DL, "http://") {
		return errors.New("the dl in its config.json is not an HTTP URL")
	}
	w.Head = []byte(config.DL)
	return nil
}

func downloadURL(template string, h heading) string {
	expanded := strings.NewReplacer(
		"{crate}", h.Name, "{version}", h.Version, "{prefix}", folderOf(h.Name), "{lowerprefix}", strings.ToLower(folderOf(h.Name)), "{sha256-checksum}", h.Checksum,
	).Replace(template)
	if expanded != template {
		return expanded
	}
	return strings.TrimSuffix(template, "/") + "/" + h.Name + "/" + h.Version + "/download"
}

func (s *server) askCrate(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	h := decodeHeading(f.Entry)
	if f.Name != fileName(h.Name, h.Version) {
		return nil, fault.New(fault.NotFound, "%s not found: the crate's name is written %s", f.Name, h.Name)
	}
	config, err := s.Resolver.Index(ctx, f.Repository, upstreamConfig())
	if fault.Is(err, fault.NotFound) {
		return nil, f.Failed("does not show its %s", configPath)
	} else if err != nil {
		return nil, err
	}
	template, err := config.Heads[0].Bytes()
	if err != nil {
		return nil, err
	}
	return f.Do(ctx, upstream.Verbatim(downloadURL(string(template), h)))
}

func (s *server) acceptCrate(ctx context.Context, arrival *resolve.Arrival) (resolve.Keep, error) {
	h := decodeHeading(arrival.Entry)
	if !strings.EqualFold(h.Checksum, hex.EncodeToString(arrival.File.Blob.SHA256)) {
		return nil, arrival.Failed("sent a %s that does not match its checksum", arrival.Name)
	}
	inside, _ := s.readCrate(ctx, h, arrival.Body) // whether it will do is for the client to say
	version, err := parseVersion(h.Version)
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		// Two nodes may fetch it at once, and a file that was evicted comes again.
		version.Identity = catalog.Growing
		return tx.Publish(ctx, publication(h.Name, *version, arrival.Entry, inside, upload))
	}, err
}
