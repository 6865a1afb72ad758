package catalog

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	maxLabels           = 20
	maxLabelValueLength = 100
)

// Label is one fact about a namespace or a repository, such as its cost centre.
type Label struct{ Key, Value string }

// Labels holds values by their keys.
type Labels map[string]string

// NewLabels returns Invalid for labels that break a limit, or that repeat a key.
func NewLabels(list []*Label) (Labels, error) {
	if len(list) > maxLabels {
		return nil, fault.InvalidField("labels", "there can be at most %d labels", maxLabels)
	}
	labels := Labels{}
	for _, label := range list {
		// Two values that look the same would otherwise split a bill.
		key, value := label.Key, strings.TrimSpace(label.Value)
		switch {
		case !validName(key):
			return nil, fault.InvalidField("labels",
				"%.80q is not a valid key for a label: use up to %d lowercase letters and digits, with single . _ or - between them", key, maxNameLength)
		case labels[key] != "":
			return nil, fault.InvalidField("labels", "the label %s is given twice", key)
		case value == "" || utf8.RuneCountInString(value) > maxLabelValueLength || strings.ContainsFunc(value, unicode.IsControl):
			return nil, fault.InvalidField("labels", "the label %s needs a value of 1 to %d characters, on one line", key, maxLabelValueLength)
		}
		labels[key] = value
	}
	return labels, nil
}

// List returns the labels in the order of their keys.
func (l Labels) List() []*Label {
	list := make([]*Label, 0, len(l))
	for _, key := range slices.Sorted(maps.Keys(l)) {
		list = append(list, &Label{key, l[key]})
	}
	return list
}

// column is never nil, which would be stored as NULL.
func (l Labels) column() map[string]string {
	if l == nil {
		return map[string]string{}
	}
	return l
}

// Pairs returns each label as key=value, in the order of the keys.
func (l Labels) Pairs() (pairs []string) {
	for _, label := range l.List() {
		pairs = append(pairs, label.Key+"="+label.Value)
	}
	return pairs
}
