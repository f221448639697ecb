package csv

import (
	"slices"
	"strings"

	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// meaningOf returns what a column's title says that it holds, and any unit that follows.
func meaningOf(title string) (name, unit string) {
	name, unit = scan.CutUnit(title)
	switch name = strings.ToLower(name); name {
	case "piece":
		name = "kind"
	case "long", "lng", "longitude":
		name = "lon"
	case "latitude":
		name = "lat"
	}
	return name, unit
}

// axes lists the pairs of columns that may place a piece. If a file has several, the first in this list is
// used.
var axes = []struct {
	x, y  string
	space record.Space
}{{"x", "y", record.Unsaid}, {"easting", "northing", record.World}, {"point_x", "point_y", record.World}, {"lon", "lat", record.Degrees}}

// meaningsOf returns the set of what a row's titles mean, and the index in axes of the pair among them, or -1.
func meaningsOf(row scan.Row) (has map[string]bool, pair int) {
	has = map[string]bool{}
	for i := range row.Cells {
		name, _ := meaningOf(row.String(i))
		has[name] = true
	}
	for pair := range axes {
		if has[axes[pair].x] && has[axes[pair].y] {
			return has, pair
		}
	}
	return has, -1
}

// isHeader reports whether a row says where the pieces are.
func isHeader(row scan.Row) bool {
	has, pair := meaningsOf(row)
	return has["square"] || pair >= 0
}

// couldBePiece reports whether a row has cells that could place a piece, and so is no title.
func couldBePiece(row scan.Row) bool {
	numbers := 0
	for i := range row.Cells {
		if text := row.Bytes(i); isNumber(text) {
			numbers++
		} else if len(text) <= 3 && scan.LikeSquares(string(text)) {
			return true
		}
	}
	return numbers >= 2
}

func (p *parser) readHeader(in *syntax.Input) *diag.Error {
	if err := in.PeekRow(&p.row, p.separator); err != nil {
		return err
	}
	blame := func(column int, format string, args ...any) *diag.Error {
		return in.Errorf(in.Offset()+p.row.Start(column), format, args...)
	}
	index, weight := map[string]int{}, strings.TrimSpace(in.Weight)
	var spare []int
	has, found := meaningsOf(p.row)
	pair := axes[max(found, 0)]
	in.Pieces.Space, p.axes = pair.space, [2]string{pair.x, pair.y}
	for i := range p.row.Filled() {
		title := p.row.String(i)
		name, unit := meaningOf(title)
		switch {
		case name == pair.x:
			name = "x"
		case name == pair.y:
			name = "y"
		case name == "x" || name == "y":
			name = ""
		case name == "type" && !has["kind"]:
			name, p.hasTypes = "kind", true
		}
		if strings.EqualFold(title, weight) && name != "x" && name != "y" {
			name, unit = "weight", ""
		} else if name == "weight" && weight != "" {
			name = ""
		}
		switch earlier, twice := index[name]; {
		case title == "":
		case name != "x" && name != "y" && !slices.Contains(record.FieldNames[:], name):
			spare = append(spare, i)
		case twice:
			return blame(i, "the column %s means the same as column %d", plain.Quote(title), earlier+1).Hint("rename the one that is to be ignored")
		case name == "speed" && unit != "":
			return blame(i, "the column %s has a unit, but a speed has none: it divides a route's cost", plain.Quote(title)).
				Hint(`if that is what these are, call the column "speed"; to have it ignored, give it another name`)
		default:
			index[name] = i
		}
	}
	var ignored []string
	for _, i := range spare {
		title := p.row.String(i)
		for _, name := range []string{"kind", "speed", "passenger", "weight"} {
			if _, has := index[name]; !has && (name != "weight" || weight == "") && isSlip(strings.ToLower(title), name) {
				return blame(i, "the column %s is not understood: did you mean %q?", plain.Quote(title), name).Hint("to have it ignored, give it another name")
			}
		}
		ignored = append(ignored, title)
	}
	if _, has := index["weight"]; weight != "" && !has {
		err := blame(0, "there is no column %s for the weights", plain.Quote(weight))
		if meant, ok := spell.Likely(weight, ignored); ok {
			err.Hint("did you mean %s?", plain.Quote(meant))
		}
		return err
	}
	if table := in.Pieces.Table; table != nil {
		table.Header, table.Separator = p.cells(), p.separator
	}
	p.width, p.maxWidth = p.row.Filled(), p.row.Filled()
	line := in.Here().Line
	in.SkipRow(&p.row)

	// If no column is called "name", use the first spare one whose first cell is text.
	if _, named := index["name"]; !named && in.HasWorld && in.SkipEmptyLines() != scan.End && in.PeekRow(&p.row, p.separator) == nil {
		if i := slices.IndexFunc(spare, func(column int) bool { return syntax.IsName(p.row.String(column)) }); i >= 0 {
			index["name"], ignored = spare[i], slices.Delete(ignored, i, i+1)
		}
	}
	in.NoteIgnored(line, "column", ignored)
	p.use(index)
	return nil
}

func (p *parser) cells() []string {
	cells := make([]string, p.row.Filled())
	for i := range cells {
		cells[i] = p.row.String(i)
	}
	return cells
}

// isSlip reports whether a title looks like a mistyped name: it has a letter added or left out, or its
// letters out of order.
func isSlip(title, name string) bool {
	sorted := func(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
	near := len(title) != len(name) && spell.Distance(title, name) == 1 || slices.Equal(sorted(title), sorted(name))
	return near && title[0] == name[0] && !slices.Contains([]string{"seed", "kid", "kin"}, title)
}

// use records the columns to read. It sorts them from left to right, as positions are cheapest to find in
// that order.
func (p *parser) use(index map[string]int) {
	p.x, p.y = -1, -1
	x, hasX := index["x"]
	if y, hasY := index["y"]; hasX && hasY {
		p.x, p.y = x, y
	}
	for field, name := range record.FieldNames {
		if i, has := index[name]; has {
			p.fields = append(p.fields, column{record.Field(field), i})
		}
	}
	slices.SortFunc(p.fields, func(a, b column) int { return a.index - b.index })
}
