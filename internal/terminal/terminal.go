// Package terminal keeps users' text from steering the terminal that shows it.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Escape writes the characters that control a terminal, or the direction of its text, as JSON escapes.
// Line feeds and tabs stay, so JSON keeps its layout and its meaning.
func Escape(text string) string {
	var escaped strings.Builder
	for _, char := range text {
		if char == '\n' || char == '\t' || !unicode.In(char, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			escaped.WriteRune(char)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}
