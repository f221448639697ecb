package browsertest

import (
	"cmp"
	"fmt"
	"testing"

	"example.com/muster/internal/oracle"
)

func TestPointAtASquareAndChooseIt(t *testing.T) {
	p := openTab(t, "")
	costs := oracle.Costs(p.problem("8 8 D4 A3 A8 H1 H8"))
	cost := costs[6*8+6]
	p.hover(p.square("g2"))
	p.awaitText("#pointed", fmt.Sprintf("g2 · meeting here costs %d moves", cost))
	p.click(p.square("g2"))
	p.awaitText("#cost", fmt.Sprint(cost))
	p.awaitText("#verdict", fmt.Sprintf("Meeting on g2 costs %d more than b5.", cost-10))
	p.awaitPart("#pieces li:last-child", "→ g2")
	p.screenshot("chosen")
	p.press("#show-best")
	p.awaitText("#cost", "10")

	p.click(p.square("a3")) // a click on a piece selects it
	p.press("#meet-here")
	p.awaitText("#cost", fmt.Sprint(costs[5*8+0]))
	p.awaitPart("#verdict", "Meeting on a3")
}

func TestStepToTheEndOfAPlan(t *testing.T) {
	p := openTab(t, "")
	const gathered = `ui("player").then(({placeOn}) =>
		state.best.plan.tracks.every((track) => String(placeOn(track, state.clock)) === String(state.best.meet)))`
	for step := range 10 {
		p.awaitText("#progress", fmt.Sprintf("Move %d of 10", step))
		await(p, gathered, false)
		p.press("#step-forward")
	}
	p.awaitText("#progress", "Move 10 of 10")
	await(p, gathered, true)
	await(p, `$("#step-forward").ariaDisabled`, "true")
	p.screenshot("gathered")

	p.press("#step-back")
	p.awaitText("#progress", "Move 9 of 10")
	p.press("#play")
	p.awaitText("#progress", "Move 10 of 10")
	await(p, "state.playing", false)

	// In one go, so that no frame can end the plan between the two.
	await(p, `[1, 2].map(() => ($("#play").click(), state.playing)).join()`, "true,false")
}

func TestExamples(t *testing.T) {
	p := openTab(t, "")
	for i := range eval[int](p, `$("#examples").children.length`) {
		want := cmp.Or(map[string]string{"Camelot": "Meet on b5", "Impossible": "bishop on c8", "Empty board": "Add a piece", "Clinics on an island": "2 new sites"}[eval[string](p, js(`$("#examples").children[%s].firstChild.textContent`, i))], "Meet on")
		p.press("#examples-button")
		p.screenshot("examples")
		p.press(fmt.Sprintf("#examples button:nth-child(%d)", i+1))
		await(p, "state.past.length", i+1)
		p.awaitAnswer()
		p.awaitPart("#verdict", want)
		p.screenshot(fmt.Sprint("example-", i+1))
	}
	p.example("the truth is 5")
	p.awaitText("#cost", "5")
}

func TestAnImpossibleBoardNamesThePiecesAtFault(t *testing.T) {
	p := openTab(t, "")
	p.paste("1B2/4/Q3/1B2")
	p.awaitText("#cost", "Impossible")
	p.awaitPart("#verdict", "bishop on b4")
	await(p, `[...document.querySelectorAll("#pieces .fault .route")].map((e) => e.textContent).join()`, "b4,b1")
}

func TestOnlyTheShutInPieceIsAtFault(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"rows": [".#..", "##..", "...."], "pieces": [{"at": "d1", "kind": "king"}, {"at": "a3", "kind": "king"}]}`)
	p.awaitText("#cost", "Impossible")
	await(p, `[...document.querySelectorAll("#pieces .fault .route")].map((e) => e.textContent).join()`, "a3")

	p.click(p.square("c2"))
	p.awaitAnswer()
	p.awaitText("#cost", "Impossible")
	p.awaitText("#show-best", "(hidden)") // there is none to go back to
}

func TestTheSelectionLeavesTheMeetingMarkInView(t *testing.T) {
	p := openTab(t, "")
	p.paste("8 8 D4")
	p.awaitPart("#verdict", "Meet on d4")
	p.awaitAnswer()
	const markPixels = `ui("theme").then(({currentTheme}) => {
		const {width, height} = $("#board"), pen = new OffscreenCanvas(width, height).getContext("2d");
		pen.drawImage($("#board"), 0, 0);
		pen.fillStyle = currentTheme().meet;
		pen.fillRect(0, 0, 1, 1);
		const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
		return pixels.filter((pixel) => pixel === pixels[0]).length})`
	before := eval[int](p, markPixels)
	p.click(p.square("d4"))
	await(p, "state.selected", 0)
	if after := eval[int](p, markPixels); before < 100 || after < before*9/10 {
		t.Errorf("the mark has %d pixels, and %d under the selection", before, after)
	}
}

func TestALateReplyNeverReplacesANewerOne(t *testing.T) {
	p := openTab(t, "")
	// The next reply is read only on release(), however stale it is by then.
	eval[bool](p, `((real) => Boolean(JSON.parse = (text) => {
		const reply = real(text);
		if (!reply.plan) return reply;
		JSON.parse = real;
		return new Promise((resolve) => window.release = () => resolve(reply));
	}))(JSON.parse)`)
	total := p.control("#objective [value=total]")
	p.press("#objective [value=makespan]")
	await(p, "Boolean(window.release)", true)
	p.click(total)
	p.awaitAnswer()
	eval[bool](p, "!window.release()")
	if got := eval[string](p, `$("#cost").textContent + " " + $("#result").ariaBusy`); got != "10 false" {
		t.Errorf("after the late reply the cost and busy mark are %q", got)
	}
}
