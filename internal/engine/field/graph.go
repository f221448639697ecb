package field

import (
	"math/bits"

	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/grid"
)

// A graph is a mover within a frame, in the forms that the kernels read. Each form
// is made when first needed, and kept while the board, frame and class stay.
type graph struct {
	Frame
	mover  grid.Mover
	loaded struct {
		board grid.Board
		frame Frame
		class uint8
	}
	ready  forms
	gaveUp []attempt // they would again

	steps       []grid.Step
	leaps       [2][]step // by parity
	rays        []step    // the slides
	hexes       bool
	open        []uint64 // a bit a square; each row has a word of zeros before it
	words       int      // from one row of open to the next
	state       []uint8  // see breadthFirst
	layout      wave.Layout
	units       [2][]int32 // by cell: the straight price and the diagonal, 0 on a wall
	unitsBuffer []int32
	prices      []price // by cell
}

type attempt struct {
	kind   grid.Kind
	kernel Kernels
}

type forms struct{ open, state, layout, units, tiles, tileRules, lines, fromRim, prices bool }

// A step is a grid.Step between cells.
type step struct {
	offset int32
	price  uint8    // which of units it pays
	beside [2]int32 // the offsets of the corners that must be open, or else 0
	grid.Point
}

func (g *graph) load(m grid.Mover) {
	key := &g.loaded
	sameSteps := m.Kind == g.mover.Kind && m.NoCornerCutting == g.mover.NoCornerCutting && key.frame.stride == g.stride && key.board.Layout == m.Board.Layout
	if key.board != *m.Board || key.frame != g.Frame || key.class != m.Class {
		key.board, key.frame, key.class = *m.Board, g.Frame, m.Class
		g.ready, g.gaveUp, g.hexes = forms{}, g.gaveUp[:0], m.Board.Layout != grid.Squares
	}
	if !sameSteps {
		g.setSteps(&m)
	}
	g.mover = m
}

func (g *graph) setSteps(m *grid.Mover) {
	g.rays, g.ready.tileRules, g.ready.lines = g.rays[:0], false, false
	for parity := range int32(2) {
		g.steps, g.leaps[parity] = m.AppendSteps(g.steps[:0], grid.Point{X: parity, Y: parity}), g.leaps[parity][:0]
		for _, by := range g.steps {
			s := step{offset: by.Y*int32(g.stride) + by.X, Point: by.Point}
			if by.Diagonal {
				s.price = 1
			}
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

// leapsFrom returns the leaps from a cell.
func (g *graph) leapsFrom(cell int32) []step {
	if g.hexes {
		return g.leaps[g.mover.Board.Parity(g.Point(int(cell)))]
	}
	return g.leaps[0]
}

// cutsCorner reports whether the corner rule forbids a step from an open cell.
func (s *step) cutsCorner(units []int32, from int32) bool {
	return units[from+s.beside[0]] == 0 || units[from+s.beside[1]] == 0
}

// shares returns masks for the prices of the two ends of a jump, as a search meets
// them: all ones for an end that is paid for.
func (g *graph) shares(inward bool) (near, far int32) {
	switch t := g.mover.Board.Terrain; {
	case t != nil && t.Mean:
		return -1, -1
	case inward:
		return -1, 0
	}
	return 0, -1
}

// openRow returns the words of a row, counted from the frame's top, between two of zeros.
func (g *graph) openRow(y int) []uint64 { return g.open[(y+1)*g.words:][:g.words+1] }

func (g *graph) loadOpen() {
	if g.ready.open {
		return
	}
	g.ready.open, g.words = true, (g.Width()+63)/64+1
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

// OpenRuns yields runs of cells, the first and the one after the last, that between
// them hold all the open squares, and few of the large stretches of wall.
func (g *graph) OpenRuns(yield func(first, end int) bool) {
	for first, word := range g.openWords {
		if word != 0 && !yield(first+bits.TrailingZeros64(word), first+bits.Len64(word)) {
			return
		}
	}
}

func (g *graph) loadUnits() {
	if g.ready.units {
		return
	}
	b, planes := g.mover.Board, 1
	if b.Terrain != nil && b.Terrain.Diagonal != 1 {
		planes = 2
	}
	g.ready.units, g.unitsBuffer = true, grid.Resize(g.unitsBuffer, planes*g.Cells)
	g.units = [2][]int32{g.unitsBuffer[:g.Cells], g.unitsBuffer[(planes-1)*g.Cells:]}
	at, margin := g.Min, 0
	for first, end := range g.Rows(g.Rect) {
		clear(g.units[0][margin:first])
		clear(g.units[1][margin:first])
		b.ReadPrices(at, g.mover.Class, g.units[0][first:end], g.units[1][first:end])
		at.Y, margin = at.Y+1, end
	}
	clear(g.units[0][margin:])
	clear(g.units[1][margin:])
}

func (g *graph) waveLayout() *wave.Layout {
	if !g.ready.layout {
		g.ready.layout = true
		g.loadOpen()
		g.layout.Reset(g.Rect, func(x, y int) uint32 { return uint32(g.openRow(y)[1+x/64] >> (x % 64)) })
	}
	return &g.layout
}
