package resttest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The keys that ECR's double takes. RoleKeyID needs SessionToken.
const (
	AccessKeyID  = "AKIAEXAMPLEEXAMPLE00"
	RoleKeyID    = "ASIAEXAMPLEEXAMPLE00"
	SecretKey    = "example/secret+key"
	SessionToken = "example-session"
)

// ECR is a private registry, and the API that gives out its passwords.
type ECR struct {
	Registry, API *Upstream

	region    string
	mutex     sync.Mutex
	lifetime  time.Duration
	passwords map[string]time.Time
}

// NewECR serves one region.
func NewECR(t testing.TB, region string) *ECR {
	e := &ECR{Registry: NewUpstream(t), API: NewUpstream(t), region: region, lifetime: 12 * time.Hour, passwords: map[string]time.Time{}}
	e.API.Handle("/", e.getAuthorizationToken)
	e.Registry.gate = func(handler http.HandlerFunc, _ bool) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			user, password, _ := r.BasicAuth()
			if password == SecretKey {
				t.Error("the registry was sent the secret key")
			}
			e.mutex.Lock()
			expires, known := e.passwords[password]
			e.mutex.Unlock()
			switch {
			case user != "AWS" || !known:
				Answer(http.StatusUnauthorized, "Not Authorized", "Www-Authenticate", `Basic realm="https://`+r.Host+`/",service="ecr.amazonaws.com"`)(w, r)
			case time.Now().After(expires):
				Answer(http.StatusForbidden, `{"errors":[{"code":"DENIED","message":"Your authorization token has expired."}]}`)(w, r)
			case r.URL.Path != "/v2/":
				handler(w, r)
			}
		}
	}
	return e
}

// Issue returns a new password.
func (e *ECR) Issue() (password string, expires time.Time) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	password, expires = fmt.Sprint("password", len(e.passwords)), time.Now().Add(e.lifetime)
	e.passwords[password] = expires
	return password, expires
}

// Expire ends every password so far, and sets how long later ones last.
func (e *ECR) Expire(lifetime time.Duration) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.lifetime = lifetime
	for password := range e.passwords {
		e.passwords[password] = time.Time{}
	}
}

var signedBy = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=(\w+)/[^,]+, ?SignedHeaders=([^,]+), ?Signature=(\w+)$`)

func (e *ECR) getAuthorizationToken(w http.ResponseWriter, r *http.Request) {
	refuse := func(kind string) {
		Answer(http.StatusBadRequest, `{"__type":"`+kind+`","message":"The request had `+r.Header.Get("X-Amz-Security-Token")+`"}`)(w, r)
	}
	switch signed := signedBy.FindStringSubmatch(r.Header.Get("Authorization")); {
	case signed == nil || !slices.Contains(strings.Split(signed[2], ";"), "host"):
		refuse("IncompleteSignatureException")
	case signed[1] != AccessKeyID && (signed[1] != RoleKeyID || r.Header.Get("X-Amz-Security-Token") != SessionToken):
		refuse("UnrecognizedClientException")
	case signed[3] != e.signature(r, signed[2]):
		refuse("InvalidSignatureException")
	case r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/x-amz-json-1.1" ||
		r.Header.Get("X-Amz-Target") != "AmazonEC2ContainerRegistry_V20150921.GetAuthorizationToken":
		refuse("UnknownOperationException")
	default:
		password, expires := e.Issue()
		fmt.Fprintf(w, `{"authorizationData":[{"authorizationToken":%q,"expiresAt":%.12E}]}`,
			base64.StdEncoding.EncodeToString([]byte("AWS:"+password)), float64(expires.UnixMilli())/1000)
	}
}

// signature works out Signature Version 4 without the library under test.
func (e *ECR) signature(r *http.Request, headers string) string {
	body, _ := io.ReadAll(r.Body)
	r.Header.Set("Host", r.Host)
	canonical := []string{r.Method, r.URL.Path, r.URL.RawQuery}
	for name := range strings.SplitSeq(headers, ";") {
		canonical = append(canonical, name+":"+r.Header.Get(name))
	}
	canonical = append(canonical, "", headers, fmt.Sprintf("%x", sha256.Sum256(body)))
	date := r.Header.Get("X-Amz-Date")
	day, _, _ := strings.Cut(date, "T")
	scope := []string{day, e.region, "ecr", "aws4_request"}
	text := fmt.Sprintf("AWS4-HMAC-SHA256\n%s\n%s\n%x", date, strings.Join(scope, "/"), sha256.Sum256([]byte(strings.Join(canonical, "\n"))))
	key := []byte("AWS4" + SecretKey)
	for _, part := range append(scope, text) {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(part))
		key = mac.Sum(nil)
	}
	return fmt.Sprintf("%x", key)
}
