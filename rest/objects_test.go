package rest

import (
	"net/url"
	"testing"
)

func TestNoRedirectLeadsWhereClientsSendTheirToken(t *testing.T) {
	t.Parallel()
	for host, want := range map[string]bool{
		"registry.example.com:9000": true, "S3.registry.example.com": true, "bucket.s3.registry.example.com": true,
		"s3.example.com": false, "myregistry.example.com": false,
	} {
		if forwardsToken("https://registry.example.com:8443", &url.URL{Host: host}) != want {
			t.Errorf("for %s, want %t", host, want)
		}
	}
}
