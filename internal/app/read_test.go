package app

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

// drop opens files as the page does. Each is "NAME=CONTENT", or the name of an example.
func drop(t *testing.T, query, inView string, files ...string) string {
	params, _ := url.ParseQuery(query)
	params.Set("board-bytes", fmt.Sprint(len(inView)))
	body := inView
	for _, f := range files {
		name, content, given := strings.Cut(f, "=")
		if !given {
			example, err := os.ReadFile("../../examples/" + name)
			if err != nil {
				t.Fatal(err)
			}
			content = string(example)
		}
		params.Add("file", fmt.Sprintf("%d:%s", len(content), name))
		body += content
	}
	return ask("read?"+params.Encode(), body)
}

// problemIn returns the position of a reading as the page sends it back.
func problemIn(t rapid.TB, reply string) string {
	var r struct{ Position json.RawMessage }
	if err := json.Unmarshal([]byte(reply), &r); err != nil || r.Position == nil {
		t.Fatal(reply, err)
	}
	return string(r.Position)
}

func TestAPositionHasTheAnswerOfItsProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		if err := format.Write(&text, format.JSON, format.Document{Problem: smallProblems.Draw(t, "problem")}); err != nil {
			t.Fatal(err)
		}
		position := problemIn(t, ask("read", text.String()))
		if got, want := ask("solve?best=3", position), ask("solve?best=3", text.String()); got != want {
			t.Fatalf("%s gives %s, but %s gives %s", position, got, &text, want)
		}
	})
}

func TestFilesOpenedTogether(t *testing.T) {
	const strict = `{"width": 8, "height": 8, "objective": "makespan", "cornerCutting": false, "pieces": []}`
	const level, pieces = "level.txt=.ff.\n.ff.\n", "pieces.csv=x,y\n0,0\n3,0\n"
	for _, c := range []struct {
		query, inView string
		files         []string
		cost          string
	}{
		{"", strict, []string{"patrol.csv", "keep.map"}, "30"}, // a new map takes nothing from the position in view,
		{"", "", []string{"patrol.csv", "keep.map"}, "30"},
		{"", "", []string{"pieces.csv=0,0,wazir\n2,0,wazir\n", "level.txt=.#.\n...\n"}, "4"},
		{"", "", []string{pieces, level, "costs.csv=terrain,default\nf,2\n"}, "5"},
		{"", "", []string{"costs.csv=f;2\n", pieces, level}, "5"},
		{"cost=f=3", "", []string{pieces, level, "costs.csv=terrain,default\nf,2\n"}, "7"},
		{"", `{"rows": [".#.", "..."], "pieces": []}`, []string{"a.csv=x,y\n0,0\n2,0\n"}, "4"}, // they walk, as if the map had come with them
		{"", `{"rows": [".22."], "pieces": []}`, []string{pieces}, "5"},
		{"world=true&radius=0.3", "", []string{"warehouse.pgm", "robots.csv", "warehouse.yaml"}, "11.035"},
		{"role=candidates:b.csv", "", []string{"a.csv=x,y\n0,0\n", "b.csv=x,y\n2,0\n3,0\n", "level.txt=.22.\n"}, "4"},
		{"objects=Party", "", []string{"skirmish.png", "skirmish.tmx"}, "38.398"},
		{"world=true&weight=people", "", []string{"villages.csv", "valley.asc"}, "2801617"},
		{"", "", []string{"a.scen=version 1\n0\tmaps/A.map\t3\t1\t0\t0\t2\t0\t2\n", "a.map=type octile\nheight 1\nwidth 3\nmap\n...\n"}, "2"},
	} {
		if got := ask("solve", problemIn(t, drop(t, c.query, c.inView, c.files...))); !strings.Contains(got, `"cost":`+c.cost+",") {
			t.Errorf("%s %q: got %.100s, want the cost %s", c.query, c.files, got, c.cost)
		}
	}
}

