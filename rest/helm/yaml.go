package helm

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

const (
	// An index is cut at the first entry after pieceSize. A tree of YAML takes many times the memory of its text.
	pieceSize    = 128 << 10
	maxPieceSize = 512 << 10

	// Aliases may make a text so many times longer, and a little more.
	maxExpansion, freeExpansion = 8, 16 << 10
	maxKeys                     = 2000
	maxDepth                    = 32
)

// decodeYAML bounds the work that a text can cause. After a *yaml.TypeError, what had the right type is set.
func decodeYAML(text []byte, into any) error {
	var tree yaml.Node
	if err := yaml.Unmarshal(text, &tree); err != nil || tree.IsZero() {
		return err
	} else if err := checkTree(&tree, 0, new(maxExpansion*len(text)+freeExpansion)); err != nil {
		return err
	}
	return tree.Decode(into)
}

// checkTree follows aliases. The decoder compares each key with every other, and keeps an error for each pair that is equal.
func checkTree(node *yaml.Node, depth int, room *int) error {
	if *room -= len(node.Value) + 8; *room < 0 || depth > maxDepth {
		return fmt.Errorf("its YAML is nested past %d levels, or expands to more than %d times its size", maxDepth, maxExpansion)
	} else if node.Alias != nil {
		return checkTree(node.Alias, depth+1, room)
	}
	keys := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			if keys[child.Value] || len(keys) == maxKeys {
				return fmt.Errorf("its YAML has the key %.100q twice, or more than %d keys in one place", child.Value, maxKeys)
			}
			keys[child.Value] = true
		}
		if err := checkTree(child, depth+1, room); err != nil {
			return err
		}
	}
	return nil
}

var errLargePiece = fmt.Errorf("it has an entry of more than %d KiB, or is that large and not in YAML's block style", (maxPieceSize-pieceSize)>>10)

// splitIndex passes an index in YAML to use as several smaller ones. It cuts only before a chart or one of its
// versions, which it knows by their indentation, and starts the next piece with the keys that lead there.
func splitIndex(text io.Reader, use func(piece []byte) error) error {
	var piece, chartLine []byte
	inEntries, chartIndent, versionIndent := false, -1, -1
	cut := func(lead []byte) (err error) {
		if len(piece) >= pieceSize {
			err = use(piece)
			piece = append(append(piece[:0], "entries:\n"...), lead...)
		}
		return err
	}
	lines := bufio.NewScanner(text)
	for lines.Buffer(nil, maxPieceSize); lines.Scan(); {
		line := lines.Bytes()
		content := bytes.TrimSpace(line)
		indent, isItem := len(line)-len(bytes.TrimLeft(line, " ")), string(content) == "-" || bytes.HasPrefix(content, []byte("- "))
		var err error
		switch {
		case len(content) == 0 || content[0] == '#':
		case indent == 0:
			key, _, _ := bytes.Cut(content, []byte(":"))
			inEntries = string(bytes.Trim(key, `"' `)) == "entries"
		case !inEntries:
		case chartIndent < 0 || indent == chartIndent && !isItem:
			err = cut(nil)
			chartLine, chartIndent, versionIndent = append(append(chartLine[:0], line...), '\n'), indent, -1
		case versionIndent < 0:
			versionIndent = indent
		case indent == versionIndent && isItem:
			err = cut(chartLine)
		}
		if piece = append(append(piece, line...), '\n'); err != nil || len(piece) > maxPieceSize {
			return cmp.Or(err, errLargePiece)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return errLargePiece
	} else if err != nil {
		return err
	}
	return use(piece)
}
