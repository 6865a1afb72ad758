package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/purser-registry/purser/graph"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/lifecycle"
	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/metrics"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/outbound"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/remote"
	"github.com/purser-registry/purser/internal/site"
	"github.com/purser-registry/purser/internal/webhooks"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/maven"
	"github.com/purser-registry/purser/rest/npm"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/web"
)

// usageInterval is how often download times and token use are written.
const usageInterval = 2 * time.Second

// upstreamPatience is how long an upstream may be silent. Clients wait longer, so they learn the cause.
const upstreamPatience = 20 * time.Second

// node is one server's services, wired together.
type node struct {
	*rest.Registry
	flags *serveCommand
	pool  *pgxpool.Pool
	key   access.Key
	// keyUnsaved is set for a key that was made up, and that the database has yet to take.
	keyUnsaved bool
	jobs       *jobs.Runner
	operations *operations.Service
	bookkeeper *accounting.Bookkeeper
	webhooks   *webhooks.Service
	protocols  []rest.Protocol
	metrics    *prometheus.Registry
	handler    http.Handler
}

func newNode(ctx context.Context, flags *serveCommand, pool *pgxpool.Pool, logger *slog.Logger) (*node, error) {
	key, keyUnsaved, err := flags.secretKey(ctx, pool)
	if err != nil {
		return nil, err
	}
	blobs, err := flags.claimStorage(ctx, pool, logger)
	if err != nil {
		return nil, err
	}
	measured := metrics.NewRegistry()
	measured.MustRegister(metrics.QueriedGauge("purser_disk_free_bytes", "Free space in this node's data folder.",
		func(context.Context) (int64, error) { return blob.FreeSpace(flags.Data) }))
	measured.MustRegister(metrics.Pool(pool)...)
	measured.MustRegister(storageGauges(blobs)...)
	runner, err := jobs.New(pool, logger, metrics.Jobs(measured))
	if err != nil {
		return nil, err
	}
	background := operations.New(pool, runner, logger)
	bookkeeper := accounting.NewBookkeeper(pool, runner, background, flags.ReconcileInterval.Duration, logger)
	bookkeeper.Schedule()
	measured.MustRegister(bookkeeper.Collectors()...)
	memory := cache.New(pool, uint64(flags.CacheSize.bytes))
	measured.MustRegister(metrics.QueriedGauge("purser_cache_bytes", "Memory that this node's warm reads take.",
		func(context.Context) (int64, error) { return int64(memory.Bytes()), nil }))
	exposure := site.Site{PublicURL: flags.PublicURL, TrustedProxies: flags.TrustedProxies, Mirrors: flags.MirrorHosts}
	// Half, so that a disk that takes no more uploads still passes downloads on.
	spoolReserve := flags.MinFreeSpace.bytes / 2
	registry := &rest.Registry{
		Access: access.New(pool, memory, access.Config{
			Key: key, Site: exposure, Outbound: outbound.NewClient(flags.outboundPolicy()), PauseAfter: flags.OIDC.PauseAfter.Duration, Logger: logger,
		}),
		Catalog: catalog.New(pool, memory, catalog.Config{TrashRetention: flags.TrashRetention.Duration, HoldTTL: flags.UploadTTL.Duration}),
		Blobs:   blobs,
		Cache:   memory,
		Budget:  budget.New(flags.Data, spoolReserve),
		Site:    exposure,
		Logger:  logger,
	}
	registry.RateLimit = rest.NewRateLimit(registry.Access, registry.Site, flags.RateLimit, flags.RateBurst)
	deleter := lifecycle.New(lifecycle.Config{
		Pool: pool, Catalog: registry.Catalog, Blobs: registry.Blobs, Jobs: runner, Operations: background, Logger: logger,
		SweepInterval: flags.SweepInterval.Duration, Grace: flags.GCGrace.Duration, UploadTTL: flags.UploadTTL.Duration,
	})
	measured.MustRegister(deleter)
	hooks := webhooks.New(pool, runner, key, flags.outboundPolicy(), logger)
	events.Retain(pool, runner, flags.AuditRetention.Duration, flags.SweepInterval.Duration)
	registry.Remotes = remote.New(remote.Config{
		Pool: pool, Catalog: registry.Catalog, Blobs: registry.Blobs, Cache: memory, Jobs: runner, Key: key, Logger: logger,
		Client: outbound.NewClient(flags.outboundPolicy()), Patience: upstreamPatience, MaxFetches: flags.MaxFetches, SpoolDir: flags.Data,
		SpoolReserve: spoolReserve, Budget: registry.Budget,
	})
	registry.Remotes.Schedule()
	protocols := []rest.Protocol{
		maven.New(registry, maven.Limits{File: flags.MaxMavenFileSize.bytes}),
		npm.New(registry, npm.Limits{TarballSize: flags.MaxNpmTarballSize.bytes}),
		oci.New(registry, oci.Limits{Blob: flags.MaxBlobSize.bytes, Manifest: flags.MaxManifestSize.bytes}),
	}

	formats := map[catalog.Format]catalog.FormatRules{}
	for _, protocol := range protocols {
		formats[protocol.Format] = protocol.FormatRules
	}
	management, err := graph.NewHandler(graph.Services{
		Access: registry.Access, Catalog: registry.Catalog, Browser: browse.New(pool), Bookkeeper: bookkeeper, Operations: background,
		Lifecycle: deleter, Blobs: blobs, Webhooks: hooks, Remotes: registry.Remotes, Formats: formats, Site: registry.Site, Logger: logger, Stopping: ctx.Done(),
		Budget: registry.Budget,
		Admit:  registry.RateLimit.Admit,
		SSO:    flags.OIDC.offer(),
	})
	if err != nil {
		return nil, err
	}

	readiness := rest.NewReadiness(logger, rest.Dependency{Name: "database", Probe: func(ctx context.Context) error { return postgres.Probe(ctx, pool) }}, rest.Dependency{Name: "storage", Probe: registry.Blobs.Probe})
	measured.MustRegister(readiness, buildInfo())
	var accessLog []metrics.Ended
	if flags.AccessLog {
		accessLog = append(accessLog, logs.Access(logger, registry.Site))
	}

	router := rest.NewRouter(flags.MaxUploads, protocols...)
	router.Handle("/-/ready", readiness)
	router.Handle("/graphql", management)
	router.Handle("/-/metrics", metrics.Handler(measured, logger))
	flags.OIDC.mount(router, runner, registry, key)
	router.NotFound(web.Handler().ServeHTTP)
	n := &node{
		Registry: registry, flags: flags, pool: pool, key: key, keyUnsaved: keyUnsaved,
		jobs: runner, operations: background, bookkeeper: bookkeeper, webhooks: hooks, protocols: protocols,
		metrics: measured, handler: logs.Identify(registry.Site, metrics.Requests(measured, surfaces(protocols), router, accessLog...)),
	}
	n.retain()
	return n, nil
}

