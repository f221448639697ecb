package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/oracle"
)

// camelot is the example that the page opens on.
const camelot = "king d4, knight a3, knight a8, knight h1, knight h8"

func (p tab) problem(text string) muster.Problem {
	p.Helper()
	c, err := format.NewReader(strings.NewReader(text), format.Options{}).Next()
	p.check(err)
	return c.Problem
}

// awaitOracle waits for the page to show the slow solver's answer to a problem.
func (p tab) awaitOracle(text string) {
	p.Helper()
	problem := p.problem(text)
	cost, meet, ok := oracle.Solve(problem)
	if !ok {
		p.Fatalf("%s is impossible", text)
	}
	p.awaitAnswer()
	p.awaitText("#cost", strconv.FormatInt(cost, 10))
	p.awaitPart("#verdict", "Meet on "+problem.Board.Name(meet)+".")
}

func TestDragAKnight(t *testing.T) {
	p := openTab(t, "")
	p.awaitText("#cost", "10")
	p.awaitPart("#ride", "rides with the knight")
	p.screenshot("page")

	p.drag(p.square("h8"), p.square("c7"))
	p.awaitPieces("king d4, knight a3, knight a8, knight h1, knight c7")
	p.awaitOracle("8 8 D4 A3 A8 H1 C7")
	if eval[string](p, `$("#cost").textContent`) == "10" {
		t.Error("the drag must change the cost for this test to mean anything")
	}

	p.press("#undo") // the whole drag is one step
	p.awaitPieces(camelot)
	p.awaitText("#cost", "10")
	p.press("#redo")
	p.awaitOracle("8 8 D4 A3 A8 H1 C7")
}

func TestPlaceStackAndRemove(t *testing.T) {
	p := openTab(t, "")
	p.drag(p.control("#palette [value=rook]"), p.square("a3"))
	p.awaitPieces(camelot + ", rook a3")
	await(p, "state.tool + state.past.length", "move1")
	p.press("#palette [value=bishop]")
	p.click(p.square("a3"))
	p.awaitPieces(camelot + ", rook a3, bishop a3")

	p.press("#tools [value=move]")
	p.click(p.square("a3")) // again on a stack selects the piece below
	p.press("#remove")
	p.awaitPieces(camelot + ", bishop a3")
	p.press("#tools [value=erase]")
	p.click(p.square("a3"))
	p.awaitPieces(camelot)

	p.press("#tools [value=move]")
	p.drag(p.square("h1"), p.square("j1"))
	p.awaitPieces("king d4, knight a3, knight a8, knight h8")
	p.awaitOracle("8 8 D4 A3 A8 H8")
}

func TestChangeEverySetting(t *testing.T) {
	p := openTab(t, "")
	p.click(p.square("h1"))
	p.fill("#speed", "2")
	p.press("#passenger")
	p.do(chromedp.Focus(chromedp.CSS("#kind")))
	p.keys(kb.End)
	p.fill("#other-kind", "dragon")
	p.awaitPart("#notice", `kind "dragon"`)
	p.fill("#other-kind", "Zebra + Knight")
	p.awaitPieces("king d4, knight a3, knight a8, knight+zebra ×2 h1, knight h8")

	p.press("#tools [value=wall]")
	p.drag(p.square("b4"), p.square("g4")) // through the king, who is spared
	p.fill("#height", "9")
	p.fill("#width", "9")
	p.press("#corners")
	const problem = `{"objective": %q, "cornerCutting": false, "rows": [".........", ".........", ".........", ".........",
		".........", ".##.###..", ".........", ".........", "........."], "pieces": [{"at": "d4", "kind": "king"}, {"at": "a3"},
		{"at": "a8"}, {"at": "h1", "kind": "knight+zebra", "speed": 2, "passenger": true}, {"at": "h8"}]}`
	p.awaitOracle(fmt.Sprintf(problem, "total"))
	await(p, `state.position.rows[5] + state.position.cornerCutting`, ".##.###..false")
	p.press("#objective [value=makespan]")
	p.awaitOracle(fmt.Sprintf(problem, "makespan"))
	p.awaitText("#unit", "turns until all arrive")
	p.screenshot("settings")

	p.fill("#width", "65536")
	p.fill("#height", "17")
	p.awaitPart("#notice", "1,048,576 squares")
	p.fill("#width", "7")
	p.awaitPart("#notice", "2 pieces fell off")
}

func TestEditByKeyboardAlone(t *testing.T) {
	p := openTab(t, "")
	for i := 0; !eval[bool](p, `document.activeElement.id === "board"`); i++ {
		if i == 30 {
			t.Fatal("Tab does not reach the board")
		}
		p.keys(kb.Tab)
	}
	p.awaitPart("#spoken", "d4 · king")
	p.keys(kb.Enter + kb.ArrowUp + kb.ArrowUp + kb.Escape)
	p.awaitPieces(camelot)
	p.keys(kb.ArrowDown + kb.ArrowDown + kb.Enter + kb.ArrowRight + kb.ArrowRight + kb.Enter)
	p.keys(kb.ArrowUp + "n3" + kb.ArrowUp + "w" + kb.ArrowUp + "q" + kb.Delete)
	p.awaitPieces("king f4, knight a3, knight a8, knight h1, knight h8, knight ×3 f5")
	p.awaitOracle("1......1\n........\n.....#..\n.....3..\n.....K..\n1.......\n........\n.......1")

	p.keys("zzzzzz", kb.ModifierCtrl)
	p.awaitPieces(camelot)
	p.keys("y", kb.ModifierCtrl)
	p.awaitOracle("8 8 F4 A3 A8 H1 H8")
}

