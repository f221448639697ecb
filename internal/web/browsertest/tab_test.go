package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"example.com/muster/internal/web"
)

var (
	screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")
	site        = flag.String("site", "", "test the static site that scripts/site wrote to this folder, in place of muster serve")
	inFirefox   = flag.Bool("firefox", false, "drive firefox-esr, and skip the tests that need Chromium")
	windowed    = flag.Bool("windowed", false, "give Chromium a window on the X display, which xdotool then works")
	patience    = flag.Duration("patience", time.Minute, "how long to wait for a condition; a passing test never waits it out")
)

var (
	home   string // the page's URL
	newTab func(*testing.T) driver
)

// A driver works one tab of a browser, as a user would.
type driver interface {
	navigate(url string) error
	evaluate(expression string, result any) error // which may give a promise
	click(at point) error
	hover(at point) error
	drag(from, to point) error
	drop(at point, files []string) error
	keys(keys string, modifiers ...chromedp.Modifier) error
	paste(text string) error
}

func TestMain(m *testing.M) {
	flag.Parse()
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
	if *site == "" {
		go web.NewServer(0).Serve(ctx, listener)
	} else {
		home += "any/path/"
		go http.Serve(listener, http.StripPrefix("/any/path/", http.FileServer(http.Dir(*site))))
	}
	if *inFirefox {
		return withFirefox(ctx, m.Run)
	}
	return withChromium(ctx, m.Run)
}

// A tab is the page as a user meets it. Its methods end the test if they fail.
type tab struct {
	*testing.T
	driver driver
}

// openTab opens the page at a fragment, on a desktop's screen.
func openTab(t *testing.T, fragment string) tab {
	p := tab{t, newTab(t)}
	p.check(p.driver.navigate(home + fragment))
	p.awaitAnswer()
	return p
}

func (p tab) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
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
// The expression may use await, the page's state, ui to import a module, and $ for querySelector.
func eval[T any](p tab, expression string) T {
	p.Helper()
	var value T
	p.check(p.driver.evaluate(`(async () => {
		const ui = (name) => import(new URL("ui/" + name + ".js", location)), $ = (selector) => document.querySelector(selector);
		const {state} = await ui("state");
		await new Promise(requestAnimationFrame);
		return `+expression+`})()`, &value))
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
		if time.Since(start) > *patience {
			p.Fatalf("%s is %#v, want %#v", expression, got, want)
		}
	}
}

// until is await for something outside the page.
func (p tab) until(what string, done func() bool) {
	p.Helper()
	for start := time.Now(); !done(); eval[bool](p, "true") {
		if time.Since(start) > *patience {
			p.Fatalf("gave up waiting until %s", what)
		}
	}
}

// awaitAnswer waits until the answer and the heat map are those of the position.
func (p tab) awaitAnswer() {
	p.Helper()
	await(p, `$("#result").ariaBusy === "false" && state.costs?.position === state.position`, true)
}

// awaitValue waits for what a box or a list of choices holds.
func (p tab) awaitValue(selector, want string) {
	p.Helper()
	await(p, js(`$(%s).value`, selector), want)
}

// awaitSaved waits until the browser's history holds the position.
func (p tab) awaitSaved() {
	p.Helper()
	await(p, `state.link.position === state.position`, true)
}

func (p tab) awaitText(selector, want string) {
	p.Helper()
	await(p, js(`$(%s)?.checkVisibility() ? $(%[1]s).textContent : "(hidden)"`, selector), want)
}

func (p tab) awaitPart(selector, want string) {
	p.Helper()
	await(p, js(`$(%s)?.innerText.includes(%s) ? %[2]s : $(%[1]s)?.innerText ?? "(missing)"`, selector, want), want)
}

// awaitPieces waits for the pieces, written as "king d4, knight ×2 a3".
func (p tab) awaitPieces(want string) {
	p.Helper()
	await(p, `Promise.all([ui("words"), ui("position")]).then(([words, {piecesOf}]) => piecesOf(state.position).map(
		(piece) => words.pieceName(piece) + " " + words.squareName(state.position, piece.at).replace("\u00a0", "")).join(", "))`, want)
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
	picture, err := chromedp.Run(p.chromium(), chromedp.CaptureScreenshot())
	p.check(err)
	p.check(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666))
}

func (p tab) screenshotInBothSchemes(name string) {
	p.Helper()
	for _, scheme := range []string{"dark", "light"} {
		p.prefer(scheme)
		p.screenshot(name + "-" + scheme)
	}
}

func (p tab) file(name, content string) string {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	p.check(os.WriteFile(path, []byte(content), 0o666))
	return path
}
