package render

import (
	"fmt"
	"image"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
)

// A view is the part of a board that is shown, and how its squares lie and are labelled.
type view struct {
	window  image.Rectangle
	layout  muster.Layout
	chess   *muster.Board // names the files and ranks; nil on a map, where they are x and y
	terrain *terrainKey

	aspect  float64 // a square's width over its height on the ground; 0 if that is not known
	widestY string  // the longest label of the map's own y, if those stand for the rows' numbers
}

// newView shows the whole board, unless the pieces keep to a small part of a large map.
func (s *Scene) newView() view {
	board := s.Problem.Board
	v := view{window: image.Rect(0, 0, board.Width(), board.Height()), layout: board.Spec().Layout, terrain: plainKey(board)}
	if !s.onMap() {
		v.chess = board
		return v
	}
	if s.Map != nil {
		v.terrain = mapKey(s.Map, s.classes())
	}
	if s.hasWorld() && s.isReport() {
		if size, _ := s.squareSize(); v.layout == muster.SquareLayout {
			v.aspect = min(max(size.x/size.y, 0.1), 10)
		}
		_, y := s.Map.Map.Centre(muster.Square{})
		v.widestY = fmt.Sprintf("%.2f", y)
	}
	if s.Plan != nil && s.Problem.Sites == nil && longSide(v.window) > diagramHeight {
		used := s.usedSquares()
		side := max(longSide(used)*5/4+4, 20)
		around := used.Inset(-2).Union(centredOn(used, side, side*2/3)).Intersect(v.window)
		if 2*longSide(around) <= longSide(v.window) {
			v.window = around
		}
	}
	return v
}

// usedSquares returns the least rectangle round the routes and the best squares.
func (s *Scene) usedSquares() (used image.Rectangle) {
	add := func(at muster.Square) { used = used.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1)) }
	for i, route := range s.Plan.Routes {
		for _, at := range squaresOf(s.Problem.Pieces[i].At, route) {
			add(at)
		}
	}
	for _, other := range s.ranking {
		add(other.Meet)
	}
	return used
}

// squaresOf lists a route's start, and then each square on which it lands.
func squaresOf(start muster.Square, route muster.Route) []muster.Square {
	return slices.Insert(slices.Concat(route...), 0, start)
}

func longSide(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }

// centredOn returns a rectangle of that size with the same centre as r.
func centredOn(r image.Rectangle, width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height).Add(r.Min.Add(r.Max).Sub(image.Pt(width, height)).Div(2))
}

// cropNote says which part of a board is shown, or is empty if all of it is.
func (v view) cropNote(b *muster.Board) string {
	w := v.window
	if w.Dx() == b.Width() && w.Dy() == b.Height() {
		return ""
	}
	return fmt.Sprintf("Only the part round the routes is shown: x from %d to %d, y from %d to %d.", w.Min.X, w.Max.X-1, w.Min.Y, w.Max.Y-1)
}

func (v view) shows(at muster.Square) bool { return image.Pt(at.X, at.Y).In(v.window) }

// squaresIn yields the squares of a rectangle in reading order.
func squaresIn(r image.Rectangle) iter.Seq[muster.Square] {
	return func(yield func(muster.Square) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(muster.Square{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

func (v view) shiftsRows() bool    { return v.layout == muster.OddR || v.layout == muster.EvenR }
func (v view) shiftsColumns() bool { return v.layout == muster.OddQ || v.layout == muster.EvenQ }

// shift returns how many half steps a hex lies right of its column and below its row: 0 or 1.
func (v view) shift(at muster.Square) (right, down int) {
	switch v.layout {
	case muster.OddR:
		return at.Y % 2, 0
	case muster.EvenR:
		return 1 - at.Y%2, 0
	case muster.OddQ:
		return 0, at.X % 2
	case muster.EvenQ:
		return 0, 1 - at.X%2
	}
	return 0, 0
}

func (v view) columnLabel(x int) string {
	if v.chess == nil {
		return strconv.Itoa(x)
	}
	return strings.TrimRight(v.chess.Name(muster.Square{X: x}), "0123456789")
}

func (v view) rowNumber(y int) int {
	if v.chess == nil {
		return y
	}
	return v.chess.Height() - y
}

func (v view) widestRowLabel() string {
	return strconv.Itoa(max(v.rowNumber(v.window.Min.Y), v.rowNumber(v.window.Max.Y-1)))
}
