package events

// Pipeline is the CI job behind an actor, as its issuer's ID token describes it. Whatever the
// issuer does not say is empty.
type Pipeline struct {
	Issuer  string `json:"issuer"`
	Subject string `json:"subject"`
	// Project is the source repository, such as acme/app.
	Project  string `json:"project,omitempty"`
	Ref      string `json:"ref,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Workflow string `json:"workflow,omitempty"`
	Run      string `json:"run,omitempty"`
	URL      string `json:"url,omitempty"`
}
