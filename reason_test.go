package muster_test

import (
	"slices"
	"testing"

	"example.com/muster"
)

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		rows, pieces []string
		meetAt, want string
		blamed       []int
	}{
		{[]string{"...", "...", "..."}, []string{"knight a1", "knight b2"}, "",
			"the knight on b2 cannot move, and the knight on a1 cannot reach it", []int{1, 0}},
		{[]string{"...", "..."}, []string{"king c2 passenger", "bishop a1", "ferz b1"}, "",
			"the bishop on a1 and the ferz on b1 can never stand on the same square", []int{1, 2}},
		{[]string{"...", "..."}, []string{"rook c2", "bishop a1"}, "b1 a2",
			"the bishop on a1 cannot reach any allowed meeting square", []int{1}},
		{[]string{".#.."}, []string{"wazir c1", "king a1 passenger", "wazir d1"}, "",
			"the king on a1 cannot reach any square where another piece could pick it up", []int{1}},
		{[]string{"......"}, []string{"dabbaba a1", "leaper-0-3 a1"}, "c1 d1",
			"no allowed meeting square can be reached by all the pieces", nil},
		{[]string{"........"}, []string{"dabbaba a1", "leaper-0-3 a1", "leaper-0-5 c1", "leaper-0-1 a1"}, "",
			"the leaper-0-3 on a1 and the leaper-0-5 on c1 can never stand on the same square", []int{1, 2}},
		{[]string{"........"}, []string{"dabbaba a1", "leaper-0-3 b1", "leaper-0-5 c1"}, "",
			"no square can be reached by all the pieces", nil},
	} {
		p := place(t, drawnBoard(t, c.rows...), c.pieces...)
		p.MeetAt = named(t, p.Board, c.meetAt)
		if got := mustSolve(t, p); got.Feasible || got.Reason.String() != c.want || !slices.Equal(got.Reason.Pieces(), c.blamed) {
			t.Errorf("%q: got %q, blaming %v; want %q", c.pieces, got.Reason, got.Reason.Pieces(), c.want)
		}
	}
}

func TestAPieceThatCannotPayForAJump(t *testing.T) {
	board := boardFrom(t, muster.BoardSpec{Width: 2, Height: 1, Cost: func(muster.Square, muster.Class) float64 { return 2 }})
	p := place(t, board, "king a1", "king b1")
	p.Turns = true
	const want = "the piece on [0, 0] has no jump that its speed can pay for, and the piece on [1, 0] cannot reach it"
	if got := mustSolve(t, p).Reason.String(); got != want {
		t.Errorf("got %q", got)
	}
}
