package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPasteTheUSACOSample(t *testing.T) {
	p := openTab(t, "")
	p.press("#clear")
	p.awaitText("#cost", "0")
	p.paste("8 8\nD 4\nA 3 A 8\nH 1 H 8\n")
	p.awaitText("#cost", "10")
	p.awaitPieces(camelot)
}

func TestPasteBadTextAndMendIt(t *testing.T) {
	p := openTab(t, "")
	p.paste("8 8\nD 4\nA 3 Z 8\n")
	p.awaitPart("#fault-message", "Line 3, column 5: ")
	p.awaitPart("#fault-excerpt", "A 3 Z 8")
	p.awaitPieces(camelot)
	p.screenshot("fault")

	p.keys("B") // over the selected fault
	p.press("#read")
	p.awaitOracle("8 8 D4 A3 B8")
	await(p, `$("#open").open`, false)
}

func TestPickAmongTheCasesOfAFile(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("riders.in", "2\n\n3 3\n1.1\n...\n...\n\n1 3\n1.1\n"))
	p.awaitText("#case-count", "of 2")
	p.awaitText("#cost", "2")
	p.fill("#case", "2")
	p.awaitText("#cost", "Impossible")
}

func TestPasteAMapAndThenItsPieces(t *testing.T) {
	p := openTab(t, "")
	p.paste("type octile\nheight 3\nwidth 3\nmap\n.@.\n.T.\n...\n")
	p.awaitText("#cost", "0")
	p.paste("square,kind\na3,wazir\nc3,wazir\n")
	p.confirm("2 pieces")
	p.awaitText("#cost", "6")
}

// exampleFile gives the path of a file in examples/, as a browser needs it.
func (p tab) exampleFile(name string) string {
	p.Helper()
	path, err := filepath.Abs("../../../examples/" + name)
	p.check(err)
	return path
}

func TestDroppedPiecesKeepTheRules(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.exampleFile("keep.map"))
	p.awaitValue("#width", "10")
	p.press("#objective [value=makespan]")
	p.press("#corners")
	p.drop(p.exampleFile("patrol.csv"))
	p.confirm("The board in view")
	p.awaitText("#cost", "15")
	await(p, "state.position.objective + state.position.cornerCutting", "makespanfalse")
}

func TestNoRideHoldsForFilesChosenTogether(t *testing.T) {
	p := openTab(t, "")
	p.press("#open-button")
	p.showFurtherOptions()
	p.press("#no-ride")
	p.chooseFiles(p.exampleFile("keep.map"), p.file("party.csv", "x,y,kind,passenger\n0,0,king,true\n9,0,knight,false\n"))
	p.confirm("2 pieces")
	p.awaitPieces("king a7, knight j7")
	await(p, "state.position.pieces.some((piece) => piece.passenger)", false)

	p.press("#open-button") // and for nothing after them
	p.chooseFiles(p.file("camelot.in", "8 8 D4 A3 A8 H1 H8"))
	p.awaitPieces(camelot)
	p.awaitCost("10")
}

func TestAFileChangedOnDiskStillGivesItsCases(t *testing.T) {
	p := openTab(t, "")
	path := p.file("riders.in", fourRiders)
	p.drop(path)
	p.awaitText("#case-count", "of 4")
	p.check(os.WriteFile(path, []byte("changed"), 0o666))
	p.fill("#case", "2")
	p.awaitPieces("knight ×2 a3")
}

func TestFilesDroppedTogetherOpenAsOne(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.exampleFile("keep.map"), p.file("bad.csv", "x,y\n0,0\n1,oops\n"))
	p.awaitPart("#fault-message", "bad.csv, line 3")
	p.awaitPieces(camelot)
	p.drop(p.file("bad.csv", "x,y\n0,0\n9,0\n")) // corrected, it joins the map
	p.confirm("2 pieces")
	p.awaitPieces("king [0,0], king [9,0]")

	p.drop(p.file("first.txt", "8 8 A1 C2"), p.file("second.txt", "8 8 B1 C2"))
	p.awaitPieces("king a1, knight c2")
	p.awaitPart("#notice", "second.txt")

	p.drop(p.file("a.csv", "x,y,kind\n0,0,wazir\n2,0,wazir\n"), p.file("yard.txt", ".#.\n.#.\n...\n"))
	p.confirm("2 pieces")
	p.awaitPieces("wazir a3, wazir c3")
	p.awaitText("#cost", "6")
}

