package render

import (
	"fmt"
	"image"
	"iter"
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
	note    string // says which part is shown, unless all is
}

// newView shows the whole board, unless the pieces keep to a small part of a large map.
func (s *Scene) newView() view {
	board := s.Problem.Board
	v := view{window: image.Rect(0, 0, board.Width(), board.Height()), layout: board.Spec().Layout, terrain: plainKey(board)}
	if s.Map != nil {
		v.terrain = mapKey(s.Map, s.classes)
	}
	if !s.OnMap() {
		v.chess = board
	} else if s.meets() && s.Plan != nil && longSide(v.window) > diagramHeight {
		if w := s.roundRoutes().Intersect(v.window); 2*longSide(w) <= longSide(v.window) {
			v.window, v.note = w, fmt.Sprintf("Only the part round the routes is shown: x from %d to %d, y from %d to %d.",
				w.Min.X, w.Max.X-1, w.Min.Y, w.Max.Y-1)
		}
	}
	return v
}

// roundRoutes returns a rectangle that holds the routes and the best squares, with some room to spare.
func (s *Scene) roundRoutes() (used image.Rectangle) {
	add := func(at muster.Square) { used = used.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1)) }
	for i, route := range s.Plan.Routes {
		for _, at := range squaresOf(s.Problem.Pieces[i].At, route) {
			add(at)
		}
	}
	for _, best := range s.ranking {
		add(best.Meet)
	}
	side := max(longSide(used)*5/4+4, 20)
	least := image.Rect(0, 0, side, side*2/3)
	return used.Inset(-2).Union(least.Add(used.Min.Add(used.Max).Sub(least.Max).Div(2)))
}

func longSide(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// SquaresIn yields the squares of a rectangle in reading order.
func SquaresIn(r image.Rectangle) iter.Seq[muster.Square] {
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

func (v *view) shows(at muster.Square) bool { return image.Point(at).In(v.window) }

func (v *view) shiftsRows() bool    { return v.layout == muster.OddR || v.layout == muster.EvenR }
func (v *view) shiftsColumns() bool { return v.layout == muster.OddQ || v.layout == muster.EvenQ }

// shift returns how many half steps a hex lies right of its column and below its row: 0 or 1.
func (v *view) shift(at muster.Square) (right, down int) {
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

func (v *view) columnLabel(x int) string {
	if v.chess == nil {
		return strconv.Itoa(x)
	}
	return strings.TrimRight(v.chess.Name(muster.Square{X: x}), "0123456789")
}

func (v *view) rowNumber(y int) int {
	if v.chess == nil {
		return y
	}
	return v.chess.Height() - y
}
