package wave

import "example.com/muster/internal/grid"

// leaps is a kind in the form that the kernels read.
type leaps struct {
	// terms has three numbers for each set of up to four leaps (±dx, ±dy): dy in
	// bytes of a plane, dx, and 32 - dx.
	terms []uint32

	// guarded adds the diagonal step that needs both squares beside it open.
	guarded bool

	// The columns of a tile, and the rows in every field of its edges, from which a
	// leap can leave it.
	nearLeft, nearRight uint32
	nearTop, nearBottom uint64
}

// A tile's edges are three fields, each with a bit a row. From the lowest, they
// mark the rows with a square near the left side, with any, and near the right.
const (
	edgeShift  = 20
	edgeFields = 1 | 1<<edgeShift | 1<<(2*edgeShift)
)

func (l *leaps) set(kind grid.Kind, guardCorners bool) {
	l.terms, l.guarded = l.terms[:0], false
	reach := uint32(0)
	for shape := range kind.Shapes {
		a, b := uint32(shape.A), uint32(shape.B)
		reach = max(reach, b)
		if guardCorners && a == 1 && b == 1 {
			l.guarded = true
			continue
		}
		l.terms = append(l.terms, a*rowBytes, b, tileColumns-b)
		if a != b {
			l.terms = append(l.terms, b*rowBytes, a, tileColumns-a)
		}
	}
	l.nearLeft = 1<<reach - 1
	l.nearRight = l.nearLeft << (tileColumns - reach)
	l.nearTop = uint64(l.nearLeft) * edgeFields
	l.nearBottom = l.nearTop << (tileRows - reach)
}

func (l *leaps) edgesOf(t *tile) (edges uint64) {
	nonzero := func(row uint32) uint64 { return (uint64(row) + 1<<32 - 1) >> 32 }
	fields := func(row uint32) uint64 {
		return nonzero(row&l.nearLeft) | nonzero(row)<<edgeShift | nonzero(row&l.nearRight)<<(2*edgeShift)
	}
	for i := tileWords - 1; i >= 0; i-- {
		rows := t.word(i)
		edges = edges<<2 | fields(uint32(rows>>32))<<1 | fields(uint32(rows))
	}
	return edges
}