func TestControlsAreLabelledAndTheResultAnnounced(t *testing.T) {
	p := openTab(t, "")
	await(p, `[...document.querySelectorAll("button, input:not([hidden]), select, textarea, canvas")]
		.filter((e) => !(e.ariaLabel || e.labels?.length || e.matches("button") && e.textContent.trim()))
		.map((e) => e.id || e.value).join()`, "")
	await(p, `["#cost", "#verdict", "#notice"].every((id) => $(id).closest("[role=status]"))`, true)
}

func TestTouchOnAPhone(t *testing.T) {
	p := openTab(t, "")
	p.usePhone()
	p.screenshot("phone")
	p.touch([]point{p.square("h8")}, []point{p.square("f7")}, []point{p.square("c7")})
	p.awaitOracle("8 8 D4 A3 A8 H1 C7")
	await(p, "state.selected", -1)

	// A pinch zooms, and the wall under its first finger is taken back.
	// On a busy machine the browser can take a tap for a long press, which is no click.
	p.until("a tap picks the wall", func() bool {
		p.touch([]point{p.control("#tools [value=wall]")})
		return eval[string](p, "state.tool") == "wall"
	})
	p.touch([]point{p.square("d5"), p.square("e5")}, []point{p.square("c5"), p.square("e5")})
	await(p, "state.camera !== null && !state.position.rows", true)
	p.prefer("dark")
	p.screenshot("phone-dark")
}

func TestATapAfterTypingASizeOnAPhone(t *testing.T) {
	p := openTab(t, "")
	p.usePhone()
	p.press("#palette [value=rook]")
	p.typeOver("#width", "14")
	eval[bool](p, `(scrollTo(0, 0), true)`)
	at := []point{p.square("c6")}
	p.touch(at, at, at)
	p.awaitPieces(camelot + ", rook c6")
	await(p, "state.position.width", 14)
}

func TestAPhoneOnItsSide(t *testing.T) {
	p := openTab(t, "")
	p.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	await(p, `ui("camera").then(({camera}) => camera().scale >= 32)`, true)
	await(p, "document.documentElement.scrollWidth", 740)
	p.screenshot("phone-landscape")
}

func TestTheBoardFollowsTheColourScheme(t *testing.T) {
	p := openTab(t, "")
	const margin = `((copy) => (copy.drawImage($("#board"), 0, 0), copy.getImageData(0, 0, 1, 1).data[0] > 128))(
		new OffscreenCanvas(1, 1).getContext("2d"))`
	p.prefer("light")
	await(p, margin, true)
	p.prefer("dark")
	await(p, margin, false)
	p.screenshot("dark")
}

func TestADragThatComesToNothingIsNoStep(t *testing.T) {
	p := openTab(t, "")
	p.drag(p.square("h1"), p.square("g1"))
	p.press("#undo")
	p.awaitPieces(camelot)

	for _, from := range []point{p.square("h8"), p.control("#palette [value=rook]")} {
		p.mouse("mousePressed", from)
		p.mouse("mouseMoved", p.square("c7"))
		await(p, `String(state.position.pieces.at(-1).at)`, "2,1")
		p.keys(kb.Escape)
		p.mouse("mouseMoved", p.square("c6"))
		p.mouse("mouseReleased", p.square("c6"))
		p.awaitPieces(camelot)
	}

	p.mouse("mousePressed", p.square("h8"))
	p.mouse("mouseMoved", p.square("c7"))
	p.mouse("mouseMoved", p.square("h8"))
	p.mouse("mouseReleased", p.square("h8"))
	await(p, `[state.past.length, state.future.length, state.tool].join()`, "0,1,move")
}

func TestDragAPieceAfterPlayback(t *testing.T) {
	p := openTab(t, "")
	p.paste("3 3\n1.1\n...\n.1.\n")
	p.awaitPart("#verdict", "Meet on b1")
	p.press("#step-forward")
	p.press("#step-forward")
	p.awaitText("#progress", "Move 2 of 2")
	p.drag(p.square("a3"), p.square("a2")) // by the shadow where it started
	p.awaitPieces("knight a2, knight c3, knight b1")

	p.paste("8 8 D4 A3 A8 H1 H8")
	p.awaitText("#cost", "10")
	p.press("#clock")
	p.keys(kb.End)
	p.awaitText("#progress", "Move 10 of 10")
	p.drag(p.square("b5"), p.square("c7")) // from the top of the gathering
	p.awaitPieces("king d4, knight a3, knight a8, knight h1, knight c7")
}

func TestAPhoneShowsWhatATapIsAbout(t *testing.T) {
	p := openTab(t, "")
	p.usePhone()
	awaitInView := func(selector string) {
		t.Helper()
		await(p, js(`((box) => $(%s).contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))($(%[1]s).getBoundingClientRect())`, selector), true)
	}
	p.touch([]point{p.square("h8")})
	awaitInView("#kind")
	awaitInView("#remove")
	awaitInView("#verdict")
	p.screenshot("phone-piece")
	p.press("#deselect")
	await(p, "state.selected", -1)
	eval[bool](p, `(scrollTo(0, 0), true)`)
	p.touch([]point{p.square("h8")})

	p.choose("#kind", "")
	p.fill("#other-kind", "dragon")
	eval[bool](p, `(scrollTo(0, document.body.scrollHeight), true)`)
	p.awaitPart("#notice", "dragon")
	awaitInView("#notice")
	eval[bool](p, `(scrollTo(0, 0), true)`)
	awaitInView("#open-button")
	p.awaitValue("#other-kind", "dragon") // to be mended

	p.press("#more")
	await(p, `[...document.querySelectorAll("button, select, input")].map((e) => e.type === "checkbox" ? e.labels[0] : e)
		.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.id || e.textContent).join()`, "")
	await(p, "document.documentElement.scrollWidth", 375)
}