func TestAHintNamesNoFlag(t *testing.T) {
	p := openTab(t, "")
	for text, want := range map[string]string{"what is this?": "what is this?", "x,y\n9,9\n": "9,9", "8 8\nD 4\nA 3 Z 8\n": "Z 8"} {
		p.paste(text)
		await(p, js(`$("#open").open && $("#text").value.includes(%s)`, want), true)
		if fault := eval[string](p, `$("#fault").textContent`); strings.Contains(fault, "--") {
			t.Errorf("the hint for %q is %q", text, fault)
		}
		p.keys(kb.Escape)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	p := openTab(t, "")
	const name = "<b id=bold>scout</b>"
	p.paste(`{"width": 5, "height": 5, "pieces": [{"at": "a1", "name": "` + name + `"}]}`)
	p.awaitText("#pieces .name", name)
	p.paste("8 8\nD 4 " + name)
	p.awaitPart("#fault-excerpt", name)
	await(p, `$("#bold") === null`, true)
}

// export downloads the position in a format, and returns the file of that name.
func (p tab) export(format, name string) string {
	p.Helper()
	folder := p.TempDir()
	_, err := chromedp.CallBrowser(p.chromium(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.check(err)
	p.press("#export-button")
	p.press("#exports [value=" + format + "]")
	var content []byte
	p.until(name+" is saved", func() bool {
		content, _ = os.ReadFile(filepath.Join(folder, name))
		return len(content) > 0
	})
	return string(content)
}

func TestExport(t *testing.T) {
	p := openTab(t, "")
	p.awaitOracle(p.export("json", "muster.json"))
	p.awaitOracle(p.export("camelot", "camelot.in"))
	if svg := p.export("svg", "muster.svg"); !strings.Contains(svg, "<svg") || !strings.Contains(svg, "b5") {
		t.Errorf("the picture is %.200q", svg)
	}
	p.press("#export-button")
	p.press("#exports [value=rider]")
	p.awaitPart("#notice", "Not exported: ")

	p.click(p.square("g2"))
	p.awaitPart("#verdict", "Meeting on g2")
	if svg := p.export("svg", "muster.svg"); !strings.Contains(svg, "g2") || strings.Contains(svg, "allowed") {
		t.Error("the picture must name the chosen square, and not as the only one allowed")
	}
}

func TestReloadALink(t *testing.T) {
	p := openTab(t, "")
	p.drag(p.square("h8"), p.square("c7"))
	p.press("#objective [value=makespan]")
	await(p, `state.link.position === state.position && location.hash.startsWith("#v1.")`, true)
	p.do(chromedp.Reload())
	p.awaitPieces("king d4, knight a3, knight a8, knight h1, knight c7")
	p.awaitText("#unit", "turns until all arrive")
}

// Users keep links like this one. It must open in every release: never edit it.
const linkVersion1 = "#v1.eJxNj00OgkAMhe9Sl44Ef1bsjMcwLCo-cQQG0hk00XAgz-HF7PgT6Oal7dfX9kHS3jxle0pikKFkNvvqP_9obqizKBDRB3FQSU2q1cq6I2VRSoV9B2i6VJq9hyshlAXpMZjf1Masx6ka3EEWq8VmfuO7ldFhZchxA2Vez6JmK-iFJibT1c6W5zBZPmivPVxQBHuNDg1X8B07RYpWHGTXhxDvzU5cexhqgLCNvvqTXrdfm2WeD29KhFZR"

func TestAVersion1LinkOpensWhole(t *testing.T) {
	p := openTab(t, linkVersion1)
	p.awaitPieces("king a4, éclaireur ×2 e1, knight e4")
	await(p, `((p) => [p.rows, p.objective, p.cornerCutting, p.meetAt.map(({at}) => at), p.pieces[0].passenger, p.pieces[1].kind].join(" "))(state.position)`,
		".....,.##..,.....,..... makespan false 0,3,3,1 true wazir+leaper-2-4")
	p.awaitPart("#verdict", "Meet on")
	await(p, "location.hash", linkVersion1)
}

func TestALinkThatCannotBeReadSaysWhy(t *testing.T) {
	p := openTab(t, linkVersion1[:len(linkVersion1)-4])
	p.awaitPart("#notice", "cut short or damaged")
	p.awaitPieces(camelot)
	eval[string](p, `location.hash = "#v2.AAAA"`)
	p.awaitPart("#notice", "newer version")
}