func TestARasterWithMoreValuesThanLetters(t *testing.T) {
	raster := func(values int) string {
		cells := make([]any, values)
		for i := range cells {
			cells[i] = i + 1
		}
		return fmt.Sprintf("a.asc=ncols %d\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 2\n%s", values, fmt.Sprintln(cells...))
	}
	// The step from n to n+1 costs their mean times 2.
	position := problemIn(t, drop(t, "at=0,0", "", raster(maxTerrains), fmt.Sprintf("a.csv=x,y\n%d,0\n", maxTerrains-1)))
	if got, want := ask("solve", position), fmt.Sprintf(`"cost":%d,`, maxTerrains*maxTerrains-1); !strings.Contains(got, want) {
		t.Errorf("got %.100s, want %s", got, want)
	}
	if got := drop(t, "", "", raster(maxTerrains+1)); !strings.Contains(got, "20000 terrains") {
		t.Errorf("got %.100s", got)
	}
}

func TestWhatThePageIsToldOfFiles(t *testing.T) {
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"warehouse.yaml"}, `"missing":"warehouse.pgm"`},
		{[]string{"a.yaml=image: ../../examples/warehouse.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"}, `"missing":"warehouse.pgm"`},
		{[]string{"a.map=.ff\n..~\n"}, `"unpriced":[{"name":"f","squares":2},{"name":"~","squares":1}]`},
		{[]string{"a.csv=grass,grass\nwater,grass\n"}, `"unpriced":[{"name":"grass","squares":3},{"name":"water","squares":1}]`},
		{[]string{"robots.csv", "warehouse.pgm", "warehouse.yaml"}, `"roles":{"robots.csv":"pieces","warehouse.pgm":"part of the map","warehouse.yaml":"map"}`},
		{[]string{"island/clinics.csv", "island/speeds.csv", "island/villages.csv", "island/landcover.tif"},
			`"island/clinics.csv":"existing sites","island/landcover.tif":"map","island/speeds.csv":"table of speeds, in km/h","island/villages.csv":"pieces"`},
		{[]string{"skirmish.tmx"}, `"name":"forest"`},
		{[]string{"skirmish.tmx"}, `tiles called \"wall\" are walls`},
		{[]string{`g.tiled-project={"propertyTypes": [{"name": "Bog", "members": [{"name": "cost", "value": 9}]}]}`, "a.csv=terrain,default\n*,skip\n",
			`a.tmx=<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0" type="Bog"/>
			<tile id="1" type="Fern"/></tileset><layer><data encoding="csv">1,2</data></layer></map>`}, `"costs":{"a":9,"b":1}`},
		{[]string{"keep.map", "a.csv=x,y\n1,1\n"}, `is a wall","file":"a.csv","line":2`},
		{[]string{"keep.map", "a.csv=terrain,default\nT,dear\n"}, `"file":"a.csv","line":2,"column":3`},
		{[]string{"a.csv=terrain,default\nT,2\n"}, "together with its map"},
		{[]string{"camelot.txt", "rider.txt"}, `"notes":["rider.txt was left out`},
		{[]string{`a.tsx=<?xml version="1.0"?><tileset name="a"/>`}, `"error":`},
		{[]string{"a.asc=ncols 2000\nnrows 2000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1"}, "1048576 squares"},
		{[]string{`a.json={"rows": ["f."], "costs": {"f": 1.5, "w": {"boat": 1}}, "pieces": []}`},
			`"rows":["f."],"costs":{"f":{"boat":1.5,"default":1.5},".":1,"w":{"boat":1}},"pieces":[]}`},
	} {
		if got := drop(t, "", "", c.files...); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %.600s, want %s", c.files, got, c.want)
		}
	}
}

func TestThePageIsToldOfNoFlag(t *testing.T) {
	texts := []string{"KK", "x,y\n0,0\n", `{"pieces": []}`, "8 8\n....\n", `{"rows": ["01"], "pieces": []}`, `{"rows": [".2"], "costs": {".": 0.1}, "decimals": 0, "pieces": []}`}
	check := func(text string) {
		if got := ask("read", text); strings.Contains(got, "--") && !strings.Contains(text, "--") {
			t.Errorf("%q: %s", text, got)
		}
	}
	for _, text := range texts {
		check(text)
	}
	for query, want := range map[string]string{"weight=n": "weights", "objects=Party": "objects", "world=true": "coordinates", "kind=rook": "kind"} {
		if got := ask("read?"+query, usacoSample); strings.Contains(got, "--") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", query, got)
		}
	}
	for _, c := range sharedtest.Cases(t) {
		check(c.Input)
	}
}
