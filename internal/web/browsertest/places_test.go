package browsertest

// The page on maps of real places: their coordinates, their points, and several sites.

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// inNoBreaks writes a text as the page does, with no-break spaces for the tildes.
func inNoBreaks(text string) string { return strings.ReplaceAll(text, "~", "\u00a0") }

func TestTheValleyOpensInItsOwnTermsInAnyOrder(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.exampleFile("villages.csv"))
	p.awaitPart("#fault", "do not fit")
	p.drop(p.exampleFile("keep.map"))
	p.press(`[aria-label="Remove keep.map"]`)
	p.drop(p.exampleFile("valley.asc"))
	p.awaitPart("#understood", "The columns x and y are the map's own coordinates")
	p.awaitValue("#weight-column", "people")
	p.screenshot("understood")
	p.confirm("which weigh")
	p.awaitCost("2,801,617")
	p.awaitPart("#verdict", inNoBreaks("Meet at easting~501,350, northing~4,100,850 [13,~11]"))
	p.hover(p.squareXY(1, 9))
	p.awaitPart("#pointed", inNoBreaks("easting~500,150, northing~4,101,050"))
	p.awaitPart("#pointed", "Westgate")
	p.screenshot("valley")

	p.paste("name,x,y\nMill,501350,4100850\n") // on the best square, so it adds nothing
	p.press("#keep-pieces")
	p.confirm("Mill is on the square")
	p.awaitPart("#pieces", "Mill")
	p.awaitCost("2,801,617")
}

func TestPointsThatFitEitherWayAreAskedAbout(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.file("hall.asc", "ncols 5\nnrows 1\nxllcorner 0\nyllcorner -0.1\ncellsize 0.5\n1 1 1 1 1\n"), p.file("robots.csv", "x,y\n0,0\n2,0\n"))
	p.awaitPart("#fault", "x and y could be squares or")
	p.choose("[name=world]", "false")
	p.awaitPart("#understood", "are squares")
	p.choose("[name=world]", "true")
	p.confirm("the map's own coordinates")
	p.awaitCost("2")
}

func TestSitesAreMarkedByAClick(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"width": 12, "height": 1, "pieces": [{"at": "a1", "kind": "wazir"}, {"at": "c1", "kind": "wazir"}, {"at": "l1", "kind": "wazir", "weight": 3}]}`)
	p.awaitText("#cost", "20")
	p.fill("#new-sites", "2")
	p.awaitCost("2")
	p.awaitText("#verdict", "2 new sites, proved the best.")
	p.fill("#new-sites", "1")
	p.press("#tools [value=site]")
	p.click(p.square("d1"))
	p.awaitCost("4")
	p.hover(p.square("j1"))
	p.awaitPart("#pointed", "2 moves to 2. New site")
	p.fill("#within", "1")
	p.awaitPart("#verdict", "80% of the weight is within 1.")
	p.press("#coverage")
	p.awaitCost("1")
	p.press("#objective [value=makespan]")
	p.awaitPart("#notice", "Not changed")

	p.awaitSaved()
	shared := openTab(t, eval[string](p, "location.hash"))
	shared.awaitCost("1")
	shared.awaitPart("#sites", "1. Existing site")
}

func TestThePlannersExampleIsWhatItsFilesGive(t *testing.T) {
	p := openTab(t, "")
	p.drop(p.exampleFile("island/clinics.csv"), p.exampleFile("island/speeds.csv"), p.exampleFile("island/villages.csv"), p.exampleFile("island/landcover.tif"))
	p.awaitPart("#understood", "The columns lon and lat are degrees")
	p.screenshot("island-open")
	p.confirm("2 existing sites")
	p.fill("#new-sites", "2")
	p.fill("#within", "60")
	p.awaitPart("#verdict", "within 60 minutes")
	want := eval[string](p, `$("#result").innerText`)

	p.example("clinics")
	await(p, `$("#result").innerText`, want)
	p.awaitPart("#sites", "1. Bellwater clinic")
	p.awaitPart("#mean", "minutes")
	await(p, `$("#paints [value=Road]") === null`, true) // whose price is not in minutes
	p.screenshot("page-sites")
	if table := p.export("csv", "muster.csv"); !strings.Contains(table, "Ashby") || !strings.Contains(table, "Bellwater clinic") {
		t.Errorf("the table is %.300q", table)
	}
	features := p.export("geojson", "muster.geojson")
	if !strings.Contains(features, "FeatureCollection") {
		t.Errorf("the GeoJSON is %.300q", features)
	}
	p.usePhone()
	p.screenshot("island-phone")

	p.drop(p.file("camp.geojson", `{"type": "FeatureCollection", "features": [
		{"type": "Feature", "properties": {"name": "Camp"}, "geometry": {"type": "Point", "coordinates": [61.9635, -13.9808]}}]}`))
	p.confirm("Camp is on the square")
	p.awaitCost("0") // at a clinic
}

func TestASquareEach(t *testing.T) {
	p := openTab(t, "")
	p.paste(`{"width": 7, "height": 1, "meetAt": ["d1"], "pieces": [{"at": "a1", "kind": "wazir"}, {"at": "g1", "kind": "wazir"}]}`)
	p.awaitText("#cost", "6")
	p.press("#more")
	p.press("#spread")
	p.awaitText("#then", "A square each takes 4 moves in total.")
	p.typeOver("#apart", "2"+kb.Enter)
	p.awaitText("#then", "A square each takes 2 moves in total.")
	await(p, `state.best.plan.tracks.map(({moves}) => moves.at(-1).at(-1)).join(" ")`, "1,0 5,0")
}
