package nuget

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/archive"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

const (
	symbolsType = "SymbolsPackage"
	maxPDBs     = 200
	maxPDBSize  = 256 << 20
	// pdbHeadSize covers a PDB's headers and its first stream, which has the signature.
	pdbHeadSize = 4 << 10
	// maxOwners is how many packages a PDB is looked for in.
	maxOwners = 8
)

// parseSignature returns the key by which debuggers ask for a portable PDB, or "" for any other file.
func parseSignature(head []byte) string {
	// A stream's header is its offset, its size and its name.
	at, order := bytes.Index(head, []byte("#Pdb\x00")), binary.LittleEndian
	if !bytes.HasPrefix(head, []byte("BSJB")) || at < 8 || int64(order.Uint32(head[at-8:]))+16 > int64(len(head)) {
		return ""
	}
	guid := head[order.Uint32(head[at-8:]):]
	return fmt.Sprintf("%08x%04x%04x%xffffffff", order.Uint32(guid), order.Uint16(guid[4:]), order.Uint16(guid[6:]), guid[8:16])
}

func signatureOf(file *zip.File) (string, error) {
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	head, err := io.ReadAll(io.LimitReader(content, pdbHeadSize))
	return parseSignature(head), err
}

func signatures(opened *zip.Reader) (all []string, err error) {
	for _, file := range opened.File {
		if path.Ext(entryPath(file)) != ".pdb" {
			continue
		}
		signature, err := signatureOf(file)
		if err != nil {
			return nil, err
		} else if signature == "" {
			return nil, fmt.Errorf("%.200s is not a portable PDB; set DebugType to portable", file.Name)
		} else if all = append(all, signature); len(all) > maxPDBs || file.UncompressedSize64 > maxPDBSize {
			return nil, fmt.Errorf("it may hold at most %d PDBs, of at most %d MiB each", maxPDBs, maxPDBSize>>20)
		}
	}
	return all, nil
}

func addSymbols(ctx context.Context, tx *catalog.Tx, m *manifest, upload *blob.Upload) error {
	if _, err := tx.Version(ctx, m.version.Name); fault.Is(err, fault.NotFound) {
		return fault.New(fault.NotFound, "push %s %s before its symbols", m.ID, m.Version)
	} else if err != nil {
		return err
	}
	file := catalog.NewFile{Name: fileName(m.name, m.version.Name, ".snupkg"), Role: roleSymbols, MediaType: binaryType, Metadata: rawjson.Of(m.pdbs), Upload: upload}
	return tx.Publish(ctx, catalog.Publication{Package: m.name, Version: &m.version.NewVersion, Files: []catalog.NewFile{file}})
}

func (s *server) storedPDBs(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
	return s.Catalog.EachFile(ctx, in, roleSymbols, func(version *catalog.Version, _ *catalog.File, metadata []byte) (err error) {
		for _, signature := range rawjson.Value(metadata).Elements() {
			err = cmp.Or(err, w.Add(resolve.Release{Version: version.Name, Asset: signature.Text()}, nil))
		}
		return err
	})
}

// getPDB answers a debugger, which names no package. So a.b.pdb is looked for in a.b, and then in a.
func (s *server) getPDB(w http.ResponseWriter, r *rest.Call, file, signature string) error {
	name, err := normalise(strings.TrimSuffix(file, ".pdb"))
	for tries := 0; err == nil && name != "" && tries < maxOwners; tries++ {
		list := &resolve.List{Name: resolve.Name{Package: name}, Key: "symbols", Required: true, Stored: s.storedPDBs, Ask: askNothing}
		index, err := s.Resolver.Index(r.Context(), r.Repository, list)
		if fault.Unless(fault.NotFound, err) != nil {
			return err
		} else if err == nil {
			if i := slices.IndexFunc(index.Releases, func(each *resolve.Release) bool { return each.Asset == signature }); i >= 0 {
				return s.servePDB(w, r, name, index.Releases[i])
			}
		}
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	return fault.New(fault.NotFound, "%s not found", r.Path)
}

func (s *server) servePDB(w http.ResponseWriter, r *rest.Call, name string, pdb *resolve.Release) error {
	content, err := s.open(r, name, pdb.Version, ".snupkg")
	if err != nil {
		return err
	}
	// Unpacked first, so that a slow client holds no memory.
	unpacked := s.Budget.NewSpool()
	defer unpacked.Close()
	err = s.Resolver.Read(r.Context(), content, func(snupkg io.ReadSeeker) error {
		return archive.Zip(r.Context(), s.Budget, "the symbol package", snupkg, func(opened *zip.Reader) error { return unpack(opened, pdb.Asset, unpacked) })
	})
	if err == nil {
		w.Header().Set("Content-Type", binaryType)
		http.ServeContent(w, r.Request, "", time.Time{}, unpacked.Content())
	}
	return err
}

func unpack(opened *zip.Reader, signature string, to io.Writer) error {
	for _, file := range opened.File {
		if path.Ext(entryPath(file)) != ".pdb" {
			continue
		} else if own, err := signatureOf(file); err != nil {
			return err
		} else if own == signature {
			content, err := file.Open()
			if err != nil {
				return err
			}
			_, err = io.Copy(to, content)
			return cmp.Or(err, content.Close())
		}
	}
	return fault.New(fault.NotFound, "no PDB has the signature %s", signature)
}
