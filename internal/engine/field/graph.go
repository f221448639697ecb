package field

import (
	"math/bits"

	"example.com/muster/internal/grid"
)

// A graph holds a mover's steps, open squares and prices within a region, laid out for the kernels. Each of
// those is built when it is first needed.
type graph struct {
	Region
	mover grid.Mover

	// These say when cached data is stale. The ground changes with the board, the region or the class. The
	// movement changes with the ground, the kind or the corner rule.
	ground, movement version
	groundKey

	steps []grid.Step
	leaps [2][]step // by parity
	rays  []step    // the slides

	open     []uint64 // a bit a square; each row has a word of zeros before it
	words    int      // from one row of open to the next
	openMade version

	prices, priceBuffers [grid.Lengths][]int32 // by cell; lengths that are the same share a buffer
	pricesMade           version
}

// A groundKey identifies the ground. It holds a copy of the board, since the caller may change its own.
type groundKey struct {
	board  grid.Board
	region Region
	class  uint8
}

// A version counts the changes to a graph. Data that is derived from a graph records the version that it
// was built for.
type version uint64

// update makes v the current one, and reports whether it was out of date.
func (v *version) update(current version) (stale bool) {
	stale, *v = *v != current, current
	return stale
}

// A step is a grid.Step between cells.
type step struct {
	offset int32
	beside [2]int32 // the offsets of the corners that must be open, or else 0
	grid.Step
}

func (g *graph) load(m grid.Mover) {
	key := groundKey{*m.Board, g.Region, m.Class}
	sameGround := key == g.groundKey
	if !sameGround {
		g.groundKey, g.ground = key, g.ground+1
	}
	if !sameGround || m.Kind != g.mover.Kind || m.NoCornerCutting != g.mover.NoCornerCutting {
		g.movement++
		g.setSteps(&m)
	}
	g.mover = m
}

func (g *graph) setSteps(m *grid.Mover) {
	g.rays = g.rays[:0]
	for parity := range int32(2) {
		g.steps, g.leaps[parity] = m.AppendSteps(g.steps[:0], grid.Point{X: parity, Y: parity}), g.leaps[parity][:0]
		for _, by := range g.steps {
			s := step{offset: by.Y*int32(g.stride) + by.X, Step: by}
			if by.Guarded {
				s.beside = [2]int32{by.X, by.Y * int32(g.stride)}
			}
			if !by.Slide {
				g.leaps[parity] = append(g.leaps[parity], s)
			} else if parity == 0 {
				g.rays = append(g.rays, s)
			}
		}
	}
}

func (g *graph) leapsFrom(cell int32) []step {
	if g.board.Layout != grid.Squares {
		return g.leaps[g.mover.Board.Parity(g.Point(int(cell)))]
	}
	return g.leaps[0]
}

// openRow returns the words of row y of the region, with a word of zeros at each end.
func (g *graph) openRow(y int) []uint64 { return g.open[(y+1)*g.words:][:g.words+1] }

func (g *graph) loadOpen() {
	if !g.openMade.update(g.ground) {
		return
	}
	g.words = (g.Width()+63)/64 + 1
	g.open = grid.Resize(g.open, (g.Height()+2)*g.words+1)
	clear(g.open)
	for y := range g.Height() {
		row := g.openRow(y)
		for x := 0; x < g.Width(); x += 64 {
			at := g.Min.Add(grid.Point{X: int32(x), Y: int32(y)})
			row[1+x/64] = g.mover.Board.OpenRun(at, g.mover.Class) & (1<<min(64, g.Width()-x) - 1)
		}
	}
}

// openWords yields each word of open, with the cell of its lowest bit.
func (g *graph) openWords(yield func(first int, word uint64) bool) {
	g.loadOpen()
	for y := range g.Height() {
		for i, word := range g.openRow(y)[1:g.words] {
			if !yield(g.first+y*g.stride+64*i, word) {
				return
			}
		}
	}
}

// OpenRuns yields runs of cells, each as its first cell and the one after its last. The runs cover every
// open square, and skip most long stretches of wall.
func (g *graph) OpenRuns(yield func(first, end int) bool) {
	for first, word := range g.openWords {
		if word != 0 && !yield(first+bits.TrailingZeros64(word), first+bits.Len64(word)) {
			return
		}
	}
}
