package family

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/stress/judge"
)

// A generator lays out one case: first a board, then pieces on some of its squares.
type generator struct {
	random        *rand.Rand
	judge         *judge.Judge
	width, height int
}

// between returns a number from least to most, both included.
func (g *generator) between(least, most int) int { return least + g.random.IntN(most-least+1) }

// sample shuffles the squares, and returns n of them, or all there are.
func (g *generator) sample(squares []muster.Square, n int) []muster.Square {
	g.random.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
	return squares[:min(n, len(squares))]
}

// sides picks a size that the judge allows, with no side under least if it can.
func (g *generator) sides(least int) (width, height int) {
	columns, rows := g.judge.Columns, g.judge.Rows
	return g.between(columns.Clamp(least), columns.Max), g.between(rows.Clamp(least), rows.Max)
}

// area sets the board's size, as nearly as the judge allows, and returns its squares. If the judge needs a
// larger board, it returns a patch of the wanted size on that board.
func (g *generator) area(width, height int) []muster.Square {
	columns, rows := g.judge.Columns, g.judge.Rows
	g.width, g.height = columns.Clamp(width), rows.Clamp(height)
	for g.width*g.height < min(g.judge.Pieces.Min, columns.Max*rows.Max) {
		g.width, g.height = columns.Clamp(g.width+1), rows.Clamp(g.height+1)
	}
	width, height = min(width, g.width), min(height, g.height)
	return patch(g.between(0, g.width-width), g.between(0, g.height-height), width, height)
}

func patch(left, top, width, height int) []muster.Square {
	squares := make([]muster.Square, width*height)
	for i := range squares {
		squares[i] = muster.Square{X: left + i%width, Y: top + i/width}
	}
	return squares
}

// nearCorners returns the board's squares that are a corner or touch one.
func (g *generator) nearCorners() []muster.Square {
	return slices.DeleteFunc(patch(0, 0, g.width, g.height), func(s muster.Square) bool {
		return min(s.X, g.width-1-s.X) > 1 || min(s.Y, g.height-1-s.Y) > 1
	})
}

// fill returns as many places for pieces as the judge allows on those squares.
func (g *generator) fill(squares []muster.Square) []muster.Square {
	squares = g.sample(squares, len(squares))
	if g.judge.KnightOnKing {
		squares = append(squares, squares[0])
	}
	return squares
}

// problem puts a piece on each square: the king, if there is one, on the first.
// Speeds are often low, as a fast rider reaches most squares in one move.
func (g *generator) problem(squares []muster.Square) muster.Problem {
	fastest := g.between(1, g.judge.MaxSpeed)
	if g.random.IntN(2) == 0 {
		fastest = min(fastest, 3)
	}
	return g.problemAt(judge.Range{Min: 1, Max: fastest}, squares)
}

func (g *generator) problemAt(speeds judge.Range, squares []muster.Square) muster.Problem {
	if g.judge.Whole != nil {
		squares = g.fitSubtask(squares)
	}
	pieces := make([]muster.Piece, len(squares))
	for i, s := range squares {
		pieces[i] = muster.Piece{At: s, Speed: g.between(speeds.Min, speeds.Max)}
	}
	if g.judge.HasKing {
		pieces[0].Kind, pieces[0].Passenger = muster.King, true
	}
	return judge.Problem(g.width, g.height, pieces)
}

// fitSubtask drops squares, or adds random ones, until the number of pieces suits a subtask. If the pieces
// must be able to gather, it uses only squares that the first knight can reach. On a narrow board that
// would hardly ever happen by chance.
func (g *generator) fitSubtask(squares []muster.Square) []muster.Square {
	wanted := g.judge.Pieces.Clamp(len(squares))
	board := patch(0, 0, g.width, g.height)
	fitted, others := squares[:1:1], slices.Concat(squares[1:], g.sample(board, len(board)))
	taken := map[muster.Square]bool{squares[0]: !g.judge.KnightOnKing}
	reach := map[muster.Square]bool{} // of the first knight
	for _, s := range others {
		if g.judge.MustGather && len(reach) == 0 {
			knight := muster.Movement{Board: judge.Problem(g.width, g.height, nil).Board}
			field, _ := muster.Reach(context.Background(), knight, s, math.MaxInt64) // s is on the board
			for at := range field.All() {
				reach[at] = true
			}
		}
		if len(fitted) < wanted && !taken[s] && (reach[s] || !g.judge.MustGather) {
			fitted, taken[s] = append(fitted, s), true
		}
	}
	return fitted
}

// Extremes returns inputs that together reach both ends of each of the judge's limits: rows, columns,
// pieces, speed and cases. The inputs that take a program longest come last.
func Extremes(j *judge.Judge, r *rand.Rand) (tests []judge.Test) {
	g := &generator{random: r, judge: j}
	add := func(speed int, squares ...muster.Square) {
		test, err := j.Test(g.problemAt(judge.Range{Min: speed, Max: speed}, squares))
		if test.Source = "extreme"; err == nil {
			tests = judge.AppendNew(tests, test)
		}
	}
	smallest := g.area(j.Columns.Min, j.Rows.Min)
	add(1, smallest[0])
	add(1, g.fill(smallest)...)
	for _, size := range [][2]int{{j.Columns.Max, j.Rows.Min}, {j.Columns.Min, j.Rows.Max}, {j.Columns.Max, j.Rows.Max}} {
		squares := g.area(size[0], size[1])
		add(1, squares[0], squares[len(squares)-1])
	}
	largest := g.area(j.Columns.Max, j.Rows.Max)
	add(j.MaxSpeed, largest[len(largest)-1])
	everywhere := g.fill(largest)
	add(1, everywhere...)
	add(j.MaxSpeed, everywhere...)
	if j.MaxCases == 1 {
		return tests
	}
	// The worst cases are as many full boards as a file may hold: one file at top speed, and one at mixed
	// speeds, in which no two cases are alike.
	for _, slowest := range []int{j.MaxSpeed, 1} {
		cases := make([]muster.Problem, j.MaxCases)
		for i := range cases {
			cases[i] = g.problemAt(judge.Range{Min: slowest, Max: j.MaxSpeed}, everywhere)
		}
		worst := j.MustTest(cases...)
		worst.Source = "worst-case"
		tests = append(tests, worst)
	}
	return tests
}
