package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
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
	p.awaitText("#cost", "6")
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

func TestExport(t *testing.T) {
	p := openTab(t, "")
	folder := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.check(err)
	export := func(format, name string) string {
		p.press("#export-button")
		p.press("#exports [value=" + format + "]")
		var content []byte
		p.until(name+" is saved", func() bool {
			content, _ = os.ReadFile(filepath.Join(folder, name))
			return len(content) > 0
		})
		return string(content)
	}
	p.awaitOracle(export("json", "muster.json"))
	p.awaitOracle(export("camelot", "camelot.in"))
	if svg := export("svg", "muster.svg"); !strings.Contains(svg, "<svg") || !strings.Contains(svg, "b5") {
		t.Errorf("the picture is %.200q", svg)
	}
	p.press("#export-button")
	p.press("#exports [value=rider]")
	p.awaitPart("#notice", "Not exported: ")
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
	await(p, `((p) => [p.rows, p.objective, p.cornerCutting, p.meetAt, p.pieces[0].passenger, p.pieces[1].kind].join(" "))(state.position)`,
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