// claimStorage opens storage, unless that or the data folder is another installation's.
func (c *serveCommand) claimStorage(ctx context.Context, pool *pgxpool.Pool, logger *slog.Logger) (*blob.Store, error) {
	storage, err := c.openStorage(c.StorageRedirect)
	if err != nil {
		return nil, err
	}
	if disk, local := storage.(*blob.Disk); local {
		disk.Reserve(c.MinFreeSpace.bytes)
	}
	blobs := blob.NewStore(pool, storage, blob.Config{
		UploadTTL: c.UploadTTL.Duration, Period: min(c.SweepInterval.Duration, blob.LongestPeriod), Alone: c.alone(), Logger: logger,
	})
	id, _, err := blobs.Identity(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.checkDataFolder(ctx, pool, id); err != nil {
		return nil, err
	}
	if err := blobs.Claim(ctx); err != nil {
		return nil, err
	}
	// A full disk must not keep a node from starting.
	if err := c.recordInstallation(id); err != nil && !fault.Is(err, fault.StorageFull) {
		return nil, err
	}
	return blobs, nil
}

func storageGauges(blobs *blob.Store) []prometheus.Collector {
	return []prometheus.Collector{
		metrics.QueriedGauge("purser_removals_paused", "1 while a doubt about storage's owner, or a jump of the clock, waits for purser storage adopt.",
			func(ctx context.Context) (int64, error) {
				status, err := blobs.Status(ctx)
				if err == nil && status.Paused != nil {
					return 1, nil
				}
				return 0, err
			}),
		metrics.QueriedGauge("purser_stray_files", "Files in storage that no row names.", func(ctx context.Context) (int64, error) {
			status, err := blobs.Status(ctx)
			return status.Strays, err
		}),
	}
}

// surfaces labels the prefixes whose requests are measured apart.
func surfaces(protocols []rest.Protocol) map[string]string {
	labels := map[string]string{"/graphql": "graphql", "/-": "probes"}
	for _, protocol := range protocols {
		labels[protocol.Prefix] = strings.ToLower(string(protocol.Format))
	}
	return labels
}

// start begins the background work. It outlives ctx, so that draining requests still have it, and
// ends with stop.
func (n *node) start(ctx context.Context) (stop func(), err error) {
	if err := n.resumeJobs(ctx); err != nil {
		return nil, err
	}
	if err := n.jobs.Start(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { n.Cache.Follow(ctx, n.Logger) })
	running.Go(func() { n.recordUsage(ctx) })
	running.Go(func() { n.Blobs.KeepLease(ctx) })
	running.Go(func() { clock.Watch(ctx, n.pool, n.Logger) })
	running.Go(func() { n.webhooks.Dispatch(ctx) })
	return func() {
		if err := n.jobs.Stop(ctx); err != nil {
			n.Logger.Warn("jobs did not stop cleanly", "error", err)
		}
		n.Remotes.Close()
		cancel()
		running.Wait()
	}, nil
}

func (n *node) recordUsage(ctx context.Context) {
	ticker := time.NewTicker(usageInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		// Also once after ctx has ended, so that a shutdown loses nothing.
		writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		if err := errors.Join(n.Catalog.FlushDownloads(writing), n.Access.FlushTokenUse(writing), n.Remotes.FlushCounts(writing)); err != nil {
			n.Logger.Warn("cannot record download times and token use", "error", err)
		}
		cancel()
	}
}
