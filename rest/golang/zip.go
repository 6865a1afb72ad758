package golang

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
	modzip "golang.org/x/mod/zip"

	"github.com/purser-registry/purser/internal/archive"
	"github.com/purser-registry/purser/internal/budget"
)

const (
	// maxModSize bounds a go.mod that is parsed, which takes far more memory than its text.
	maxModSize    = 1 << 20
	maxReadmeSize = 1 << 20
	maxNameLength = 4096
)

// contents is what is read of a module.
type contents struct {
	// sum is its line's hash in go.sum.
	sum string
	// mod and readme are nil if they are missing or too large.
	mod, readme []byte
	hasMod      bool
}

// readZip returns Invalid for a zip that go would refuse.
func (s *server) readZip(ctx context.Context, m module.Version, content io.ReadSeeker) (found contents, err error) {
	err = archive.Zip(ctx, s.Budget, m.Version+zipExtension, content, func(opened *zip.Reader) (err error) {
		found, err = inspect(m, opened.File)
		return err
	})
	return found, err
}

func inspect(m module.Version, entries []*zip.File) (found contents, err error) {
	top := m.String() + "/"
	if err := checkEntries(top, entries); err != nil {
		return found, err
	}
	names, byName := make([]string, len(entries)), make(map[string]*zip.File, len(entries))
	for i, each := range entries {
		names[i], byName[each.Name] = each.Name, each
		name := each.Name[len(top):]
		if name == "go.mod" {
			if found.hasMod = true; each.UncompressedSize64 <= maxModSize {
				found.mod, err = archive.ZipEntry(each, maxModSize)
			}
		} else if slices.Contains([]string{"readme.md", "readme.markdown", "readme.txt", "readme"}, strings.ToLower(name)) && each.UncompressedSize64 <= maxReadmeSize {
			found.readme, err = archive.ZipEntry(each, maxReadmeSize)
		}
		if err != nil {
			return found, err
		}
	}
	// This inflates every entry, and so finds one that is damaged or larger than it says.
	found.sum, err = dirhash.Hash1(names, func(name string) (io.ReadCloser, error) { return byName[name].Open() })
	return found, err
}

// checkEntries has the rules of modzip.CheckZip, which reads only a file on disk, and without a bound on memory.
func checkEntries(top string, entries []*zip.File) error {
	var size uint64
	seen := tree{}
	for _, each := range entries {
		name, inside := strings.CutPrefix(each.Name, top)
		if !inside {
			return fmt.Errorf("%.200q is not under %s", each.Name, top)
		} else if name == "" {
			continue
		} else if len(name) > maxNameLength {
			return fmt.Errorf("the name %.100q is longer than the limit of %d bytes", name, maxNameLength)
		}
		name, isFolder := strings.CutSuffix(name, "/")
		if err := module.CheckFilePath(name); err != nil {
			return err
		} else if err := seen.add(name, isFolder); err != nil {
			return err
		}
		size += min(each.UncompressedSize64, modzip.MaxZipFile+1)
		switch {
		case size > modzip.MaxZipFile:
			return fmt.Errorf("it unpacks to more than the limit of %d MiB", modzip.MaxZipFile>>20)
		case isFolder:
		case name != "go.mod" && strings.EqualFold(path.Base(name), "go.mod"):
			return fmt.Errorf("it holds %.200q, and a module has only one go.mod, at its top and in lower case", name)
		case name == "go.mod" && each.UncompressedSize64 > modzip.MaxGoMod, name == "LICENSE" && each.UncompressedSize64 > modzip.MaxLICENSE:
			return fmt.Errorf("%s is larger than the limit of %d MiB", name, modzip.MaxGoMod>>20)
		}
	}
	return nil
}

// tree is files and folders, by their names on a disk that ignores case.
type tree map[string]node

type node struct {
	name     string
	isFolder bool
}

func (t tree) add(name string, isFolder bool) error {
	for folded := strings.Map(fold, name); ; isFolder = true {
		if other, taken := t[folded]; taken && (other.name != name || !other.isFolder || !isFolder) {
			return fmt.Errorf("the names %.200q and %.200q collide", other.name, name)
		} else if taken {
			return nil
		} else if len(t) == budget.MaxItems {
			return fmt.Errorf("it has more than the limit of %d files and folders", budget.MaxItems)
		}
		t[folded] = node{name, isFolder}
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return nil
		}
		name, folded = name[:slash], folded[:strings.LastIndexByte(folded, '/')]
	}
}

// fold returns the lowest of a letter's cases.
func fold(letter rune) rune {
	for unicode.SimpleFold(letter) > letter {
		letter = unicode.SimpleFold(letter)
	}
	return unicode.SimpleFold(letter)
}
