package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/muster"
)

// costBox selects a box of a cost table.
func costBox(terrain, class string) string {
	return fmt.Sprintf(`[aria-label="Cost of %s for %s"]`, terrain, class)
}

// awaitCost waits for the answer to the position in view, and then for its cost.
func (p tab) awaitCost(want string) {
	p.Helper()
	p.awaitAnswer()
	p.awaitText("#cost", want)
}

// awaitPlace waits for the page to meet on a square of a map.
func (p tab) awaitPlace(x, y int) {
	p.Helper()
	p.awaitPart("#verdict", fmt.Sprintf("Meet on [%d,\u00a0%d].", x, y))
}

func TestTerrainIsOutOfSightUntilAskedFor(t *testing.T) {
	p := openTab(t, "")
	const inView = `[...document.querySelectorAll("#settings :is(button, input, select), #paints button, #legend input")]
		.filter((e) => e.checkVisibility({visibilityProperty: true}) && !e.closest("#pieces")).map((e) => e.id || e.value).join()`
	const few = "more,total,makespan,width,height,corners,clear"
	await(p, inView, few)
	p.press("#more")
	p.control("#layout")
	p.control("#paints button")
	await(p, "state.past.length", 0) // looking changes nothing
	p.press("#more")
	await(p, inView, few)

	p.example("tactics")
	p.control("#layout")
	p.example("four knights")
	await(p, inView, few)
}

func TestPaintATerrainAndPriceItByClass(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"width": 5, "height": 1, "meetAt": [[4, 0]], "pieces": [{"at": [0, 0], "kind": "wazir"}]}`)
	p.awaitText("#cost", "4")
	p.press("#more")
	p.fill("#new-terrain", "<b>bog</b>")
	p.drag(p.squareXY(1, 0), p.squareXY(2, 0))
	p.awaitCost("6")
	p.hover(p.squareXY(1, 0))
	p.awaitPart("#pointed", "<b>bog</b>")

	p.fill(costBox("<b>bog</b>", "default"), "2,25")
	p.awaitCost("6.5")
	p.awaitPart("#pieces", "costs 6.5")
	for _, bad := range []string{"0", "-1", "1,500", "0x10", "dear", kb.Delete} {
		p.fill(costBox("<b>bog</b>", "default"), bad)
		p.awaitPart("#notice", "A cost is a number above 0")
		p.awaitValue(costBox("<b>bog</b>", "default"), "2.25")
		eval[bool](p, `!$("#dismiss").click()`) // unless it has gone by itself
	}

	p.fill("#new-class", "horse")
	p.fill(costBox("<b>bog</b>", "horse"), "5")
	p.click(p.control("#pieces button"))
	p.choose("#class", "horse")
	p.awaitCost("12")
	p.fill("#weight", "3")
	p.awaitCost("36")
	p.fill(costBox("<b>bog</b>", "horse"), "Wall")
	p.awaitCost("Impossible")
	p.press(`[aria-label="Remove the class horse"]`)
	p.awaitCost("19.5")

	p.awaitSaved()
	shared := openTab(t, eval[string](p, "location.hash"))
	shared.awaitCost("19.5")
	shared.awaitValue(costBox("<b>bog</b>", "default"), "2.25")
}

func TestAStarterTerrainJoinsTheTableWhenItIsUsed(t *testing.T) {
	p := openTab(t, "")
	p.press("#more")
	p.press("#paints [value=Forest]")
	await(p, `Boolean(state.position.costs)`, false)
	p.click(p.square("b5"))
	p.control(costBox("Forest", "default"))
	p.awaitPart("#verdict", "Meet on [")
	p.press("#undo")
	p.awaitPart("#verdict", "Meet on b5")
}

func TestDiagonalChargeDecimalsAndTurns(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"rows": ["3..", "...", "..."], "meetAt": [[2, 2]], "pieces": [{"at": [0, 0], "kind": "king"}]}`)
	p.awaitText("#cost", "2")
	p.choose("#diagonal", "sqrt2")
	p.awaitCost("2.828")
	p.choose("#decimals", "1")
	p.awaitCost("2.8")
	p.choose("#charge", "mean")
	p.awaitCost("4.2")

	p.paste(`{"rows": [".2222"], "meetAt": [[4, 0]], "pieces": [{"at": [0, 0], "kind": "wazir", "speed": 3}]}`)
	p.awaitText("#cost", "3")
	p.press("#turns") // and a point is lost in each move
	p.awaitCost("4")
	p.awaitText("#unit", "moves in total")
}

