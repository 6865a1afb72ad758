package events

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/duration"
)

// Change is a setting's value before and after an event. An empty value is one that is not set.
type Change struct {
	Field string `json:"field"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

// Settings holds values by their names in the API. It must hold no secret.
type Settings map[string]any

// Diff returns the settings that differ, by name. Before a creation, and after a deletion, there are none.
func Diff(before, after Settings) []Change {
	both := Settings{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	var changes []Change
	for _, field := range slices.Sorted(maps.Keys(both)) {
		if from, to := text(before[field]), text(after[field]); from != to {
			changes = append(changes, Change{Field: field, From: from, To: to})
		}
	}
	return changes
}

func text(setting any) string {
	value := reflect.Indirect(reflect.ValueOf(setting))
	if !value.IsValid() || value.Kind() == reflect.Slice && value.Len() == 0 {
		return ""
	}
	switch setting := value.Interface().(type) {
	case time.Duration:
		return duration.Format(setting)
	case time.Time:
		return setting.UTC().Format(time.RFC3339)
	case []string:
		return fmt.Sprintf("%q", setting)
	default:
		return fmt.Sprint(setting)
	}
}
