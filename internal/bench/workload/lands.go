package workload

import (
	"math"
	"math/rand/v2"

	"example.com/muster"
)

// A Land is a made-up raster of costs.
type Land struct {
	Name string
	Cost func(x, y int) float64
}

// Lands are smooth land, and three that have what makes real land hard: one cheap square, which
// makes every other cost millions of units; dear pockets; and cheap roads through dear country.
var Lands = []Land{
	{"smooth", smooth},
	{"smooth, but for one cell of 0.001", func(x, y int) float64 {
		if x == 7 && y == 7 {
			return 0.001
		}
		return smooth(x, y)
	}},
	{"patches", func(x, y int) float64 { return []float64{1, 5, 20, 100, 1000, 10_000}[hash(x/12, y/12)%6] }},
	{"roads", func(x, y int) float64 {
		bend := func(along, length int) int { return int(20 + 20*math.Sin(float64(along)/float64(length))) }
		if (x+bend(y, 40))%170 == 0 || (y+bend(x, 50))%190 == 0 {
			return 1
		}
		return []float64{10, 100, 1000, 10_000}[hash(x/25, y/25)%4]
	}},
}

// smooth costs from 1 to 9.
func smooth(column, row int) float64 {
	x, y := float64(column), float64(row)
	return math.Round(5 + 2.2*math.Sin(x/19+y/47)*math.Cos(y/23) + 2.2*math.Sin(x/83-y/61))
}

func hash(x, y int) uint64 { return rand.NewPCG(uint64(x), uint64(y)).Uint64() }

// Board returns a square of the land, with diagonals of √2.
func (l Land) Board(side int, charge muster.Charge) *muster.Board {
	return must(muster.NewBoardFrom(muster.BoardSpec{
		Width: side, Height: side, Diagonal: math.Sqrt2, Charge: charge,
		Cost: func(s muster.Square, _ muster.Class) float64 { return l.Cost(s.X, s.Y) },
	}))
}

// Settle returns weighted kings, at random on the squares that can be reached from the middle, or from the
// first open square to its right.
func Settle(board *muster.Board, kings int) []muster.Piece {
	middle := muster.Square{X: board.Width() / 2, Y: board.Height() / 2}
	for board.IsWall(middle) {
		middle.X++
	}
	part := must(muster.FlowTo(background, muster.Movement{Board: board, Kind: muster.King}, middle))
	return Populate(board, kings, func(s muster.Square) bool {
		_, connected := part.At(s)
		return connected
	})
}
