package wave

import "example.com/muster/internal/grid"

// leaps is a kind in the form that the kernels read.
type leaps struct {
	// terms has three numbers for each set of up to four leaps (±dx, ±dy): dy in
	// bytes of a plane, dx, and 32 - dx.
	terms []uint32

	// guarded adds the diagonal step that needs both squares beside it open.
	guarded bool

	// The columns of a panel, and the rows in every field of its edges, from which a
	// leap can leave it.
	nearLeft, nearRight uint32
	nearTop, nearBottom uint64
	nearWords           uint32 // how many words hold those rows
}

// A panel's edges are three fields, each with a bit a row. From the lowest, they
// mark the rows with a square near the left side, with any, and near the right.
const (
	edgeShift  = 20
	edgeFields = 1 | 1<<edgeShift | 1<<(2*edgeShift)
	allEdges   = edgeFields * (1<<panelRows - 1)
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
		l.terms = append(l.terms, a*rowBytes, b, panelColumns-b)
		if a != b {
			l.terms = append(l.terms, b*rowBytes, a, panelColumns-a)
		}
	}
	l.nearWords = (reach + 1) / 2
	l.nearLeft = 1<<reach - 1
	l.nearRight = l.nearLeft << (panelColumns - reach)
	l.nearTop = uint64(l.nearLeft) * edgeFields
	l.nearBottom = l.nearTop << (panelRows - reach)
}

// edgesOf marks the first row, the last and one between, each for its part of the
// panel. That wakes all the panels that marking every row would, and a few more.
func (l *leaps) edgesOf(t *words) uint64 {
	var top, bottom uint64
	for i := range l.nearWords {
		top, bottom = top|t[i%panelWords], bottom|t[(panelWords-1-i)%panelWords]
	}
	return l.fields(top) | l.fields(t.any())<<(panelRows/2) | l.fields(bottom)<<(panelRows-1)
}

// fields returns the edges of a panel that has both rows of a word in its first.
func (l *leaps) fields(word uint64) uint64 {
	nonzero := func(row uint32) uint64 { return (uint64(row) + 1<<32 - 1) >> 32 }
	row := uint32(word | word>>32)
	return nonzero(row&l.nearLeft) | nonzero(row)<<edgeShift | nonzero(row&l.nearRight)<<(2*edgeShift)
}
