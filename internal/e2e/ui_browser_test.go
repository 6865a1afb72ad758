package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	axePath         = "../../web/node_modules/axe-core/axe.min.js"
	browserPatience = time.Minute
	maxMisses       = 3
)

// driver runs in every document. It finds controls as a person does: by their visible or spoken
// name, in the dialog that is on top.
const driver = `
window.driver = {
  requests: 0,
  top: () => [...document.querySelectorAll('[role=dialog]')].at(-1) ?? document.body,
  find(name) {
    const controls = [...this.top().querySelectorAll('a, button, input, select, textarea')]
    return controls.find((control) => control.checkVisibility() && !control.disabled &&
      (control.ariaLabel ?? (control.labels?.[0] ?? control).innerText).replace(/\s+\*$/, '').trim() === name)
  },
  aim(name) {
    const control = this.target = this.find(name)
    if (!control) return null
    control.scrollIntoView({ block: 'center' })
    const { x, y, width, height } = control.getClientRects()[0]
    const point = [x + width / 2, y + height / 2]
    return control.contains(document.elementFromPoint(...point)) ? point : null
  },
  settled() {
    const running = document.getAnimations().some((animation) => animation instanceof CSSTransition)
    return this.requests === 0 && !running && !!document.querySelector('h1') && !document.querySelector('[aria-busy=true]:not([hidden])')
  },
}
// The page can move between the aim and the press. A press that misses must do nothing.
for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
  addEventListener(type, (event) => {
    if (!driver.target || !event.isTrusted) return
    if (!driver.target.contains(event.target)) {
      event.preventDefault()
      event.stopImmediatePropagation()
    } else if (type === 'click') driver.target = undefined
  }, true)
}
window.fetch = new Proxy(fetch, {
  apply(original, _, request) {
    driver.requests++
    return original(...request).finally(() => driver.requests--)
  },
})`

// browser is a Chromium with an empty profile. A console error or warning fails the test, and so
// does whatever the content security policy refuses.
type browser struct {
	t      *testing.T
	ctx    context.Context
	server *server
	axe    string
}

func newBrowser(t *testing.T, s *server) *browser {
	t.Helper()
	need(t, "chromium")
	axe, err := os.ReadFile(axePath)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("axe-core is not installed: run npm ci in web")
	}
	must(t, err)

	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		// Chromium refuses to run as root with its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{t: t, ctx: ctx, server: s, axe: string(axe)}

	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleWarning) {
				t.Errorf("in the console: %s (%s)", message.Text, message.URL)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		<-read
	})
	_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: driver})
	must(t, err)
	b.look(desktopLight)
	return b
}

// appearance is a screen and its colour scheme.
type appearance struct {
	name, scheme  string
	width, height int64
	// rules are the checks of axe that this appearance can change. Nil is all of them.
	rules []string
}

var (
	desktopLight = appearance{"light", "light", 1280, 800, nil}
	desktopDark  = appearance{"dark", "dark", 1280, 800, []string{"color-contrast", "link-in-text-block"}}
	phone        = appearance{"phone", "light", 390, 800, []string{"button-name", "scrollable-region-focusable"}}
)

func (b *browser) look(a appearance) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(a.width, a.height))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: a.scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	must(b.t, err)
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

// script fills each %s of an expression with a value, as a JavaScript literal.
func script(expression string, values ...any) string {
	for i, value := range values {
		literal, _ := json.Marshal(value)
		values[i] = literal
	}
	return fmt.Sprintf(expression, values...)
}

func evaluate[T any](b *browser, expression string) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return result
}

// await returns an expression's value once it has been truthy in three frames on end.
func await[T any](b *browser, expression string) T {
	b.t.Helper()
	polling := `(async () => {
		for (let streak = 0, end = Date.now() + 3000; streak > 0 || Date.now() < end; ) {
			await new Promise(requestAnimationFrame)
			const value = ` + expression + `
			streak = value ? streak + 1 : 0
			if (streak === 3) return value
		}
		throw 'still false'
	})()`
	for deadline := time.Now().Add(browserPatience); ; {
		// When a new document replaces the one that it runs in, an attempt fails or is never answered.
		attempt, cancel := context.WithTimeout(b.ctx, 5*time.Second)
		result, err := chromedp.Run(attempt, chromedp.Evaluate[T](polling, chromedp.EvalAwaitPromise))
		cancel()
		if err == nil {
			return result
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s (%v)\n%s", expression, err, evaluate[string](b, `location.href + '\n' + document.body.innerText`))
		}
	}
}

