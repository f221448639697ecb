package maps_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

func TestNearestIsTheNearestOfAllOpenSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		width, height := 1+random.IntN(9), 1+random.IntN(9)
		grid := fmt.Sprintf("ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ndx %d\ndy %d\n", width, height, 1+random.IntN(4), 1+random.IntN(4))
		for range width * height {
			grid += []string{"1 ", "-9999 "}[min(random.IntN(7), 1)]
		}
		m, err := maps.Read(strings.NewReader(grid), "m")
		if err != nil {
			t.Fatal(err)
		}
		legend, err := m.Price(m.Rules)
		if err != nil {
			t.Fatal(err)
		}
		x, y, within := float64(random.IntN(100)-20)/2, float64(random.IntN(100)-20)/2, float64(random.IntN(40))
		want, least := muster.Square{}, math.Inf(1)
		for cell := range width * height {
			s := muster.Square{X: cell % width, Y: cell / width}
			cx, cy := m.Centre(s)
			if squared := (cx-x)*(cx-x) + (cy-y)*(cy-y); squared < least && squared <= within*within && legend.Cost(s, 0) == 1 {
				want, least = s, squared
			}
		}
		if got, _, found := legend.Nearest(x, y, 0, within); got != want || found == math.IsInf(least, 1) {
			t.Fatalf("within %v of (%v, %v) got %v, %v, want %v on\n%s", within, x, y, got, found, want, grid)
		}
	}
}
