package maps_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

func TestCoordinates(t *testing.T) {
	const pgm = "P1 3 2 000000"
	hexes := `orientation="hexagonal" width="3" height="2" tilewidth="14" tileheight="12" hexsidelength="6" staggeraxis="y" staggerindex="odd"`
	for text, want := range map[string]string{
		"111\n111\n":               "0,0 1,0 2,0/0,1 1,1 2,1",
		esriHeader + "1 1 1 1 1 1": "105,215 115,215 125,215/105,205 115,205 125,205",
		strings.ReplaceAll(esriHeader, "corner", "center") + "1 1 1 1 1 1": "100,210 110,210 120,210/100,200 110,200 120,200",
		rosYAML: "-0.975,2.075 -0.925,2.075 -0.875,2.075/-0.975,2.025 -0.925,2.025 -0.875,2.025",
		strings.Replace(rosYAML, " 0]", fmt.Sprint(math.Pi/2, "]"), 1): "-1.075,2.025 -1.075,2.075 -1.075,2.125/-1.025,2.025 -1.025,2.075 -1.025,2.125",
		twoLayers: "8,8 24,8 40,8/8,24 24,24 40,24",
		tmx(hexes, tiles, layer("", "1,1,1,1,1,1")): "7,6 21,6 35,6/14,15 28,15 42,15",
	} {
		m := mustOpen(t, text, "m.pgm", pgm)
		equal(t, text, sketch(m, func(s muster.Square) string {
			x, y := m.Centre(s)
			back, _ := m.Square(x, y)
			equal(t, text, back, s)
			return fmt.Sprint(x, ",", y)
		}), want)
		for _, x := range []float64{-5000, 1e300, math.NaN()} {
			_, err := m.Square(x, 0)
			equal(t, "off the board", errors.Is(err, muster.ErrOffBoard), true)
		}
	}
	edge, _ := mustOpen(t, rosYAML, "m.pgm", pgm).Square(-0.9, 2.05)
	equal(t, "a point on an edge", edge, muster.Square{X: 2, Y: 0})
	edge, _ = mustOpen(t, esriHeader+"1 1 1 1 1 1").Square(110, 210)
	equal(t, "a point on a raster's edge", edge, muster.Square{X: 1, Y: 1})
	corner, _ := mustOpen(t, tmx(hexes, tiles, layer("", "1,1,1,1,1,1"))).Square(14, 8.9)
	equal(t, "the tip of a hex", corner, muster.Square{X: 0, Y: 1})
}

func TestRadiusAgainstEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		width, height, stepX, stepY := 1+random.IntN(9), 1+random.IntN(9), 1+random.IntN(3), 1+random.IntN(3)
		gids := make([]string, width*height)
		for i := range gids {
			gids[i] = []string{"1", "1", "1", "1", "1", "1", "1", "1", "2", "3"}[random.IntN(10)]
		}
		m := mustOpen(t, tmx(fmt.Sprintf(`orientation="orthogonal" width="%d" height="%d" tilewidth="%d" tileheight="%d"`, width, height, stepX, stepY),
			tiles, layer("ground", strings.Join(gids, ","))))
		rules := maps.Rules{Costs: maps.Table{"forest": {"horse": math.Inf(1), "mule": 4}, "ground": {"default": 1}}}
		bare := priceBy(t, m, rules)
		squared := random.IntN(40)
		rules.Radius = math.Sqrt(float64(squared))
		grown := priceBy(t, m, rules)
		for class := range muster.Class(3) {
			for i := range gids {
				s, want := muster.Square{X: i % width, Y: i / width}, false
				for j := range gids {
					dx, dy := (j%width-s.X)*stepX, (j/width-s.Y)*stepY
					want = want || dx*dx+dy*dy <= squared && math.IsInf(bare.Cost(muster.Square{X: j % width, Y: j / width}, class), 1)
				}
				equal(t, fmt.Sprint(costs(bare, class), s, squared), math.IsInf(grown.Cost(s, class), 1), want)
			}
		}
	}
}

func TestRadiusInMetres(t *testing.T) {
	m := mustOpen(t, rosYAML, "m.pgm", "P1 6 1 100000")
	l := priceBy(t, m, maps.Rules{Radius: 0.15})
	equal(t, "costs", costs(l, 0), "# # # # 1 1")
	equal(t, "why", l.WhyBarred(muster.Square{X: 2}, 0), "it is within the radius, 0.15, of a wall; the nearest open square is [4, 0], at (-0.775, 2.025) in metres")
	equal(t, "open", l.WhyBarred(muster.Square{X: 4}, 0), "")
	equal(t, "too small", len(priceBy(t, m, maps.Rules{Radius: 0.04}).Notes), 1)
}
