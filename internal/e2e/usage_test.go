package e2e

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
)

// billedHistory makes it as if half of what each repository holds had come ten days ago, and no node had run on two days since.
// It also serves more packages than one page of an export has.
const billedHistory = `
SET timezone = 'UTC';
INSERT INTO usage_days SELECT current_date - ago FROM generate_series(0, 70) ago WHERE ago NOT IN (5, 6) ON CONFLICT DO NOTHING;
INSERT INTO held_by_repository SELECT namespace_id, repository_id, sum(share_bytes), sum(undivided_bytes) FROM holding_by_repository GROUP BY 1, 2;
INSERT INTO growth_by_repository SELECT current_date - 10, namespace_id, repository_id, share_bytes / 2, undivided_bytes / 2 FROM held_by_repository;
INSERT INTO served_by_repository SELECT current_date - 1, namespace_id, id, 1100 * 1024, 1100 FROM repositories WHERE name = 'proxy';
INSERT INTO served_by_package SELECT current_date - 1, namespace_id, id, '@web/p' || n, 1024, 1 FROM repositories, generate_series(1000, 2099) n WHERE name = 'proxy'`

// startBilledServer has acme, with 400 KiB in two repositories that share a blob, and 1.10, with 50 KiB.
func startBilledServer(t *testing.T) *seeder {
	server, execute := startServerWithSQL(t)
	s := newSeeder(server, 1024)
	s.graphql(`mutation { a: namespaceCreate(input: {slug: "acme", labels: {key: "cost-centre", value: "010"}}) { id }
		b: namespaceCreate(input: {slug: "1.10"}) { id } }`, nil, nil)
	s.repository("acme/images", "OCI", "PRIVATE", "")
	s.repository("acme/models", "OCI", "PRIVATE", "")
	s.repository("acme/proxy", "NPM", "PRIVATE", "")
	s.repository("1.10/tools", "OCI", "PRIVATE", "")
	s.layer("acme/images/app", "base", 200)
	s.layer("acme/models/ranker", "base", 200)
	s.layer("acme/models/ranker", "weights", 200)
	s.layer("1.10/tools/lint", "lint", 50)
	execute(billedHistory)
	return s
}

func daysAgo(days int) string { return time.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }

func readExport(t *testing.T, file string) [][]string {
	t.Helper()
	text, marked := strings.CutPrefix(file, "\ufeff")
	if !marked {
		t.Errorf("no byte order mark: %.40q", file)
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

// expectEveryPackage checks an export of acme/proxy by package.
func expectEveryPackage(t *testing.T, file string) {
	t.Helper()
	rows := readExport(t, file)
	last := []string{"acme/proxy/@web/p2099", "CONTENT", "acme", "proxy", "'@web/p2099", "false", "cost-centre=010", "0", "0", "0", "0", "1024", "1"}
	if len(rows) != 1101 || rows[0][0] != "name" || !slices.Equal(rows[1100], last) {
		t.Errorf("got %d lines, from %q to %q", len(rows), rows[0], rows[len(rows)-1])
	}
}

func TestUsageCommand(t *testing.T) {
	t.Parallel()
	s := startBilledServer(t)
	s.graphql(`mutation($value: String!) { repositoryUpdate(path: "acme/models", input: {labels: {key: "cost-centre", value: $value}}) { id } }`,
		map[string]any{"value": `=Zoë, "ML"`}, nil)
	sh := newShell(t)
	sh.Env = append(sh.Env, "PURSER_URL="+s.URL, "PURSER_TOKEN="+s.Token)
	usage := func(args ...string) string {
		return sh.run(purserBinary, append([]string{"usage", "--from", daysAgo(19), "--to", daysAgo(0)}, args...)...)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }

	expectOutput(t, words(usage("--order", "end-bytes")),
		"NAMESPACE START END GROWTH BYTE-DAYS SERVED DOWNLOADS acme 200 KiB 400 KiB +200 KiB 6.1 MiB-days 1.1 MiB 1,100 1.10 25 KiB 50 KiB",
		"Total 225 KiB 450 KiB +225 KiB", "carry the day before: 2.")
	expectOutput(t, words(usage("--label", "cost-centre")), "COST-CENTRE", "(unlabelled) 25 KiB 50 KiB", "010 50 KiB 100 KiB")

	var bill []string
	for _, row := range readExport(t, usage("--label", "cost-centre", "--csv")) {
		bill = append(bill, strings.Join(slices.Concat(row[:2], row[7:]), "|"))
	}
	if want := []string{
		"name|kind|start_bytes|end_bytes|growth_bytes|byte_days|served_bytes|downloads",
		"|UNLABELLED|25600|51200|25600|793600|0|0",
		"'010|CONTENT|51200|102400|51200|1587200|1126400|1100",
		`'=Zoë, "ML"|CONTENT|153600|307200|153600|4761600|0|0`,
	}; !slices.Equal(bill, want) {
		t.Errorf("got %q, want %q", bill, want)
	}
	expectEveryPackage(t, usage("--repository", "acme/proxy", "--by", "package", "--csv"))

	sh.Env = append(sh.Env, "PURSER_TOKEN="+s.token("auditor", "READER", "acme"))
	var report struct {
		Rows, Days []struct{ Name string }
		Total      struct{ EndBytes int64 }
	}
	must(t, json.Unmarshal([]byte(usage("--by", "package", "--json")), &report))
	if len(report.Rows) != 1102 || report.Rows[0].Name != "acme/images/app" || len(report.Days) != 20 || report.Total.EndBytes != 400<<10 {
		t.Errorf("got %d rows, %d days and %d bytes", len(report.Rows), len(report.Days), report.Total.EndBytes)
	}
	expectOutput(t, sh.run(purserBinary, "usage"), "acme")
	expectOutput(t, sh.run(purserBinary, "usage", "--month", "last"), "acme")
	_, warning, err := sh.exec(purserBinary, []string{"usage", "--csv", "--from", daysAgo(100)})
	must(t, err)
	expectOutput(t, warning, "Stored bytes are known from "+daysAgo(70))

	for args, want := range map[string]string{
		"--namespace 1.10": "not found", "--from yesterday": "is not a day", "--month 2999-01": "in the future",
		"--csv --json": "can't be used together", "--by team": "must be one of", "--url nowhere": "must be a URL",
	} {
		expectOutput(t, sh.runFailing(purserBinary, append([]string{"usage"}, strings.Fields(args)...)...), want)
	}
}
