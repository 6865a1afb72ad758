// Package web serves the admin UI, whose build is in dist.
package web

import (
	"crypto/rand"
	"embed"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed dist/assets
var build embed.FS

//go:embed dist/index.html
var page string

// noncePlace is where the page and the policy take each answer's nonce. See vite.config.ts.
const noncePlace = "__NONCE__"

// policy allows nothing from another host and no inline script. The nonce is for the style
// elements that the component library adds.
const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + noncePlace + "'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Handler answers for the paths that no route has. A browser gets the application, which routes by itself.
func Handler() http.Handler {
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			http.NotFound(w, r)
		case strings.HasPrefix(r.URL.Path, "/assets/"):
			serveAsset(w, r)
		case wantsPage(r):
			servePage(w)
		default:
			http.NotFound(w, r)
		}
	}))
}

// wantsPage keeps a package client with a mistyped URL from saving the page as an artifact, and a
// mistyped probe from passing.
func wantsPage(r *http.Request) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if first == "-" || first == "graphql" {
		return false
	}
	return r.URL.Path == "/" || strings.Contains(r.Header.Get("Accept"), "text/html")
}

func servePage(w http.ResponseWriter) {
	nonce := rand.Text()
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", strings.ReplaceAll(policy, noncePlace, nonce))
	header.Set("Referrer-Policy", "same-origin")
	_, _ = io.WriteString(w, strings.ReplaceAll(page, noncePlace, nonce))
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := "dist" + r.URL.Path
	if info, err := fs.Stat(build, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	// An asset's name holds a hash of its content.
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeFileFS(w, r, build, name)
}
