package muster_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/muster"
)

// errorsOf returns what each function that takes a problem says of it.
func errorsOf(p muster.Problem) []error {
	_, solving := muster.Solve(background, p)
	_, planning := muster.PlanTo(background, p, muster.Square{})
	_, pricing := muster.Costs(background, p)
	_, replaying := muster.Replay(p, muster.Plan{})
	return []error{p.Validate(), solving, planning, pricing, replaying}
}

func TestBadProblems(t *testing.T) {
	board := drawnBoard(t, "..#", "...")
	for _, c := range []struct {
		problem muster.Problem
		want    error
	}{
		{muster.Problem{}, muster.ErrBadBoard},
		{muster.Problem{Board: new(muster.Board)}, muster.ErrBadBoard},
		{muster.Problem{Board: board, Objective: muster.Coverage + 1}, muster.ErrBadObjective},
		{muster.Problem{Board: board, MeetAt: []muster.Square{{}, {X: 2}}}, muster.ErrOnWall},
		{muster.Problem{Board: board, MeetAt: []muster.Square{{Y: 2}}}, muster.ErrOffBoard},
	} {
		for _, err := range errorsOf(c.problem) {
			if !errors.Is(err, c.want) {
				t.Errorf("%+v gives %v, want %v", c.problem, err, c.want)
			}
		}
	}
}

func TestBadPiecesAreNamed(t *testing.T) {
	open, walled, huge := openBoard(t, 3, 2), drawnBoard(t, "..#", "..."), openBoard(t, 9000, 9000)
	for _, c := range []struct {
		board *muster.Board
		piece muster.Piece
		want  error
		limit int64
	}{
		{board: open, piece: muster.Piece{At: muster.Square{X: 3}}, want: muster.ErrOffBoard},
		{board: open, piece: muster.Piece{At: muster.Square{Y: -1}}, want: muster.ErrOffBoard},
		{board: open, piece: muster.Piece{At: muster.Square{X: math.MinInt}}, want: muster.ErrOffBoard},
		{board: walled, piece: muster.Piece{At: muster.Square{X: 2}}, want: muster.ErrOnWall},
		{board: open, piece: muster.Piece{Speed: -1}, want: muster.ErrBadSpeed},
		{board: open, piece: muster.Piece{Passenger: true}, want: muster.ErrTwoPassengers},
		{board: open, piece: muster.Piece{Speed: muster.MaxSpeed + 1}, limit: muster.MaxSpeed},
		{board: huge, piece: muster.Piece{Kind: muster.Rook}, limit: muster.MaxSquares},
		{board: huge, piece: muster.Piece{Passenger: true}, limit: muster.MaxSquares},
	} {
		first := muster.Piece{Speed: muster.MaxSpeed, Passenger: c.board != huge}
		for _, err := range errorsOf(muster.Problem{Board: c.board, Pieces: []muster.Piece{first, c.piece}}) {
			at, ok := errors.AsType[*muster.PieceError](err)
			if !ok || at.Index != 1 || !errors.Is(err, c.want) && limitOf(err) != c.limit {
				t.Errorf("%+v gives %v", c.piece, err)
			}
		}
	}
}

func TestTooManyPieces(t *testing.T) {
	p := muster.Problem{Board: openBoard(t, 8, 8), Pieces: make([]muster.Piece, muster.MaxPieces+1)}
	if err := p.Validate(); limitOf(err) != muster.MaxPieces {
		t.Errorf("got %v", err)
	}
}

func TestAProblemIsLeftAsItWas(t *testing.T) {
	p := place(t, openBoard(t, 8, 8), "knight h8", "king d4 passenger", "knight a1")
	p.MeetAt = named(t, p.Board, "a1 h8 a1 c3")
	pieces, meetAt := slices.Clone(p.Pieces), slices.Clone(p.MeetAt)
	if errorsOf(p); !slices.Equal(p.Pieces, pieces) || !slices.Equal(p.MeetAt, meetAt) {
		t.Errorf("it became %+v", p)
	}
}

func TestParseObjective(t *testing.T) {
	if o, err := muster.ParseObjective("MakeSpan"); o != muster.Makespan || err != nil {
		t.Errorf("got %v, %v", o, err)
	}
	if _, err := muster.ParseObjective("sum"); !errors.Is(err, muster.ErrBadObjective) {
		t.Errorf("got %v", err)
	}
}

func TestEveryPieceOfACrowdIsChecked(t *testing.T) {
	for _, board := range []*muster.Board{drawnBoard(t, "...", "..."), drawnBoard(t, "..#", "...")} {
		crowd := muster.Problem{Board: board, Pieces: make([]muster.Piece, 8200)}
		check(t, crowd.Validate())
		for _, i := range []int{0, 4096, 8199} {
			crowd.Pieces[i].At.X = 3
			if bad, ok := errors.AsType[*muster.PieceError](crowd.Validate()); !ok || bad.Index != i {
				t.Errorf("piece %d is off the board, and the error is %v", i, bad)
			}
			crowd.Pieces[i].At.X = 0
		}
	}
}
