package wave

import "example.com/muster/internal/grid"

// leaps is a kind in the form that the kernels read.
type leaps struct {
	// terms has three numbers for each set of up to four leaps (±dx, ±dy): dy in
	// bytes of a plane, dx, and 32 - dx.
	terms []uint32

	// guarded adds the diagonal step that needs both squares beside it open.
	guarded bool

	// These masks select the columns and rows of a panel from which a leap can leave it. The masks of rows
	// are repeated for each of the three fields of the panel's edges.
	nearLeft, nearRight uint32
	nearTop, nearBottom uint64
	nearWords           uint32 // how many words hold those rows
}

// A panel's edges say where its new squares lie, so that only the neighbours within a leap are visited
// next. They are three fields with a bit for each row. The first marks the rows with a square near the
// left side, the second those with any square, and the third those with one near the right side.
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

// edgesOf returns a panel's edges, roughly: one row stands for the top of the panel, one for the bottom
// and one for the whole. This wakes every panel that the exact edges would, and a few more.
func (l *leaps) edgesOf(t *words) uint64 {
	var top, bottom uint64
	for i := range l.nearWords {
		top, bottom = top|t[i%panelWords], bottom|t[(panelWords-1-i)%panelWords]
	}
	return l.fields(top) | l.fields(t.any())<<(panelRows/2) | l.fields(bottom)<<(panelRows-1)
}

// fields returns the edges that a panel would have if the squares of a word were all in its first row.
func (l *leaps) fields(word uint64) uint64 {
	nonzero := func(row uint32) uint64 { return (uint64(row) + 1<<32 - 1) >> 32 }
	row := uint32(word | word>>32)
	return nonzero(row&l.nearLeft) | nonzero(row)<<edgeShift | nonzero(row&l.nearRight)<<(2*edgeShift)
}
