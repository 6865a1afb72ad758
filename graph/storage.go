package graph

import (
	"context"

	"github.com/purser-registry/purser/graph/model"
)

func (r *resolver) storageGuards() []rule {
	return []rule{
		{"Query", hiddenUnless(serverAdmin), "storage"},
		{"Storage", withParent, "location pauses strayFilesCount"},
	}
}

func (r queryResolver) Storage(ctx context.Context) (*model.Storage, error) {
	status, err := r.Blobs.Status(ctx)
	return &model.Storage{Location: r.Blobs.Storage().String(), Pauses: status.Paused, StrayFilesCount: status.Strays}, err
}
