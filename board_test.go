package muster_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"example.com/muster"
	"pgregory.net/rapid"
)

func TestSquareNames(t *testing.T) {
	board := openBoard(t, 1000, 8)
	for name, s := range map[string]muster.Square{
		"a1": {X: 0, Y: 7}, "d4": {X: 3, Y: 4}, "z8": {X: 25, Y: 0}, "aa8": {X: 26, Y: 0}, "zz2": {X: 701, Y: 6}, "aaa2": {X: 702, Y: 6},
	} {
		if got := board.Name(s); got != name {
			t.Errorf("%v is named %s, want %s", s, got, name)
		}
		if got, err := board.ParseSquare(strings.ToUpper(name)); got != s || err != nil {
			t.Errorf("%s is %v, %v; want %v", name, got, err, s)
		}
	}
	for want, names := range map[error][]string{
		muster.ErrBadSquare: {"", "a", "1", "1a", "a1b", "a 1", "a-1", "é1", "@1", "[1"},
		muster.ErrOffBoard:  {"a0", "a9", "zzz1", "a18446744073709551617", strings.Repeat("a", 99) + "1"},
	} {
		for _, name := range names {
			if _, err := board.ParseSquare(name); !errors.Is(err, want) {
				t.Errorf("%q gives %v, want %v", name, err, want)
			}
		}
	}
}

func TestEveryNameReadsBack(t *testing.T) {
	board, along := openBoard(t, muster.MaxOpenSide, muster.MaxOpenSide), rapid.IntRange(0, muster.MaxOpenSide-1)
	rapid.Check(t, func(t *rapid.T) {
		s := muster.Square{X: along.Draw(t, "x"), Y: along.Draw(t, "y")}
		if got, err := board.ParseSquare(board.Name(s)); got != s || err != nil {
			t.Fatalf("%s is %v, %v", board.Name(s), got, err)
		}
	})
}

func TestParseBoard(t *testing.T) {
	board := drawnBoard(t, "..#", "#..")
	for _, s := range append(squares(board), muster.Square{X: -1, Y: 1}, muster.Square{X: 3}) {
		if want := s == (muster.Square{X: 2}) || s == (muster.Square{Y: 1}); board.IsWall(s) != want {
			t.Errorf("%v: want wall %v", s, want)
		}
	}
	if !board.HasWalls() || drawnBoard(t, "..").HasWalls() {
		t.Error("HasWalls is wrong")
	}
	for _, rows := range [][]string{nil, {""}, {"..", "."}, {".", ".."}, {".N"}} {
		if _, err := muster.ParseBoard(rows...); !errors.Is(err, muster.ErrBadBoard) {
			t.Errorf("%q gives %v", rows, err)
		}
	}
}

func TestBoardLimits(t *testing.T) {
	for _, c := range []struct {
		width, height int
		open, walled  int64 // the limit that refuses it, or 0
	}{
		{muster.MaxSide, 4, 0, 0},
		{muster.MaxSide + 1, 4, muster.MaxSide, muster.MaxSide},
		{5, muster.MaxSide + 1, 0, muster.MaxSide},
		{8192, 8192, 0, 0},
		{8192, 8193, 0, muster.MaxSquares},
		{muster.MaxOpenSide, muster.MaxOpenSide, 0, muster.MaxSide},
		{5, muster.MaxOpenSide + 1, muster.MaxOpenSide, muster.MaxSide},
		{math.MaxInt, math.MaxInt, muster.MaxOpenSide, muster.MaxSide},
	} {
		_, open := muster.NewBoard(c.width, c.height)
		_, walled := muster.NewBoardFunc(c.width, c.height, nil)
		if limitOf(open) != c.open || limitOf(walled) != c.walled {
			t.Errorf("%+v gives %v and %v", c, open, walled)
		}
	}
	for _, size := range [][2]int{{0, 8}, {8, 0}, {-5, -5}} {
		if _, err := muster.NewBoard(size[0], size[1]); !errors.Is(err, muster.ErrBadBoard) {
			t.Errorf("%v gives %v", size, err)
		}
	}
}
