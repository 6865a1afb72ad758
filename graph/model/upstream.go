package model

import "github.com/purser-registry/purser/internal/catalog"

// Upstream is a remote repository whose settings have been loaded.
type Upstream struct{ Repository *catalog.Repository }
