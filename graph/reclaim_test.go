package graph

import (
	"fmt"
	"testing"

	"github.com/purser-registry/purser/internal/access"
)

func TestAReclaimIsPlannedRevisedAndAppliedByAdministrators(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.trashVersion(s.js, "left-pad", "1.9.0")
	s.trashVersion(s.js, "left-pad", "1.10.0")
	finished := func() int64 {
		return s.Finish(s.Operations.Get(t.Context(), s.Count(`SELECT max(id) FROM operations`))).ID
	}
	namespaceAdmin := s.as(s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID)))
	serverMaintainer := s.as(s.NewToken(access.Maintainer, access.Scope{}))

	serverMaintainer.ask(`mutation { reclaimPlan(namespace: "acme", targetBytes: 1) { id } }`).fails("FORBIDDEN")
	namespaceAdmin.ask(`mutation { reclaimPlan(targetBytes: 1) { id } }`).fails("FORBIDDEN")
	namespaceAdmin.ask(`mutation { reclaimPlan(namespace: "rival", targetBytes: 1) { id } }`).fails("NOT_FOUND")
	s.ask(`mutation { reclaimPlan(namespace: "", targetBytes: 1) { id } }`).fails("NOT_FOUND")
	s.ask(`mutation { reclaimPlan(targetBytes: 0) { id } }`).fails("INVALID targetBytes")

	s.ask(`mutation { reclaimPlan(targetBytes: 100) { id } }`).succeeds()
	whole := finished()
	for _, caller := range []client{namespaceAdmin, serverMaintainer} {
		caller.ask(fmt.Sprintf(`{ operation(id: %d) { id } }`, whole)).is(`{"operation": null}`)
		for _, mutation := range []string{"operationApply", "reclaimPlanRevise", "operationCancel"} {
			caller.ask(fmt.Sprintf(`mutation { %s(id: %d) { id } }`, mutation, whole)).fails("NOT_FOUND")
		}
	}
	s.ask(fmt.Sprintf(`{ operation(id: %d) { reclaimableBytes reclaim { namespace shortfallBytes } caches: entries(step: CACHES) { totalCount }
		entries(step: TRASH) { nodes { name reclaimableBytes } } } }`, whole)).is(`{"operation": {"reclaimableBytes": 81, "reclaim": {"namespace": null, "shortfallBytes": 19},
		"caches": {"totalCount": 0}, "entries": {"nodes": [{"name": "1.9.0", "reclaimableBytes": 40}, {"name": "1.10.0", "reclaimableBytes": 41}]}}}`)

	namespaceAdmin.ask(`mutation { reclaimPlan(namespace: "acme", targetBytes: 81) { id } }`).succeeds()
	item := fmt.Sprint("VERSION:", s.Count(`SELECT id FROM versions WHERE name = '1.9.0'`))
	plan := finished()
	s.ask(fmt.Sprintf(`{ operation(id: %d) { entries(first: 1) { nodes { item } } } }`, plan)).lists("item", item)
	namespaceAdmin.ask(fmt.Sprintf(`mutation { reclaimPlanRevise(id: %d, withoutItems: [%q]) { id } }`, plan, item)).succeeds()
	apply := fmt.Sprintf(`mutation { operationApply(id: %d) { id } }`, finished())
	serverMaintainer.ask(apply).fails("FORBIDDEN")
	namespaceAdmin.ask(apply).succeeds()
	s.ask(fmt.Sprintf(`mutation { operationUndo(id: %d) { id } }`, finished())).fails("INVALID id")
	s.ask(`{ namespace(slug: "acme") { tombstones { nodes { name } } operations(first: 1) { nodes { reclaimableBytes reclaim { targetBytes } } } } }`).
		is(`{"namespace": {"tombstones": {"nodes": [{"name": "1.9.0"}]}, "operations": {"nodes": [{"reclaimableBytes": 41, "reclaim": {"targetBytes": 81}}]}}}`)
}
