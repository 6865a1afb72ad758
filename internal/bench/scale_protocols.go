package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// livePaths selects an expression for so many packages of a format, each with its newest version v
// and one of that version's files f, in an order that has nothing to do with where their rows lie.
const livePaths = `
	SELECT %s FROM (
		SELECT p.id, p.name, replace(replace(p.name, '.', '/'), ':', '/') AS folder FROM packages p JOIN repositories r ON r.id = p.repository_id
		WHERE r.format = $1 AND p.live_versions BETWEEN 1 AND 99 ORDER BY md5(p.name || $3) LIMIT $2
	) p,
	LATERAL (SELECT id, name FROM versions WHERE package_id = p.id AND deleted_at IS NULL ORDER BY id DESC LIMIT 1) v,
	LATERAL (SELECT name FROM files WHERE version_id = v.id AND role IN ('', 'tarball', 'layer') ORDER BY name LIMIT 1) f`

func (in *installation) fetch(ctx context.Context, method, path string) error {
	_, err := in.send(ctx, method, path, "", nil, 0, io.Discard)
	return err
}

// onceEach is a trial that asks for each of the paths that a query finds, and so for nothing that is cached.
func (in *installation) onceEach(ctx context.Context, method, query string, args ...any) (trial, error) {
	paths, err := in.column(ctx, query, args...)
	if err == nil && len(paths) == 0 {
		err = errors.New("the catalog has nothing to ask for")
	}
	return trial{objects: len(paths), send: func(i int) error { return in.fetch(ctx, method, paths[i]) }}, err
}

func (o *scaleOptions) readProbes() []probe {
	most := 2 * o.Samples
	read := func(name, method, format, path string) probe {
		return probe{name: "read: " + name, prepare: func(ctx context.Context, in *installation) (trial, error) {
			return in.onceEach(ctx, method, fmt.Sprintf(livePaths, path), format, most, name)
		}}
	}
	ofLargest := func(name, pkg, path string) probe {
		return probe{name: "read: " + name, prepare: func(ctx context.Context, in *installation) (trial, error) {
			return in.onceEach(ctx, http.MethodGet, `SELECT `+path+` FROM packages p JOIN versions v ON v.package_id = p.id AND v.deleted_at IS NULL
				LEFT JOIN tags t ON t.version_id = v.id WHERE p.name = $1 ORDER BY md5(v.name || $3) LIMIT $2`, pkg, most, name)
		}}
	}
	whole := func(name, path, pkg string, change publisher) probe {
		return probe{name: "whole: " + name, unbounded: true, prepare: func(ctx context.Context, in *installation) (trial, error) {
			return trial{
				before: func() error { return change(ctx, in, pkg) },
				send:   func(int) error { return in.fetch(ctx, http.MethodGet, path) },
			}, nil
		}}
	}
	const images, tarballs, jars = "/v2/default/oci/", "/npm/default/npm/", "/maven/default/maven/"
	return []probe{
		read("manifest by tag", http.MethodGet, "OCI", `'`+images+`' || p.name || '/manifests/' || (SELECT min(name) FROM tags WHERE version_id = v.id)`),
		read("blob HEAD", http.MethodHead, "OCI", `'`+images+`' || p.name || '/blobs/' || f.name`),
		read("tarball", http.MethodGet, "NPM", `'`+tarballs+`' || p.name || '/-/' || f.name`),
		read("small packument", http.MethodGet, "NPM", `'`+tarballs+`' || p.name`),
		read("jar", http.MethodGet, "MAVEN", `'`+jars+`' || p.folder || '/' || v.name || '/' || f.name`),
		read("maven-metadata.xml", http.MethodGet, "MAVEN", `'`+jars+`' || p.folder || '/maven-metadata.xml'`),
		read("100 of _catalog", http.MethodGet, "OCI", `'/v2/_catalog?n=100&last=default/oci/' || p.name`),
		ofLargest("manifest by tag, largest image", largestImage, `'`+images+`' || p.name || '/manifests/' || t.name`),
		ofLargest("100 tags, largest image", largestImage, `'`+images+`' || p.name || '/tags/list?n=100&last=' || t.name`),
		ofLargest("tarball, largest package", largestPackage, `'`+tarballs+`' || p.name || '/-/' || p.name || '-' || v.name || '.tgz'`),
		whole("packument, largest package", tarballs+largestPackage, largestPackage, publishNext),
		whole("maven-metadata.xml, largest artifact", jars+"com/example/"+largestArtifact+"/maven-metadata.xml", largestArtifact, deployNext),
		whole("tag list, largest image", images+largestImage+"/tags/list", largestImage, pushNext),
	}
}

// publisher adds a version to a package.
type publisher func(ctx context.Context, in *installation, pkg string) error

func (in *installation) nextVersion() string {
	in.written++
	return fmt.Sprint("9000.0.", in.written)
}

func publishNext(ctx context.Context, in *installation, pkg string) error {
	return in.publish(ctx, pkg, in.nextVersion(), random(1<<10))
}

func pushNext(ctx context.Context, in *installation, image string) error {
	return in.pushImage(ctx, image, in.nextVersion(), random(1<<10))
}

func deployNext(ctx context.Context, in *installation, artifact string) error {
	version := in.nextVersion()
	stem := fmt.Sprintf("%s/com/example/%s/%s/%[2]s-%[3]s", in.maven, artifact, version)
	_, _, jarErr := in.call(ctx, http.MethodPut, stem+".jar", octets, random(1<<10))
	_, _, pomErr := in.call(ctx, http.MethodPut, stem+".pom", octets, fmt.Appendf(nil,
		"<project><artifactId>%s</artifactId><version>%s</version><description>Deployed by every build</description></project>", artifact, version))
	return errors.Join(jarErr, pomErr)
}

func publishProbes() (probes []probe) {
	for _, each := range []struct {
		format, largest string
		add             publisher
	}{{"npm", largestPackage, publishNext}, {"Maven", largestArtifact, deployNext}, {"OCI", largestImage, pushNext}} {
		into := func(pkg func(*installation) string) func(context.Context, *installation) (trial, error) {
			return func(ctx context.Context, in *installation) (trial, error) {
				return trial{send: func(int) error { return each.add(ctx, in, pkg(in)) }}, nil
			}
		}
		fresh := probe{name: "publish: " + each.format + ", new package", prepare: into(func(in *installation) string { return fmt.Sprint("new-", in.written) })}
		probes = append(probes, fresh, probe{
			name: "publish: " + each.format + ", largest package", comparedTo: &fresh, prepare: into(func(*installation) string { return each.largest }),
		})
	}
	return probes
}
