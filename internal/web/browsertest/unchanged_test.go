package browsertest

// An edit changes one thing, an opening starts from nothing, and what is in view can be opened again.

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

const slope = "ncols 3\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 10\n1 9 4\n"

func TestAMapTakesNoRuleFromTheLastOne(t *testing.T) {
	p := openTab(t, "")
	p.example("robot") // whose objective is the makespan, and which cuts no corners
	p.drop(p.file("yard.txt", ".#.\n...\n"), p.file("kings.csv", "x,y,kind\n0,0,king\n2,0,king\n"))
	p.confirm("2 pieces")
	p.awaitOracle(`{"rows": [".#.", "..."], "pieces": [{"at": [0, 0], "kind": "king"}, {"at": [2, 0], "kind": "king"}]}`)
	p.awaitText("#unit", "moves in total")
}

func TestHexesAndBackLeaveThePiecesAsTheyWere(t *testing.T) {
	p := openTab(t, "")
	p.press("#more")
	p.choose("#layout", "odd-r")
	p.awaitPart("#pieces", "Wazir")
	p.choose("#layout", "square")
	p.awaitPieces(camelot)
	p.awaitCost("10")
}

func TestAClassFollowsTheDefaultUntilItIsPriced(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"rows": ["..f"], "costs": {"f": 1}, "legend": {"f": {"name": "Forest"}}, "meetAt": [[1, 0]], "pieces": [{"at": [0, 0]}]}`)
	p.fill("#new-class", "Horse")
	p.press("#pieces button")
	p.choose("#class", "Horse")
	p.fill(costBox("open", "default"), "3")
	p.awaitCost("3")
	p.fill(costBox("open", "Horse"), "2")
	p.awaitCost("2")
	p.fill(costBox("open", "Horse"), kb.Backspace)
	p.awaitCost("3")
	p.awaitValue("#class", "Horse")

	p.fill("#new-class", "horse")
	p.fill("#new-terrain", "forest")
	await(p, `[state.position.classes, Object.keys(state.position.costs).sort()].join(" ")`, "Horse .,f")

	p.awaitSaved()
	shared := openTab(t, eval[string](p, "location.hash"))
	shared.awaitValue(costBox("open", "Horse"), "")
	shared.fill(costBox("open", "default"), "4")
	shared.awaitCost("4")
}

func TestErasingBringsBackWhatTheMapHad(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("slope.asc", slope), p.file("farms.csv", "x,y\n505,905\n525,905\n"))
	p.confirm("each 10 map units wide")
	p.awaitCost("115")
	p.press("#paints [value=Forest]")
	p.click(p.squareXY(1, 0))
	p.awaitCost("45")
	p.press("#tools [value=erase]")
	for range 2 {
		p.click(p.squareXY(1, 0))
		p.awaitCost("115")
	}
}

func TestAResizeSaysWhatItWouldTake(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"width": 8, "height": 8, "meetAt": ["f1", "h1"], "pieces": [{"at": "a1"}]}`)
	p.awaitPieces("knight a1")
	p.fill("#width", "7")
	p.awaitPart("#notice", "1 marked square fell off")
	p.fill("#width", "5")
	p.awaitPart("#notice", "Not resized")
	p.awaitValue("#width", "7")
}

func TestAnEditThatCouldNotBeOpenedAgainIsRefused(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"rows": ["f.."], "costs": {"f": 2}, "pieces": [{"at": [0, 0], "passenger": true}, {"at": [2, 0]}]}`)
	p.fill(costBox("f", "default"), "wall")
	p.awaitPart("#notice", "would be on a wall")
	p.awaitValue(costBox("f", "default"), "2")

	p.press("#pieces li:last-child button")
	p.fill("#weight", "3") // which only the Go code knows to be at odds with a passenger
	p.awaitPart("#notice", "passenger")
	p.awaitValue("#weight", "1")
	p.awaitSaved()
	openTab(t, eval[string](p, "location.hash")).awaitPieces("king [0,0], king [2,0]")
}

func TestAnExportOpensAsTheSamePosition(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.exampleFile("warehouse.yaml"), p.exampleFile("warehouse.pgm"), p.exampleFile("robots.csv"))
	p.confirm("3 pieces")
	p.press("#paints [value=Forest]")
	p.click(p.squareXY(eval[int](p, "state.position.pieces[0].at[0]"), eval[int](p, "state.position.pieces[0].at[1]")))
	const shown = `[$("#result").innerText, $("#pieces").innerText, JSON.stringify(state.position.coordinates),
		...[...document.querySelectorAll("#costs tbody tr")].map((row) => row.innerText + row.querySelector("i").style.background).sort()].join()`
	saved := p.export("json", "muster.json")
	before := eval[string](p, shown)
	p.example("four knights")
	p.drop(p.file("muster.json", saved))
	await(p, shown, before)
}

func TestTerrainsOfOneColourAreToldApart(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"rows": [["deep water", "water"]], "costs": {"water": 3, "deep water": "wall"}, "pieces": []}`)
	await(p, `new Set([...document.querySelectorAll("#costs .swatch")].map((each) => each.style.background)).size`, 2)
	await(p, `$("#palette button").value`, "king")
}

func TestARightClickLeavesNoGestureOpen(t *testing.T) {
	p := openTab(t, "")
	at := p.square("e5")
	call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mousePressed", X: at.X, Y: at.Y, Button: "right", ClickCount: 1})
	p.fill("#width", "9")
	p.awaitSaved()
	p.keys(kb.Escape)
	await(p, "state.position.width", 9)
}

func TestARealContextMenuLeavesNoGestureOpen(t *testing.T) {
	if !*windowed {
		t.Skip("a headless browser has no menu")
	}
	p := openTab(t, "")
	xdotool := func(arguments ...string) { p.check(exec.Command("xdotool", arguments...).Run()) }
	at := p.square("e5")
	corner := eval[point](p, `(oncontextmenu = () => (window.hasMenu = true), {X: screenX, Y: screenY + 150})`) // under the browser's own bars
	p.until("the menu opens", func() bool {
		xdotool("mousemove", fmt.Sprint(int(corner.X+at.X)), fmt.Sprint(int(corner.Y+at.Y)), "click", "3")
		return eval[bool](p, "Boolean(window.hasMenu)")
	})
	xdotool("key", "Escape")
	p.fill("#width", "9")
	p.awaitSaved()
	p.keys(kb.Escape)
	await(p, "state.position.width", 9)
}

func TestKeysActOnTheSelectedPieceInAnyAlphabet(t *testing.T) {
	p := openTab(t, "")
	p.click(p.square("h8"))
	p.hover(p.square("a3"))
	p.keys(kb.Delete)
	p.awaitPieces("king d4, knight a3, knight a8, knight h1")
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "я", Code: "KeyZ", Modifiers: 2})
	p.awaitPieces(camelot)
}
