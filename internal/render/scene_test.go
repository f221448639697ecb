package render

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/service"
	"example.com/muster/internal/sharedtest"
	"example.com/muster/maps"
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

// extras are what a test adds to its problem.
type extras struct {
	Names       []string
	SiteNames   map[muster.Square]string
	Map         *maps.Legend
	Unit        string
	Best, Apart int
}

func query(p muster.Problem, o extras) service.Query {
	return service.Query{
		Document: format.Document{Problem: p, Names: o.Names, SiteNames: o.SiteNames, Map: o.Map, Unit: o.Unit},
		Question: service.Question{Best: o.Best, Apart: o.Apart},
	}
}

func scene(t testing.TB, p muster.Problem, o extras) *Scene {
	t.Helper()
	s, err := NewScene(t.Context(), query(p, o))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBudgetIsSquaresTimesPieces(t *testing.T) {
	p := knights(t, 1024, 1024, strings.Repeat("a1 ", 257))
	if why := OverBudget(p.Board, 256); why != "" {
		t.Errorf("at the budget: %s", why)
	}
	s := scene(t, p, extras{})
	want := []string{"The heat map and the ties are left out: squares times pieces is more than 268,435,456."}
	if s.Costs != nil || s.Ties != nil || s.Plan == nil || !slices.Equal(s.Notes, want) {
		t.Errorf("past the budget: ties %v, plan %v, notes %q", s.Ties, s.Plan, s.Notes)
	}
}

func TestErrorsAreTheSolvers(t *testing.T) {
	if _, err := NewScene(t.Context(), query(muster.Problem{}, extras{})); !errors.Is(err, muster.ErrBadBoard) {
		t.Errorf("without a board: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewScene(ctx, query(knights(t, 8, 8, "a1"), extras{})); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
