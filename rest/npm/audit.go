package npm

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
	"github.com/purser-registry/purser/rest"
)

const (
	securityPath = "-/npm/v1/security/"
	keysPath     = "-/npm/v1/keys"
	bulkAudit    = "advisories/bulk"
	// maxAuditDepth is more than any tree of dependencies has.
	maxAuditDepth = 64
)

func remotesOf(repository *catalog.Repository) (sources []remote.Source) {
	for _, member := range remote.Members(repository) {
		if member.Kind == catalog.Remote {
			sources = append(sources, remote.Source{Repository: member})
		}
	}
	return sources
}

// audit passes an audit on to the upstreams, as a request of the server's own, with only the names
// that each may be asked about.
func (s *server) audit(w http.ResponseWriter, r *request) error {
	sources := remotesOf(r.repository)
	// An empty answer would read as "no known flaws".
	failure := fault.New(fault.NotFound, "%s has no upstream with security advisories to audit against", r.repository.Path())
	if len(sources) == 0 || r.Method != http.MethodPost || !slices.Contains([]string{bulkAudit, "audits", "audits/quick"}, r.item) {
		return failure
	}
	sent, err := readAudit(r.Request)
	if err != nil {
		return err
	}
	var advisories object
	answered := false
	for _, source := range sources {
		body, err := s.auditAt(r.Context(), source, r, sent)
		if fault.Is(err, fault.NotFound) {
			continue
		} else if err != nil {
			return err
		}
		answered = true
		for _, each := range parseObject(string(body)) {
			if !advisories.has(each.key) {
				advisories = append(advisories, each)
			}
		}
		// The older forms end in totals, which cannot be merged.
		if r.item != bulkAudit {
			break
		}
	}
	if !answered {
		return failure
	}
	w.Header().Set("Content-Type", jsonType)
	_, _ = io.WriteString(w, advisories.String())
	return nil
}

func readAudit(r *http.Request) (object, error) {
	var body io.Reader = r.Body
	if strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip") {
		unpacked, err := gzip.NewReader(r.Body)
		if err != nil {
			return nil, fault.New(fault.Invalid, "the body is labelled gzip, and is not")
		}
		body = unpacked
	}
	text, err := io.ReadAll(io.LimitReader(body, maxDocumentSize))
	if err != nil || checkObject(text) != nil {
		return nil, fault.New(fault.Invalid, "an audit is a whole JSON object of at most %d bytes", maxDocumentSize)
	}
	return parseObject(string(text)), nil
}

func (s *server) auditAt(ctx context.Context, source remote.Source, r *request, sent object) ([]byte, error) {
	filter := func(keep func(string) bool) object {
		if r.item == bulkAudit {
			return slices.DeleteFunc(slices.Clone(sent), func(each member) bool { return !keep(each.key) })
		}
		tree := pruneTree(sent, keep, maxAuditDepth).only("requires", "dependencies")
		tree.add("name", `"project"`)
		tree.add("version", `"0.0.0"`)
		return tree
	}
	var names []string
	filter(func(name string) bool {
		if checkName(name) == nil {
			names = append(names, name)
		}
		return true
	})
	tellable, err := s.Remotes.Tellable(ctx, r.repository, source.Repository, names)
	if err != nil {
		return nil, err
	}
	request := jsonRequest(source, securityPath+r.item)
	request.Method, request.Body = http.MethodPost, filter(func(name string) bool { return tellable[name] }).String()
	request.Header.Set("Content-Type", jsonType)
	body, _, err := s.Remotes.Read(ctx, source, request, maxDocumentSize)
	if err == nil && checkObject(body) != nil {
		err = source.Failed("answered the audit with something other than a JSON object")
	}
	return body, err
}

// pruneTree filters the older form of an audit, which is shaped like a lock file.
func pruneTree(node object, keep func(string) bool, depth int) object {
	pruned := node.only("version", "integrity", "dev")
	for _, field := range []string{"requires", "dependencies"} {
		children := slices.DeleteFunc(node.child(field), func(each member) bool { return depth == 0 || !keep(each.key) })
		for i := 0; field == "dependencies" && i < len(children); i++ {
			children[i].raw = pruneTree(parseObject(children[i].raw), keep, depth-1).String()
		}
		pruned.add(field, children.String())
	}
	return pruned
}

// getKeys gives the keys of the upstreams' signatures, which their packuments keep.
func (s *server) getKeys(w http.ResponseWriter, r *request) error {
	sources := remotesOf(r.repository)
	if len(sources) == 0 {
		return errNoEndpoint()
	}
	lists, err := remote.All(r.Context(), sources, func(ctx context.Context, source remote.Source) (string, error) {
		return s.upstreamObject(ctx, source, "keys.json", keysPath)
	})
	if err != nil {
		return err
	}
	var keys []string
	for _, list := range lists {
		for _, key := range gjson.Get(list, "keys").Array() {
			keys = append(keys, key.Raw)
		}
	}
	rest.NewDocument([]byte(`{"keys":[`+strings.Join(keys, ",")+`]}`), rest.Presentation{ContentType: jsonType}).Serve(w, r.Request)
	return nil
}
