version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nilerr
    - nilnesserr
    - nolintlint
    - unconvert
    - unparam
  settings:
    errcheck:
      # These say nothing that the caller can act on.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*os.File).Close
        - (*database/sql.DB).Close
        - (net.Listener).Close
        - os.RemoveAll
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point one way: cmd, then graph, rest and web, then internal. rest/imports_test.go checks the formats.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - { pkg: github.com/purser-registry/purser/graph, desc: internal imports nothing above it }
            - { pkg: github.com/purser-registry/purser/rest, desc: internal imports nothing above it }
            - { pkg: github.com/purser-registry/purser/web, desc: internal imports nothing above it }
        graph:
          files: ["${base-path}/graph/**"]
          deny:
            - { pkg: github.com/purser-registry/purser/rest, desc: only cmd joins the front ends }
            - { pkg: github.com/purser-registry/purser/web, desc: only cmd joins the front ends }
        rest:
          files: ["${base-path}/rest/**"]
          deny:
            - { pkg: github.com/purser-registry/purser/graph, desc: only cmd joins the front ends }
            - { pkg: github.com/purser-registry/purser/web, desc: only cmd joins the front ends }
        web:
          files: ["${base-path}/web/**"]
          deny:
            - { pkg: github.com/purser-registry/purser/graph, desc: only cmd joins the front ends }
            - { pkg: github.com/purser-registry/purser/rest, desc: only cmd joins the front ends }

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/purser-registry/purser]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
