package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// deepestPage is how many pages are skimmed for cursors.
const deepestPage = 100

// asking is a trial that sends a query with each set of variables in turn.
func (in *installation) asking(ctx context.Context, query string, with ...variables) trial {
	return trial{send: func(i int) error {
		_, err := in.ask(ctx, query, with[i%len(with)])
		return err
	}}
}

func queryProbe(name, query string, with variables) probe {
	return probe{name: name, prepare: func(ctx context.Context, in *installation) (trial, error) { return in.asking(ctx, query, with), nil }}
}

// page is the UI's query of that name.
func (u uiQueries) page(name, query string, with ...variables) probe {
	return probe{name: name, prepare: func(ctx context.Context, in *installation) (trial, error) {
		text, err := u.named(query, nil)
		return in.asking(ctx, text, in.completed(with)...), err
	}}
}

// completed fills in the variables whose values differ from one installation to the other.
func (in *installation) completed(with []variables) (sets []variables) {
	for _, each := range with {
		each = maps.Clone(each)
		for name, value := range each {
			if of, ok := value.(func(*installation) string); ok {
				each[name] = of(in)
			}
		}
		sets = append(sets, each)
	}
	return sets
}

// pages is page for a long list: once for its first page, and once for pages far into it.
func (u uiQueries) pages(name, query string, with ...variables) []probe {
	return []probe{u.page(name, query, with...), {name: name + ", deep", prepare: func(ctx context.Context, in *installation) (trial, error) {
		skim, err := u.named(query, skimming)
		if err != nil {
			return trial{}, err
		}
		var deep []variables
		for _, each := range in.completed(with) {
			found, err := in.skim(ctx, skim, each)
			if err != nil {
				return trial{}, err
			}
			deep = append(deep, found[len(found)/2:]...)
		}
		text, err := u.named(query, nil)
		return in.asking(ctx, text, deep...), err
	}}}
}

// skim returns the variables of pages all along a list, from the first on.
func (in *installation) skim(ctx context.Context, query string, first variables) ([]variables, error) {
	more := regexp.MustCompile(`"hasNextPage":true,"endCursor":"([^"]+)"`)
	found := []variables{first}
	for len(found) < deepestPage {
		data, err := in.ask(ctx, query, found[len(found)-1])
		cursor := more.FindSubmatch(data)
		if cursor == nil {
			return found, err
		}
		next := maps.Clone(first)
		next["after"] = string(cursor[1])
		found = append(found, next)
	}
	return found, nil
}

func bothWays(order string, with variables) []variables {
	ascending, descending := maps.Clone(with), maps.Clone(with)
	ascending["order"], descending["order"] = order+"_ASC", order+"_DESC"
	return []variables{ascending, descending}
}

