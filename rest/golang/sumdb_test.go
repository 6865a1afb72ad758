package golang

import (
	"fmt"
	"testing"

	"github.com/alecthomas/kong"
)

func TestTheFlagNamesDatabasesOrNone(t *testing.T) {
	for value, want := range map[string]string{
		"": "[]", "sum.example.com": "[https://sum.example.com]", "a=http://one.example/sums/,b": "[http://one.example/sums https://b]",
		"a=one.example": "refused", "=https://one.example": "refused", "https://one.example": "refused",
	} {
		var settings Settings
		_, err := kong.Must(&settings).Parse([]string{"--go-checksum-databases", value})
		var locations []string
		for _, each := range settings.Databases {
			locations = append(locations, each.url())
		}
		if got := fmt.Sprint(locations); err == nil && got != want || err != nil && want != "refused" {
			t.Errorf("%q gives %s (%v), want %s", value, got, err, want)
		}
	}
}
