package blob

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// S3Config says how to reach a bucket.
type S3Config struct {
	// URL is s3://bucket/prefix, with the optional parameters endpoint, region and addressing.
	URL         string
	Credentials *credentials.Credentials
	// SpoolDir holds the parts of uploads on their way, in files that have no name.
	SpoolDir string
	// Redirect has clients fetch from the bucket themselves.
	Redirect bool
}

// AWSCredentials looks where AWS's own tools do: the AWS_* keys, the shared files, and then a web
// identity, the container's role or the instance's.
func AWSCredentials() *credentials.Credentials {
	chain := []credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}}
	role := cmp.Or(os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE"), os.Getenv("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"), os.Getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI"))
	if role != "" || !strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "true") {
		chain = append(chain, &credentials.IAM{})
	}
	return credentials.New(required{&credentials.Chain{Providers: chain}})
}

// required keeps a chain that finds nothing from going on anonymously, and being refused for no clear reason.
type required struct{ *credentials.Chain }

func (r required) RetrieveWithCredContext(ctx *credentials.CredContext) (credentials.Value, error) {
	found, err := r.Chain.RetrieveWithCredContext(ctx)
	if err == nil && found.SignerType.IsAnonymous() {
		err = errors.New("no credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or give this machine a role")
	}
	return found, err
}

// OpenS3 checks the configuration, and makes no request. Its errors never quote the URL, which may
// hold a secret by mistake.
func OpenS3(config S3Config) (*S3, error) {
	location, err := url.Parse(config.URL)
	if err != nil || location.Scheme != "s3" {
		return nil, errors.New("write it as s3://bucket/prefix?endpoint=https://host&region=name")
	}
	if location.User != nil {
		return nil, errors.New("keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in the URL")
	}
	if err := s3utils.CheckValidBucketName(location.Host); err != nil || location.Port() != "" {
		return nil, errors.New("the bucket's name comes after s3://, and a server's address in ?endpoint=")
	}
	query, err := url.ParseQuery(location.RawQuery)
	if err != nil {
		return nil, errors.New("its parameters must be percent-encoded, and joined with &")
	}
	for name := range query {
		if name != "endpoint" && name != "region" && name != "addressing" {
			return nil, fmt.Errorf("unknown parameter %.30q: there are endpoint, region and addressing", name)
		}
	}
	client, err := newS3Client(query, config.Credentials)
	prefix := strings.Trim(location.Path, "/")
	if prefix != "" {
		prefix += "/"
	}
	return &S3{client: client, bucket: location.Host, prefix: prefix, spoolDir: config.SpoolDir, redirect: config.Redirect}, err
}

func newS3Client(query url.Values, keys *credentials.Credentials) (*minio.Core, error) {
	address := cmp.Or(query.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com")
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || strings.TrimRight(address, "/") != endpoint.Scheme+"://"+endpoint.Host {
		return nil, errors.New("the endpoint must be a scheme and a host with no path, such as https://s3.example.com")
	}
	lookup, known := map[string]minio.BucketLookupType{
		"": minio.BucketLookupAuto, "path": minio.BucketLookupPath, "virtual": minio.BucketLookupDNS,
	}[query.Get("addressing")]
	if !known {
		return nil, errors.New("addressing must be path or virtual")
	}
	secure := endpoint.Scheme == "https"
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	// Each request has a deadline of its own.
	transport.ResponseHeaderTimeout = 0
	client, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds: keys, Secure: secure, Transport: transport, BucketLookup: lookup, MaxRetries: 3,
		Region: cmp.Or(query.Get("region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
	})
	if err == nil {
		// A VPC's private endpoints do not answer for the dual-stack names, which the library would choose.
		client.SetS3EnableDualstack(strings.Contains(endpoint.Host, ".dualstack."))
	}
	return client, err
}
