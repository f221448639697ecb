package parse

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
	"unique"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// JSON is one problem, an array of them, or one a line.
var JSON = Format{
	Name: "json", Open: (*Input).openJSON, Read: (*Input).readProblem,
	More: func(in *Input) bool { return in.json.Next() },
}

// isJSON leaves TopCoder's braces and PGN's tags to their own formats.
func (in *Input) isJSON() bool {
	in.SkipPossibleTitles()
	c := in.SkipSpace()
	return c == '{' && !in.inBraces() || c == '[' && !scan.IsLetter(in.Peek(1))
}

func (in *Input) openJSON() {
	in.skipTitles(hasBrace)
	in.json = json.Reader{Scanner: in.Scanner}
	in.json.Next()
}

var problemKeys = []string{
	"pieces", "width", "height", "rows", "meetAt", "costs", "legend", "coordinates", "cellSizes",
	"objective", "cornerCutting", "diagonal", "charge", "decimals", "scale", "turns", "layout", "unit", "$schema",
	"sites", "existing", "within", "gap", "for",
}

// ruleTypes are the keys that [maps.Rules.Set] reads, and how each is written.
var ruleTypes = map[string]json.Type{
	"objective": json.Text, "cornerCutting": json.Boolean, "diagonal": json.Number | json.Text, "charge": json.Text,
	"decimals": json.Number, "scale": json.Number, "turns": json.Boolean, "layout": json.Text, "unit": json.Text,
	"sites": json.Number, "within": json.Number, "gap": json.Number, "for": json.Text,
}

func (in *Input) readProblem() {
	var width, height int // 0 until given
	for _, key := range in.json.Object("a problem", problemKeys, 1) {
		switch at := in.Offset(); key {
		case "width", "height", "rows":
			switch {
			case in.HasBoard:
				diag.Raise(in.boardTwice("json"))
			case in.Board != nil || in.Rows != nil || key == "rows" && width+height > 0:
				in.Fail(at, `the board is given twice: "rows" takes the place of "width" and "height"`)
			case key == "rows":
				in.readTerrain()
			case key == "width":
				width = in.readSide(key)
			default:
				height = in.readSide(key)
			}
			if width > 0 && height > 0 {
				in.setOpenBoard(width, height, at)
			}
		case "pieces":
			for range in.json.Array("the pieces") {
				in.readPlace(&in.Pieces, "pieces", "a piece", pieceKeys)
			}
		case "meetAt":
			if in.readPlaces(&in.MeetAt, "meeting squares"); in.MeetAt.Len() == 0 {
				diag.Raise(in.Errorf(at, `"meetAt" allows no square`).Hint("leave it out to allow every square"))
			}
		case "existing":
			in.readPlaces(&in.Existing, "existing sites")
		case "costs":
			in.readCosts()
		case "legend":
			in.readLegend()
		case "coordinates":
			in.readFrame()
		case "cellSizes":
			for i := range in.json.Array("the sizes") {
				in.limitSide(i)
				x, y := in.json.Point()
				in.Rules.CellSizes = append(in.Rules.CellSizes, [2]float64{x, y})
			}
		case "$schema": // it is for editors
			in.json.Quoted("a URL in quotes")
		default:
			in.Check(at, in.Rules.Set(strings.Replace(key, "Cutting", "-cutting", 1), in.json.Value(ruleTypes[key])))
		}
	}
	switch {
	case width == 0 && height > 0:
		diag.Raise(in.json.Lacks("a problem", "width"))
	case width > 0 && height == 0:
		diag.Raise(in.json.Lacks("a problem", "height"))
	case in.Board == nil && in.Rows == nil && !in.HasBoard:
		diag.Raise(in.noBoard(in.Offset()-1, "the problem").Hint(`or give it "width" and "height", or "rows"`))
	}
}

func (in *Input) readSide(key string) int {
	at, side := in.Offset(), in.json.Whole()
	if side < 1 {
		in.Fail(at, "%w: the %s is %d", muster.ErrBadBoard, key, side)
	} else if side > muster.MaxOpenSide {
		diag.Raise(in.PastLimit(at, muster.MaxOpenSide, "squares a side"))
	}
	return side
}

