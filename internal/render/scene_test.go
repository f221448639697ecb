package render

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/sharedtest"
)

func TestMain(m *testing.M) {
	sharedtest.Seed(60)
	os.Exit(m.Run())
}

// camelot places a passenger king on the first of the squares and a knight on each other.
func camelot(t testing.TB, width, height int, squares string) muster.Problem {
	t.Helper()
	p := knights(t, width, height, squares)
	p.Pieces[0].Kind, p.Pieces[0].Passenger = muster.King, true
	return p
}

func knights(t testing.TB, width, height int, squares string) muster.Problem {
	t.Helper()
	board, err := muster.NewBoard(width, height)
	if err != nil {
		t.Fatal(err)
	}
	p := muster.Problem{Board: board}
	for name := range strings.FieldsSeq(squares) {
		p.Pieces = append(p.Pieces, muster.Piece{At: square(t, board, name)})
	}
	return p
}

func square(t testing.TB, board *muster.Board, name string) muster.Square {
	t.Helper()
	at, err := board.ParseSquare(name)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func scene(t testing.TB, p muster.Problem, o Options) *Scene {
	t.Helper()
	s, err := NewScene(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBudgetIsSquaresTimesPieces(t *testing.T) {
	p := knights(t, 8, 8, "a1 h8 c3")
	if s := scene(t, p, Options{Budget: 192}); s.Costs == nil || s.Ties[0] != s.Solution.Meet || s.Notes != nil {
		t.Errorf("at the budget: ties %v, notes %q", s.Ties, s.Notes)
	}
	s := scene(t, p, Options{Budget: 191})
	want := []string{"The heat map and the ties are left out: squares times pieces is more than 191."}
	if s.Costs != nil || s.Ties != nil || s.Plan == nil || !slices.Equal(s.Notes, want) {
		t.Errorf("past the budget: ties %v, plan %v, notes %q", s.Ties, s.Plan, s.Notes)
	}
}

func TestChosenSquare(t *testing.T) {
	p := knights(t, 3, 3, "a1 c2")
	restricted := p
	restricted.MeetAt = []muster.Square{square(t, p.Board, "a1")}
	for _, test := range []struct {
		p                       muster.Problem
		meet                    muster.Square
		headline, verdict, note string
	}{
		{p, square(t, p.Board, "a3"), "Meet on a3 in 3 moves", "That is 2 moves more than on c2, the best square.", ""},
		{p, square(t, p.Board, "a1"), "Meet on a1 in 1 move", "Just as good: c2.", ""},
		{p, square(t, p.Board, "b2"), "Meet on c2 in 1 move", "Just as good: a1.", "There is no meeting on b2: not all the pieces can reach it."},
		{p, muster.Square{X: 3}, "Meet on c2 in 1 move", "Just as good: a1.", "There is no meeting on [3, 0]: it is not an open square."},
		{restricted, square(t, p.Board, "c2"), "Meet on a1 in 1 move", "No other allowed square is as good.", "There is no meeting on c2: it is not one of the allowed squares."},
	} {
		s := scene(t, test.p, Options{Meet: &test.meet})
		if note := strings.Join(s.Notes, ""); s.Headline() != test.headline || s.verdict() != test.verdict || note != test.note {
			t.Errorf("on %v: %q, %q, %q", test.meet, s.Headline(), s.verdict(), note)
		}
		if cost, err := muster.Replay(test.p, *s.Plan); err != nil || cost != s.Meeting.Cost || s.Plan.Meet != s.Meeting.Meet {
			t.Errorf("on %v: the plan costs %d, %v; the meeting is %+v", test.meet, cost, err, s.Meeting)
		}
	}
}

func TestErrorsAreTheSolvers(t *testing.T) {
	if _, err := NewScene(t.Context(), muster.Problem{}, Options{}); !errors.Is(err, muster.ErrBadBoard) {
		t.Errorf("without a board: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewScene(ctx, knights(t, 8, 8, "a1"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
