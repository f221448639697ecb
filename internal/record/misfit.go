package record

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// MostListed is how many misfits are named.
const MostListed = 20

// A Misfit is a record that is off the board, on a wall, or cut off from the others.
type Misfit struct {
	Index  int
	CutOff bool
	class  muster.Class
}

// Report returns one error for all the misfits. They must be in order, and at least one must be off the
// board or on a wall. what names the records, or is "" for pieces.
func (l *Locator) Report(from *Pieces, misfits []Misfit, what string) *diag.Error {
	first := misfits[slices.IndexFunc(misfits, func(m Misfit) bool { return !m.CutOff })]
	fault := l.explain(from, first)
	if len(misfits) == 1 && !from.Raster {
		if name := from.Names.Get(first.Index); what == "" {
			what = Label(first.Index, name)
		} else if name != "" {
			what += " " + plain.Quote(name)
		}
		return l.suggestSnap(from, misfits, prefixed(what, fault))
	}
	var lines strings.Builder
	for _, m := range misfits[:min(len(misfits), MostListed)] {
		lines.WriteString(plain.Text(from.Describe(m.Index)+" "+l.verdict(from, m)) + "\n")
	}
	if more := len(misfits) - MostListed; more > 0 {
		fmt.Fprintf(&lines, "… and %d more\n", more)
	}
	noun := "points"
	if from.Raster {
		noun = "peopled cells"
	}
	fault.Err = &misfitError{fmt.Sprintf("%d of the %d %s do not fit", len(misfits), from.Len(), noun), fault.Err}
	if fault.Excerpt = lines.String(); l.isOnBoard(from, first.Index) {
		fault.Hints = nil // they were about that one wall
		l.suggestWorldFor(from, fault)
	} else if from.Space == Degrees && fault.Hints == nil {
		fault.Hint("check that the points are for this map%s", l.extent())
	}
	return l.suggestSnap(from, misfits, fault)
}

// A misfitError counts the misfits, and wraps what is wrong with the first.
type misfitError struct {
	text  string
	first error
}

func (e *misfitError) Error() string { return e.text }
func (e *misfitError) Unwrap() error { return e.first }

// Describe names a record in a list.
func (l *Pieces) Describe(i int) string {
	r, text := l.At(i), Label(i, "")
	if name := l.Names.Get(i); name != "" {
		text = plain.Quote(name)
	} else if l.Raster {
		return "the cell at " + plain.Rounded(r.X, 1) + ", " + plain.Rounded(r.Y, 1)
	}
	if math.IsNaN(r.X) {
		return text + " on " + l.Squares.Get(i)
	}
	return text + " at " + plain.Exact(r.X) + ", " + plain.Exact(r.Y)
}

func (l *Locator) square(from *Pieces, i int) (s muster.Square, onBoard bool) {
	r := from.At(i)
	if math.IsNaN(r.X) {
		s, _ = l.named(from.Squares.Get(i), r.At)
		return s, true
	}
	return l.point(from.Space, r.X, r.Y)
}

func (l *Locator) isOnBoard(from *Pieces, i int) bool {
	_, onBoard := l.square(from, i)
	return onBoard
}

// verdict says in a few words what is wrong with a misfit.
func (l *Locator) verdict(from *Pieces, m Misfit) string {
	s, onBoard := l.square(from, m.Index)
	r := from.At(m.Index)
	switch _, fitsSwapped := l.point(from.Space, r.Y, r.X); {
	case m.CutOff:
		return "is cut off"
	case !onBoard && fitsSwapped && from.Space == Degrees:
		return "is off the map, but would fit with longitude and latitude swapped"
	case !onBoard:
		return "is off the map"
	case l.Map == nil:
		return "is on a wall"
	}
	why, _, _ := strings.Cut(l.Map.WhyBarred(s, m.class), "; the nearest")
	return "is on a wall: " + why
}