// limitSide refuses the element at that index of a list that runs along a side of a board with terrain.
func (in *Input) limitSide(index int) {
	if index == muster.MaxSide {
		diag.Raise(in.PastLimit(in.Offset(), muster.MaxSide, "squares a side"))
	}
}

// pieceKeys are in the order of a record's fields. A site or a meeting square has only the first two.
var (
	pieceKeys  = []string{"at", "name", "kind", "speed", "passenger", "class", "weight"}
	pieceTypes = []json.Type{0, json.Text, json.Text, json.Number, json.Boolean, json.Text, json.Number}
)

// readPlaces reads a list of squares, each of which may be in an object with its name.
func (in *Input) readPlaces(list *record.Pieces, plural string) {
	for range in.json.Array("the squares") {
		if in.Peek(0) == '{' {
			in.readPlace(list, plural, "a place", pieceKeys[:2])
		} else {
			var place record.Piece
			in.readAt(list, &place)
			in.add(list, plural, place)
		}
	}
}

// readPlace adds the record of an object that may have those keys.
func (in *Input) readPlace(list *record.Pieces, plural, what string, keys []string) {
	var p record.Piece
	for i := range in.json.Object(what, keys, 1) {
		if field, at := record.Field(i), in.Offset(); field == record.Square {
			in.readAt(list, &p)
		} else if text := in.json.Scalar(pieceTypes[i]); len(text) > 0 || field != record.Name {
			in.Check(at, list.Set(&p, field, text, func() diag.Pos { return in.Pos(at) }))
		}
	}
	in.add(list, plural, p)
}

// readAt reads "d4" or [x, y] into p, which is to be the next of a list.
func (in *Input) readAt(list *record.Pieces, p *record.Piece) {
	xy := [2]float64{math.NaN()}
	if p.At = in.Here(); in.Peek(0) != '[' {
		list.Squares.Put(list.Len(), string(in.json.Quoted(`a square such as "d4" or [3, 4]`)))
	} else {
		for axis := range in.json.Pair {
			at, text := in.Offset(), in.json.Scalar(json.Number)
			blame := func(err error) *diag.Error { return in.Errorf(at, "%w", err) }
			xy[axis] = list.Coordinate("xy"[axis:axis+1], text, '.', blame)
		}
	}
	p.X, p.Y = xy[0], xy[1]
}

// A Row is a row of terrains: a string of a character a square, or else a list of names.
type Row struct {
	At    diag.Pos
	ASCII string
	Cells []string
}

func (r *Row) Len() int { return len(r.ASCII) + len(r.Cells) }

// Terrain returns the name of square x.
func (r *Row) Terrain(x int) string {
	if r.Cells != nil {
		return r.Cells[x]
	}
	return r.ASCII[x : x+1]
}

// Pos returns where square x is written, if a string without escapes shows that, and else where the row starts.
func (r *Row) Pos(x int) diag.Pos {
	return diag.Pos{Line: r.At.Line, Column: r.At.Column + int32(min(x, len(r.ASCII)))}
}

// readTerrain reads the terrain of each square. Rows of '.' and '#' alone are a board of walls.
func (in *Input) readTerrain() {
	var rows []Row
	d, hasTerrain := drawing{Input: in}, false
	for range in.json.Array("the rows") {
		row := in.readTerrainRow()
		hasTerrain = hasTerrain || row.Cells != nil || strings.Trim(row.ASCII, ".#") != ""
		if hasTerrain || strings.Contains(row.ASCII, "#") {
			d.walls = []uint64{} // so that the rows are held to the smaller limit
		}
		d.x, rows = row.Len(), append(rows, row)
		if err := d.endRow("row %d"); err != nil {
			diag.Raise(in.ErrorAt(row.Pos(d.width), err))
		}
	}
	switch {
	case rows == nil:
		in.Fail(in.Offset(), "%w: there are no rows", muster.ErrBadBoard)
	case hasTerrain:
		in.Rows = rows
	case d.walls != nil: // whose size has been checked
		in.Board, _ = muster.NewBoardFunc(d.width, d.height, func(s muster.Square) bool { return rows[s.Y].ASCII[s.X] == '#' })
	default:
		d.finish()
	}
}

