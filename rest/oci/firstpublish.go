package oci

import (
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/purser-registry/purser/internal/catalog"
)

func firstPublish(base string, repository *catalog.Repository) string {
	var pushFlags, pullFlags string
	if strings.HasPrefix(base, "http://") {
		pushFlags, pullFlags = " --dest-tls-verify=false", " --src-tls-verify=false"
	}
	image := shellescape.Quote("docker://" + repositoryURL(base, repository) + "/hello:1.0")
	return fmt.Sprintf(`echo 'Hello from Purser' > hello.txt && tar -czf layer.tar.gz hello.txt
skopeo copy%[2]s --dest-creds "admin:$TOKEN" tarball:layer.tar.gz %[1]s
skopeo copy%[3]s --src-creds "admin:$TOKEN" %[1]s oci:fetched:1.0
`, image, pushFlags, pullFlags)
}
