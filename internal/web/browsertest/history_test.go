package browsertest

import (
	"testing"
)

// travel goes back or forward in the history.
func (p tab) travel(entries int) {
	p.Helper()
	p.awaitSaved()
	eval[bool](p, js(`new Promise((arrived) => (addEventListener("popstate", () => arrived(true)), history.go(%s)))`, entries))
}

func TestBackAndForwardShowEachEntrysPosition(t *testing.T) {
	const linked = "king a4, éclaireur ×2 e1, knight e4"
	p := openTab(t, "")
	eval[string](p, js("location.hash = %s", linkVersion1))
	p.awaitPieces(linked)
	p.travel(-1)
	p.awaitPieces(camelot)
	p.travel(1)
	p.awaitPieces(linked)

	p.paste("8 8 A1 C2")
	p.awaitPieces("king a1, knight c2")
	p.drop(p.file("rubble.map", movingAIMap(rubble(p).Board)))
	p.awaitPart("#link-note", "too big for a link")
	p.travel(-1)
	p.awaitPieces("king a1, knight c2")
	p.travel(-1)
	p.awaitPieces(linked)
	p.travel(2)
	await(p, "state.position.width", 512)
}

func TestAReloadKeepsAMapTooBigForALink(t *testing.T) {
	p := openTab(t, "")
	problem := rubble(p)
	p.drop(p.file("rubble.map", movingAIMap(problem.Board)), p.file("pieces.csv", piecesCSV(problem.Pieces[:3])))
	p.confirm("3 pieces")
	p.awaitPart("#pieces-title", "(3)")
	p.press("#pieces button")
	p.press("#remove")
	p.reload()
	problem.Pieces = problem.Pieces[1:3]
	p.awaitSolve(problem)
}

func TestEachEntryHasItsOwnStepsToUndo(t *testing.T) {
	const edited = "king d4, knight a3, knight a8, knight h1, knight c7"
	p := openTab(t, "")
	p.drag(p.square("h8"), p.square("c7"))
	p.example("start from nothing")
	p.travel(-1)
	p.awaitPieces(edited)
	p.press("#undo")
	p.awaitPieces(camelot)
	p.press("#redo")
	p.awaitPieces(edited)
	p.travel(1)
	p.awaitPieces("")
}

func TestLeavingBeforeAnEditIsSavedAsksFirst(t *testing.T) {
	p := openTab(t, "")
	const asks = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	await(p, asks, false)
	p.mouse("mousePressed", p.square("h8"))
	p.mouse("mouseMoved", p.square("c7"))
	await(p, asks, true)
	p.mouse("mouseReleased", p.square("c7"))
	await(p, asks, false)
}

func TestAReloadKeepsThePicker(t *testing.T) {
	p := openTab(t, "")
	p.paste(fourRiders)
	p.fill("#case", "3")
	p.awaitPieces("knight ×3 a3")
	p.reload()
	p.awaitValue("#case", "3")
	p.fill("#case", "2")
	p.awaitPieces("knight ×2 a3")
}
