package format_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/muster"
)

func TestACrowdKeepsEveryField(t *testing.T) {
	for _, count := range []int{16_383, 16_384, 16_385, 40_000} {
		var want []muster.Piece
		text := []byte("x,y,kind,speed,class,people\n")
		for i := range count {
			p := muster.Piece{At: muster.Square{X: i % 2}, Kind: muster.King, Speed: 1 + i%64, Class: muster.Class(i % 3), Weight: int32(1 + i)}
			text = fmt.Appendf(text, "%d,0,king,%d,%s,%d\n", p.At.X, p.Speed, []string{"default", "boat", "horse"}[p.Class], p.Weight)
			want = append(want, p)
		}
		got, err := collect(strings.NewReader(string(text)), terrainOptions(t, wood+"weight=people"))
		if err != nil || !slices.Equal(got[0].Problem.Pieces, want) {
			t.Errorf("%d pieces have changed: %v", count, err)
		}
	}
}