func (in *Input) readTerrainRow() Row {
	row := Row{At: in.Pos(in.Offset() + int64(in.Quote()))}
	if in.Peek(0) == '[' {
		for x := range in.json.Array("a row") {
			in.limitSide(x)
			row.Cells = append(row.Cells, unique.Make(string(in.json.Scalar(json.Number|json.Text))).Value())
		}
		return row
	}
	text := in.json.Row()
	if utf8.RuneCount(text) == len(text) {
		row.ASCII = string(text)
	} else {
		row.Cells = strings.Split(string(text), "")
	}
	if x := bytes.IndexFunc(text, func(c rune) bool { return c <= ' ' || c == utf8.RuneError }); x >= 0 {
		c, _ := utf8.DecodeRune(text[x:])
		diag.Raise(in.ErrorAt(row.Pos(x), fmt.Errorf("a row has %q, which is not a square", c)).Hint(writeEmpties))
	}
	return row
}

// readCosts reads each terrain's cost, or its costs by class.
func (in *Input) readCosts() {
	in.Rules.Costs = maps.Table{}
	for terrain := range in.json.Members("the costs") {
		if in.Peek(0) != '{' {
			in.readCost(terrain, "")
			continue
		}
		for class := range in.json.Members("the classes") {
			in.readCost(terrain, class)
		}
	}
}

func (in *Input) readCost(terrain, class string) {
	fault := diag.Catch(func() {
		at, text := in.Offset(), in.json.Value(json.Number|json.Text)
		cost, ok := scan.Real([]byte(text))
		if strings.EqualFold(text, "wall") {
			cost = math.Inf(1)
		} else if !ok || cost <= 0 {
			in.Fail(at, `expected a positive number or "wall", found %s`, plain.Quote(text))
		}
		in.Rules.Costs.Set(terrain, class, cost)
	})
	if fault != nil {
		fault.Err = fmt.Errorf("%w for %s: %w", muster.ErrBadCost, plain.Quote(terrain), fault.Err)
		diag.Raise(fault.Hint(`a square that cannot be entered costs "wall"`))
	}
}

// readLegend reads the name and the colour of each terrain that has them.
func (in *Input) readLegend() {
	in.Labels = map[string]maps.Label{}
	for terrain := range in.json.Members("the legend") {
		var label maps.Label
		for _, key := range in.json.Object("a label", []string{"name", "colour"}, 0) {
			at, text := in.Offset(), in.json.Value(json.Text)
			if key == "name" {
				label.Name = text
			} else if label.Colour = strings.ToLower(text); len(text) != 7 || strings.TrimRight(label.Colour, "0123456789abcdef") != "#" {
				in.Fail(at, "the colour %s is not #rrggbb", plain.Quote(text))
			}
		}
		in.Labels[terrain] = label
	}
}

// readFrame reads where the squares lie in the map's own coordinates.
func (in *Input) readFrame() {
	f, r := &maps.Frame{Unit: "map units"}, &in.json
	for _, key := range r.Object("the coordinates", []string{"origin", "step", "yaw", "yUp", "unit", "projection"}, 2) {
		switch at := in.Offset(); key {
		case "origin":
			f.X, f.Y = r.Point()
		case "step":
			if f.StepX, f.StepY = r.Point(); min(f.StepX, f.StepY) <= 0 {
				in.Fail(at, "the steps must be more than 0")
			}
		case "yaw":
			f.Yaw = r.Real()
		case "yUp":
			f.YUp = r.Bool()
		case "unit":
			f.Unit = r.Value(json.Text)
		case "projection":
			f.Projection = r.Value(json.Text)
		}
	}
	in.Frame = f
}
