package e2e

import (
	"crypto/rand"
	"flag"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/testkit"
)

var (
	killCount = flag.Int("kills", 4, "how many times each crash test kills something")
	killSeed  = flag.Uint64("kill-seed", 1, "seeds the crash tests' choices, though not their timing")
)

// resumePatience is how soon after a crash all work has to resume.
const resumePatience = 2 * time.Minute

func TestCrashesOfTheSingleNode(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	(&crashes{databaseDir: filepath.Join(data, "postgres"), dataDirs: []string{data}}).run(t)
}

func TestCrashesOfTwoNodesOnS3(t *testing.T) {
	t.Parallel()
	bucket, database := s3test.New(t), startDatabase(t)
	(&crashes{
		databaseDir: database.dir, dataDirs: []string{t.TempDir(), t.TempDir()}, restartDatabase: database.start,
		place: []string{"--database-url", database.URL(), "--storage-url", bucket.URL("blobs")}, env: bucket.Env(),
	}).run(t)
}

// crashes is an installation whose parts are killed under load.
type crashes struct {
	*balancer
	*promises
	databaseDir string
	dataDirs    []string
	// place and env say where the database and the blobs are, unless in the data folder.
	place, env []string
	// restartDatabase is nil where the node does that itself.
	restartDatabase func()
}

const crashKey = "a key that the nodes share"

func (c *crashes) run(t *testing.T) {
	need(t, "pgrep")
	c.balancer = &balancer{t: t, token: rand.Text(), nodes: make([]atomic.Pointer[server], len(c.dataDirs))}
	c.promises = &promises{made: map[*artifact]promise{}, succeeded: map[string]int{}}
	for i := range c.nodes {
		c.startNode(i)
	}
	var publishers []*publisher
	var working sync.WaitGroup
	stop := make(chan struct{})
	stopLoad := sync.OnceFunc(func() {
		close(stop)
		working.Wait()
	})
	defer stopLoad()
	for i := range uint64(3) {
		p := &publisher{balancer: c.balancer, promises: c.promises, name: fmt.Sprint("app", i), random: mathrand.New(mathrand.NewPCG(*killSeed, i))}
		publishers = append(publishers, p)
		working.Go(func() { p.run(40*time.Millisecond, stop) })
	}

	random, killed, backup := mathrand.New(mathrand.NewPCG(*killSeed, 99)), map[string]int{}, filepath.Join(t.TempDir(), "backup")
	victims := []string{"node", "database", "node and database"}
	var backedUp map[*artifact]promise
	for i := 0; i < *killCount && !t.Failed(); i++ {
		until := c.answered.Load() + 30 + random.Int64N(40)
		testkit.Eventually(t, "requests to be answered", func() bool { return c.answered.Load() > until })
		if i == *killCount/2 {
			backedUp = c.backUp(backup)
		}
		victim := victims[i%len(victims)]
		if i >= len(victims) {
			victim = victims[random.IntN(len(victims))]
		}
		c.kill(victim, random.IntN(len(c.nodes)))
		if killed[victim]++; i%10 == 9 {
			t.Logf("%d kills", i+1)
		}
	}
	testkit.Eventually(t, "every kind of work to have succeeded", func() bool {
		_, succeeded := c.now()
		return len(succeeded) == len([]string{"publish", "pull", "delete", "restore", "purge", "collect"})
	})
	stopLoad()

	waited := c.awaitOperations()
	for _, p := range publishers {
		p.follow(false)
	}
	promised, succeeded := c.now()
	c.audit(promised)
	fates := map[fate]int{}
	for _, each := range promised {
		fates[each.fate]++
	}
	t.Logf("killed %v; succeeded %v; artifacts: %d live, %d deleted, %d unacknowledged; the last operation ended %s after the load",
		killed, succeeded, fates[live], fates[deleted], fates[unsure], waited.Round(100*time.Millisecond))

	restored := &crashes{balancer: &balancer{t: t, token: c.token, nodes: make([]atomic.Pointer[server], 1)}, dataDirs: []string{t.TempDir()}}
	restored.purser("restore", backup)
	restored.startNode(0)
	restored.awaitOperations()
	restored.audit(backedUp)
	t.Logf("the backup was restored, and %d artifacts were checked in it", len(backedUp))
}