func listProbes(ui uiQueries) (probes []probe) {
	namespace := variables{"slug": "default"}
	pkg, image := variables{"path": "default/npm", "name": largestPackage}, variables{"path": "default/oci", "name": largestImage}
	for _, list := range []struct {
		query, orders string
		with          variables
	}{
		{"Packages", "NAME SIZE PUSHED DOWNLOADED", variables{"path": "default/npm"}},
		{"Versions", "CREATED VERSION NAME SIZE PUSHED DOWNLOADED", pkg},
		{"Tags", "NAME UPDATED", image},
	} {
		for order := range strings.FieldsSeq(list.orders) {
			probes = append(probes, ui.pages(strings.ToLower("list: "+list.query+" by "+order), list.query, bothWays(order, list.with)...)...)
		}
	}
	repositories := slices.Concat(bothWays("NAME", namespace), bothWays("SIZE", namespace), bothWays("CREATED", namespace))
	filtered := func(word string) variables {
		return variables{"path": "default/npm", "filter": variables{"name": "*" + word + "*"}}
	}
	preview := func(in *installation) string { return in.preview }
	return slices.Concat(probes,
		ui.pages("list: top-level manifests", "Versions", variables{"path": "default/oci", "name": largestImage, "topLevel": true, "order": "PUSHED_DESC"}),
		ui.pages("list: audit events", "AuditEvents", variables{}, variables{"scope": "default"}, variables{"scope": "default/oci"}),
		ui.pages("list: tombstones", "Tombstones", namespace),
		ui.pages("list: operations", "Operations", namespace),
		ui.pages("list: an operation's entries", "OperationEntries", variables{"id": preview}),
		[]probe{
			ui.page("list: packages, filtered by a common word", "Packages", filtered(commonWord())),
			ui.page("list: packages, filtered by a rare word", "Packages", filtered(rareWord)),
			ui.page("list: images", "Packages", variables{"path": "default/oci"}),
			ui.page("list: repositories, in each order", "Repositories", repositories...),
			ui.page("list: namespaces", "Namespaces", variables{"figures": true}),
			ui.page("list: latest version and tags", "LatestVersion", pkg, image),
			queryProbe("list: a manifest's files and relatives", `query($path: String!, $name: String!) { repository(path: $path) { package(name: $name) {
				tag(name: "`+indexTag+`") { version { manifest { children { nodes { files { nodes { url } } tags { nodes { name } }
					manifest { layers { nodes { digest } } parents { nodes { name } } referrers { nodes { name } } } } } } } } } } }`, image),
			queryProbe("list: largest packages", `{ namespace(slug: "default") { statistics { largestPackages { name sizeBytes } } } }`, nil),
			queryProbe("list: people, rights and webhooks", `{ users { nodes { id } } groups { nodes { id } } tokens { nodes { id } }
				grants { nodes { id } } trustRules { nodes { id } } webhooks { nodes { id } } }`, nil),
		})
}

func searchProbes(ui uiQueries) (probes []probe) {
	for _, each := range []struct{ kind, text string }{
		{"rare word", rareWord}, {"common word", commonWord()}, {"one letter", "k"}, {"two letters", "ra"}, {"two letters that no name has", "qx"},
	} {
		probes = append(probes, ui.page("search: "+each.kind, "Search", variables{"text": each.text, "first": 30}), probe{
			name: "npm search: " + each.kind,
			prepare: func(ctx context.Context, in *installation) (trial, error) {
				return trial{send: func(int) error {
					return in.fetch(ctx, http.MethodGet, in.npm+"/-/v1/search?text="+url.QueryEscape(each.text))
				}}, nil
			},
		})
	}
	scoped := ui.page("search: common word, by a reader of one repository", "Search", variables{"text": commonWord(), "first": 30})
	return append(probes, probe{name: scoped.name, prepare: func(ctx context.Context, in *installation) (trial, error) {
		reader := *in
		if err := reader.useToken(ctx, "READER", "default/oci"); err != nil {
			return trial{}, err
		}
		return scoped.prepare(ctx, &reader)
	}})
}

func figureProbes(ui uiQueries) []probe {
	const inPackage = `{ repository(path: %q) { package(name: %q) { %s(first: 0) { totalCount } } } }`
	return []probe{
		queryProbe("figure: the four counters", `{ namespace(slug: "default") { statistics { componentsCount deduplicatedSizeBytes } }
			repository(path: "default/npm") { statistics { artifactsCount sizeBytes } } }`, nil),
		queryProbe("figure: totalCount of packages", `{ repository(path: "default/npm") { packages(first: 0) { totalCount } } }`, nil),
		queryProbe("figure: totalCount of versions", fmt.Sprintf(inPackage, "default/npm", largestPackage, "versions"), nil),
		queryProbe("figure: totalCount of tags", fmt.Sprintf(inPackage, "default/oci", largestImage, "tags"), nil),
		queryProbe("figure: totalCount of audit events", `{ auditEvents(scope: "default", first: 0) { totalCount } }`, nil),
		queryProbe("figure: savedBytes", `{ namespace(slug: "default") { statistics { savedBytes } } }`, nil),
		ui.page("figure: the whole overview", "Overview", variables{"slug": "default"}),
	}
}
