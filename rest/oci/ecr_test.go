package oci_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/rest/resttest"
)

const ecrHost = "123456789012.dkr.ecr.eu-west-1.amazonaws.com"

// privateECR is a registry whose requests to AWS reach a double, which has app:1.
type privateECR struct {
	*registry
	aws *resttest.ECR
}

func newPrivateECR(t *testing.T) *privateECR {
	t.Parallel()
	e := &privateECR{newRegistry(t), resttest.NewECR(t, "eu-west-1")}
	e.Upstreams.AWSIdentity = credentials.NewStaticV4(resttest.RoleKeyID, resttest.SecretKey, resttest.SessionToken)
	e.Reroute(map[string]*resttest.Upstream{"https://" + ecrHost: e.aws.Registry, "https://api.ecr.eu-west-1.amazonaws.com": e.aws.API})
	(&mirrored{upstream: e.aws.Registry}).offer("app", "1", imageOf())
	return e
}

func (e *privateECR) remote(name, username, secret string) *catalog.Repository {
	return e.NewRemote(name, oci.Format, catalog.Upstream{URL: "https://" + ecrHost, Username: username, SealedSecret: e.Upstreams.Seal(secret)})
}

// expect asks the registry for a tag that is not cached, and counts all the calls of the API so far.
func (e *privateECR) expect(name string, status, calls int) {
	e.T.Helper()
	e.Do("GET", "/v2/acme/"+name+"/app/manifests/absent", nil).Expect(status)
	if got := e.aws.API.Requests(resttest.Everything); got != calls {
		e.T.Fatalf("AWS was asked for %d passwords, want %d", got, calls)
	}
}

func TestECRsPasswordIsKeptAndReplaced(t *testing.T) {
	e := newPrivateECR(t)
	e.remote("ecr", resttest.AccessKeyID, resttest.SecretKey)
	e.Do("GET", "/v2/acme/ecr/app/manifests/1", nil).Expect(http.StatusOK)
	e.expect("ecr", http.StatusNotFound, 1)
	e.aws.Expire(12 * time.Hour)
	e.expect("ecr", http.StatusNotFound, 2)
	// A registry that keeps refusing does not have AWS asked each time.
	e.aws.Registry.Handle(resttest.Everything, resttest.Answer(http.StatusForbidden, ""))
	e.expect("ecr", http.StatusServiceUnavailable, 2)
}

func TestECRsPasswordIsRenewedBeforeItEnds(t *testing.T) {
	e := newPrivateECR(t)
	e.remote("ecr", resttest.AccessKeyID, resttest.SecretKey)
	e.aws.Expire(20 * time.Minute)
	e.expect("ecr", http.StatusNotFound, 1)
	e.expect("ecr", http.StatusNotFound, 2)
	e.aws.API.Handle(resttest.Everything, resttest.Answer(http.StatusInternalServerError, ""))
	e.expect("ecr", http.StatusNotFound, 3)
	e.expect("ecr", http.StatusNotFound, 3)
}

func TestECRsRefusalsAreExplained(t *testing.T) {
	e := newPrivateECR(t)
	password, _ := e.aws.Issue()
	stored := e.remote("stored", "AWS", password)
	e.expect("stored", http.StatusNotFound, 0)
	e.ExpectHealth(stored, resttest.Confirmed, "")
	e.aws.Expire(12 * time.Hour)
	e.expect("stored", http.StatusServiceUnavailable, 0)
	e.ExpectHealth(stored, resttest.Failing, "last 12 hours")
	e.ExpectHealth(e.remote("secret", resttest.AccessKeyID, "wrong"), resttest.Failing, "the secret key is wrong")
	// The check's failure is remembered.
	e.expect("secret", http.StatusServiceUnavailable, 1)
	e.ExpectHealth(e.remote("temporary", resttest.RoleKeyID, resttest.SecretKey), resttest.Failing, "unknown, inactive or temporary")
	plain := catalog.Upstream{URL: "http://" + ecrHost, Username: resttest.AccessKeyID, SealedSecret: e.Upstreams.Seal(resttest.SecretKey)}
	e.ExpectHealth(e.NewRemote("plain", oci.Format, plain), resttest.Failing, "https://")
	e.aws.API.Serve("/", `{"authorizationData":[]}`)
	e.ExpectHealth(e.remote("odd", resttest.AccessKeyID, resttest.SecretKey), resttest.Failing, "malformed")
}

func TestTheServersIdentityIsLentOnlyAsTheOperatorSays(t *testing.T) {
	e := newPrivateECR(t)
	cache := e.remote("ecr", "", "")
	for _, grants := range [][]upstream.ECRGrant{nil, {{Namespace: "other", Host: ecrHost}}, {{Host: strings.Replace(ecrHost, "123", "321", 1)}}} {
		e.Upstreams.ECRGrants = grants
		e.expect("ecr", http.StatusServiceUnavailable, 0)
		e.ExpectHealth(cache, resttest.Failing, "--ecr-registries")
	}
	for _, namespace := range []string{"acme", ""} {
		e.Upstreams.ECRGrants = []upstream.ECRGrant{{Namespace: namespace, Host: ecrHost}}
		e.Do("GET", "/v2/acme/ecr/app/manifests/1", nil).Expect(http.StatusOK)
		e.expect("ecr", http.StatusNotFound, 1)
	}
	e.remote("own", resttest.AccessKeyID, "wrong")
	e.expect("own", http.StatusServiceUnavailable, 2)
}

func TestEveryFormOfECRsHost(t *testing.T) {
	t.Parallel()
	r, doubles := newRegistry(t), map[string]*resttest.Upstream{}
	forms := map[string]string{
		"dkr.ecr-fips.us-gov-west-1.amazonaws.com":       "ecr-fips.us-gov-west-1.amazonaws.com",
		"dkr.ecr.cn-north-1.amazonaws.com.cn":            "api.ecr.cn-north-1.amazonaws.com.cn",
		"dkr-ecr.us-west-2.on.aws":                       "ecr.us-west-2.api.aws",
		"dkr-ecr-fips.us-east-1.on.aws":                  "ecr-fips.us-east-1.api.aws",
		"dkr-ecr.cn-north-1.on.amazonwebservices.com.cn": "ecr.cn-north-1.api.amazonwebservices.com.cn",
	}
	for host, api := range forms {
		aws := resttest.NewECR(t, strings.Split(strings.TrimPrefix(api, "api."), ".")[1])
		doubles["https://123456789012."+host], doubles["https://"+api] = aws.Registry, aws.API
	}
	r.Reroute(doubles)
	count := 0
	for host := range forms {
		count++
		settings := catalog.Upstream{URL: "https://123456789012." + host, Username: resttest.AccessKeyID, SealedSecret: r.Upstreams.Seal(resttest.SecretKey)}
		r.ExpectHealth(r.NewRemote(fmt.Sprint("ecr", count), oci.Format, settings), resttest.Confirmed, "")
	}
}
