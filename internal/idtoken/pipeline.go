package idtoken

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/purser-registry/purser/internal/events"
)

const (
	githubIssuer = "https://token.actions.githubusercontent.com"
	gitlabIssuer = "https://gitlab.com"
	// githubServerPath follows the host in the issuer of a GitHub Enterprise Server.
	githubServerPath = "/_services/token"
)

// OwnerClaims returns the claims that begin with a job's owner, for an issuer that serves anyone
// who signs up. For any other it returns nil.
func OwnerClaims(issuer string) []string {
	switch issuer {
	case githubIssuer:
		return []string{"repository", "repository_id", "repository_owner", "repository_owner_id", "workflow_ref", "sub"}
	case gitlabIssuer:
		return []string{"project_path", "project_id", "namespace_path", "namespace_id", "sub"}
	}
	return nil
}

// Pipeline reads the claims of GitHub Actions and GitLab CI. For another issuer it may hold no more than the subject.
func (t *Token) Pipeline() events.Pipeline {
	text := func(names ...string) string { return oneLine(t.Claims.Text(names...)) }
	pipeline := events.Pipeline{
		Issuer: t.Issuer, Subject: oneLine(t.Subject), Project: text("repository", "project_path"), Ref: text("ref_path", "ref"),
		Commit: text("sha"), Workflow: text("workflow_ref", "ci_config_ref_uri"), Run: text("run_id", "pipeline_id"),
	}
	server, selfHosted := strings.CutSuffix(t.Issuer, githubServerPath)
	switch {
	case pipeline.Project == "" || pipeline.Run == "":
	case strings.HasPrefix(t.Issuer+"/", githubIssuer+"/"):
		pipeline.URL = "https://github.com/" + pipeline.Project + "/actions/runs/" + pipeline.Run
	case selfHosted:
		pipeline.URL = server + "/" + pipeline.Project + "/actions/runs/" + pipeline.Run
	case text("project_path") != "":
		pipeline.URL = strings.TrimSuffix(t.Issuer, "/") + "/" + pipeline.Project + "/-/pipelines/" + pipeline.Run
	}
	return pipeline
}

// oneLine makes an issuer's text fit to be stored and shown.
func oneLine(text string) string {
	return fmt.Sprintf("%.255s", strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}
