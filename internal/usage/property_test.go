package usage_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"pgregory.net/rapid"

	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
	"github.com/purser-registry/purser/internal/usage"
)

// divide works out every package's share from the files alone. What nothing holds goes by the namespace's slug.
func (b books) divide() map[string]int64 {
	type holder struct {
		ID   int64
		Name string
	}
	split := func(size int64, among, place int) int64 {
		if int64(place) < size%int64(among) {
			return size/int64(among) + 1
		}
		return size / int64(among)
	}
	shares := map[string]int64{}
	var size int64
	var holders []holder
	rows, _ := b.Pool.Query(b.T.Context(), `
		SELECT b.size_bytes, (
			SELECT coalesce(json_agg(json_build_object('id', r.id, 'name', $2::text || '/' || r.name || '/' || p.name) ORDER BY p.id), '[]')
			FROM packages p JOIN repositories r ON r.id = p.repository_id WHERE p.id IN (SELECT package_id FROM files WHERE blob_id = b.id))
		FROM blobs b WHERE b.namespace_id = $1`, b.Repository.Namespace.ID, b.Repository.Namespace.Slug)
	testkit.Must(pgx.ForEachRow(rows, []any{&size, &holders}, func() error {
		packages := map[int64][]string{}
		for _, each := range holders {
			packages[each.ID] = append(packages[each.ID], each.Name)
		}
		if len(holders) == 0 {
			shares[b.Repository.Namespace.Slug] += size
		}
		for i, id := range slices.Sorted(maps.Keys(packages)) {
			for j, name := range packages[id] {
				shares[name] += split(split(size, len(packages), i), len(packages[id]), j)
			}
		}
		return nil
	}))(b.T)
	return withoutZeros(shares)
}

func withoutZeros(shares map[string]int64) map[string]int64 {
	maps.DeleteFunc(shares, func(_ string, size int64) bool { return size == 0 })
	return shares
}

// checkRange takes the shares at the end of each day, today's first.
func (b books) checkRange(t *rapid.T, history []map[string]int64, from, to int) {
	slug := b.Repository.Namespace.Slug
	for level, nameOf := range map[usage.Level]func(string) string{
		usage.ByPackage:   func(name string) string { return name },
		usage.ByNamespace: func(string) string { return slug },
		usage.ByRepository: func(name string) string {
			if name == slug {
				return slug
			}
			return path.Dir(name)
		},
	} {
		want, got := map[string][5]int64{}, map[string][5]int64{}
		var total [5]int64
		for day := to; day <= from+1 && day < len(history); day++ {
			for name, size := range history[day] {
				added := [5]int64{2: size}
				switch day {
				case from + 1:
					added = [5]int64{0: size}
				case to:
					added[1] = size
				}
				want[nameOf(name)], total = plus(want[nameOf(name)], added), plus(total, added)
			}
		}
		q := over(from, to, level)
		q.Namespace = &slug
		report := b.report(q)
		for _, row := range report.Items {
			got[row.Name] = figures(row)
		}
		if !maps.Equal(got, want) || figures(report.Total) != total {
			t.Fatalf("%s from %d to %d days ago: got %v in all %v, want %v in all %v", level, from, to, got, figures(report.Total), want, total)
		}
		if stored := b.Counters(b.Repository).DeduplicatedBytes; to == 0 && report.Total.EndBytes != stored {
			t.Fatalf("the shares add up to %d of %d bytes", report.Total.EndBytes, stored)
		}
	}
}

func TestSharesAddUpThroughPublishesDeletesUndosAndPurges(t *testing.T) {
	home, cases := newBooks(t), 0
	rapid.Check(t, func(t *rapid.T) {
		cases++
		b := books{home.In(fmt.Sprint("case", cases))}
		repositories := []books{b, b.beside("two"), b.beside("three")}
		packages, contents := rapid.SampledFrom([]string{"a", "b", "c"}), rapid.SampledFrom([]string{"x", sized("y", 101), sized("z", 1000)})
		history := []map[string]int64{nil}
		var deletes []*operations.Operation
		for step := range 30 {
			in := repositories[rapid.IntRange(0, 2).Draw(t, "repository")]
			switch action := rapid.SampledFrom([]string{"publish", "delete", "publish", "undo", "purge", "fold", "publish", "night", "hold", "collect"}).Draw(t, "action"); action {
			case "publish":
				in.Put(packages.Draw(t, "package"), fmt.Sprint(step), "f", contents.Draw(t, "content"))
			case "hold":
				testkit.Check(b.T, in.Hold(packages.Draw(t, "package"), contents.Draw(t, "content")))
			case "delete":
				deletion := yard.Packages(packages.Draw(t, "package"))
				if rapid.Bool().Draw(t, "only its versions") && in.Live(deletion.Names[0]) != "" {
					deletion = yard.Versions(deletion.Names[0])
				}
				deletes = append(deletes, in.Finish(in.Accept(deletion), nil))
			case "undo", "purge":
				if len(deletes) > 0 {
					i := rapid.IntRange(0, len(deletes)-1).Draw(t, "delete")
					if action == "undo" {
						b.Undo(deletes[i])
					} else {
						b.Purge(deletes[i])
					}
					deletes = slices.Delete(deletes, i, i+1)
				}
			case "collect":
				b.Collect()
			case "fold":
				testkit.Must(b.Bookkeeper.Fold(b.T.Context()))(b.T)
			case "night":
				days := rapid.IntRange(1, 2).Draw(t, "days")
				history = append(slices.Repeat([]map[string]int64{b.divide()}, days+1), history[1:]...)
				b.pass(days)
			}
			history[0] = b.divide()
			b.checkRange(t, history, 0, 0)
		}
		b.Empty()
		history[0] = b.divide()
		for to := range history {
			b.checkRange(t, history, rapid.IntRange(to, len(history)).Draw(t, "from"), to)
		}
	})
	home.CheckBooks()
}