func TestHexes(t *testing.T) {
	p := openTab(t, "")
	p.press("#more")
	for _, layout := range []string{"odd-r", "even-r", "odd-q", "even-q"} {
		p.choose("#layout", layout)
		p.awaitPieces("wazir [3,4], wazir [0,5], wazir [0,0], wazir [7,7], wazir [7,0]")
		p.awaitAnswer()
		// The rules and the drawing must agree on which hexes touch.
		await(p, `ui("camera").then(({camera, centreOf}) => state.best.plan.tracks.flatMap(({from, moves}) =>
			[from, ...moves.flat()].map((hex) => centreOf(camera(), hex)).map(([x, y], i, all) =>
				i && Math.hypot(x - all[i - 1][0], y - all[i - 1][1]) / camera().scale - 1)).every((error) => Math.abs(error) < 1e-9))`, true)

		// Just inside each corner, a point is still the hex's own.
		await(p, `Promise.all([ui("camera"), ui("geometry")]).then(([{camera, centreOf, squareAt}, {tilingOf}]) =>
			[[0, 0], [3, 4], [4, 3]].every((hex) => tilingOf(state.position).corners.every((corner) =>
				String(squareAt(camera(), centreOf(camera(), hex).map((c, i) => c + 0.97 * corner[i] * camera().scale))) === String(hex))))`, true)
	}
	p.drag(p.squareXY(7, 0), p.squareXY(5, 2))
	p.keys(kb.ArrowDown + "n" + kb.Enter + kb.ArrowLeft + kb.Enter)
	p.drag(p.control("#palette [value=wazir]"), p.squareXY(1, 1))
	p.fill("#height", "9")
	p.awaitPieces("wazir [3,4], wazir [0,5], wazir [0,0], wazir [7,7], wazir [5,2], wazir [4,3], wazir [1,1]")
	p.awaitAnswer()
	p.awaitPart("#verdict", "Meet on [")
}

func TestTwoObjectivesAndTheBestFew(t *testing.T) {
	const kings = `{"width": 21, "height": 21, "objective": %q,
		"pieces": [{"at": [0, 10], "kind": "king"}, {"at": [20, 10], "kind": "king"}, {"at": [10, 10], "kind": "king"}]}`
	p := openTab(t, "")
	p.paste(fmt.Sprintf(kings, "makespan"))
	p.awaitPart("#verdict", "Meet on k21")
	p.press("#more")
	p.press("#tie-break")
	p.awaitText("#verdict", "Meet on k11.")
	p.awaitText("#then", "Then 20 moves in total.")

	p.fill("#best", "3")
	p.fill("#apart", "4")
	problem := p.problem(fmt.Sprintf(kings, "makespan,total"))
	best, err := muster.Best(t.Context(), problem, 3, 4)
	p.check(err)
	var want []string
	for i, each := range best {
		want = append(want, fmt.Sprintf("%d. %s%d, then %d", i+1, problem.Board.Name(each.Meet), each.Cost, each.Then))
	}
	p.awaitText("#shortlist", strings.Join(want, ""))
	p.screenshot("best")
	p.press("#shortlist li:nth-child(2) button")
	p.awaitText("#verdict", "Meeting on k15 loses the tie with k11.")
	p.awaitText("#then", "Then 24 moves in total.")
}

func TestTheTacticsAndRobotExamples(t *testing.T) {
	p := openTab(t, "")
	for _, name := range []string{"tactics", "robot"} {
		p.example(name)
		p.awaitPart("#verdict", "Meet on [")
		await(p, "state.best.plan.steps > 0", true)
		p.screenshotInBothSchemes(name)
	}
	p.example("tactics")
	await(p, "document.documentElement.scrollHeight", 800) // only the side column scrolls
	p.usePhone()
	p.screenshotInBothSchemes("tactics-phone")
}
