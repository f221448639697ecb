package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

func withChromium(ctx context.Context, tests func() int) error {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(*patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("process-per-site", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	if *windowed {
		options = append(options, chromedp.Flag("headless", false), chromedp.Flag("window-position", "0,0"), chromedp.WindowSize(1400, 1000))
	}
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	defer quit()
	browser, _ := chromedp.NewContext(ctx)
	// This tab keeps the site's process alive, which saves starting one for each test.
	if err := chromedp.Do(browser, chromedp.Navigate(home+"ui/icon.svg")); err != nil {
		return fmt.Errorf("starting Chromium: %w", err)
	}
	newTab = func(t *testing.T) driver { return newChromiumTab(t, browser) }
	tests()
	return chromedp.Cancel(browser)
}

type chromiumTab struct{ ctx context.Context }

// newChromiumTab fails the test if anything logs an error or a warning to the console.
func newChromiumTab(t *testing.T, browser context.Context) chromiumTab {
	ctx, closeTab := chromedp.NewContext(browser)
	p := tab{t, chromiumTab{ctx}}
	p.do(chromedp.EmulateViewport(1280, 800))
	messages, logged := chromedp.Console(ctx), make(chan struct{})
	const last = "the test is over"
	go func() {
		defer close(logged)
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			serverStopped := strings.Contains(m.Text, "net::ERR_EMPTY_RESPONSE") // which a test does on purpose
			if !serverStopped && (m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning) {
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
	return chromiumTab{ctx}
}

func (c chromiumTab) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromiumTab) evaluate(expression string, result any) error {
	text, err := chromedp.Run(c.ctx, chromedp.Evaluate[string](expression+".then(JSON.stringify)", chromedp.EvalAwaitPromise))
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

func (c chromiumTab) click(at point) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(at.X, at.Y))
}

func (c chromiumTab) hover(at point) error {
	return chromedp.Do(c.ctx, chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
}

func (c chromiumTab) drag(from, to point) error {
	return chromedp.Do(c.ctx, chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 4))
}

func (c chromiumTab) drop(at point, files []string) error {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		if _, err := chromedp.Call(c.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: at.X, Y: at.Y, Data: data}); err != nil {
			return err
		}
	}
	return nil
}

func (c chromiumTab) keys(keys string, modifiers ...chromedp.Modifier) error {
	return chromedp.Do(c.ctx, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (c chromiumTab) paste(text string) error {
	_, err := chromedp.Call(c.ctx, runtime.Evaluate, runtime.EvaluateParams{
		Expression: js("navigator.clipboard.writeText(%s)", text), UserGesture: new(true), AwaitPromise: new(true)})
	if err == nil {
		_, err = chromedp.Call(c.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	}
	return err
}

// chromium gives the tab for what only Chromium's protocol can do, or skips the test.
func (p tab) chromium() context.Context {
	c, ok := p.driver.(chromiumTab)
	if !ok {
		p.Skip("this test needs Chromium")
	}
	return c.ctx
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.check(chromedp.Do(p.chromium(), steps...))
}

func call[P, R any](p tab, command cdp.Command[P, R], params P) {
	p.Helper()
	_, err := chromedp.Call(p.chromium(), command, params)
	p.check(err)
}
