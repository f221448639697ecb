package format_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/flags"
	mapfile "example.com/muster/maps"
)

var mapFiles = fstest.MapFS{
	"wood.txt": {Data: []byte(".f~\n")},
	"room.map": {Data: []byte("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")},
	"hill.asc": {Data: []byte("ncols 3\nnrows 1\nxllcorner 100\nyllcorner -20\ncellsize 10\n1 3 -9999\n")},
}

// terrainOptions reads flags such as "map=wood.txt cost=f=2".
func terrainOptions(t testing.TB, text string) format.Options {
	t.Helper()
	v := flags.Values{Options: format.Options{Files: mapFiles}}
	for flag := range strings.FieldsSeq(text) {
		var err error
		if name, value, _ := strings.Cut(flag, "="); name == "map" {
			v.Map, err = mapfile.Open(mapFiles, value)
		} else {
			err = v.Set(name, value)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return v.Options
}

// solveAll solves every case, and returns the lines that the command prints.
func solveAll(t *testing.T, cases []format.Document) string {
	var text []byte
	for i := range cases {
		solution, err := muster.Solve(t.Context(), cases[i].Problem)
		if err != nil {
			t.Fatal(err)
		}
		text = format.AppendAnswer(text, &cases[i], solution)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

const (
	wood     = "map=wood.txt cost=f=2 cost=~=wall cost=boat:~=1 cost=horse:f=4 "
	crossing = `"meetAt": [[2, 0]], "pieces": [{"at": [0, 0], "kind": "wazir"}]}`
	corner   = `"meetAt": [[1, 1]], "pieces": [{"at": [0, 0], "kind": "king"}]}`
)

var terrainAccepted = []struct{ flags, input, want string }{
	{"", `{"rows": [".73"], ` + crossing, "10"},
	{"", `{"rows": [".f~"], "costs": {"f": 0.25, "~": {"default": 2, "boat": "wall"}}, ` + crossing, "2.25"},
	{"", `{"rows": ["é森."], "costs": {"\u68ee": 5, "é": 1, ".": 2}, ` + crossing, "7"},
	{"", `{"rows": [[1, 2.5, "deep water"]], "costs": {"deep water": 10}, ` + crossing, "12.5"},
	{"", `{"rows": [".#."], "costs": {"#": 5}, ` + crossing, "6"},
	{"", `{"rows": ["135"], "charge": "mean", "scale": 10, ` + crossing, "60"},
	{"", `{"pieces": [{"at": [0, 0], "class": "Horse", "weight": 3}], "meetAt": ["b1"], "layout": "odd-r", "rows": [".f"], "costs": {"f": {"default": 2, "horse": 4}}}`, "12"},
	{"", `{"rows": [".33"], "turns": true, "meetAt": [[2, 0]], "pieces": [{"at": [0, 0], "kind": "wazir", "speed": 5}]}`, "2"},
	{"", `{"rows": [".#", "2."], "diagonal": "sqrt2", "decimals": 1, ` + corner, "1.4"},
	{"", `{"rows": ["1111", "1111"], "meetAt": [[2, 1]], "pieces": [{"at": [0, 0]}]}`, "2"}, // a king, on terrain
	{"", `{"rows": [".#.", ".#."], "meetAt": [[2, 1]], "pieces": [{"at": [0, 0]}]}`, "1"},   // a knight, without
	{"map=room.map at=2,0", "0,0\n", "4"},                                                   // a walker
	{"map=room.map at=2,0", "0,0,king\n", "2"},
	{"map=room.map at=2,0 kind=king", "0,0\n", "2"},
	{"map=hill.asc at=115,-15", "x,y\n100.5,-15\n", "20"}, // these can only be the map's own
	{"map=hill.asc at=1,0", "x,y\n0,0\n", "20"},           // and these only squares
	{"diagonal=2 no-corner-cutting", `{"rows": [".#", "2."], "diagonal": "sqrt2", ` + corner, "3"},
	{"corner-cutting", `{"rows": [".#", ".."], "cornerCutting": false, ` + corner, "1"},
	{"turns=false", `{"rows": [".33"], "turns": true, ` + crossing, "6"},
	{"cost=f=9", `{"rows": [".f."], "costs": {"f": 2}, ` + crossing, "10"},
	{"max-cost=6", `{"rows": [".7."], ` + crossing, "-1"},
	{"map=wood.txt cost=~=3", `{"costs": {"f": 2, "~": 9}, ` + crossing + `{"costs": {"f": 4}, ` + crossing, "5 7"},
	{"map=room.map", `{"diagonal": 1.5, ` + corner + "{" + corner, "1.5 1"},
	{"diagonal=1.5 no-ride at=1,1", "K.\n..\n", "1.5"},
	{"board=3x1 cost=.=2 kind=wazir", "0,0\n2,0\n", "4"},
	{"board=3x3 layout=odd-r", "0,0\n1,2\n", "2"},

	{wood + "at=1,0", "x,y,class\n0,0,\n0,0,horse\n2,0,BOAT\n", "8"},
	{wood + "at=1,0 weight=People", "x,y,people,weight\n0,0,1000000000,x\n0,0,1,x\n", "2000000002"},
	{"board=3x1 at=2,0 kind=wazir", "x,y,class,weight\n0,0,first,5\n1,0,,0\n", "10"},
	{"map=hill.asc world at=115,-15", "x,y\n100.5,-19.125\n", "20"},
	{"map=hill.asc world at=b1", "x,y\n100.5,−19\n", "20"},
	{"map=hill.asc world at=b1", "100,5;-19,125\n", "20"},
	{"map=hill.asc world", `{"pieces": [{"at": [1.005e2, -11]}], "meetAt": [[119.9, -11]]}`, "20"},

	{"", "version 1\n0\tdao/room.map\t3\t2\t0\t0\t2\t0\t4\n1\troom.map\t3\t2\t0\t0\t0\t0\t0\n", "4 0"},
	{"map=room.map corner-cutting", "0 other.map 0 0 2 0 4\n", "2.828"},
	{"starts=2", "version 1.0\n0 room.map 3 2 0 0 2 0 4\n0 room.map 3 2 2 1 0 0 4\nnot read\n", "3"},
}

func TestTerrainAccepted(t *testing.T) {
	for _, c := range terrainAccepted {
		for _, saving := range []string{"no last newline", "CRLF", "UTF-16LE", "trailing spaces", "blank lines around"} {
			cases, err := read(t, savings[saving](c.input), terrainOptions(t, c.flags))
			if got := solveAll(t, cases); err != nil || got != c.want {
				t.Errorf("%s %q, %s: got %s, want %s\n%s", c.flags, c.input, saving, got, c.want, report(err))
			}
		}
	}
}

// Want is as in refused.
var terrainRefused = []struct{ flags, input, want string }{
	{"", `{"costs": {"f": 0}}`, `1:17: |"f"|positive number or "wall", found "0"|hint:`},
	{"", `{"costs": {"f": {"horse": -2}}}`, `1:27: |found "-2"`},
	{"", `{"costs": {"f": NaN}}`, `1:17: |found "NaN"`},
	{"", `{"costs": {"f": 1e999}}`, `1:17: |found "1e999"`},
	{"", `{"costs": {"f": 1, "f": 2}}`, `1:20: "f" is given twice`},
	{"", `{"rows": [".f"], "costs": {"f": 1e15}, "pieces": []}`, `1:13: |past the limit|--max-cost`},
	{"", `{"rows": [".f"], "costs": {"f": 0.1}, "decimals": 0, "pieces": []}`, `1:13: |--decimals`},
	{"", `{"rows": ["..", "f~"], "pieces": []}`, `1:18: no cost|"f" and "~"|"costs": {"f": 2}`},
	{"", `{"rows": ["10"], "pieces": []}`, `1:13: no cost|--cost 0=wall`},
	{"", `{"rows": [". ."], "pieces": []}`, `1:13: a row has ' '`},
	{"", `{"rows": [[1, 2], [1]], "pieces": []}`, `1:19: row 2 has 1 square,`},
	{"", `{"diagonal": 2.5}`, "1:14: |diagonal"},
	{"", `{"diagonal": "root"}`, `1:14: the diagonal is "root"|sqrt2`},
	{"", `{"decimals": 10}`, "1:14: |decimals"},
	{"", `{"scale": 0}`, "1:11: the scale is|above 0"},
	{"", `{"layout": "hex"}`, "1:12: |odd-r"},
	{"", `{"width": 3, "height": 3, "pieces": [{"at": "a1", "speed": 1.5}]}`, "1:45: |without terrain a speed is a whole number"},
	{"", `{"pieces": [{"weight": -1}]}`, "1:24: the weight is -1"},
	{"", `{"pieces": [{"weight": 4294967297}]}`, "1:24: |limit"},
	{"board=1x1", `{"pieces": [{"at": "a1", "weight": 2}, {"at": "a1", "passenger": true}]}`, "1:20: |--no-ride"},
	{"board=1x1", `{"pieces": [{"at": "a1", "passenger": true}, {"at": "a1"}, {"at": "a1", "weight": 2}]}`, "1:67: |--no-ride"},
	{"", `{"pieces": [{"at": "a1", "kind": "knight"}], "layout": "odd-q", "rows": ["."]}`, "1:20: |wazir|hint:"},
	{wood, `{"pieces": [{"at": "a1", "class": "hors"}]}`, `1:35: |"horse"|--cost hors:`},

	{wood, "x,y,class\n0,0,hors\n", `2:5: |"horse"`},
	{wood, "x,y,class\n2,0,boat\n2,0,horse\n", `3:1: piece 1: |[2, 0]|horse|"~"`},
	{wood, "x,y,speed\n0,0,0.0004\n", "2:5: |0.001"},
	{wood + "weight=peple", "x,y,people\n", `1:1: there is no column "peple"|"people"`},
	{wood + "weight=people", "0,0\n", "1:1: there is no header"},
	{wood + "weight=people", "x,y,people\n0,0,-4\n", "2:5: "},
	{wood + "weight=people", "x,y,people\n0,0,\"1,200\"\n", "2:6: |thousands"},
	{wood + "weight=people", "x,y,people,passenger\n0,0,2,yes\n", "2:1: |--no-ride"},
	{"board=3x3 layout=odd-r kind=knight", "0,0\n", "1:1: |wazir"},
	{"layout=odd-r", "N.", "1:1: |wazir"},
	{"map=hill.asc world=false", "x,y\n100.5,-15\n", "2:1: |--world"},
	{"map=hill.asc world=false", "x,y\n105,-15\n", "2:1: |off the board|--world"},
	{"map=hill.asc", "x,y\n1577325.03733379,-15\n", "2:1: |(1577325.03733379, -15) is off the board"},
	{"map=room.map", "0,0,king\n2,0\n", "2:1: piece 1: it names no kind|--kind king"},
	{"kind=king", "N.", " a kind is for pieces that name none|--kind"},
	{"map=hill.asc world", "x,y\n-15,105\n", "2:1: |off the board|swapped"},
	{"map=hill.asc world", "x,y\n125,-15\n", "2:1: |no data"},
	{"map=hill.asc world", "x,y\nNaN,-15\n", `2:1: x: "NaN" is not a number`},
	{"map=hill.asc world", "x;y\n100.500;-15\n", "2:1: |thousands"},
	{"world", "N.", " the board has no coordinates|--world"},
	{"weight=people", "N.", " a column of weights is for CSV|--weight"},
	{"starts=2", "N.", " a number of starts is for a scenario|--starts"},
	{"", string(mapFiles["hill.asc"].Data), "1:1: the input is a map|ESRI|--map"},
	{"", "type hex\nheight 1\nwidth 1\nmap\n.\n", "1:1: the input is a map|--map"},

	{"", "version 2\n0 room.map 3 2 0 0 2 0 4\n", `1:1: this is version "2"`},
	{"", "version 1\n0 room.map 3 2 0 0 2 0\n", "2:1: the row has 8 fields"},
	{"", "0 room.map 3 2 0 0 2 0 4\n", "1:1: the row has 9 fields|version 1"},
	{"", "version 1\n0 room.map 2 3 0 0 2 0 4\n", "2:3: the row is for a map 2 wide and 3 high"},
	{"", "version 1\n0 room.map 3 2 0 0 1 0 4\n", "2:20: the meeting square: |a wall"},
	{"", "version 1\n0 room.map 3 2 0.5 0 2 0 4\n", `2:16: "0.5" is not a whole number`},
	{"", "version 1\n0 hall.map 3 2 0 0 2 0 4\n", `2:3: cannot find the file "hall.map"|--map`},
	{"starts=2", "0 room.map 0 0 2 0 4\n0 hall.map 0 0 2 0 4\n", "2:3: the starts are on two maps"},
}

func TestTerrainRefused(t *testing.T) {
	for _, c := range terrainRefused {
		cases, err := read(t, c.input, terrainOptions(t, c.flags))
		got, want := report(err), strings.Split(c.want, "|")
		ok := strings.HasPrefix(got, "input:"+want[0]) && len(cases) == 0
		for _, part := range want[1:] {
			ok = ok && strings.Contains(got, part)
		}
		if !ok {
			t.Errorf("%s %q: got %d cases and\n%swant %s", c.flags, c.input, len(cases), got, c.want)
		}
	}
}

func TestSentinels(t *testing.T) {
	for input, want := range map[string]error{
		"x,y\n":                           format.ErrNoBoard,
		`{"pieces": []}`:                  format.ErrNoBoard,
		string(mapFiles["room.map"].Data): format.ErrIsMap,
	} {
		if _, err := read(t, input, format.Options{}); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", input, err, want)
		}
	}
}

func TestScenarioOpensNoFileUnlessAllowed(t *testing.T) {
	_, err := read(t, "0 ../examples/keep.map 3 4 3 4 0\n", format.Options{})
	if _, ok := errors.AsType[*mapfile.MissingError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestStreamBuildsItsBoardOnce(t *testing.T) {
	line := `{"costs": {"f": 2, "~": 9}, ` + crossing
	cases, err := collect(strings.NewReader(line+line), terrainOptions(t, "map=wood.txt"))
	if err != nil || cases[0].Problem.Board != cases[1].Problem.Board {
		t.Errorf("two boards, or %v", err)
	}
}

var anyTerrain = rapid.Custom(func(t *rapid.T) muster.Problem {
	spec := muster.BoardSpec{
		Width: rapid.IntRange(1, 12).Draw(t, "width"), Height: rapid.IntRange(1, 12).Draw(t, "height"),
		Classes: []string{"default", "zebra", "a \"boat\""}[:rapid.IntRange(1, 3).Draw(t, "classes")],
		Layout:  rapid.SampledFrom([]muster.Layout{muster.SquareLayout, muster.SquareLayout, muster.OddR, muster.EvenQ}).Draw(t, "layout"),
		Charge:  rapid.SampledFrom([]muster.Charge{muster.ChargeEntered, muster.ChargeMean}).Draw(t, "charge"),
		Scale:   rapid.SampledFrom([]float64{0, 0.05, 30}).Draw(t, "scale"),
	}
	kind := muster.Wazir
	if spec.Layout == muster.SquareLayout {
		spec.Diagonal = rapid.SampledFrom([]float64{0, 1.5, math.Sqrt2}).Draw(t, "diagonal")
		kind = rapid.SampledFrom([]muster.Kind{muster.King, muster.Knight}).Draw(t, "kind")
	}
	cost := rapid.OneOf(rapid.SampledFrom([]float64{1, math.Inf(1)}), rapid.Float64Range(0.5, 9))
	spec.Cost = func(muster.Square, muster.Class) float64 { return cost.Draw(t, "cost") }
	board, err := muster.NewBoardFrom(spec)
	if err != nil {
		t.Fatal(err)
	}
	objective := rapid.SampledFrom([]muster.Objective{muster.Total, muster.Makespan, muster.MakespanTotal, muster.TotalMakespan}).Draw(t, "objective")
	p := muster.Problem{Board: board, Turns: rapid.Bool().Draw(t, "turns"), Objective: objective}
	for range 3 {
		piece := muster.Piece{
			At:   muster.Square{X: rapid.IntRange(0, spec.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, spec.Height-1).Draw(t, "y")},
			Kind: kind, Speed: rapid.IntRange(1, 20).Draw(t, "speed"), Weight: rapid.Int32Range(1, 1000).Draw(t, "weight"),
			Class: muster.Class(rapid.IntRange(0, len(spec.Classes)-1).Draw(t, "class")),
		}
		if !math.IsInf(board.Cost(piece.At, piece.Class), 1) {
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p
})

// planOf returns the line that solve --plan prints.
func planOf(t *rapid.T, p muster.Problem) (muster.Solution, []byte) {
	solution, err := muster.Solve(t.Context(), p)
	var plan muster.Plan
	if err == nil && solution.Feasible && len(p.Pieces) > 0 {
		plan, err = muster.PlanTo(t.Context(), p, solution.Meet)
	}
	if err != nil {
		t.Fatal(err)
	}
	return solution, format.AppendResult(nil, &format.Document{Number: 1, Problem: p}, format.Answer{Solution: solution, Plan: &plan})
}

func TestJSONHoldsTerrain(t *testing.T) {
	check := schemaCheck(t)
	rapid.Check(t, func(t *rapid.T) {
		p := anyTerrain.Draw(t, "problem")
		var text, again bytes.Buffer
		if err := format.Write(&text, format.JSON, format.Document{Problem: p}); err != nil || check(text.String()) != nil {
			t.Fatalf("wrote %s, %v, %v", &text, err, check(text.String()))
		}
		cases, err := collect(bytes.NewReader(text.Bytes()), format.Options{})
		if err != nil {
			t.Fatalf("%s%s", &text, report(err))
		}
		_, want := planOf(t, p)
		if _, got := planOf(t, cases[0].Problem); !bytes.Equal(got, want) {
			t.Fatalf("%sgives %swant %s", &text, got, want)
		}
		if format.Write(&again, format.JSON, cases...); again.Len() != text.Len() { // the classes may have changed places
			t.Fatalf("%sis written again as %s", &text, &again)
		}
	})
}

func TestDecimalPlansReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyTerrain.Draw(t, "problem")
		solution, line := planOf(t, p)
		all, err := results(bytes.NewReader(line))
		if err != nil || !json.Valid(line) {
			t.Fatalf("%s: %v", line, err)
		}
		if r := all[0]; solution.Feasible {
			hasThen := p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan
			if r.FormatCost(r.Plan.Cost) != p.FormatCost(solution.Cost) || (r.Then != nil) != hasThen || hasThen && r.FormatCost(*r.Then) != p.FormatCost(solution.Then) {
				t.Fatalf("%s is read as %+v", line, r)
			}
		}
	})
}

func TestCostsAreReadExactly(t *testing.T) {
	for written, want := range map[string]string{
		"6.6560": "6.656", "0.001": "0.001", "1e-3": "0.001", "120": "120", "-0.5": "-0.5", "0": "0",
		"9223372036.854775807": "9223372036.854775807", "9223372036854775807": "9223372036854775807",
	} {
		all, err := results(strings.NewReader(fmt.Sprintf(`{"cost": %s, "routes": []}`, written)))
		if err != nil || all[0].FormatCost(all[0].Plan.Cost) != want {
			t.Errorf("%s: got %+v, %v", written, all, err)
		}
	}
}

func TestJudgesCannotHoldTerrain(t *testing.T) {
	for keys, want := range map[string]string{
		`"diagonal": 2, "pieces": []`:           "terrain",
		`"layout": "odd-r", "pieces": []`:       "hexes",
		`"turns": true, "pieces": []`:           "the rule of turns",
		`"pieces": [{"at": "a1", "weight": 2}]`: "weights",
	} {
		for _, f := range []format.Format{format.Rider, format.Camelot, format.IOI} {
			err := format.Write(io.Discard, f, mustRead(t, `{"width": 8, "height": 8, `+keys+"}")...)
			if !errors.Is(err, format.ErrCannotHold) || !strings.HasSuffix(err.Error(), want) {
				t.Errorf("%s as %v: got %v", keys, f, err)
			}
		}
	}
}

func FuzzOnMap(f *testing.F) {
	for _, c := range terrainAccepted {
		f.Add(c.input, strings.Contains(c.flags, "world"))
	}
	for _, c := range terrainRefused {
		f.Add(c.input, strings.Contains(c.flags, "world"))
	}
	options := map[bool]format.Options{false: terrainOptions(f, wood), true: terrainOptions(f, "map=hill.asc world")}
	f.Fuzz(func(t *testing.T, input string, world bool) {
		cases, err := collect(strings.NewReader(input), options[world])
		if _, ok := err.(*format.Error); err != nil && !ok {
			t.Fatal(err)
		}
		for _, c := range cases {
			if err := c.Problem.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
