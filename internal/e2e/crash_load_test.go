package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// balancer sends each request to the next node that takes connections.
type balancer struct {
	t                *testing.T
	token            string
	nodes            []atomic.Pointer[server]
	turn             atomic.Int64
	answered, cutOff atomic.Int64
}

// send returns the status 0 for a request that a crash may have cut off. Any other failure, a 500
// included, is for the caller to report.
func (b *balancer) send(method, path, contentType string, body []byte) (status int, location string, answer []byte) {
	first := int(b.turn.Add(1))
	for i := range b.nodes {
		request, _ := http.NewRequest(method, b.nodes[(first+i)%len(b.nodes)].Load().URL+path, bytes.NewReader(body))
		request.Header = http.Header{"Authorization": {"Bearer " + b.token}, "Content-Type": {contentType}}
		response, err := (&http.Client{Timeout: serverPatience}).Do(request)
		if errors.Is(err, syscall.ECONNREFUSED) {
			continue
		} else if err != nil {
			break
		}
		answer, err = io.ReadAll(response.Body)
		if _ = response.Body.Close(); err != nil || response.StatusCode == http.StatusServiceUnavailable {
			break
		}
		b.answered.Add(1)
		return response.StatusCode, response.Header.Get("Location"), answer
	}
	b.cutOff.Add(1)
	return 0, "", nil
}

// isUp does not ask /-/ready, whose answer may be from before a kill.
func (b *balancer) isUp() bool { return b.ask(`{ namespaces { totalCount } }`).Exists() }

func (b *balancer) write(want int, method, path, contentType string, body []byte) (location string, acknowledged bool) {
	status, location, answer := b.send(method, path, contentType, body)
	if status != want && status != 0 {
		b.t.Errorf("%s %s: status %d: %.300s", method, path, status, answer)
	}
	return location, status == want
}

// ask returns a query's first field, which does not exist if a crash cut it off.
func (b *balancer) ask(format string, args ...any) gjson.Result {
	query := fmt.Sprintf(format, args...)
	body, _ := json.Marshal(map[string]string{"query": query})
	status, _, answer := b.send(http.MethodPost, "/graphql", "application/json", body)
	if code := gjson.GetBytes(answer, "errors.0.extensions.code").Str; status == 0 || code == "UNAVAILABLE" {
		return gjson.Result{}
	} else if code != "" {
		b.t.Errorf("%s: %s", query, answer)
	}
	return gjson.GetBytes(answer, "data.@values.0")
}

// fate is what clients have been promised of an artifact.
type fate int

const (
	// unsure follows a write whose outcome nobody has seen: the artifact is whole, or absent.
	unsure fate = iota
	live
	deleted
)

type artifact struct {
	format, version string
	// files has the paths of its downloads and their digests. The first is its own alone.
	files [][2]string
}

// promise counts changes too, so that two that were read at different times can be compared.
type promise struct {
	fate    fate
	changes int
}

type promises struct {
	mu   sync.Mutex
	made map[*artifact]promise
	// succeeded counts acknowledged work by kind.
	succeeded map[string]int
}

func (p *promises) set(to fate, artifacts ...*artifact) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, each := range artifacts {
		p.made[each] = promise{to, p.made[each].changes + 1}
	}
}

func (p *promises) of(a *artifact) fate {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.made[a].fate
}

func (p *promises) count(kind string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.succeeded[kind]++
}

func (p *promises) now() (map[*artifact]promise, map[string]int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.made), maps.Clone(p.succeeded)
}

// pull reports whether it got an answer. Only its owner changes an artifact's fate, so that holds meanwhile.
// Once the installation is at rest, an artifact that is there at all is there whole.
func (b *balancer) pull(a *artifact, promised fate, atRest bool) bool {
	for i, file := range a.files {
		switch status, _, content := b.send(http.MethodGet, file[0], "", nil); {
		case status == 0:
			return false
		case status == http.StatusNotFound && promised != live:
			return true
		case status != http.StatusOK || sumOf(content) != file[1]:
			b.t.Errorf("%s: status %d with %d bytes that are not the ones published: %.200q", file[0], status, len(content), content)
		case i == 0 && promised == deleted:
			b.t.Errorf("%s was deleted, and is served", file[0])
		case atRest:
			promised = live
		}
	}
	return true
}

func sumOf(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }

// publisher works on one package of its own in each format, with content that the others publish too.
type publisher struct {
	*balancer
	*promises
	name    string
	random  *rand.Rand
	own     []*artifact
	awaited []awaited
}

// awaited is an operation that was accepted.
type awaited struct {
	id, kind  string
	artifacts []*artifact
}

func (p *publisher) run(pace time.Duration, stop <-chan struct{}) {
	for next, cutOff := time.Tick(pace), int64(0); ; {
		select {
		case <-stop:
			return
		case <-next:
		}
		// Writes into an outage would leave most artifacts with no promise to check.
		if now := p.cutOff.Load(); now != cutOff {
			if !p.isUp() {
				time.Sleep(5 * pace)
				continue
			}
			cutOff = now
		}
		switch choice := p.random.IntN(20); {
		case choice < 8 || len(p.own) == 0:
			p.publish()
		case choice < 12:
			// Another node may serve what was deleted for a second more.
			if a := p.own[p.random.IntN(len(p.own))]; p.of(a) != deleted && p.pull(a, p.of(a), false) {
				p.count("pull")
			}
		case choice < 14:
			p.deleteSome()
		case choice < 15 && !slices.ContainsFunc(p.awaited, func(each awaited) bool { return each.kind == "collect" }):
			// One at a time, since each lists the whole of storage.
			p.begin("collect", nil, `garbageCollect(namespace: "default")`)
		default:
			p.follow(true)
		}
	}
}