func (c *crashes) startNode(i int) {
	c.nodes[i].Store(startServer(c.t, withPrivateDatabase(), withDataDir(c.dataDirs[i]), func(s *server) { s.env, s.Token = c.env, c.token },
		withFlags(c.place...), withFlags("--secret-key", crashKey, "--sweep-interval", "250ms", "--gc-grace", "0s")))
}

// kill returns once all is up again.
func (c *crashes) kill(victim string, i int) {
	if strings.Contains(victim, "database") {
		killDatabase(c.t, c.databaseDir)
	}
	if strings.Contains(victim, "node") {
		c.nodes[i].Load().kill()
	}
	if strings.Contains(victim, "database") && c.restartDatabase != nil {
		c.restartDatabase()
	}
	if strings.Contains(victim, "node") {
		c.startNode(i)
	}
	testkit.Eventually(c.t, "the database to answer", c.isUp)
}

func (c *crashes) purser(command ...string) string {
	sh := newShell(c.t)
	sh.Env = append(append(sh.Env, c.env...), "PURSER_SECRET_KEY="+crashKey)
	return sh.run(purserBinary, append(append(command, "--data", c.dataDirs[0]), c.place...)...)
}

// backUp returns what the backup must hold: of an artifact that changed meanwhile, either state will do.
func (c *crashes) backUp(folder string) map[*artifact]promise {
	before, _ := c.now()
	c.purser("backup", folder)
	after, _ := c.now()
	for each := range after {
		if before[each] != after[each] {
			after[each] = promise{fate: unsure}
		}
	}
	return after
}

// awaitOperations includes those whose acceptance no client saw.
func (c *crashes) awaitOperations() time.Duration {
	began := time.Now()
	for range time.Tick(100 * time.Millisecond) {
		left := c.ask(`{ namespace(slug: "default") { queued: operations(state: QUEUED) { totalCount } running: operations(state: RUNNING) { totalCount nodes { id kind } }
			failed: operations(state: FAILED) { nodes { id kind error } } } }`)
		if left.Get("failed.nodes.0").Exists() || time.Since(began) > resumePatience {
			c.t.Fatalf("operations have failed, or do not end: %s", left.Raw)
		}
		if left.Exists() && left.Get("queued.totalCount").Int()+left.Get("running.totalCount").Int() == 0 {
			break
		}
	}
	return time.Since(began)
}

func (c *crashes) audit(promised map[*artifact]promise) {
	var reconciliation string
	testkit.Eventually(c.t, "a reconciliation to begin", func() bool {
		reconciliation = c.ask(`mutation { storageReconcile(namespace: "default") { id } }`).Get("id").Str
		return reconciliation != ""
	})
	c.awaitOperations()
	if all := c.ask(`{ namespace(slug: "default") { operations(kind: RECONCILE) { nodes { id entries { nodes { name message } } } } } }`); len(all.Get("@dig:name").Array()) > 0 ||
		!all.Get(`operations.nodes.#(id="`+reconciliation+`")`).Exists() {
		c.t.Errorf("reconciliation found drift, or did not run: %s", all.Raw)
	}
	c.purser("verify", "--hash")
	if status := c.purser("storage", "status"); strings.Contains(status, "adopt") || !strings.Contains(status, "no stray files") {
		c.t.Errorf("the crashes have left a doubt or strays:\n%s", status)
	}
	c.awaitFreshness()
	for a, each := range promised {
		testkit.Eventually(c.t, "an answer", func() bool { return c.pull(a, each.fate, true) })
	}
}

// awaitFreshness returns once every node has seen all earlier writes, by making a later one and looking for that.
func (c *crashes) awaitFreshness() {
	for _, content := range []string{"older", "newer"} {
		testkit.Eventually(c.t, "a write", func() bool {
			_, ok := c.write(http.StatusCreated, http.MethodPut, jarPath("1-SNAPSHOT"), "", []byte(content))
			return ok
		})
		for i := range c.nodes {
			testkit.Eventually(c.t, "a node to serve the write", func() bool {
				_, served := c.nodes[i].Load().send(http.MethodGet, jarPath("1-SNAPSHOT"), "")
				return served == content
			})
		}
	}
}
