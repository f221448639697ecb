package muster

import (
	"strings"

	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/grid"
)

// A Reason says why the pieces of a problem cannot meet. The zero Reason, which
// a feasible solution has, says nothing.
type Reason struct {
	words         string // with {piece} for each culprit in turn, or {square} for the first one's square
	culprits      [2]culprit
	isMap         bool  // see Board.place
	width, height int32 // of the board, to name squares
}

type culprit struct {
	index int
	kind  Kind
	at    grid.Point
}

var causes = [...]string{
	infeasible.Stuck:    "{piece} cannot move, and {piece} cannot reach it",
	infeasible.Apart:    "{piece} and {piece} can never stand on the same square",
	infeasible.Barred:   "{piece} cannot reach any allowed meeting square",
	infeasible.Stranded: "{piece} cannot reach any square where another piece could pick it up",
	infeasible.Tangled:  "no square can be reached by all the pieces",
	infeasible.Crowded:  "there are too few places round {square} for each piece to have its own",
}

func reasonOf(p *Problem, cause infeasible.Cause, culprits ...int) Reason {
	r := Reason{words: causes[cause], isMap: p.Board.isMap(), width: int32(p.Board.grid.W), height: int32(p.Board.grid.H)}
	for n, i := range culprits {
		r.culprits[n] = culprit{i, p.Board.kindOf(p.Pieces[i].Kind), p.Pieces[i].At.point()}
	}
	if cause == infeasible.Stuck && p.points() > 0 {
		r.words = "{piece} has no jump that its speed can pay for, and {piece} cannot reach it"
	} else if cause == infeasible.Tangled && len(p.MeetAt) > 0 {
		r.words = "no allowed meeting square can be reached by all the pieces"
	}
	return r
}

// Pieces returns the indices, in Problem.Pieces, of the one or two pieces at
// fault, or nil if it is not that simple.
func (r Reason) Pieces() (indices []int) {
	for _, c := range r.culprits[:strings.Count(r.words, "{piece}")] {
		indices = append(indices, c.index)
	}
	return indices
}

// String returns the reason in words, such as "the knight on b2 cannot move, and
// the knight on a1 cannot reach it". On terrain and on hexes a square is "[x, y]".
func (r Reason) String() string {
	if r.isMap {
		return r.Describe(coordinates)
	}
	return r.Describe((&Board{grid: grid.Board{W: int(r.width), H: int(r.height)}}).Name)
}

// Describe is String with the caller's own names for squares.
func (r Reason) Describe(name func(Square) string) string {
	if before, after, ok := strings.Cut(r.words, "{square}"); ok {
		return before + name(squareOf(r.culprits[0].at)) + after
	}
	parts := strings.Split(r.words, "{piece}")
	for i, c := range r.culprits[:len(parts)-1] {
		parts[i] += describe(c.kind, name(squareOf(c.at)), r.isMap)
	}
	return strings.Join(parts, "")
}

// describe names a piece by its place. On a map, whoever walks has a king's moves, but is no king to the user.
func describe(kind Kind, place string, onMap bool) string {
	if onMap && kind == King {
		return "the piece on " + place
	}
	return "the " + kind.String() + " on " + place
}
