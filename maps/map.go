// Package maps reads the maps that people have, and makes boards of them: drawings,
// Moving AI maps, tables of cells, images, Tiled levels, ROS maps and ESRI grids.
//
// It works in two steps. [Open] gives each square of a [Map] a terrain, which is a
// name. [Map.Price] looks the terrains up in a cost [Table], and the resulting
// [Legend] makes the board. A map can be priced any number of times.
package maps

import (
	"math"

	"example.com/muster"
)

// A Map is a rectangle of terrains. No method changes it.
type Map struct {
	Name          string // of its file
	Format        Format
	Width, Height int

	// Plain marks a Moving AI map or a drawing of '.' and '#'. Its pieces are
	// knights, and its board has no terrain unless the rules bring some.
	Plain bool

	Rules Rules    // what maps of its format mean unless told otherwise
	Frame *Frame   // nil unless it has coordinates of its own
	Notes []string // what was skipped or may surprise; safe to print

	cells    cells     // an index in terrains for each square
	terrains []terrain // for Tiled, the stacks of tiles
	surface  *surface  // only for a grid of very many numbers, whose cells and terrains Price makes
	level    *level    // only for Tiled
	notHexes *Error    // the error for a layout of squares, if the file rules that out
}

// Rules say how to price a map and how pieces move on it. Start from [Map.Rules].
type Rules struct {
	// These two are for the caller's [muster.Problem]; a board does not hold them.
	Kind            muster.Kind // of the pieces that name none
	NoCornerCutting bool

	// These are as in [muster.BoardSpec].
	Layout   muster.Layout
	Diagonal float64
	Charge   muster.Charge
	Decimals *int
	Scale    float64 // 0 means the map's own

	// Costs overrules what the map itself says of its terrains.
	Costs Table

	// CostProperties names, by class, the property in which a Tiled tile keeps its
	// cost. A class takes the default class's, and that is "cost" unless given.
	CostProperties map[string]string

	// MaxCost, unless 0, makes a wall of every square that costs more, before the
	// size of a square is counted.
	MaxCost float64

	// Radius makes a wall of every square whose centre is that near a wall's. It is
	// in the units of the map's [Frame], or in squares if there is none.
	Radius float64
}

// walkers are the rules of most maps.
func walkers() Rules { return Rules{Kind: muster.King, Diagonal: math.Sqrt2, NoCornerCutting: true} }

// A terrain is what the squares of one name have in common.
type terrain struct {
	name         string
	cost         float64 // as the map itself says
	count, first int32   // of its squares
	place        *Error  // where the text first has it; may be nil
	isRange      bool    // of a surface's numbers; cost is the greatest
}

// The costs that are not numbers.
var (
	wall     = math.Inf(1)
	unpriced = math.NaN()
)

// New returns the map whose terrains are named by a function, which it asks once
// a square, in reading order. As in a drawing, "." costs 1, "#" is a wall, and a
// positive number costs itself. The name is for messages.
func New(name string, width, height int, terrain func(muster.Square) string) (*Map, error) {
	if err := usualLimit.check(width, height); err != nil {
		return nil, &Error{File: name, Err: err}
	}
	d := newDraft(&Map{Name: name, Format: Drawing, Width: width, Height: height})
	for y := range height {
		for x := range width {
			d.cells.add(d.cell(terrain(muster.Square{X: x, Y: y})))
		}
	}
	return d.finishDrawing(), nil
}

// A sizeLimit is the most squares that a map may have.
type sizeLimit int

const usualLimit sizeLimit = muster.MaxSquares

// check refuses a board that is empty, or too large.
func (most sizeLimit) check(width, height int) error {
	if _, err := muster.NewBoardFunc(width, height, nil); err != nil || width*height <= int(most) {
		return err
	}
	return &muster.LimitError{What: "squares", Limit: int64(most)}
}

func (m *Map) cellOf(s muster.Square) int { return s.Y*m.Width + s.X }

func (m *Map) squareOf(cell int) muster.Square {
	return muster.Square{X: cell % m.Width, Y: cell / m.Width}
}

func (m *Map) contains(s muster.Square) bool {
	return uint(s.X) < uint(m.Width) && uint(s.Y) < uint(m.Height)
}
