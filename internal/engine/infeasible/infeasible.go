// Package infeasible finds out why a problem is impossible.
//
// Every jump can be reversed, so the squares that a piece can reach form a connected component, which is
// the same for every piece of its group that stands in it. The exception is the rule of turns, under which
// a square may be too dear to enter. There the pieces are checked one by one.
package infeasible

import (
	"slices"

	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Cause is a sort of reason.
type Cause uint8

// The causes. A and B are the pieces of the Reason.
const (
	None     Cause = iota
	Stuck          // A cannot move, and B cannot come to it
	Apart          // A and B reach no square in common
	Barred         // A reaches none of the allowed squares
	Stranded       // A, the passenger, reaches no square that another piece does
	Tangled        // no allowed square is reached by all, and no one or two are to blame
	Crowded        // there are too few places round the meeting square for each piece to have its own
)

// A Reason is the simplest one found. The passenger is numbered last.
type Reason struct {
	Cause Cause
	A, B  int
}

// A Finder keeps its buffers, because a batch of tiny boards has many impossible ones.
type Finder struct {
	searched     []int  // the pieces whose components have been intersected
	common, last []bool // by cell: reached by all of those; by the latest
}

// Find explains a problem that is known to be impossible, with the whole board as
// its region. It takes at most two searches for each group that can turn back.
func (f *Finder) Find(t *task.Task) (Reason, error) {
	f.searched = f.searched[:0]
	reversible := true
	for _, g := range task.Until(t, t.Groups) {
		pieces := g.Pieces[:1]
		if !g.Reversible() {
			pieces, reversible = g.Pieces[:min(len(g.Pieces), maxSingled)], false
		}
		for _, i := range pieces {
			found := look(t, g, int(i))
			if found.Cause == None {
				found = f.intersect(t, int(i))
			}
			if found.Cause != None {
				return found, t.Err()
			}
		}
	}
	allowed := func(at grid.Point) bool { return f.common[t.Cell(at)] }
	if t.Err() != nil || t.Passenger == nil || !reversible || len(t.MeetAt) > 0 && !slices.ContainsFunc(t.MeetAt, allowed) {
		return Reason{Cause: Tangled}, t.Err()
	}
	// The others can meet, and any of them could bring the passenger along.
	return Reason{Cause: Stranded, A: len(t.Pieces)}, nil
}

// maxSingled bounds the searches spent on looking for a plainer reason than Tangled.
const maxSingled = 32

// Enclosed looks for a reason among the pieces that cannot leave a small region. The cause is None if it
// finds none.
func Enclosed(t *task.Task) (Reason, error) {
	for _, g := range task.Until(t, t.Groups) {
		for _, i := range g.Pieces[:min(len(g.Pieces), maxSingled)] {
			if found := look(t, g, int(i)); found.Cause != None && t.Field(0).Beyond() == grid.Never {
				return found, t.Err()
			}
		}
	}
	return Reason{}, t.Err()
}

// Split looks for two pieces of a large group that cannot meet. That takes one search, and may save
// solving at all. The cause is None if it finds none.
func Split(t *task.Task) (found Reason, err error) {
	for k := 0; k < len(t.Groups) && found.Cause == None; k++ {
		if g := &t.Groups[k]; g.Squares >= 32 && g.Reversible() {
			found = look(t, g, int(g.Pieces[0]))
		}
	}
	return found, t.Err()
}

// look searches from piece i, and returns a reason if it cannot reach another piece of its group, or any
// allowed square.
func look(t *task.Task, g *grid.Group, i int) Reason {
	f := t.From(g.Mover, t.Pieces[i].At)
	reaches := func(at grid.Point) bool { return f.Distance(at) != grid.Never }
	if g.Reversible() {
		for _, j := range g.Pieces {
			if !reaches(t.Pieces[j].At) {
				return pair(t, min(i, int(j)), max(i, int(j)))
			}
		}
	}
	if len(t.MeetAt) > 0 && !slices.ContainsFunc(t.MeetAt, reaches) {
		return Reason{Cause: Barred, A: i}
	}
	return Reason{}
}

// intersect narrows the common squares to those of the search just made from piece i.
func (f *Finder) intersect(t *task.Task, i int) Reason {
	f.common, f.last = grid.Resize(f.common, t.Cells), grid.Resize(f.last, t.Cells)
	field, some := t.Field(0), false
	for first, end := range t.Rows(t.Rect) {
		for cell := first; cell < end; cell++ {
			f.last[cell] = field.At(cell) != grid.Never
			f.common[cell] = f.last[cell] && (f.common[cell] || len(f.searched) == 0)
			some = some || f.common[cell]
		}
	}
	if some {
		f.searched = append(f.searched, i)
		return Reason{}
	}
	for _, j := range f.searched {
		other, meets := t.From(t.Mover(&t.Pieces[j]), t.Pieces[j].At), false
		for cell := 0; cell < len(f.last) && !meets; cell++ {
			meets = f.last[cell] && other.At(cell) != grid.Never
		}
		if !meets {
			return pair(t, j, i)
		}
	}
	return Reason{Cause: Tangled}
}

// pair blames two pieces that can never meet.
func pair(t *task.Task, a, b int) Reason {
	stuck := func(i int) bool {
		m := t.Mover(&t.Pieces[i])
		return m.Stuck(t.Pieces[i].At)
	}
	switch {
	case stuck(a):
		return Reason{Stuck, a, b}
	case stuck(b):
		return Reason{Stuck, b, a}
	}
	return Reason{Apart, a, b}
}
