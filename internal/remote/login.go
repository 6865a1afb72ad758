package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

const (
	maxTokenAnswer = 64 << 10
	// tokenMargin keeps a token from expiring on its way.
	tokenMargin = 10 * time.Second
)

// token is what an upstream's token service gave for one package.
type token struct {
	authorization string
	expires       time.Time
}

var (
	// challengePart matches a scheme, or with a value one of its parameters.
	challengePart = regexp.MustCompile(`([^\s,="]+)(\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^,\s]*)))?`)
	quotedPair    = regexp.MustCompile(`\\(.)`)
)

// bearerChallenge returns the parameters of a 401 that points to a token service. One header may
// hold several challenges.
func bearerChallenge(response *http.Response) (map[string]string, bool) {
	if response.StatusCode != http.StatusUnauthorized {
		return nil, false
	}
	var bearers []map[string]string
	for _, header := range response.Header.Values("Www-Authenticate") {
		inBearer := false
		for _, part := range challengePart.FindAllStringSubmatch(header, -1) {
			name, isScheme := strings.ToLower(part[1]), part[2] == ""
			if isScheme {
				if inBearer = name == "bearer"; inBearer {
					bearers = append(bearers, map[string]string{})
				}
			} else if inBearer {
				bearers[len(bearers)-1][name] = quotedPair.ReplaceAllString(part[3], "$1") + part[4]
			}
		}
	}
	for _, parameters := range bearers {
		if strings.HasPrefix(parameters["realm"], "http") {
			return parameters, true
		}
	}
	return nil, false
}

// logIn trades the upstream's credentials, or none, for a token. The service may be on another host.
func (s *Service) logIn(ctx context.Context, source Source, challenge map[string]string) (string, error) {
	realm, err := url.Parse(challenge["realm"])
	if err != nil || realm.Scheme != "https" && strings.HasPrefix(source.Upstream.URL, "https:") {
		return "", source.Failed("names a token service whose URL is malformed or not https")
	}
	query := realm.Query()
	if challenge["service"] != "" {
		query.Set("service", challenge["service"])
	}
	query["scope"] = strings.Fields(challenge["scope"])
	realm.RawQuery = query.Encode()
	credentials, err := s.credentials(source, "token")
	if err != nil {
		return "", err
	}
	response, err := s.send(ctx, source, Request{URL: realm.String()}, credentials)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var answer struct {
		Token       string `json:"token"`
		AccessToken string `json:"access_token"`
		ExpiresIn   int32  `json:"expires_in"`
	}
	if response.StatusCode != http.StatusOK {
		return "", source.Failed("refused the login with %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	} else if json.NewDecoder(io.LimitReader(response.Body, maxTokenAnswer)).Decode(&answer) != nil || answer.Token+answer.AccessToken == "" {
		return "", source.Failed("answered the login without a token")
	}
	granted := token{
		authorization: "Bearer " + cmp.Or(answer.Token, answer.AccessToken),
		expires:       time.Now().Add(time.Duration(cmp.Or(answer.ExpiresIn, 60))*time.Second - tokenMargin),
	}
	s.tokens.Set(source.Key(""), granted)
	return granted.authorization, nil
}
