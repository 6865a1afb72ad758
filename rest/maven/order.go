package maven

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Maven reads a version as a list of numbers and words whose last item may be another such list. A
// sort key is one mark for each item, so the marks are in Maven's order.
//
// A list that has ended compares as if padded with zeros. So where a zero, a word for "release" or a
// nested list stands depends on what follows it: 1-rc is before 1, and 1-sp is after. Maven itself
// goes in circles here (1 < 1-1 < 1.0.rc.1 < 1); a key keeps each version on its own side of the end.
const (
	markAlpha byte = iota + 1
	markBeta
	markMilestone
	markCandidate
	markSnapshot
	markReleaseBefore
	markListBefore
	markZeroBefore
	markEnd
	markRelease
	markServicePack
	markWord
	markList
	markZero
	markNumber
)

// item is a mark, with the text of a number or of a word that Maven does not know.
type item struct {
	mark byte
	text string
}

func (i item) isPadding() bool { return i.mark == markZero || i.mark == markRelease }

// sortKey compares bytewise as Maven's ComparableVersion does. Equal versions have equal keys.
func sortKey(version string) []byte {
	items := parseItems(strings.ToLower(version))
	before := false
	for i, each := range slices.Backward(items) {
		switch {
		case each.mark == markRelease && before:
			items[i].mark = markReleaseBefore
		case each.mark == markList && before:
			items[i].mark = markListBefore
		case each.mark == markZero && before:
			items[i].mark = markZeroBefore
		}
		before = items[i].mark < markEnd
	}
	var key []byte
	for _, each := range items {
		switch key = append(key, each.mark); each.mark {
		case markNumber:
			key = append(binary.BigEndian.AppendUint16(key, uint16(len(each.text))), each.text...)
		case markWord:
			key = append(append(key, each.text...), 0)
		}
	}
	return append(key, markEnd)
}

// parseItems flattens the lists, with markList where each nested one opens, and drops their padding.
func parseItems(version string) []item {
	var items []item
	trim := func(drop func(item) bool) {
		for len(items) > 0 && drop(items[len(items)-1]) {
			items = items[:len(items)-1]
		}
	}
	openList := func() {
		trim(item.isPadding)
		items = append(items, item{mark: markList})
	}
	for version != "" {
		numeric := isDigit(rune(version[0]))
		end := strings.IndexFunc(version, func(r rune) bool { return r == '.' || r == '-' || isDigit(r) != numeric })
		if end < 0 {
			end = len(version)
		}
		text := version[:end]
		version = version[end:]
		separated := version != "" && (version[0] == '.' || version[0] == '-')
		if numeric || text == "" {
			items = append(items, numberItem(text))
		} else {
			if !separated && len(items) > 0 && items[len(items)-1].mark != markList {
				openList()
			}
			items = append(items, wordItem(text, version != "" && !separated))
		}
		if version != "" && version[0] != '.' {
			openList()
		}
		if separated {
			version = version[1:]
		}
	}
	trim(func(last item) bool { return last.isPadding() || last.mark == markList })
	return items
}

func numberItem(digits string) item {
	if digits = strings.TrimLeft(digits, "0"); digits == "" {
		return item{mark: markZero}
	}
	return item{mark: markNumber, text: digits}
}

func wordItem(word string, beforeDigit bool) item {
	switch {
	case word == "alpha", word == "a" && beforeDigit:
		return item{mark: markAlpha}
	case word == "beta", word == "b" && beforeDigit:
		return item{mark: markBeta}
	case word == "milestone", word == "m" && beforeDigit:
		return item{mark: markMilestone}
	case word == "rc", word == "cr":
		return item{mark: markCandidate}
	case word == "snapshot":
		return item{mark: markSnapshot}
	case word == "ga", word == "final", word == "release":
		return item{mark: markRelease}
	case word == "sp":
		return item{mark: markServicePack}
	}
	return item{mark: markWord, text: word}
}
