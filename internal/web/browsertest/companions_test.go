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

func TestARobotsMapAsksForItsImage(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("hall.yaml", "image: hall.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"),
		p.file("robots.csv", "x,y\n10.25,20.25\n11.25,20.25\n"))
	p.awaitPart("#fault-message", "needs hall.pgm")
	p.awaitPieces(camelot)
	p.press("#for-maps summary")
	p.press("#map-options [name=world]")
	p.screenshot("missing")
	p.chooseFiles(p.file("hall.pgm", "P2 3 2 255  254 254 254  254 0 254\n"))
	p.awaitPieces("king [0,1], king [2,1]")
	p.awaitCost("2") // four steps of half a metre, round the wall's corners
	await(p, `$("#open").open`, false)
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
	p.press("#read")
	p.awaitValue("#width", "4")

	p.paste("x,y\n0,0\n3,0\n")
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
	p.press("#read")
	p.awaitCost("5")
	p.awaitPlace(0, 0)
}

func TestARaster(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("slope.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2.5 4\n"), p.file("farms.csv", "x,y\n0,0\n2,0\n"))
	p.awaitText("#cost", "50")
	p.awaitPlace(0, 0)
}

func TestTheExampleMapsOpen(t *testing.T) {
	p := openTab(t, "")
	for _, example := range []struct{ files, option, value string }{
		{"valley.asc villages.csv", "weight", "people"},
		{"warehouse.yaml warehouse.pgm robots.csv", "radius", "0.3"},
		{"skirmish.tmx", "objects", "Party"},
	} {
		p.press("#open-button")
		if !eval[bool](p, `($("#map-options").reset(), $("#for-maps").open)`) {
			p.press("#for-maps summary")
		}
		p.press("#map-options [name=world]")
		p.typeOver("#map-options [name="+example.option+"]", example.value)
		names := strings.Fields(example.files)
		var paths []string
		for _, name := range names {
			paths = append(paths, p.exampleFile(name))
		}
		p.chooseFiles(paths...)
		await(p, `$("#open").open ? $("#fault").textContent : "opened"`, "opened")
		p.awaitPart("#verdict", "Meet on [")
		p.screenshotInBothSchemes(names[0])
	}
}
