package spreadsheet

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	want := map[string]string{"a;=1+1": "a;'=1+1", "a\n \"@b": "a\n \"'@b", "=a\t-1": "'=a\t'-1"}
	for _, text := range []string{"", "acme", "acme/js/@web/a", `Zoë, "the" 東京 team`, "a;b", "marketing-1", "may", "trueish", "e5"} {
		want[text] = text
	}
	for _, text := range []string{
		"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\u200b=1", "＝1", "010", "1e5", "1.10", "1/2", ".5", "(1)", "$5", "#N/A", "'quoted",
		"TRUE", "false", "mar-1", "sept2", "jan/5", "March 1, 2026",
	} {
		want[text] = "'" + text
	}
	column := Text("name", func(text string) string { return text })
	for text, cell := range want {
		file := CSV([]Column[string]{column, column}, []string{text}, false)
		rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
		if err != nil || len(rows) != 1 || len(rows[0]) != 2 || rows[0][0] != cell || rows[0][1] != cell {
			t.Errorf("%q is read as %q (%v), want %q", text, rows, err, cell)
		}
	}
}

func TestPagesJoinIntoOneFile(t *testing.T) {
	t.Parallel()
	columns := []Column[int64]{
		Integer("whole", func(n int64) int64 { return n }),
		Number("half", func(n int64) float64 { return float64(n) / 2 }),
		Boolean("odd", func(n int64) bool { return n%2 != 0 }),
	}
	got := CSV(columns, []int64{-3}, true) + CSV(columns, []int64{2e18}, false)
	if want := "\ufeffwhole,half,odd\r\n-3,-1.5,true\r\n2000000000000000000,1000000000000000000,false\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
