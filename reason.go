package muster

import (
	"fmt"

	"example.com/muster/internal/engine/infeasible"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
)

// A Reason says why the pieces of a problem cannot meet. The zero Reason, which
// a feasible solution has, says nothing.
type Reason struct {
	cause         infeasible.Cause
	turns         bool  // the rule of turns applies, on a board with terrain
	restricted    bool  // the problem has MeetAt
	isMap         bool  // see Board.place
	width, height int32 // of the board, to name squares
	a, b          culprit
	unserved      shortfall // of several sites
}

type culprit struct {
	index int
	kind  Kind
	at    grid.Point
}

func reasonOf(p *Problem, cause infeasible.Cause, a, b int) Reason {
	blame := func(i int) culprit { return culprit{i, p.Board.kindOf(p.Pieces[i].Kind), p.Pieces[i].At.point()} }
	return Reason{cause, p.points() > 0, len(p.MeetAt) > 0, p.Board.isMap(), int32(p.Board.grid.W), int32(p.Board.grid.H), blame(a), blame(b), shortfall{}}
}

// Pieces returns the indices, in Problem.Pieces, of the one or two pieces at
// fault, or nil if it is not that simple.
func (r Reason) Pieces() []int {
	switch r.cause {
	case infeasible.Stuck, infeasible.Apart:
		return []int{r.a.index, r.b.index}
	case infeasible.Barred, infeasible.Stranded:
		return []int{r.a.index}
	}
	return nil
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
	words := func(c culprit) string { return describe(c.kind, name(squareOf(c.at)), r.isMap) }
	if r.unserved.pieces > 0 {
		return r.unserved.String()
	}
	switch r.cause {
	case infeasible.None:
		return ""
	case infeasible.Stuck:
		if r.turns {
			return fmt.Sprintf("%s has no jump that its speed can pay for, and %s cannot reach it", words(r.a), words(r.b))
		}
		return fmt.Sprintf("%s cannot move, and %s cannot reach it", words(r.a), words(r.b))
	case infeasible.Apart:
		return fmt.Sprintf("%s and %s can never stand on the same square", words(r.a), words(r.b))
	case infeasible.Barred:
		return words(r.a) + " cannot reach any allowed meeting square"
	case infeasible.Crowded:
		return "there are too few places round " + name(squareOf(r.a.at)) + " for each piece to have its own"
	case infeasible.Stranded:
		return words(r.a) + " cannot reach any square where another piece could pick it up"
	}
	if r.restricted {
		return "no allowed meeting square can be reached by all the pieces"
	}
	return "no square can be reached by all the pieces"
}

// describe names a piece by its place. On a map, whoever walks has a king's moves, but is no king to the user.
func describe(kind Kind, place string, onMap bool) string {
	if onMap && kind == King {
		return "the piece on " + place
	}
	return "the " + kind.String() + " on " + place
}

// A shortfall is the pieces that reach no site.
type shortfall struct {
	pieces   int
	weight   int64
	decimals int // of the weight
}

func (s shortfall) String() string {
	weight := plain.Decimal(s.weight, s.decimals)
	if s.pieces == 1 {
		return fmt.Sprintf("1 piece, of weight %s, is left with no site that it can reach", weight)
	}
	return fmt.Sprintf("%d pieces, of weight %s, are left with no site that they can reach", s.pieces, weight)
}
