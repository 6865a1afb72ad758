package main

import (
	"slices"
	"testing"

	"github.com/purser-registry/purser/internal/upstream"
)

func TestECRRegistriesAreReadAsGrants(t *testing.T) {
	t.Parallel()
	const host = "123456789012.dkr.ecr.eu-west-1.amazonaws.com"
	got := startNode(t, "--ecr-registries", "acme="+host+","+host).Upstreams.ECRGrants
	if want := []upstream.ECRGrant{{Namespace: "acme", Host: host}, {Host: host}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