// suggestSnap adds a hint with a round distance that would move the listed misfits off their walls.
func (l *Locator) suggestSnap(from *Pieces, misfits []Misfit, fault *diag.Error) *diag.Error {
	farthest := 0.0
	for _, m := range misfits[:min(len(misfits), MostListed)] {
		if !m.CutOff && (l.World || l.Hint) && l.isOnBoard(from, m.Index) {
			if _, distance, found := l.nearest(from, m.Index, m.class, math.Inf(1)); found {
				farthest = max(farthest, distance)
			}
		}
	}
	if farthest > 0 {
		step := math.Pow10(int(math.Floor(math.Log10(farthest))) - 1)
		fault.Suggest("to move a point from a wall to the nearest open square, use", "snap", plain.Number(math.Ceil(farthest/step)*step))
	}
	return fault
}

func (l *Locator) suggestWorldFor(from *Pieces, fault *diag.Error) *diag.Error {
	if from.Space == Unsaid {
		l.suggestWorld(fault)
	}
	return fault
}

// explain returns the error for one misfit that is off the board or on a wall.
func (l *Locator) explain(from *Pieces, m Misfit) *diag.Error {
	r, isWorld := from.At(m.Index), l.World || from.Space != Unsaid
	s, onBoard := l.square(from, m.Index)
	if !onBoard {
		return l.offBoard(from, r, s)
	}
	// The library says that it is a wall, and the map says why.
	err := errors.Unwrap(muster.Problem{Board: l.Board, Pieces: []muster.Piece{{At: s, Kind: muster.Wazir, Class: m.class}}}.Validate())
	if isWorld && !math.IsNaN(r.X) {
		err = fmt.Errorf("at %s, %s: %w", plain.Exact(r.X), plain.Exact(r.Y), err)
	}
	fault := l.Blame(r.At, err)
	if l.Map != nil {
		fault.Hint("%s", l.Map.WhyBarred(s, m.class))
	}
	return l.suggestWorldFor(from, fault)
}

func (l *Locator) offBoard(from *Pieces, r *Piece, s muster.Square) *diag.Error {
	b, isWorld := l.Board, l.World || from.Space != Unsaid
	err := OffBoard(b.Name(s), b)
	if isWorld {
		_, err = l.Map.Square(r.X, r.Y)
	}
	if from.Space == Degrees {
		err = fmt.Errorf("longitude %s, latitude %s is %w%s", plain.Exact(r.X), plain.Exact(r.Y), muster.ErrOffBoard, l.extent())
	}
	fault := l.suggestWorldFor(from, l.Blame(r.At, err))
	switch _, fitsSwapped := l.point(from.Space, r.Y, r.X); {
	case fitsSwapped && from.Space == Degrees:
		fault.Hint("it would fit with longitude and latitude swapped")
	case fitsSwapped && isWorld:
		fault.Hint("it would fit with x and y swapped")
	case fitsSwapped:
		fault.Hint("x is the column and y the row: swapped, [%d, %d] would fit", s.Y, s.X)
	case !isWorld && (s.X == b.Width() || s.Y == b.Height()):
		fault.Hint("x and y count from 0")
	case from.Space != Degrees && l.extent() != "":
		if _, fits := l.point(Degrees, r.X, r.Y); fits {
			fault.Hint("if these are degrees, call the columns lon and lat")
		}
	}
	return fault
}

// extent says where the map's corners are in degrees, as the end of a sentence, or is empty.
func (l *Locator) extent() string {
	if l.Map == nil {
		return ""
	}
	west, north, ok := l.Map.LonLat(muster.Square{})
	east, south, _ := l.Map.LonLat(muster.Square{X: l.Board.Width() - 1, Y: l.Board.Height() - 1})
	if !ok {
		return ""
	}
	return fmt.Sprintf(", which runs from longitude %.3f to %.3f, and latitude %.3f to %.3f", west, east, south, north)
}

// CheckOverlap refuses a raster of which no cell is on the map.
func (l *Locator) CheckOverlap(from *Pieces) *diag.Error {
	for i := range from.Len() {
		if l.isOnBoard(from, i) {
			return nil
		}
	}
	return l.Blame(diag.Pos{}, fmt.Errorf("the raster and the map do not overlap: at its first peopled cell, %w", l.explain(from, Misfit{}).Err))
}
