// Package remote fills remote repositories from their upstreams, and says which members of a
// virtual repository answer for a name. A format supplies only URLs, parsing and merging.
package remote

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/maypok86/otter/v2"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/remote/remotedb"
)

const (
	defaultStaleWait = 1500 * time.Millisecond
	// absenceTTL is how long a 404 is believed, unless the upstream's MetadataMaxAge is shorter.
	absenceTTL = time.Minute

	maxNotes        = 200_000
	maxTokens       = 5000
	maxDatedEntries = 200_000
)

// Config is what the service is built on.
type Config struct {
	Pool    *pgxpool.Pool
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	Cache   *cache.Cache
	Budget  *budget.Budget
	Jobs    *jobs.Runner
	Key     access.Key
	// Client comes from package outbound.
	Client *http.Client
	// Patience is how long an upstream may be silent.
	Patience time.Duration
	// MaxFetches bounds each lane's fetches, which the limit on connections does not: they outlive their clients.
	MaxFetches int
	// StaleWait is how long a client waits for an upstream when there is something else to serve. Zero is the default.
	StaleWait time.Duration
	// SpoolDir is where downloads lie, without a name, while clients read them.
	SpoolDir string
	// SpoolReserve is how many bytes they leave free there, since the database may be on that disk.
	SpoolReserve int64
	Logger       *slog.Logger
}

// Rules is what the service needs to know of a format.
type Rules struct {
	// ProbeURL is what a health check asks for.
	ProbeURL func(upstream *catalog.Upstream) string
	// Names, if set, gives the name under which a remote repository knows a package, and then any other spellings of it.
	Names func(upstream *catalog.Upstream, name string) []string
	// Find asks a source for a package, or for a version unless that is empty, as a client's request
	// would. It says in a few words what it found.
	Find func(ctx context.Context, source Source, version string) (string, error)
	// PublicLogins says that people log in to public upstreams, so that a secret does not make one private.
	PublicLogins bool
}

// Service fetches from upstreams.
type Service struct {
	Config
	queries *remotedb.Queries
	formats map[catalog.Format]Rules

	// What upstreams have said is kept in memory only: a node that lacks it asks again.
	notes  *otter.Cache[string, note]
	tokens *otter.Cache[string, token]
	dates  *otter.Cache[string, map[string]time.Time]
	// conditions holds a *condition for each conditionKey.
	conditions sync.Map

	mutex   sync.Mutex
	flights map[string]*flight
	running sync.WaitGroup
	// lifetime is that of fetches, which go on when the client that began them has left.
	lifetime context.Context
	stop     context.CancelFunc
}

// New returns a service. It handles its job from now on, but starts none before Schedule.
func New(config Config) *Service {
	s := &Service{
		Config: config, queries: remotedb.New(config.Pool), formats: map[catalog.Format]Rules{},
		flights: map[string]*flight{},
		notes:   otter.Must(&otter.Options[string, note]{MaximumSize: maxNotes}),
		tokens:  otter.Must(&otter.Options[string, token]{MaximumSize: maxTokens}),
		dates: otter.Must(&otter.Options[string, map[string]time.Time]{
			MaximumWeight: maxDatedEntries,
			Weigher:       func(_ string, dates map[string]time.Time) uint32 { return uint32(len(dates) + 1) },
		}),
	}
	s.lifetime, s.stop = context.WithCancel(context.Background())
	jobs.Handle(config.Jobs, func(ctx context.Context, _ healthJob) (bool, error) { return s.CheckDue(ctx) })
	return s
}

// Register is called once for each format, before any request.
func (s *Service) Register(format catalog.Format, rules Rules) { s.formats[format] = rules }

// Close abandons the fetches that are running, and waits for them.
func (s *Service) Close() {
	s.mutex.Lock()
	s.stop()
	s.mutex.Unlock()
	s.running.Wait()
	s.Client.CloseIdleConnections()
}

const secretPurpose = "upstream"

// Seal encrypts an upstream's secret. The empty one is none.
func (s *Service) Seal(secret string) []byte {
	if secret == "" {
		return nil
	}
	return s.Key.Seal(secretPurpose, secret)
}

// Source is a package in a hosted or a remote repository.
type Source struct {
	*catalog.Repository
	// Package is the name that it has there.
	Package string

	// shortName is another spelling of that, which a guard may use.
	shortName string
	// member is set when the source is read through a virtual repository.
	member bool
	// offline leaves the upstream alone, and urgent asks it however fresh the cached answer is.
	offline, urgent bool
	// waitsFor is the private member whose failure keeps the source offline, if that is the cause.
	waitsFor string
	// instant leaves the upstream alone too, but gives only what needs no revalidation.
	instant bool
	// until, if set, is when to stop waiting for the upstream.
	until     time.Time
	staleWait time.Duration
}

// deadline is until for a wait that begins now, with something else to serve.
func (s Source) deadline() time.Time { return time.Now().Add(cmp.Or(s.staleWait, defaultStaleWait)) }

// Target names the package in the catalog.
func (s Source) Target() catalog.Target { return s.Repository.Target(s.Package) }

// Offline returns a source that gives what it has cached, however old, and never asks its upstream.
func (s Source) Offline() Source {
	s.offline = true
	return s
}

func (s Source) instantly() Source {
	s.instant = true
	return s
}

// Patient returns a source for use within a Resource's functions, whose fetch outlives the request.
func (s Source) Patient() Source {
	s.until = time.Time{}
	return s
}

// Urgent returns a source that gives nothing that the upstream has not just confirmed.
func (s Source) Urgent() Source {
	s.urgent = true
	return s
}

// Key is Target's, for an answer that also depends on the upstream's settings.
func (s Source) Key(part string) string {
	return s.Target().Key(part, strconv.FormatInt(s.Upstream.Generation, 36))
}
