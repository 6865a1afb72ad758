package npm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/budget"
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
	// These bound an audit and each answer to it. The older form takes 200 bytes and five items for a package.
	maxAuditSize  = 16 << 20
	maxAuditItems = 500_000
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
	sent, merged := s.Budget.NewSpool(), s.Budget.NewSpool()
	defer sent.Close()
	defer merged.Close()
	if err := readAudit(r.Request, sent); err != nil {
		return err
	}
	var separator string
	answered, known := false, map[string]bool{}
	for _, source := range sources {
		err := s.auditAt(r, source, sent, func(advisories object) error {
			advisories = slices.DeleteFunc(advisories, func(each member) bool {
				repeated := known[each.key]
				// A copy, which does not keep the whole answer in memory.
				known[strings.Clone(each.key)] = true
				return repeated
			})
			if answered = true; len(advisories) == 0 {
				return nil
			}
			text := advisories.String()
			_, err := io.WriteString(merged, separator+text[1:len(text)-1])
			separator = ","
			return err
		})
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
		// The older forms end in totals, which cannot be merged.
		if answered && r.item != bulkAudit {
			break
		}
	}
	if !answered {
		return failure
	}
	w.Header().Set("Content-Type", jsonType)
	_, _ = io.Copy(w, io.MultiReader(strings.NewReader("{"), merged.Content(), strings.NewReader("}")))
	return nil
}

func readAudit(r *http.Request, into *budget.Spool) error {
	var body io.Reader = r.Body
	if strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip") {
		unpacked, err := gzip.NewReader(r.Body)
		if err != nil {
			return fault.New(fault.Invalid, "the body is labelled gzip, and is not")
		}
		body = unpacked
	}
	size, err := into.ReadFrom(io.LimitReader(body, maxAuditSize+1))
	if size > maxAuditSize || err != nil && !fault.Is(err, fault.StorageFull) && !errors.Is(err, budget.ErrBusy) {
		return fault.New(fault.Invalid, "an audit is a whole JSON object of at most %d bytes", maxAuditSize)
	}
	return err
}

func parseAudit(text []byte) (object, error) {
	if bytes.Count(text, []byte(",")) > maxAuditItems {
		return nil, fault.New(fault.Invalid, "an audit has at most %d items", maxAuditItems)
	} else if err := checkObject(text); err != nil {
		return nil, fault.New(fault.Invalid, "the audit cannot be read: %v", err)
	}
	return parseObject(string(text)), nil
}

// auditAt parses nothing while it waits for the upstream.
func (s *server) auditAt(r *request, source remote.Source, sent *budget.Spool, use func(advisories object) error) error {
	question := s.Budget.NewSpool()
	defer question.Close()
	err := sent.Parse(r.Context(), func(text []byte) error {
		parsed, err := parseAudit(text)
		if err == nil {
			parsed, err = s.tellable(r, source, parsed)
		}
		if err == nil {
			_, err = io.WriteString(question, parsed.String())
		}
		return err
	})
	if err != nil {
		return err
	}
	request := jsonRequest(source, securityPath+r.item)
	request.Method, request.Body = http.MethodPost, question.Content()
	request.Header.Set("Content-Type", jsonType)
	_, err = s.Remotes.Read(r.Context(), source, request, maxAuditSize, func(body []byte) error {
		if checkObject(body) != nil {
			return source.Failed("answered the audit with something other than a JSON object")
		}
		return use(parseObject(string(body)))
	})
	return err
}

// tellable leaves those names in an audit that an upstream may be asked about.
func (s *server) tellable(r *request, source remote.Source, sent object) (object, error) {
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
	tellable, err := s.Remotes.Tellable(r.Context(), r.repository, source.Repository, names)
	return filter(func(name string) bool { return tellable[name] }), err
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
