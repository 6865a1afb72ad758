package reclaim_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/purser-registry/purser/internal/reclaim"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// stockAtRandom draws all content from a few layers, so that blobs are shared within and across the steps.
func stockAtRandom(y *yard.Yard, t *rapid.T) {
	cache := cacheBeside(y)
	fill := rapid.SampledFrom([]string{"a", "b", "c", "d", "e", "f"})
	pushed := map[*yard.Yard][]string{}
	for i := range rapid.IntRange(8, 16).Draw(t, "items") {
		name, content := fmt.Sprint("i", i), yard.Layer(fill.Draw(t, "content"))
		in := []*yard.Yard{y, y, cache}[rapid.IntRange(0, 2).Draw(t, "repository")]
		switch rapid.SampledFrom([]string{"image", "image", "index", "referrer", "prerelease", "deleted", "purged", "package", "hold", "build", "document"}).Draw(t, "kind") {
		case "image":
			in.Push(name, yard.Manifest{Layers: rapid.SliceOfNDistinct(fill, 1, 2, rapid.ID).Draw(t, "layers"), Tag: rapid.SampledFrom([]string{"", "", "", name}).Draw(t, "tag")})
			pushed[in] = append(pushed[in], name)
		case "index":
			if len(pushed[in]) > 0 {
				in.Push(name, yard.Manifest{Children: rapid.SliceOfN(rapid.SampledFrom(pushed[in]), 1, 2).Draw(t, "children")})
				pushed[in] = append(pushed[in], name)
			}
		case "referrer":
			if len(pushed[in]) > 0 {
				in.Push(name, yard.Manifest{Subject: rapid.SampledFrom(pushed[in]).Draw(t, "subject")})
			}
		case "prerelease":
			putPrerelease(in, name, content)
		case "deleted":
			y.Put("lib", name, "jar", content)
			y.Delete(yard.Versions("lib", name))
		case "purged":
			y.Put("lib", name, "jar", content+name)
			y.Purge(y.Delete(yard.Versions("lib", name)))
		case "package":
			y.Put("gone", "inner", "jar", content)
			y.Put("gone", name, "jar", name)
			y.Delete(yard.Versions("gone", "inner"))
			y.Delete(yard.Packages("gone"))
		case "hold":
			testkit.Check(y.T, y.Hold(yard.Image, content))
		case "build":
			putBuild(y, fmt.Sprintf("%02d", i), content)
		case "document":
			putDocument(cache, name, content)
		}
	}
	if len(pushed[y]) > 0 && rapid.Bool().Draw(t, "an image is deleted") {
		y.Delete(yard.Cascading(yard.Manifests(pushed[y][len(pushed[y])-1])))
	}
	passDays(y, 100)
	download(y, fmt.Sprint("i", rapid.IntRange(0, 15).Draw(t, "used")))
	if rapid.IntRange(0, 3).Draw(t, "the cache is deleted") == 3 {
		testkit.Must(y.Catalog.DeleteRepository(y.T.Context(), testkit.Actor(), cache.Repository, true))(y.T)
	}
}

func TestAnyPlanFreesExactlyWhatItPromises(t *testing.T) {
	shared := yard.New(t)
	var cases, freed int64
	rapid.Check(t, func(rt *rapid.T) {
		cases++
		y := shared.In(fmt.Sprint("case", cases))
		stockAtRandom(y, rt)
		most := *plan(y, everything).ReclaimableBytes
		target := max(1, most*rapid.SampledFrom([]int64{11, 10, 8, 5}).Draw(rt, "tenths")/10)
		op := plan(y, target)
		if *op.ReclaimableBytes < min(target, most) {
			t.Errorf("it offers %d of %d bytes, though %d can go", *op.ReclaimableBytes, target, most)
		}
		const applied = `SELECT name FROM operation_entries WHERE operation_id = $1 AND outcome = 'APPLIED' ORDER BY id`
		if shown := y.Texts(applied, op.ID); len(shown) > 0 && rapid.Bool().Draw(rt, "revised") {
			steps := rapid.SliceOfN(rapid.SampledFrom([]reclaim.StepKind{reclaim.LapsedPushes, reclaim.Caches, reclaim.Trash, reclaim.OldBuilds}), 0, 1).Draw(rt, "steps")
			leftOut := rapid.SliceOfN(rapid.SampledFrom(shown), 0, 2).Draw(rt, "left out")
			op = without(y, op, steps, leftOut...)
			for _, name := range y.Texts(applied, op.ID) {
				if !slices.Contains(shown, name) || slices.Contains(leftOut, name) {
					t.Errorf("the revision takes %s", y.Label(name))
				}
			}
		}
		expectKept(y, op)
		freed += *op.ReclaimableBytes
		if y.Count(`SELECT count(*) FROM edges WHERE child_id IS NULL`) > 0 {
			t.Error("an index has lost a child")
		}
		if y.Live(yard.Image); t.Failed() {
			rt.FailNow()
		}
	})
	if freed < cases*yard.LayerSize {
		t.Errorf("%d cases freed only %d bytes", cases, freed)
	}
}
