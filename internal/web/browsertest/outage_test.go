package browsertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// openBehindASwitch opens the page through a proxy that hangs up on every request while down is set.
func openBehindASwitch(t *testing.T) (p tab, down *atomic.Bool) {
	if *site != "" {
		t.Skip("the static site has no server to lose")
	}
	p, down = tab{t, newTab(t)}, new(atomic.Bool)
	server, err := url.Parse(home)
	p.check(err)
	forward := httputil.NewSingleHostReverseProxy(server)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	p.check(p.driver.navigate(proxy.URL))
	p.awaitAnswer()
	return p, down
}

func TestTheServerStopsAndStartsAgain(t *testing.T) {
	p, down := openBehindASwitch(t)
	down.Store(true)
	p.drag(p.square("h8"), p.square("c7"))
	p.awaitPart("#verdict", "does not answer")
	saved := p.export("json", "muster.json")
	down.Store(false)
	p.press("#retry")
	p.awaitOracle("8 8 D4 A3 A8 H1 C7")
	p.awaitOracle(saved)
	p.awaitText("#retry", "(hidden)")

	down.Store(true)
	p.press("#undo")
	p.awaitPart("#verdict", "does not answer")
	down.Store(false)
	p.click(p.square("g2")) // which asks again too
	p.awaitPart("#verdict", "more than b5")
}

func TestABoardTooBigForALinkOutlivesAFailedReload(t *testing.T) {
	p, down := openBehindASwitch(t)
	p.drop(p.file("rubble.map", movingAIMap(rubble(p).Board)))
	p.awaitPart("#link-note", "too big for a link")
	address := eval[string](p, "location.href")
	down.Store(true)
	chromedp.Do(p.chromium(), chromedp.Reload()) // which fails, and loses the entry's state
	down.Store(false)
	p.check(p.driver.navigate("about:blank"))
	p.check(p.driver.navigate(address))
	await(p, "state.position.width", 512)
}

func TestAServerThatHangsIsReported(t *testing.T) {
	p, _ := openBehindASwitch(t)
	eval[bool](p, `Boolean(window.clock = new AbortController(), AbortSignal.timeout = () => clock.signal,
		window.fetch = (_, {signal}) => new Promise((_, reject) => signal.onabort = reject))`)
	p.press("#objective [value=makespan]")
	p.awaitText("#working", "Solving…")
	eval[bool](p, "!clock.abort()")
	p.awaitPart("#verdict", "has not answered in 45 seconds")
	p.awaitText("#working", "")
	p.awaitText("#retry", "Retry")
}

func TestThePickerGoesBackAfterAFailedSwitch(t *testing.T) {
	p, down := openBehindASwitch(t)
	p.paste(fourRiders)
	p.control("#case")
	down.Store(true)
	p.fill("#case", "3")
	p.awaitPart("#notice", "does not answer")
	p.awaitValue("#case", "1")
}
