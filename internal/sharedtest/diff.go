package sharedtest

import (
	"fmt"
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

// Describe writes out a problem, for the message of a test that fails on it.
func Describe(p muster.Problem) (text string) {
	for _, part := range spelledOut(p) {
		text += fmt.Sprintf("%+v\n", part)
	}
	return text
}

// spelledOut returns a problem as plain values, with every default filled in. The costs come first, a row
// at a time, with the classes side by side and then the size of a cell.
func spelledOut(p muster.Problem) (parts []any) {
	p, err := p.Explicit()
	spec := p.Board.Spec()
	for y := 0; y < spec.Height && !p.Board.Uniform(); y++ {
		var row []float64
		for i := range spec.Width * len(spec.Classes) {
			row = append(row, p.Board.Cost(muster.Square{X: i % spec.Width, Y: y}, muster.Class(i/spec.Width)))
		}
		if spec.CellSize != nil {
			width, height := spec.CellSize(y)
			row = append(row, width, height)
		}
		parts = append(parts, row)
	}
	parts = append(parts, fmt.Sprint("decimals ", p.Board.Decimals()))
	p.Board, p.Pieces, p.MeetAt = nil, append([]muster.Piece{}, p.Pieces...), append([]muster.Square{}, p.MeetAt...)
	for i, piece := range p.Pieces {
		if p.Pieces[i].SetSpeed(piece.ExactSpeed()); piece.Weight == 0 {
			p.Pieces[i].Weight = 1
		}
	}
	spec.IsWall, spec.Cost, spec.CellSize, spec.Kind, spec.NoCornerCutting, spec.Walkers = nil, nil, nil, muster.Kind{}, false, false // p has these now
	return append(parts, spec, p, err)
}
