package sharedtest

import (
	"reflect"

	"github.com/google/go-cmp/cmp"

	"example.com/muster"
)

// Diff describes how the meanings of two problems differ, or returns "". It uses reflection, so any field
// added to a problem, a piece or a board is compared too.
func Diff(got, want muster.Problem) string {
	if a, b := spelledOut(got), spelledOut(want); !reflect.DeepEqual(a, b) {
		return cmp.Diff(b, a, cmp.Exporter(func(reflect.Type) bool { return true }))
	}
	return ""
}

// spelledOut returns a problem as plain values, with every default filled in.
func spelledOut(p muster.Problem) []any {
	p, err := p.Explicit()
	spec := p.Board.Spec()
	var costs []float64
	for y := 0; y < spec.Height && !p.Board.Uniform(); y++ {
		for i := range spec.Width * len(spec.Classes) {
			costs = append(costs, p.Board.Cost(muster.Square{X: i % spec.Width, Y: y}, muster.Class(i/spec.Width)))
		}
		if spec.CellSize != nil {
			width, height := spec.CellSize(y)
			costs = append(costs, width, height)
		}
	}
	p.Board, p.Pieces, p.MeetAt = nil, append([]muster.Piece{}, p.Pieces...), append([]muster.Square{}, p.MeetAt...)
	for i, piece := range p.Pieces {
		if p.Pieces[i].SetSpeed(piece.ExactSpeed()); piece.Weight == 0 {
			p.Pieces[i].Weight = 1
		}
	}
	spec.IsWall, spec.Cost, spec.CellSize, spec.Kind, spec.NoCornerCutting, spec.Walkers = nil, nil, nil, muster.Kind{}, false, false // p has these now
	return []any{p, spec, costs, err}
}
