package upstream

import "testing"

func TestAGrantNamesAPrivateECRHost(t *testing.T) {
	const host = "123456789012.dkr.ecr.eu-west-1.amazonaws.com"
	for text, want := range map[string]ECRGrant{
		host: {Host: host}, "acme=" + host: {Namespace: "acme", Host: host},
		"=" + host: {}, "acme/cache=" + host: {}, "https://" + host: {}, host + ".example.com": {}, "public.ecr.aws": {}, "": {},
		"123456789012.dkr.ecr.s3.amazonaws.com": {}, "123456789012.dkr.ecr.s3-us-west-2.amazonaws.com": {},
	} {
		var got ECRGrant
		if err := got.UnmarshalText([]byte(text)); got != want || (err == nil) != (want.Host != "") {
			t.Errorf("%q is read as %+v, %v", text, got, err)
		}
	}
}
