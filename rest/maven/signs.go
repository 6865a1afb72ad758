package maven

import "github.com/purser-registry/purser/internal/upstream"

func signs() upstream.Signs {
	const central = "https://repo.maven.apache.org/maven2"
	return upstream.Signs{
		Recognize: upstream.Glimpse.IsListing, Static: true, Ending: "/maven2",
		Sample: func(from upstream.Client, version, file string) upstream.Request {
			// Upstreams clear out a snapshot's builds.
			if at, _ := parseResource(filePath(from.Package, version, file)).locate(); at.build != (build{}) {
				file = metadataName
			}
			return upstream.Request{URL: from.URL(escapePath(filePath(from.Package, version, file)))}
		},
		Websites: map[string]string{"mvnrepository.com": central, "search.maven.org": central, "maven.apache.org": central},
		Advice:   "a Maven URL is the folder that holds the groups, and often ends in /maven2 or /repository/NAME",
	}
}
