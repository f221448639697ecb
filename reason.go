package muster

import (
	"fmt"

	"example.com/muster/internal/engine/obstacle"
	"example.com/muster/internal/grid"
)

// A Reason says why the pieces of a problem cannot meet. The zero Reason, which
// a feasible solution has, says nothing.
type Reason struct {
	cause         obstacle.Cause
	restricted    bool  // the problem has MeetAt
	width, height int32 // of the board, to name squares
	a, b          culprit
}

type culprit struct {
	index int
	kind  Kind
	at    grid.Point
}

func reasonOf(p *Problem, cause obstacle.Cause, a, b int) Reason {
	blame := func(i int) culprit { return culprit{i, p.Pieces[i].Kind, p.Pieces[i].At.point()} }
	return Reason{cause, len(p.MeetAt) > 0, int32(p.Board.grid.W), int32(p.Board.grid.H), blame(a), blame(b)}
}

// Pieces returns the indices, in Problem.Pieces, of the one or two pieces at
// fault, or nil if it is not that simple.
func (r Reason) Pieces() []int {
	switch r.cause {
	case obstacle.Stuck, obstacle.Apart:
		return []int{r.a.index, r.b.index}
	case obstacle.Barred, obstacle.Stranded:
		return []int{r.a.index}
	}
	return nil
}

// String returns the reason in words, such as "the knight on b2 cannot move, and
// the knight on a1 cannot reach it".
func (r Reason) String() string {
	board := &Board{grid.Board{W: int(r.width), H: int(r.height)}}
	a, b := board.describe(r.a.kind, squareOf(r.a.at)), board.describe(r.b.kind, squareOf(r.b.at))
	switch r.cause {
	case obstacle.None:
		return ""
	case obstacle.Stuck:
		return fmt.Sprintf("%s cannot move, and %s cannot reach it", a, b)
	case obstacle.Apart:
		return fmt.Sprintf("%s and %s can never stand on the same square", a, b)
	case obstacle.Barred:
		return a + " cannot reach any allowed meeting square"
	case obstacle.Stranded:
		return a + " cannot reach any square where another piece could pick it up"
	}
	if r.restricted {
		return "no allowed meeting square can be reached by all the pieces"
	}
	return "no square can be reached by all the pieces"
}

func (b *Board) describe(kind Kind, at Square) string {
	return "the " + kind.String() + " on " + b.Name(at)
}
