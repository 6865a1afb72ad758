package graph

import (
	"strings"
	"testing"
)

func TestNamesAreFoundAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const query = `query($text: String!) { search(text: $text) { nodes { repository { path } } } }`
	for text, want := range map[string]string{
		"left-pad@1.9.0": "acme/js", "Left-Pad@^1.10": "acme/js", "left-pad@": "acme/js", "left_pad==1.9.0": "acme/js", "left-pad@9": "",
		"app:v1": "acme/images rival/vault", "app:v7": "", "com.acme:app:1.0": "acme/jars", "com.acme:app:jar:1.0": "acme/jars", "com.acme:app:2": "",
		"rival/vault/app": "rival/vault", "registry.example.com:5000/ACME/images/app:V1": "acme/images", "docker://localhost/acme/images/app": "acme/images",
		"acme/js pad": "acme/js", "pad 2": "acme/js", "acme/jars/left-pad": "", "pad left": "acme/js", "app vault": "rival/vault", "pad 2.0.0-rc": "acme/js", "app pad": "",
	} {
		if got := strings.Join(s.ask(query, "text", text).succeeds().values("path"), " "); got != want {
			t.Errorf("%q finds %q, want %q", text, got, want)
		}
	}
	s.ask(query, "text", strings.Repeat("a ", 11)).fails("INVALID text", "10 words")
	s.as("").ask(query, "text", "rival/vault/app:v1").lists("path", "")

	s.trashVersion(s.js, "left-pad", "1.9.0")
	s.trashVersion(s.js, "left-pad", "1.10.0")
	s.trashVersion(s.jars, "com.acme:app", "1.0")
	s.ask(query, "text", "left-pad@1.9.0").lists("path", "")
	for text, want := range map[string]string{
		"LEFT-PAD@1.9.0": "1.9.0", "acme/js/left-pad@1": "1.10.0 1.9.0", "com.acme:app:1.0": "1.0", "1.9 pad": "1.9.0", "left-pad@9": "", "rival/vault/left-pad": "",
	} {
		s.ask(`query($text: String) { namespace(slug: "acme") { tombstones(text: $text) { nodes { name } } } }`, "text", text).lists("name", want)
		s.ask(`query($text: String) { auditEvents(filter: {actions: ["version.delete"], text: $text}) { nodes { name } } }`, "text", text).lists("name", want)
	}
}
