package muster_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	sharedtest.Seed(500)
	os.Exit(m.Run())
}

var background = context.Background()

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustSolve(t rapid.TB, p muster.Problem) muster.Solution {
	t.Helper()
	solution, err := muster.Solve(background, p)
	check(t, err)
	return solution
}

func openBoard(t rapid.TB, width, height int) *muster.Board {
	t.Helper()
	board, err := muster.NewBoard(width, height)
	check(t, err)
	return board
}

func drawnBoard(t *testing.T, rows ...string) *muster.Board {
	t.Helper()
	board, err := muster.ParseBoard(rows...)
	check(t, err)
	return board
}

func parseKind(t *testing.T, name string) muster.Kind {
	t.Helper()
	kind, err := muster.ParseKind(name)
	check(t, err)
	return kind
}

// named returns the squares in a list such as "a1 c2".
func named(t *testing.T, board *muster.Board, names string) (list []muster.Square) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		s, err := board.ParseSquare(name)
		check(t, err)
		list = append(list, s)
	}
	return list
}

// place returns a problem with pieces such as "knight a1" or "king b2 passenger".
func place(t *testing.T, board *muster.Board, pieces ...string) muster.Problem {
	t.Helper()
	p := muster.Problem{Board: board}
	for _, piece := range pieces {
		words := strings.Fields(piece)
		p.Pieces = append(p.Pieces, muster.Piece{Kind: parseKind(t, words[0]), At: named(t, board, words[1])[0], Passenger: len(words) > 2})
	}
	return p
}

// scatter returns pieces of speeds 1 to 3 on a board with a percentage of walls.
func scatter(t *testing.T, random *rand.Rand, width, height, walls, pieces int, kind muster.Kind) muster.Problem {
	var p muster.Problem
	taken := map[muster.Square]bool{}
	for range pieces {
		at := muster.Square{X: random.IntN(width), Y: random.IntN(height)}
		p.Pieces, taken[at] = append(p.Pieces, muster.Piece{At: at, Kind: kind, Speed: 1 + random.IntN(3)}), true
	}
	var err error
	p.Board, err = muster.NewBoardFunc(width, height, func(s muster.Square) bool { return random.IntN(100) < walls && !taken[s] })
	check(t, err)
	return p
}

func squares(b *muster.Board) (all []muster.Square) {
	for y := range b.Height() {
		for x := range b.Width() {
			all = append(all, muster.Square{X: x, Y: y})
		}
	}
	return all
}

// limitOf returns the limit that an error names: 0 for no error, -1 for another.
func limitOf(err error) int64 {
	if limit, ok := errors.AsType[*muster.LimitError](err); ok {
		return limit.Limit
	}
	if err != nil {
		return -1
	}
	return 0
}
