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
	onWall bool
	class  muster.Class
}

// Report returns one error for all the misfits, or nil if none is off the board or on a wall.
func (l *Locator) Report() *diag.Error {
	first := slices.IndexFunc(l.Misfits, func(m Misfit) bool { return !m.CutOff })
	if first < 0 {
		return nil
	}
	m, count, noun := l.Misfits[first], len(l.Misfits), "points"
	why := l.explain(m)
	if l.From.Raster {
		overlaps := count < l.From.Len() || slices.ContainsFunc(l.Misfits, func(m Misfit) bool { return m.CutOff || m.onWall })
		if noun = "peopled cells"; !overlaps {
			return l.Blame(diag.Pos{}, fmt.Errorf("the raster and the map do not overlap: at its first peopled cell, %w", why.Err))
		}
	} else if count == 1 {
		fault := l.Errorf(m.Index, "%w", why.Err)
		fault.Hints = why.Hints
		return l.suggestSnap(fault)
	}
	// The first misfit's error is wrapped, but not printed.
	fault := l.Blame(l.From.At(m.Index).At, fmt.Errorf("%d of the %d %s do not fit%.0w", count, l.From.Len(), noun, why.Err))
	fault.Excerpt = ""
	for _, m := range l.Misfits[:min(count, MostListed)] {
		fault.Excerpt += plain.Text(l.describe(m.Index)+" "+l.verdict(m)) + "\n"
	}
	if count > MostListed {
		fault.Excerpt += fmt.Sprintf("… and %d more\n", count-MostListed)
	}
	if m.onWall { // its own hints are about that one wall
		l.suggestWorld(fault)
	} else if fault.Hints = why.Hints; l.From.Space == Degrees && why.Hints == nil {
		fault.Hint("check that the points are for this map%s", l.extent())
	}
	return l.suggestSnap(fault)
}

func (l *Locator) fitsSwapped(r *Piece) bool {
	_, onBoard := l.point(l.From.Space, r.Y, r.X)
	return onBoard
}

// describe names a record in a list.
func (l *Locator) describe(i int) string {
	r, text := l.From.At(i), fmt.Sprint("piece ", i)
	if name := l.From.Names.Get(i); name != "" {
		text = plain.Quote(name)
	} else if l.From.Raster {
		return "the cell at " + plain.Rounded(r.X, 1) + ", " + plain.Rounded(r.Y, 1)
	}
	if math.IsNaN(r.X) {
		return text + " on " + l.From.Squares.Get(i)
	}
	return text + " at " + plain.Exact(r.X) + ", " + plain.Exact(r.Y)
}

// verdict says in a few words what is wrong with a misfit.
func (l *Locator) verdict(m Misfit) string {
	s, onBoard := l.square(m.Index)
	switch {
	case m.CutOff:
		return "is cut off"
	case !onBoard && l.From.Space == Degrees && l.fitsSwapped(l.From.At(m.Index)):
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
func (l *Locator) suggestSnap(fault *diag.Error) *diag.Error {
	farthest := 0.0
	for _, m := range l.Misfits[:min(len(l.Misfits), MostListed)] {
		if m.onWall && l.HasWorld {
			if _, distance, found := l.nearest(m.Index, m.class, math.Inf(1)); found {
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

// explain returns the error for one misfit that is off the board or on a wall, without its position.
func (l *Locator) explain(m Misfit) *diag.Error {
	r, b, fault := l.From.At(m.Index), l.Board, new(diag.Error)
	s, onBoard := l.square(m.Index)
	if onBoard { // the library says that it is a wall, and the map says why
		alone := muster.Problem{Board: b, Pieces: []muster.Piece{{At: s, Kind: muster.Wazir, Class: m.class}}}
		fault.Err = errors.Unwrap(alone.Validate())
		if !l.inSquares() && !math.IsNaN(r.X) {
			fault.Err = fmt.Errorf("at %s, %s: %w", plain.Exact(r.X), plain.Exact(r.Y), fault.Err)
		}
		if l.Map != nil {
			fault.Hint("%s", l.Map.WhyBarred(s, m.class))
		}
		return l.suggestWorld(fault)
	}
	swapped := "it would fit with x and y swapped"
	switch {
	case l.inSquares():
		fault.Err = OffBoard(b.Name(s), b)
		swapped = fmt.Sprintf("x is the column and y the row: swapped, [%d, %d] would fit", s.Y, s.X)
	case l.From.Space == Degrees:
		fault.Err = fmt.Errorf("longitude %s, latitude %s is %w%s", plain.Exact(r.X), plain.Exact(r.Y), muster.ErrOffBoard, l.extent())
		swapped = "it would fit with longitude and latitude swapped"
	default:
		_, fault.Err = l.Map.Square(r.X, r.Y)
	}
	switch l.suggestWorld(fault); {
	case l.fitsSwapped(r):
		fault.Hint("%s", swapped)
	case l.inSquares() && (s.X == b.Width() || s.Y == b.Height()):
		fault.Hint("x and y count from 0")
	case l.extent() != "":
		if _, fits := l.point(Degrees, r.X, r.Y); fits {
			fault.Hint("if these are degrees, call the columns lon and lat")
		}
	}
	return fault
}

// OffBoard is the error for a square, as it was written, that b does not have.
func OffBoard(name string, b *muster.Board) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, muster.ErrOffBoard, b.Width(), b.Height())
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
