package pypi

import (
	"net/http"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestTheHealthOfIndexes(t *testing.T) {
	t.Parallel()
	s := resttest.New(t, func(registry *rest.Registry) rest.Protocol { return New(registry, Limits{File: 1 << 20}) })
	s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
	const start = `<!DOCTYPE html><html><head><meta name="pypi:repository-version" content="1.4"><title>`
	public := resttest.Pages{
		"/": resttest.Page(resttest.WebPage), "/simple/": resttest.Page(start + "Simple index</title>"), "/simple/lib/": resttest.Page(start + "Links for lib</title>"),
	}
	s.ExpectHealthOf(Format, map[string]resttest.HealthCase{
		"public":  {URL: "/simple", Pages: public, Verdict: resttest.Confirmed},
		"links":   {URL: "/whl", Pages: resttest.Pages{"/whl/": resttest.Page(`<html><body><a href="lib/">lib</a><br/>`)}, Verdict: resttest.Confirmed},
		"purser":  {URL: s.URL + "/pypi/acme/own/simple", Secret: s.AdminToken, Verdict: resttest.Confirmed},
		"bucket":  {Pages: resttest.Pages{resttest.Everything: resttest.Answer(http.StatusForbidden, "")}, Verdict: resttest.Unproven, Text: "403"},
		"project": {URL: "/simple/lib", Pages: public, Verdict: resttest.Unproven, Text: "ends in /simple"},
		"website": {Pages: public, Verdict: resttest.Failing, Text: "/simple\n"},
		"twice":   {URL: "/simple/simple", Pages: public, Verdict: resttest.Failing, Text: "/simple\n"},
		"short":   {URL: s.URL + "/pypi/acme/own", Secret: s.AdminToken, Verdict: resttest.Failing, Text: "use " + s.URL + "/pypi/acme/own/simple"},
	})
}
