package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/muster/internal/web"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")

// patience bounds a wait for a condition. A passing test never waits it out.
const patience = time.Minute

var (
	chromium context.Context
	home     string // the page's URL
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	home = "http://" + listener.Addr().String() + "/"
	go web.NewServer(0).Serve(ctx, listener)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	defer quit()
	chromium, _ = chromedp.NewContext(ctx)
	if err := chromedp.Do(chromium); err != nil {
		return fmt.Errorf("starting Chromium: %w", err)
	}
	m.Run()
	return chromedp.Cancel(chromium)
}

// A tab is the page as a user meets it. Its methods end the test if they fail.
type tab struct {
	*testing.T
	ctx context.Context
}

// openTab opens the page at a fragment, on a desktop's screen. The test fails
// if anything logs an error or a warning to the console.
func openTab(t *testing.T, fragment string) tab {
	ctx, closeTab := chromedp.NewContext(chromium)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 800))
	messages, logged := chromedp.Console(ctx), make(chan struct{})
	const last = "the test is over"
	go func() {
		defer close(logged)
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			if m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning {
				t.Errorf("console: %v", m)
			}
		}
	}()
	t.Cleanup(func() {
		if _, err := chromedp.Run(ctx, chromedp.Evaluate[bool](js("!console.log(%s)", last))); err == nil {
			<-logged
		}
		closeTab()
		<-logged
	})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.do(chromedp.Navigate(home + fragment))
	p.awaitAnswer()
	return p
}

func (p tab) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.check(chromedp.Do(p.ctx, steps...))
}

func call[P, R any](p tab, command cdp.Command[P, R], params P) {
	p.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	p.check(err)
}

// js fills each %s with a JavaScript literal.
func js(format string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literals[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, literals...)
}

// eval gives an expression's value once the page has drawn all that is pending.
// The expression may use await, the page's state, and $ for querySelector.
func eval[T any](p tab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](`(async () => {
		const {state} = await import("/ui/state.js"), $ = (selector) => document.querySelector(selector);
		await new Promise(requestAnimationFrame);
		return `+expression+`})()`, chromedp.EvalAwaitPromise))
	p.check(err)
	return value
}

// await looks at an expression once a frame until it is want.
func await[T comparable](p tab, expression string, want T) {
	p.Helper()
	for start := time.Now(); ; {
		got := eval[T](p, expression)
		if got == want {
			return
		}
		if time.Since(start) > patience {
			p.Fatalf("%s is %#v, want %#v", expression, got, want)
		}
	}
}

// until is await for something outside the page.
func (p tab) until(what string, done func() bool) {
	p.Helper()
	for start := time.Now(); !done(); eval[bool](p, "true") {
		if time.Since(start) > patience {
			p.Fatalf("gave up waiting until %s", what)
		}
	}
}

// awaitAnswer waits until the answer and the heat map are those of the position.
func (p tab) awaitAnswer() {
	p.Helper()
	await(p, `$("#result").ariaBusy === "false" && state.costs?.position === state.position`, true)
}

func (p tab) awaitText(selector, want string) {
	p.Helper()
	await(p, js(`$(%s).checkVisibility() ? $(%[1]s).textContent : "(hidden)"`, selector), want)
}

func (p tab) awaitPart(selector, want string) {
	p.Helper()
	await(p, js(`$(%s).innerText.includes(%s) ? %[2]s : $(%[1]s).innerText`, selector, want), want)
}

// awaitPieces waits for the pieces, written as "king d4, knight ×2 a3".
func (p tab) awaitPieces(want string) {
	p.Helper()
	await(p, `import("/ui/words.js").then((words) => state.position.pieces.map(
		(piece) => words.pieceName(piece) + " " + words.squareName(state.position, piece.at)).join(", "))`, want)
}

// usePhone changes to a phone's screen, which the page must fit without scrolling sideways.
func (p tab) usePhone() {
	p.Helper()
	p.do(chromedp.EmulateViewport(375, 760, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	await(p, "document.documentElement.scrollWidth", 375)
}

func (p tab) prefer(scheme string) {
	p.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
}

func (p tab) screenshot(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	p.awaitAnswer()
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(err)
	p.check(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666))
}

func (p tab) file(name, content string) string {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	p.check(os.WriteFile(path, []byte(content), 0o666))
	return path
}