// settle waits until the page has all its data.
func (b *browser) settle() {
	b.t.Helper()
	await[bool](b, "driver.settled()")
}

func (b *browser) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.server.URL + path))
	b.settle()
}

func (b *browser) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.settle()
}

func (b *browser) emptyCache() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, network.ClearBrowserCache, cdp.Empty{})
	must(b.t, err)
}

func (b *browser) path() string {
	b.t.Helper()
	return evaluate[string](b, "location.pathname + location.search")
}

// click moves the mouse to each named control in turn, and presses it.
func (b *browser) click(names ...string) {
	b.t.Helper()
	for _, name := range names {
		for misses := 0; !b.hit(name); misses++ {
			if misses == maxMisses {
				b.t.Fatalf("%q keeps moving from under the pointer on %s", name, b.path())
			}
		}
	}
}

func (b *browser) hit(name string) bool {
	b.t.Helper()
	point := await[[2]float64](b, script("driver.requests === 0 && driver.aim(%s)", name))
	b.do(chromedp.MouseClickXY(point[0], point[1]))
	return await[string](b, "driver.target ? 'missed' : 'hit'") == "hit"
}

// fill replaces the text of a field.
func (b *browser) fill(label, text string) {
	b.t.Helper()
	b.click(label)
	evaluate[bool](b, "document.activeElement.select(), true")
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(b.t, err)
}

// choose picks a list's option by its value.
func (b *browser) choose(label, value string) {
	b.t.Helper()
	await[bool](b, script("[...driver.find(%s)?.options ?? []].some((option) => option.value === %s)", label, value))
	evaluate[bool](b, script("Object.assign(driver.find(%s), { value: %s }).dispatchEvent(new Event('change', { bubbles: true }))", label, value))
}

func (b *browser) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// see waits for texts in the dialog that is on top, or else in the page.
func (b *browser) see(texts ...string) {
	b.t.Helper()
	await[bool](b, script(`%s.every((text) => driver.top().innerText.replace(/\s+/g, ' ').includes(text))`, texts))
}

// seeRows waits until a table has just these rows, each given by the start of its text.
func (b *browser) seeRows(table string, rows ...string) {
	b.t.Helper()
	await[bool](b, script(`((rows, want) => rows.length === want.length && want.every((text, i) => rows[i].innerText.trim().startsWith(text)))(
		document.querySelectorAll(%s), %s ?? [])`, fmt.Sprintf("table[aria-label=%q] tbody tr", table), rows))
}

// lacks requires that the page, as it has settled, offers none of the controls.
func (b *browser) lacks(names ...string) {
	b.t.Helper()
	b.settle()
	if offered := evaluate[[]string](b, script("%s.filter((name) => driver.find(name))", names)); len(offered) > 0 {
		b.t.Errorf("%s offers %q", b.path(), offered)
	}
}

func (b *browser) signIn(token string) {
	b.t.Helper()
	b.open("/sign-in")
	b.click("Use a token instead")
	b.fill("API token", token)
	b.click("Sign in")
	await[bool](b, "location.pathname.startsWith('/namespaces') && driver.settled()")
}

// audit fails for a serious or critical finding of axe, and for a page wider than the screen.
func (b *browser) audit(rules ...string) {
	b.t.Helper()
	b.settle()
	if !evaluate[bool](b, "'axe' in window") {
		evaluate[bool](b, b.axe+"\n;true")
	}
	findings := evaluate[[]string](b, script(`axe.run({ runOnly: %s ?? undefined, resultTypes: ['violations'], preload: false }).then(({ violations }) => violations
		.filter(({ impact }) => impact === 'serious' || impact === 'critical')
		.map(({ id, nodes }) => id + ': ' + nodes[0].html + '\n' + nodes[0].failureSummary))`, rules))
	if len(findings) > 0 {
		b.t.Errorf("axe on %s:\n%s", b.path(), strings.Join(findings, "\n"))
	}
	if evaluate[bool](b, "[document.documentElement, ...document.querySelectorAll('.table')].some((box) => box.scrollWidth > box.clientWidth)") {
		b.t.Errorf("%s scrolls sideways", b.path())
	}
}