// content is often one of a few, so that publishes meet the collection of the same bytes.
func (p *publisher) content() []byte {
	seed := p.random.Uint64()
	if p.random.IntN(2) == 0 {
		seed %= 12
	}
	return bytes.Repeat(fmt.Appendf(nil, "%020d", seed), []int{10, 1000, 10_000}[seed%3])
}

func (p *publisher) publish() {
	a, content, ok := &artifact{format: []string{"maven", "npm", "oci"}[p.random.IntN(3)], version: fmt.Sprintf("1.0.%d", len(p.own))}, p.content(), false
	switch a.format {
	case "maven":
		a.files = [][2]string{{fmt.Sprintf("/maven/default/maven/org/%[1]s/%[2]s/%[1]s-%[2]s.jar", p.name, a.version), sumOf(content)}}
		_, ok = p.write(http.StatusCreated, http.MethodPut, a.files[0][0], "", content)
	case "npm":
		a.files = [][2]string{{fmt.Sprintf("/npm/default/npm/%[1]s/-/%[1]s-%[2]s.tgz", p.name, a.version), sumOf(content)}}
		_, ok = p.write(http.StatusCreated, http.MethodPut, "/npm/default/npm/"+p.name, "application/json", fmt.Appendf(nil,
			`{"name": %[1]q, "dist-tags": {"latest": %[2]q}, "versions": {%[2]q: {"name": %[1]q, "version": %[2]q}}, "_attachments": {"%[1]s-%[2]s.tgz": {"data": %[3]q}}}`,
			p.name, a.version, base64.StdEncoding.EncodeToString(content)))
	default:
		ok = p.pushImage(a, content)
	}
	p.own = append(p.own, a)
	if p.set(unsure, a); ok {
		p.set(live, a)
		p.count("publish")
	}
}

func (p *publisher) pushImage(a *artifact, layer []byte) bool {
	const imageType, binary = "application/vnd.oci.image.manifest.v1+json", "application/octet-stream"
	image, config, tag := "/v2/default/oci/"+p.name, fmt.Appendf(nil, `{"version": %q}`, a.version), a.version
	manifest := fmt.Appendf(nil, `{"schemaVersion": 2, "mediaType": %q, "config": {"mediaType": "a/b", "digest": %q, "size": %d},
		"layers": [{"mediaType": "a/b", "digest": %q, "size": %d}]}`, imageType, sumOf(config), len(config), sumOf(layer), len(layer))
	a.version = sumOf(manifest)
	a.files = [][2]string{{image + "/manifests/" + tag, a.version}, {image + "/blobs/" + sumOf(config), sumOf(config)}, {image + "/blobs/" + sumOf(layer), sumOf(layer)}}
	session, ok := p.write(http.StatusAccepted, http.MethodPost, image+"/blobs/uploads/", binary, nil)
	step := func(want int, method, path, contentType string, body []byte) {
		if ok {
			_, ok = p.write(want, method, path, contentType, body)
		}
	}
	step(http.StatusAccepted, http.MethodPatch, session, binary, layer[:len(layer)/2])
	step(http.StatusCreated, http.MethodPut, session+"?digest="+sumOf(layer), binary, layer[len(layer)/2:])
	step(http.StatusCreated, http.MethodPost, image+"/blobs/uploads/?digest="+sumOf(config), binary, config)
	step(http.StatusCreated, http.MethodPut, a.files[0][0], imageType, manifest)
	return ok
}

func (p *publisher) deleteSome() {
	var chosen []*artifact
	var names []string
	for _, i := range p.random.Perm(len(p.own)) {
		if a := p.own[i]; len(chosen) < 2 && p.of(a) == live && (chosen == nil || a.format == chosen[0].format) {
			chosen, names = append(chosen, a), append(names, `"`+a.version+`"`)
		}
	}
	if chosen == nil {
		return
	}
	p.begin("delete", chosen, map[string]string{
		"maven": `versionsBulkDelete(input: {repository: "default/maven", package: "org:%s", names: [%s]})`,
		"npm":   `versionsBulkDelete(input: {repository: "default/npm", package: "%s", names: [%s]})`,
		"oci":   `manifestsBulkDelete(input: {repository: "default/oci", image: "%s", digests: [%s]})`,
	}[chosen[0].format], p.name, strings.Join(names, ", "))
}

func (p *publisher) begin(kind string, changed []*artifact, mutation string, args ...any) {
	p.set(unsure, changed...)
	if id := p.ask("mutation { "+mutation+" { id } }", args...).Get("id").Str; id != "" {
		p.awaited = append(p.awaited, awaited{id, kind, changed})
	}
}

// follow notes the operations that have ended, and may go on to undo or purge a delete.
func (p *publisher) follow(goOn bool) {
	all := p.awaited
	p.awaited = nil
	for _, each := range all {
		operation := p.ask(`{ operation(id: %q) { state error finishedAt skippedCount entries { nodes { name outcome message } } } }`, each.id)
		if operation.Get("finishedAt").Str == "" {
			p.awaited = append(p.awaited, each)
			continue
		}
		if p.count(each.kind); operation.Get("state").Str != "SUCCEEDED" || operation.Get("skippedCount").Int() != 0 {
			p.t.Errorf("%s operation %s: %s", each.kind, each.id, operation.Raw)
		}
		switch each.kind {
		case "restore":
			p.set(live, each.artifacts...)
		case "delete":
			p.set(deleted, each.artifacts...)
			if choice := p.random.IntN(5); goOn && choice < 2 {
				p.begin("restore", each.artifacts, `operationUndo(id: %q)`, each.id)
			} else if goOn && choice < 4 {
				p.begin("purge", nil, `operationPurge(id: %q)`, each.id)
			}
		}
	}
}
