package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestFocusLeavesATypedKindWithItsPiece(t *testing.T) {
	p := openTab(t, "")
	p.click(p.square("a3"))
	p.choose("#kind", "")
	p.typeOver("#other-kind", "knight+bishop")
	p.click(p.square("h1"))
	p.awaitPieces("king d4, knight+bishop a3, knight a8, knight h1, knight h8")
	p.awaitText("#inspected", "The knight on h1")

	p.choose("#kind", "")
	p.typeOver("#other-kind", "knight+rook")
	p.press("#passenger")
	p.awaitPieces("king d4, knight+bishop a3, knight a8, knight+rook h1, knight h8")
	await(p, "state.position.pieces.findIndex((piece) => piece.passenger)", 3)

	p.typeOver("#speed", "3")
	p.press("#pieces li:nth-child(3) button")
	p.awaitPieces("king d4, knight+bishop a3, knight a8, knight+rook ×3 h1, knight h8")
	p.awaitText("#inspected", "The knight on a8")
}

func TestFocusLeavesASizeAndTheClickKeepsItsSquare(t *testing.T) {
	p := openTab(t, "")
	p.press("#palette [value=rook]")
	p.typeOver("#width", "12"+kb.Tab+"14")
	p.click(p.square("c6"))
	p.awaitPieces(camelot + ", rook c6")
	await(p, `state.position.width + "x" + state.position.height`, "12x14")
}

func TestFocusInABoxLeavesUndoToThePage(t *testing.T) {
	p := openTab(t, "")
	p.fill("#width", "5")
	p.awaitPart("#notice", "2 pieces fell off")
	p.keys("z", kb.ModifierCtrl)
	p.awaitPieces(camelot)
	p.awaitValue("#width", "8")

	p.keys(kb.ArrowUp) // a step counts at once
	await(p, "state.position.width", 9)
	p.typeOver("#width", "3"+kb.Escape)
	p.awaitValue("#width", "9")
}

func TestFocusLeavesARefusedValueAndItGoesBack(t *testing.T) {
	p := openTab(t, "")
	p.click(p.square("a3"))
	p.fill("#speed", "100")
	p.awaitPart("#notice", "Speed takes a whole number from 1 to")
	p.awaitValue("#speed", "1")
	p.awaitPieces(camelot)

	p.fill("#width", "2000"+kb.Tab+"2000")
	p.awaitPart("#notice", "Not resized")
	p.awaitValue("#width", "8")
	p.awaitValue("#height", "8")
	await(p, "state.past.length", 0)
}

func TestFocusOnARowMovesNoRow(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"width": 26, "height": 26, "pieces": [{"at": "a1", "kind": "wazir+ferz"}, {"at": "z1"}, {"at": "z26"}]}`)
	p.awaitPart("#pieces-title", "(3)")
	p.press("#pieces li:nth-child(1) button") // whose route takes several lines
	row := p.control("#pieces li:nth-child(2) button")
	for _, want := range []int{1, -1, 1} {
		p.click(row)
		await(p, "state.selected", want)
	}
	p.awaitPart("#pieces-title", "(3)")
}

func TestPasteAProblemWhileABoxHasTheFocus(t *testing.T) {
	p := openTab(t, "")
	p.typeOver("#width", "9")
	p.paste("3 3\n1.2\n...\n...\n")
	p.awaitPieces("knight a3, knight ×2 c3")
	p.awaitValue("#width", "3")

	p.typeOver("#width", "")
	p.paste("12") // a number is for the box
	p.awaitValue("#width", "12")
	p.keys(kb.Enter)
	await(p, "state.position.width", 12)
}

func TestPasteALink(t *testing.T) {
	p := openTab(t, "")
	p.paste("https://example.com/muster/" + linkVersion1 + "\n")
	p.awaitPieces("king a4, éclaireur ×2 e1, knight e4")
	p.paste(linkVersion1[:40])
	p.awaitPart("#fault-message", "cut short or damaged")
}

const fourRiders = "4\n\n3 3\n1..\n...\n...\n\n3 3\n2..\n...\n...\n\n3 3\n3..\n...\n...\n\n3 3\n4..\n...\n...\n"

func TestPasteCasesAndThePickerFollowsUndo(t *testing.T) {
	p := openTab(t, "")
	p.paste(fourRiders)
	p.fill("#case", "3")
	p.awaitPieces("knight ×3 a3")
	p.fill("#case", "4")
	p.awaitPieces("knight ×4 a3")
	p.press("#undo")
	p.awaitPieces("knight ×3 a3")
	p.awaitValue("#case", "3")
	p.fill("#case", "5")
	p.awaitPart("#notice", "from 1 to 4")
	p.awaitValue("#case", "3")
	p.keys("zz", kb.ModifierCtrl)
	p.awaitPieces(camelot)
	p.awaitText("#cases", "(hidden)")
}

func TestQuickStepsInThePickerAllCountAndKeepTheObjective(t *testing.T) {
	p := openTab(t, "")
	p.paste(fourRiders)
	p.control("#case")
	p.press("#objective [value=makespan]")
	// Each step overtakes the reading of the one before, and no reading ends before the last step.
	eval[bool](p, `((real, held = new Promise((release) => window.release = release)) => Boolean(JSON.parse = (text) =>
		text.includes('"cases"') ? held.then(() => real(text)) : real(text)))(JSON.parse)`)
	p.typeOver("#case", "")
	for _, want := range []string{"2", "3", "4"} {
		p.keys(kb.ArrowUp)
		p.awaitValue("#case", want)
	}
	eval[bool](p, "!release()")
	p.awaitPieces("knight ×4 a3")
	await(p, "state.position.objective", "makespan")
}
