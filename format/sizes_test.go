package format_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
	mapfile "example.com/muster/maps"
)

// These tests stand on both sides of every size at which reading or writing changes its way.

// around returns the sizes just under, at and just over each of some.
func around(sizes ...int) (all []int) {
	for _, size := range sizes {
		all = append(all, size-1, size, size+1)
	}
	return all
}

// everything returns a document in which every field of a problem is in use, and differs from piece to piece.
func everything(t *testing.T, pieces, terrains int) format.Document {
	const width = 200
	board, err := muster.NewBoardFrom(muster.BoardSpec{
		Width: width, Height: terrains/width + 1, Classes: []string{"default", "boat", "horse"},
		Diagonal: math.Sqrt2, Charge: muster.ChargeMean, Scale: 2.5, Decimals: new(2),
		CellSize: func(y int) (width, height float64) { return 1 + float64(y%3)/7, 2 },
		Cost: func(s muster.Square, class muster.Class) float64 {
			return float64(2 + (s.Y*width+s.X)%terrains + int(class))
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	d := format.Document{Problem: muster.Problem{Board: board, Objective: muster.TotalMakespan, NoCornerCutting: true, Turns: true, WeightDecimals: 3}}
	for i := range pieces {
		kind, _ := muster.ParseKind(fmt.Sprintf("leaper-%d-%d", 1+i%37, 1+i%61))
		piece := muster.Piece{At: muster.Square{X: i % width, Y: i % board.Height()}, Kind: kind, Speed: 1 + i%99, Thousandths: uint16(i % 1000), Class: muster.Class(i % 3), Weight: int32(1 + i)}
		if i%7 == 3 {
			piece.Weight = muster.Weightless
		}
		d.Problem.Pieces, d.Problem.MeetAt = append(d.Problem.Pieces, piece), append(d.Problem.MeetAt, piece.At)
		d.Names = append(d.Names, []string{"", fmt.Sprint("no. ", i)}[i%5/4])
	}
	return d
}

func same(t *testing.T, what string, got []format.Document, err error, want format.Document) {
	t.Helper()
	if err != nil || len(got) != 1 {
		t.Fatalf("%s: %d cases, %s", what, len(got), report(err))
	}
	if diff := sharedtest.Diff(got[0].Problem, want.Problem); diff != "" || fmt.Sprintf("%q", got[0].Names) != fmt.Sprintf("%q", want.Names) {
		t.Errorf("%s has changed: %.1000s", what, diff)
	}
}

func TestJSONHoldsAQuestionOfSites(t *testing.T) {
	want := everything(t, 9, 5)
	p := &want.Problem
	p.Objective = muster.Coverage
	p.Sites = &muster.Siting{New: 3, Existing: []muster.Square{{X: 50}, {X: 2}, {X: 50}}, Within: new(2.125), Gap: new(0.0), For: 90 * time.Second}
	want.SiteNames = map[muster.Square]string{{X: 50}: `"Old" ford`, p.MeetAt[4]: "Plot"}
	var text bytes.Buffer
	if err := format.Write(&text, format.JSON, want); err != nil {
		t.Fatal(err)
	}
	got, err := collect(&text, format.Options{})
	if same(t, "a question of sites", got, err, want); !reflect.DeepEqual(got[0].SiteNames, want.SiteNames) {
		t.Errorf("the sites' names are %v", got[0].SiteNames)
	}
}

// Records come in blocks of 1,024, as do the names of kinds. The text passes the scanner's
// buffers at about 100, 1,500 and 25,000 pieces.
func TestACrowdKeepsEveryField(t *testing.T) {
	for _, count := range append(around(1024, 2048, 16_384), 5, 40_000) {
		want := everything(t, count, 5)
		var text bytes.Buffer
		if err := format.Write(&text, format.JSON, want); err != nil {
			t.Fatal(err)
		}
		got, err := collect(&text, format.Options{})
		same(t, fmt.Sprint("JSON of ", count), got, err, want)

		p := want.Problem
		o := format.Options{Board: p.Board, Rules: mapfile.Rules{Objective: p.Objective, NoCornerCutting: true, Turns: true}}
		text.WriteString("name,x,y,square,kind,speed,class,weight,passenger\n")
		for i, piece := range p.Pieces {
			fmt.Fprintf(&text, "%s,%d,%d,%s,%v,%v,%s,%s,no\n", want.Names[i], piece.At.X, piece.At.Y, p.Board.Name(piece.At),
				piece.Kind, piece.ExactSpeed(), p.Board.Spec().Classes[piece.Class], p.FormatWeight(int64(max(piece.Weight, 0))))
			o.MeetAt = append(o.MeetAt, p.Board.Name(piece.At))
		}
		got, err = collect(&text, o)
		same(t, fmt.Sprint("CSV of ", count), got, err, want)
	}
}

// A map counts up to 8 terrains one by one, and holds up to 256 in a byte each. The writer
// runs out of ASCII at 69, and of characters at 20,000.
func TestABoardKeepsEveryCost(t *testing.T) {
	for _, terrains := range around(8, 69, 256, 20_000) {
		want := everything(t, 5, terrains)
		var text bytes.Buffer
		if err := format.Write(&text, format.JSON, want); err != nil {
			t.Fatal(err)
		}
		got, err := collect(&text, format.Options{})
		same(t, fmt.Sprint(terrains, " terrains"), got, err, want)
	}
}

// Rider's short path takes boards of up to 4,096 squares. Any rule turns it off.
func TestRidersShortPath(t *testing.T) {
	for _, width := range around(4096) {
		text := fmt.Sprintf("1 %d\n%s\n", width, strings.Repeat("1.95.", width)[:width])
		want, _ := collect(strings.NewReader(text), options(t, "objective=total"))
		got, err := collect(strings.NewReader(text), format.Options{})
		same(t, fmt.Sprint(width, " squares"), got, err, want[0])
	}
}

func TestJSONKeepsNamesColoursCoordinatesAndUnits(t *testing.T) {
	o := terrainOptions(t, "map=hill.asc unit=minutes")
	d, err := format.NewReader(strings.NewReader("x,y\n105,-15\n"), o).Next()
	if err != nil {
		t.Fatal(report(err))
	}
	var text bytes.Buffer
	if err := format.Write(&text, format.JSON, *d); err != nil || schemaCheck(t)(text.String()) != nil {
		t.Fatalf("%s: %v, %v", &text, err, schemaCheck(t)(text.String()))
	}
	again := mustRead(t, text.String())
	same(t, text.String(), again, nil, *d)
	if got := again[0]; got.Unit != "minutes" || *got.Map.Map.Frame != *o.Map.Frame || got.Map.Terrains[2].Name != "nodata" {
		t.Errorf("%s gives %+v", &text, got.Map)
	}

	const labelled = `{"rows": ["f."], "costs": {"f": 2}, "legend": {"f": {"name": "forest", "colour": "#00aa00"}}, "pieces": []}`
	priced, err := collect(strings.NewReader(labelled), terrainOptions(t, "cost=forest=7"))
	if text.Reset(); err != nil || format.Write(&text, format.JSON, priced...) != nil ||
		!strings.Contains(text.String(), `"costs": {"f": 7, ".": 1}, "legend": {"f": {"name": "forest", "colour": "#00aa00"}}`) {
		t.Errorf("got %s, %v", &text, err)
	}
}
