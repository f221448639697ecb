package field

import "example.com/muster/internal/grid"

// A Region is the part of a board that searches cover. It also fixes the layout of every array that has an
// entry for each square. A cell is an index into such an array. Cells are in reading order, with a margin
// of unused cells all round, so that no search has to test for the edge.
type Region struct {
	grid.Rect
	Cells  int // the length of an array, margin included
	stride int // from a cell to the one below
	first  int // the cell of Min
}

// NewRegion returns the region of a rectangle, for steps of up to that reach.
func NewRegion(r grid.Rect, reach int) Region {
	// The kernels write whole blocks and panels, which may hang over the right and the bottom. They
	// also read whole vectors, which after the longest leap may pass the last row by a few cells.
	margin := roundUp(reach, 8)
	stride := roundUp(r.Width(), 32) + margin
	first := margin*stride + margin
	return Region{r, first + (r.Height()+max(margin, 16))*stride + 8, stride, first}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Cell returns the cell of a square of the region.
func (f *Region) Cell(p grid.Point) int {
	return f.first + int(p.Y-f.Min.Y)*f.stride + int(p.X-f.Min.X)
}

// Point is the inverse of Cell.
func (f *Region) Point(cell int) grid.Point {
	offset, stride := uint32(cell-f.first), uint32(f.stride)
	return grid.Point{X: f.Min.X + int32(offset%stride), Y: f.Min.Y + int32(offset/stride)}
}

// Rows yields the cells of each row of a rectangle within the region: the first, and
// the one after the last.
func (f *Region) Rows(r grid.Rect) func(yield func(first, end int) bool) {
	return func(yield func(first, end int) bool) {
		for first, left := f.Cell(r.Min), r.Height(); left > 0 && yield(first, first+r.Width()); left-- {
			first += f.stride
		}
	}
}

// Allowed returns a starting cost for each cell: 0 where the problem lets the pieces meet, and Never
// elsewhere. It does not mark walls, which the searches do. It reuses the buffer if that has room.
func (f *Region) Allowed(p *grid.Problem, buffer []int64) []int64 {
	costs, margin := grid.Resize(buffer, f.Cells), 0
	clear(costs)
	for first, end := range f.Rows(f.Rect) {
		if len(p.MeetAt) > 0 {
			break
		}
		forbid(costs[margin:first])
		margin = end
	}
	forbid(costs[margin:])
	for _, at := range p.MeetAt {
		if f.Contains(at) {
			costs[f.Cell(at)] = 0
		}
	}
	return costs
}

func forbid(costs []int64) {
	for cell := range costs {
		costs[cell] = grid.Never
	}
}
