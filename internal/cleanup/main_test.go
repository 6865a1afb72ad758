package cleanup_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(12)
	pgtest.Main(m)
}
