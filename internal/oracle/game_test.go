package oracle_test

import (
	"os"
	"slices"
	"testing"

	"example.com/muster"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	sharedtest.Seed(600)
	os.Exit(m.Run())
}

// The oracle takes it that a plan falls apart into shortest paths. Playing the
// game, a search over where all the pieces stand at once, takes nothing for granted.
func TestTheOracleAgreesWithPlayingTheGame(t *testing.T) {
	tiny := sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(1, 5), Heights: rapid.IntRange(2, 4), Pieces: rapid.IntRange(1, mostPieces),
	}).Filter(func(p muster.Problem) bool {
		return len(p.Pieces) < mostPieces || p.Objective == muster.Total && p.Board.Width() < 4
	})
	rapid.Check(t, func(t *rapid.T) {
		p := tiny.Draw(t, "problem")
		if got, want := oracle.Costs(p), newGame(p).play(); !slices.Equal(got, want) {
			t.Fatalf("the oracle has %v, and the game %v", got, want)
		}
	})
}

func TestTheGameFindsTheKingsLongWalk(t *testing.T) {
	board, _ := muster.NewBoard(5, 4)
	costs := newGame(muster.Problem{Board: board, Pieces: []muster.Piece{
		{At: muster.Square{X: 0, Y: 3}, Kind: muster.King, Passenger: true}, {At: muster.Square{X: 4, Y: 2}}, {At: muster.Square{X: 3, Y: 0}},
	}}).play()
	if least := slices.Min(costs); least != 4 {
		t.Errorf("the least cost is %d, want 4", least)
	}
}

const mostPieces, nobody = 4, -1

type state struct {
	cells   [mostPieces]int8
	carrier int8
}

type game struct {
	muster.Problem
	passenger int
	squares   []muster.Square
	reach     [][][]int8 // by piece and cell: where it can be after one move, or none
}

func newGame(p muster.Problem) *game {
	g := &game{Problem: p, passenger: slices.IndexFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Passenger })}
	for cell := range p.Board.Width() * p.Board.Height() {
		g.squares = append(g.squares, muster.Square{X: cell % p.Board.Width(), Y: cell / p.Board.Width()})
	}
	for _, piece := range p.Pieces {
		jumps := g.jumps(piece.Kind)
		reach := make([][]int8, len(g.squares))
		for from := range reach {
			reach[from] = []int8{int8(from)}
			for range max(piece.Speed, 1) {
				for _, at := range reach[from] {
					reach[from] = append(reach[from], jumps[at]...)
				}
				reach[from] = slices.Compact(slices.Sorted(slices.Values(reach[from])))
			}
		}
		g.reach = append(g.reach, reach)
	}
	return g
}

// jumps asks the referee, Replay, about every pair of squares.
func (g *game) jumps(kind muster.Kind) [][]int8 {
	jumps := make([][]int8, len(g.squares))
	for from, start := range g.squares {
		alone := muster.Problem{Board: g.Board, NoCornerCutting: g.NoCornerCutting, Pieces: []muster.Piece{{At: start, Kind: kind}}}
		for to, end := range g.squares {
			if _, err := muster.Replay(alone, muster.Plan{Meet: end, Routes: []muster.Route{{{end}}}}); err == nil {
				jumps[from] = append(jumps[from], int8(to))
			}
		}
	}
	return jumps
}

// play returns the first turn on which all can stand on each square, or -1.
func (g *game) play() []int64 {
	start := state{carrier: nobody}
	for i, piece := range g.Pieces {
		start.cells[i] = int8(slices.Index(g.squares, piece.At))
	}
	costs, seen := slices.Repeat([]int64{-1}, len(g.squares)), map[state]bool{}
	for turn, states := int64(0), []state{start}; len(states) > 0; turn++ {
		var next []state
		for _, s := range g.board(states) {
			if seen[s] {
				continue
			}
			seen[s] = true
			if cell, met := g.met(s); met && costs[cell] < 0 {
				costs[cell] = turn
			}
			next = append(next, g.turns(s)...)
		}
		states = next
	}
	return costs
}

// board adds the states in which the passenger has just boarded.
func (g *game) board(states []state) []state {
	for _, s := range states {
		for i := range g.Pieces {
			if g.passenger >= 0 && s.carrier == nobody && i != g.passenger && s.cells[i] == s.cells[g.passenger] {
				states = append(states, state{s.cells, int8(i)})
			}
		}
	}
	return states
}

// turns returns what can follow a state: for the total one piece moves, and for
// the makespan any of them.
func (g *game) turns(s state) (next []state) {
	movable := []state{s}
	for i := range g.Pieces {
		if i == g.passenger && s.carrier != nobody {
			continue
		}
		var moved []state
		for _, m := range movable {
			for _, m.cells[i] = range g.reach[i][s.cells[i]] {
				if int(s.carrier) == i {
					m.cells[g.passenger] = m.cells[i]
				}
				moved = append(moved, m)
			}
		}
		if g.Objective == muster.Makespan {
			movable, next = moved, moved
		} else {
			next = append(next, moved...)
		}
	}
	return next
}

func (g *game) met(s state) (cell int8, ok bool) {
	cells := s.cells[:len(g.Pieces)]
	return cells[0], slices.Min(cells) == slices.Max(cells) && (len(g.MeetAt) == 0 || slices.Contains(g.MeetAt, g.squares[cells[0]]))
}
