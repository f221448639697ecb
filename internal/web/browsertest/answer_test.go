package browsertest

import (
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
	const gathered = `import("/ui/player.js").then(({placeOn}) =>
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
	for i, want := range []string{"Meet on b5", "Meet on", "Meet on", "Meet on", "bishop on c8", "Add a piece"} {
		p.press("#examples-button")
		p.screenshot("examples")
		p.press(fmt.Sprintf("#examples button:nth-child(%d)", i+1))
		await(p, "state.past.length", i+1)
		p.awaitAnswer()
		p.awaitPart("#verdict", want)
		p.screenshot(fmt.Sprint("example-", i+1))
	}
}

func TestAnImpossibleBoardNamesThePiecesAtFault(t *testing.T) {
	p := openTab(t, "")
	p.paste("1B2/4/Q3/1B2")
	p.awaitText("#cost", "Impossible")
	p.awaitPart("#verdict", "bishop on b4")
	await(p, `[...document.querySelectorAll("#pieces .fault .route")].map((e) => e.textContent).join()`, "b4,b1")
}

func TestALateReplyNeverReplacesANewerOne(t *testing.T) {
	p := openTab(t, "")
	// The next request is answered, whatever becomes of its signal, but only on release().
	eval[bool](p, `((real) => Boolean(window.fetch = async (url, request) => {
		window.fetch = real;
		const response = await real(url, {...request, signal: null}), reply = await response.json();
		await new Promise((resolve) => window.release = resolve);
		return Object.assign(response, {json: async () => reply});
	}))(window.fetch.bind(window))`)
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
