package maps

import (
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

type bitset []uint64

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int)      { b[i>>6] |= 1 << (i & 63) }

// growWalls bars, for each class, the squares within its radius of its walls.
func (l *Legend) growWalls() {
	if l.Rules.Radius == 0 && l.Rules.Radii == nil {
		return
	}
	f := l.Map.frame()
	step := min(f.StepX, f.StepY)
	for class, name := range l.Classes {
		radius := l.Rules.RadiusOf(name)
		if class > 0 && radius == l.Rules.Radius && !slices.ContainsFunc(l.Terrains, func(t Terrain) bool { return (t.Costs[0] == wall) != (t.Costs[class] == wall) }) {
			l.margins = append(l.margins, l.margins[0])
			continue
		}
		if radius > 0 && radius/step+slack < 1 {
			l.note("the radius %s changes nothing, as the squares are %s apart, in %s", plain.Exact(radius), plain.Exact(step), f.Unit)
		}
		// reach[n] is how far along a row a wall bars, if it is n rows away.
		var reach []int
		radius += slack * step
		for n := 0; n < l.Map.Height && float64(n)*f.StepY <= radius; n++ {
			rise := float64(n) * f.StepY
			reach = append(reach, int(min(math.Sqrt((radius-rise)*(radius+rise))/f.StepX, float64(l.Map.Width))))
		}
		l.margins = append(l.margins, l.margin(class, reach))
	}
}

// margin returns the squares within reach of a wall. It sweeps down the map and then up. In each column
// only the nearest wall behind the sweep matters, so the work does not depend on the radius.
func (l *Legend) margin(class int, reach []int) bitset {
	width, height := l.Map.Width, l.Map.Height
	barred := make(bitset, (width*height+63)/64)
	covers := make([]int, width+1) // how many more walls bar a square than bar its left neighbour
	for _, up := range []bool{false, true} {
		away := slices.Repeat([]int{len(reach)}, width) // rows, from the nearest wall in each column
		for y := range height {
			if up {
				y = height - 1 - y
			}
			clear(covers)
			for x := range width {
				if away[x]++; l.Terrains[l.At(muster.Square{X: x, Y: y})].Costs[class] == wall {
					away[x] = 0
				}
				if away[x] < len(reach) {
					covers[max(x-reach[away[x]], 0)]++
					covers[min(x+reach[away[x]]+1, width)]--
				}
			}
			for x, walls := 0, 0; x < width; x++ {
				if walls += covers[x]; walls > 0 {
					barred.add(y*width + x)
				}
			}
		}
	}
	return barred
}
