package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// chooseFiles picks files in the Open dialog.
func (p tab) chooseFiles(paths ...string) {
	p.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), paths))
}

// confirm opens what the dialog has understood, once that has some words in it.
func (p tab) confirm(words string) {
	p.Helper()
	await(p, `$("#open").open && $("#open").ariaBusy === "false" && $("#fault").textContent`, any(""))
	p.awaitPart("#understood", words)
	p.press("#read")
	await(p, `$("#open").open`, false)
}

func TestARobotsMapAsksForItsImage(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("hall.yaml", "image: hall.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"),
		p.file("robots.csv", "x,y\n10.25,20.25\n11.25,20.25\n"))
	p.awaitPart("#fault-message", "needs hall.pgm")
	p.awaitPieces(camelot)
	p.screenshot("missing")
	p.chooseFiles(p.file("hall.pgm", "P2 3 2 255  254 254 254  254 0 254\n"))
	p.confirm("the map's own coordinates, in metres")
	p.awaitPieces("king [0,1], king [2,1]")
	p.awaitCost("2") // four steps of half a metre, round the wall's corners
	p.awaitPart("#verdict", "Meet at x\u00a010.25\u00a0m, y\u00a020.75\u00a0m")
}

func TestATiledMapAsksForItsTilesetAndThenItsCosts(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("level.tmx", `<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1" source="sets/ground.tsx"/>
		<layer name="Ground" width="4" height="1"><data encoding="csv">1,2,2,1</data></layer></map>`))
	p.awaitPart("#fault-message", "ground.tsx")
	p.drop(p.file("ground.tsx", `<tileset name="ground" tilewidth="16" tileheight="16" tilecount="2">
		<tile id="0" type="grass"/><tile id="1" type="swamp"/></tileset>`))
	p.fill(costBox("swamp", "default"), "4")
	p.screenshot("unpriced")
	p.press("#price-rest")
	p.press("#read")
	p.awaitValue("#width", "4")

	p.paste("x,y\n0,0\n3,0\n")
	p.confirm("The board in view")
	p.awaitCost("9")
	p.fill("#costs "+costBox("swamp", "default"), "2")
	p.awaitCost("5")
}

func TestUnpricedTerrainsOpenTheTable(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("field.txt", ".fw.\n"), p.file("scouts.csv", "x,y\n0,0\n3,0\n"))
	p.fill(costBox("f", "default"), "3")
	p.press("#read") // with one left to price
	p.awaitValue(costBox("f", "default"), "3")
	p.awaitPieces(camelot)
	p.press("#price-rest")
	p.awaitValue(costBox("w", "default"), "1")
	p.confirm("2 pieces")
	p.awaitCost("5")
	p.awaitPlace(0, 0)
}

func TestTheExampleMapsOpen(t *testing.T) {
	p := openTab(t, "")
	for _, example := range []struct{ files, option, value, cost string }{
		{"warehouse.yaml warehouse.pgm robots.csv", "radius", "0.3", "11.035"},
		{"skirmish.tmx", "objects", "Party", "38.398"},
	} {
		p.press("#open-button")
		p.showFurtherOptions()
		p.typeOver("#options [name="+example.option+"]", example.value)
		names := strings.Fields(example.files)
		var paths []string
		for _, name := range names {
			paths = append(paths, p.exampleFile(name))
		}
		if p.chooseFiles(paths...); len(paths) > 1 {
			p.confirm("3 pieces")
		}
		p.awaitText("#cost", example.cost)
		p.screenshotInBothSchemes(names[0])
	}
}

func (p tab) showFurtherOptions() {
	p.Helper()
	if !eval[bool](p, `$("#further").open`) {
		p.press("#further summary")
	}
}
