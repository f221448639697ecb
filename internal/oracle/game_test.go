package oracle_test

import (
	"iter"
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

func TestTheOracleAgreesWithPlayingTheGameOnTerrain(t *testing.T) {
	tiny := sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(1, 4), Heights: rapid.IntRange(2, 3), Pieces: rapid.IntRange(1, 3), Terrain: sharedtest.SmallCosts,
	})
	rapid.Check(t, func(t *rapid.T) {
		p := tiny.Draw(t, "problem")
		for i := range p.Pieces {
			p.Pieces[i].Weight %= 4 // the game counts up to the total one by one
		}
		if got, want := oracle.Costs(p), newGame(p).play(); !slices.Equal(got, want) {
			t.Fatalf("the oracle has %v, and the game %v, for\n%s", got, want, sharedtest.Describe(p))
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

// A place is where a piece stands, or is jumping to if it still owes some units.
type place struct{ cell, owes int8 }

type state struct {
	places  [mostPieces]place
	carrier int8
	toMove  int8 // under the makespan, the pieces take a turn one after another
}

// A game goes a move at a time, and a move pays off as many units as the piece's speed.
// Under the rule of turns, no piece may end a move in debt.
type game struct {
	muster.Problem
	passenger int
	squares   []muster.Square
	prices    [][][]int64         // by piece, from and to; 0 for no jump
	reach     []map[place][]place // by piece: where one move can leave it
}

func newGame(p muster.Problem) *game {
	g := &game{Problem: p, passenger: slices.IndexFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Passenger })}
	for cell := range p.Board.Width() * p.Board.Height() {
		g.squares = append(g.squares, muster.Square{X: cell % p.Board.Width(), Y: cell / p.Board.Width()})
	}
	for _, piece := range p.Pieces {
		g.prices, g.reach = append(g.prices, g.priceJumps(piece)), append(g.reach, map[place][]place{})
	}
	return g
}

// priceJumps asks the referee, Replay, about every pair of squares.
func (g *game) priceJumps(piece muster.Piece) (prices [][]int64) {
	for _, start := range g.squares {
		alone := muster.Problem{Board: g.Board, NoCornerCutting: g.NoCornerCutting, Pieces: []muster.Piece{{At: start, Kind: piece.Kind, Class: piece.Class}}}
		row := make([]int64, len(g.squares))
		for to, end := range g.squares {
			row[to], _ = muster.Replay(alone, muster.Plan{Meet: end, Routes: []muster.Route{{{end}}}})
		}
		prices = append(prices, row)
	}
	return prices
}

// move returns where one move can leave a piece, owing as little as it can.
func (g *game) move(piece int, from place) []place {
	if known, ok := g.reach[piece][from]; ok {
		return known
	}
	left := map[int8]int64{}
	var visit func(cell int8, units int64)
	visit = func(cell int8, units int64) {
		if most, ok := left[cell]; ok && most >= units || g.Turns && units < 0 {
			return
		}
		left[cell] = units
		for to, price := range g.prices[piece][cell] {
			if price > 0 && units > 0 {
				visit(int8(to), units-price)
			}
		}
	}
	visit(from.cell, int64(max(g.Pieces[piece].Speed, 1))-int64(from.owes))
	for cell, units := range left {
		g.reach[piece][from] = append(g.reach[piece][from], place{cell, int8(max(-units, 0))})
	}
	return g.reach[piece][from]
}

// play returns the least cost at which all can stand on each square, or -1.
func (g *game) play() []int64 {
	start := state{carrier: nobody}
	for i, piece := range g.Pieces {
		start.places[i].cell = int8(slices.Index(g.squares, piece.At))
	}
	costs, best := slices.Repeat([]int64{-1}, len(g.squares)), map[state]int64{start: 0}
	byCost := map[int64][]state{0: {start}}
	for cost := int64(0); len(byCost) > 0; cost++ {
		for i := 0; i < len(byCost[cost]); i++ {
			s := byCost[cost][i]
			if best[s] < cost {
				continue
			}
			if cell, met := g.met(s); met && costs[cell] < 0 {
				costs[cell] = cost
			}
			for next, price := range g.successors(s) {
				if old, seen := best[next]; !seen || cost+price < old {
					best[next], byCost[cost+price] = cost+price, append(byCost[cost+price], next)
				}
			}
		}
		delete(byCost, cost)
	}
	return costs
}

// successors yields the states that can follow s, each with what it adds to the cost.
func (g *game) successors(s state) iter.Seq2[state, int64] {
	return func(yield func(state, int64) bool) {
		for i, piece := range g.Pieces {
			at := s.places[i]
			if g.passenger >= 0 && i != g.passenger && s.carrier == nobody && s.toMove == 0 && at.owes == 0 && at == s.places[g.passenger] {
				yield(state{places: s.places, carrier: int8(i)}, 0)
			}
			next, price := s, int64(max(piece.Weight, 1))
			if g.Objective == muster.Makespan {
				if i != int(s.toMove) {
					continue
				}
				if next.toMove, price = int8((i+1)%len(g.Pieces)), 0; i == 0 {
					price = 1
				}
			}
			if i == g.passenger && s.carrier != nobody {
				yield(next, price)
				continue
			}
			for _, next.places[i] = range g.move(i, at) {
				if int(s.carrier) == i {
					next.places[g.passenger] = next.places[i]
				}
				yield(next, price)
			}
		}
	}
}

func (g *game) met(s state) (cell int8, ok bool) {
	cell = s.places[0].cell
	apart := slices.ContainsFunc(s.places[:len(g.Pieces)], func(at place) bool { return at != place{cell, 0} })
	return cell, !apart && (len(g.MeetAt) == 0 || slices.Contains(g.MeetAt, g.squares[cell]))
}
