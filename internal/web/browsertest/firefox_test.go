package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A firefox is a session of WebDriver BiDi, which Firefox speaks by itself.
type firefox struct {
	socket *websocket.Conn
	sent   int
}

func withFirefox(ctx context.Context, tests func() int) error {
	profile, err := os.MkdirTemp("", "firefox")
	if err != nil {
		return err
	}
	defer os.RemoveAll(profile)
	// A new profile otherwise fetches its settings from the network as it starts.
	const offline = `user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o666); err != nil {
		return err
	}
	process := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return err
	}
	defer process.Wait()
	defer process.Process.Kill()

	var address string
	for lines, found := bufio.NewScanner(log), false; !found; {
		if !lines.Scan() {
			return errors.New("firefox-esr ended without listening")
		}
		_, address, found = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go io.Copy(io.Discard, log)
	socket, _, err := websocket.Dial(ctx, address+"/session", nil)
	if err != nil {
		return err
	}
	defer socket.CloseNow()
	f := &firefox{socket: socket}
	if err := f.call("session.new", object{"capabilities": object{}}, nil); err != nil {
		return fmt.Errorf("starting Firefox: %w", err)
	}
	newTab = f.newTab
	tests()
	return f.call("browser.close", object{}, nil)
}

// call sends a command and reads its reply. The session subscribes to no events, so that is the next message.
func (f *firefox) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	f.sent++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.sent, "method": method, "params": params}); err != nil {
		return err
	}
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	if err := wsjson.Read(ctx, f.socket, &reply); err != nil || reply.Error == "" {
		return err
	}
	return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
}

type firefoxTab struct {
	*firefox
	id string
}

func (f *firefox) newTab(t *testing.T) driver {
	var made struct{ Context string }
	check := tab{T: t}.check
	check(f.call("browsingContext.create", object{"type": "tab"}, &made))
	t.Cleanup(func() { check(f.call("browsingContext.close", object{"context": made.Context}, nil)) })
	check(f.call("browsingContext.setViewport", object{"context": made.Context, "viewport": object{"width": 1280, "height": 800}}, nil))
	return firefoxTab{f, made.Context}
}

func (f firefoxTab) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.id, "url": url, "wait": "complete"}, nil)
}

func (f firefoxTab) evaluate(expression string, result any) error {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression + ".then(JSON.stringify)",
		"target": object{"context": f.id}, "awaitPromise": true, "userActivation": true}, &outcome)
	if err != nil {
		return err
	}
	if outcome.ExceptionDetails != nil {
		return errors.New(outcome.ExceptionDetails.Text)
	}
	return json.Unmarshal([]byte(outcome.Result.Value), result)
}

func (f firefoxTab) perform(device string, actions ...object) error {
	return f.call("input.performActions", object{"context": f.id, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

var pointerDown, pointerUp = object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}

func moveTo(at point) object { return object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)} }

func (f firefoxTab) click(at point) error {
	return f.perform("pointer", moveTo(at), pointerDown, pointerUp)
}

func (f firefoxTab) hover(at point) error { return f.perform("pointer", moveTo(at)) }

func (f firefoxTab) drag(from, to point) error {
	return f.perform("pointer", moveTo(from), pointerDown, moveTo(to), pointerUp)
}

// drop makes the event in the page, as WebDriver cannot drag from outside it.
func (f firefoxTab) drop(_ point, paths []string) error {
	var files [][2]any
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, [2]any{filepath.Base(path), content})
	}
	return f.evaluate(js(`(async (dataTransfer) => {
		for (const [name, content] of %s) dataTransfer.items.add(new File([Uint8Array.fromBase64(content)], name));
		return document.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}))})(new DataTransfer())`, files), new(bool))
}

// WebDriver has its own codes for the keys that type nothing.
var webDriverKeys = strings.NewReplacer(kb.Tab, "\ue004", kb.Enter, "\ue006", kb.Escape, "\ue00c", kb.Backspace, "\ue003", kb.Delete, "\ue017", kb.End, "\ue010", kb.ArrowUp, "\ue013", kb.ArrowDown, "\ue015")

const webDriverControl = "\ue009"

func (f firefoxTab) keys(keys string, modifiers ...chromedp.Modifier) error {
	actions := []object{}
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	if slices.Contains(modifiers, kb.ModifierCtrl) {
		actions = slices.Concat([]object{{"type": "keyDown", "value": webDriverControl}}, actions, []object{{"type": "keyUp", "value": webDriverControl}})
	}
	return f.perform("key", actions...)
}

func (f firefoxTab) paste(text string) error {
	if err := f.evaluate(js("navigator.clipboard.writeText(%s).then(() => true)", text), new(bool)); err != nil {
		return err
	}
	return f.keys("v", kb.ModifierCtrl)
}
