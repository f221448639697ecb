package browsertest

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type point struct{ X, Y float64 }

// square finds a square such as d4 on the screen.
func (p tab) square(name string) point {
	p.Helper()
	var rank int
	_, err := fmt.Sscan(name[1:], &rank)
	p.check(err)
	return p.squareXY(int(name[0]-'a'), eval[int](p, "state.position.height")-rank)
}

func (p tab) squareXY(x, y int) point {
	p.Helper()
	return eval[point](p, js(`ui("camera").then(({camera, canvas, centreOf}) => {
		const [x, y] = centreOf(camera(), [%s, %s]), box = canvas.getBoundingClientRect();
		return {X: box.left + x, Y: box.top + y}})`, x, y))
}

// control finds an element on the screen, scrolling to it if need be. It first
// waits for the answer and for any reading, whose length can move the controls below it.
func (p tab) control(selector string) point {
	p.Helper()
	p.awaitAnswer()
	await(p, `$("#open").ariaBusy`, "false")
	await(p, js(`$(%s)?.checkVisibility({visibilityProperty: true}) ?? false`, selector), true)
	return eval[point](p, js(`($(%s).scrollIntoView({block: "center", inline: "nearest"}),
		((box) => ({X: box.left + box.width / 2, Y: box.top + box.height / 2}))($(%[1]s).getBoundingClientRect()))`, selector))
}

// act lets the page draw first, as a person cannot do two things in one frame.
func (p tab) act(gesture chromedp.Action[chromedp.Void]) {
	p.Helper()
	eval[bool](p, "true")
	p.do(gesture)
}

func (p tab) click(at point) {
	p.Helper()
	eval[bool](p, "true")
	p.check(p.driver.click(at))
}

func (p tab) press(selector string) {
	p.Helper()
	p.click(p.control(selector))
}

func (p tab) hover(at point) {
	p.Helper()
	eval[bool](p, "true")
	p.check(p.driver.hover(at))
}

func (p tab) drag(from, to point) {
	p.Helper()
	eval[bool](p, "true")
	p.check(p.driver.drag(from, to))
}

func (p tab) keys(keys string, modifiers ...chromedp.Modifier) {
	p.Helper()
	eval[bool](p, "true")
	p.check(p.driver.keys(keys, modifiers...))
}

// fill types over what a field holds, and presses Enter.
func (p tab) fill(selector, text string) {
	p.Helper()
	p.typeOver(selector, text+kb.Enter)
}

func (p tab) typeOver(selector, text string) {
	p.Helper()
	p.control(selector)
	eval[bool](p, js(`($(%s).focus(), $(%[1]s).select(), true)`, selector))
	p.keys(text)
}

// paste goes through the browser's clipboard.
func (p tab) paste(text string) {
	p.Helper()
	eval[bool](p, "true")
	p.check(p.driver.paste(text))
}

// choose picks an option of a list by the keyboard.
func (p tab) choose(selector, value string) {
	p.Helper()
	p.control(selector)
	steps := eval[int](p, js(`((list) => (list.focus(), [...list.options].findIndex((option) => option.value === %s) - list.selectedIndex))($(%s))`, value, selector))
	for _, key := range strings.Repeat(kb.ArrowDown, max(steps, 0)) + strings.Repeat(kb.ArrowUp, max(-steps, 0)) {
		p.keys(string(key))
	}
	p.awaitValue(selector, value)
}

// example opens the example whose title or description has some words in it.
func (p tab) example(words string) {
	p.Helper()
	p.press("#examples-button")
	edits := eval[int](p, "state.past.length")
	n := eval[int](p, js(`[...$("#examples").children].findIndex((item) => item.textContent.toLowerCase().includes(%s))`, words))
	p.press(fmt.Sprintf("#examples button:nth-child(%d)", n+1))
	await(p, "state.past.length", edits+1)
	p.awaitAnswer()
}

// reload waits for the position to be saved, or the browser would ask first.
func (p tab) reload() {
	p.Helper()
	p.awaitSaved()
	p.do(chromedp.Reload())
	p.awaitAnswer()
}

// mouse presses, moves or releases the left button.
func (p tab) mouse(step input.DispatchMouseEventType, at point) {
	p.Helper()
	p.act(chromedp.MouseEvent(step, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// drop drops files on the board.
func (p tab) drop(files ...string) {
	p.Helper()
	p.check(p.driver.drop(p.control("#board"), files))
}

// touch puts fingers on the first points, moves them through the others, and lifts them.
func (p tab) touch(stages ...[]point) {
	p.Helper()
	step := input.DispatchTouchEventType("touchStart")
	for _, fingers := range stages {
		var points []*input.TouchPoint
		for i, at := range fingers {
			points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
		}
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: step, TouchPoints: points})
		step = "touchMove"
		eval[bool](p, "true")
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}
