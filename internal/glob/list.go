package glob

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	// bareScope is an npm scope without the names in it.
	bareScope = regexp.MustCompile(`^@[^/*?{\[@]+/?$`)
	// bareVersion goes on a list of versions that began as name@version.
	bareVersion = regexp.MustCompile(`^([<>=^~]|v?\d+(\.|$))`)
	// spaceInBraces matches what wordsOf has made of it: beside a comma or a brace, or else in a comma's place.
	spaceInBraces = regexp.MustCompile(`\t*[,{}]\t*|\t+`)
	// spacedOperator is a comparison that stands apart from its version.
	spacedOperator = regexp.MustCompile(`@?\s*([<>]=?|[=^~])\s*`)
)

// Split reads a list as people type one: each item may hold several patterns, with commas, spaces or
// quotes between them, and spaces may stand around the choices in braces. An item without any gives "".
func Split(typed []string) []string {
	patterns := make([]string, 0, len(typed))
	for _, item := range typed {
		count := len(patterns)
		var name, version string
		for either := range strings.SplitSeq(item, "||") {
			for i, word := range wordsOf(spacedOperator.ReplaceAllStringFunc(either, closeUp)) {
				switch {
				case i > 0 && (strings.HasPrefix(version, ">") && strings.HasPrefix(word, "<") || strings.HasPrefix(version, "<") && strings.HasPrefix(word, ">")):
					word, patterns = name+"@"+version+" "+word, patterns[:len(patterns)-1]
				case version != "" && bareVersion.MatchString(word):
					word = name + "@" + word
				case bareScope.MatchString(word):
					word = strings.TrimSuffix(word, "/") + "/*"
				}
				name, version = CutVersion(word)
				patterns = append(patterns, word)
			}
		}
		if len(patterns) == count {
			patterns = append(patterns, "")
		}
	}
	return patterns
}

// closeUp joins a comparison to its version, and to the @ before it.
func closeUp(spaced string) string {
	if strings.HasPrefix(spaced, "@") {
		return strings.Join(strings.Fields(spaced), "")
	}
	return strings.TrimRightFunc(spaced, unicode.IsSpace)
}

// wordsOf keeps every comma in braces, since a choice may be empty.
func wordsOf(item string) []string {
	braces := 0
	item = strings.Map(func(char rune) rune {
		switch {
		case char == '{':
			braces++
		case char == '}' && braces > 0:
			braces--
		case braces > 0 && strings.ContainsRune(",;|", char):
			return ','
		case unicode.IsSpace(char), unicode.Is(unicode.Cf, char), strings.ContainsRune(",;|\"'`“”‘’", char):
			if braces > 0 {
				return '\t'
			}
			return ' '
		}
		return char
	}, item)
	item = spaceInBraces.ReplaceAllStringFunc(item, func(spaced string) string { return cmp.Or(strings.Trim(spaced, "\t"), ",") })
	return strings.Fields(item)
}

// CutVersion splits name@version. The version is empty for a name alone, which may begin with @.
func CutVersion(pattern string) (name, version string) {
	for i := len(pattern) - 1; i > 0; i-- {
		if pattern[i] == '@' && pattern[i-1] != '{' && pattern[i-1] != ',' {
			return pattern[:i], pattern[i+1:]
		}
	}
	return pattern, ""
}

// Join returns one pattern that matches whatever any of some does.
func Join(patterns []string) string {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return "{" + strings.Join(patterns, ",") + "}"
}

var (
	classes = regexp.MustCompile(`\[[^\]]*\]`)
	foreign = regexp.MustCompile(`[<>=^$\\()!%]|^~|^-$|[^{,]@|^v?\.[*+]`)
)

// Check refuses what is no pattern, and what was written in another language and so would match nothing.
func Check(pattern string) error {
	if _, err := Expression(pattern); err != nil {
		return err
	}
	if foreign.MatchString(classes.ReplaceAllString(pattern, "x")) || strings.Contains(pattern, "]+") || strings.Count(pattern, "}") != strings.Count(pattern, "{") {
		return fmt.Errorf("%q would match nothing here; a pattern is a whole name in which * is any text, ? one character, [a-z] a class and {a,b} either", pattern)
	}
	return nil
}
