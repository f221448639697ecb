package maps

import (
	"fmt"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

type bitset []uint64

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int)      { b[i>>6] |= 1 << (i & 63) }

// growWalls bars, for each class, the squares within the radius of its walls.
func (l *Legend) growWalls() {
	f, radius := l.Map.frame(), l.Rules.Radius
	if radius == 0 {
		return
	}
	if step := min(f.StepX, f.StepY); radius/step+slack < 1 {
		l.note("the radius %s changes nothing, as the squares are %s apart, in %s", plain.Exact(radius), plain.Exact(step), f.Unit)
		return
	}
	// reach[n] is how far along a row a wall bars, if it is n rows away.
	var reach []int
	radius += slack * min(f.StepX, f.StepY)
	for n := 0; n < l.Map.Height && float64(n)*f.StepY <= radius; n++ {
		rise := float64(n) * f.StepY
		reach = append(reach, int(min(math.Sqrt((radius-rise)*(radius+rise))/f.StepX, float64(l.Map.Width))))
	}
	for class := range l.Classes {
		if class > 0 && !slices.ContainsFunc(l.Terrains, func(t Terrain) bool { return (t.Costs[0] == wall) != (t.Costs[class] == wall) }) {
			l.margins = append(l.margins, l.margins[0])
		} else {
			l.margins = append(l.margins, l.margin(class, reach))
		}
	}
}

// margin sweeps down and then up. In each column only the nearest wall behind the
// sweep matters, so the work does not depend on the radius.
func (l *Legend) margin(class int, reach []int) bitset {
	width, height := l.Map.Width, l.Map.Height
	barred := make(bitset, (width*height+63)/64)
	covers := make([]int, width+1) // how many more walls bar a square than its left neighbour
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

// WhyBarred says why a class cannot stand on a square, and where the nearest open
// square is. It returns "" if the square is open, or off the map.
func (l *Legend) WhyBarred(s muster.Square, class muster.Class) string {
	m := l.Map
	if !m.contains(s) || int(class) >= len(l.Classes) || l.Cost(s, class) != wall {
		return ""
	}
	t := l.Terrains[l.At(s)]
	why := "the terrain there is " + plain.Quote(t.Name)
	switch own := m.terrains[m.cells.at(m.cellOf(s))]; {
	case t.Costs[class] != wall:
		why = fmt.Sprintf("it is within the radius, %s, of a wall", plain.Exact(l.Rules.Radius))
	case t.Name == noData:
		why = "the map has no data there"
	case m.level == nil && l.costOf(own, int(class)) != wall:
		why += ", which costs more than " + plain.Exact(l.Rules.MaxCost)
	}
	nearest, found := l.nearestOpen(s, class)
	switch {
	case !found:
		why += "; no square is open"
	case m.Frame == nil:
		why += fmt.Sprintf("; the nearest open square is [%d, %d]", nearest.X, nearest.Y)
	default:
		why += fmt.Sprintf("; the nearest open square is [%d, %d], at %s in %s", nearest.X, nearest.Y, point(m.Centre(nearest)), m.Frame.Unit)
	}
	return plain.Text(why)
}

// nearestOpen takes the first in reading order of the nearest.
func (l *Legend) nearestOpen(from muster.Square, class muster.Class) (nearest muster.Square, found bool) {
	x0, y0 := l.Map.offset(from)
	least := math.Inf(1)
	for y := range l.Map.Height {
		for x := range l.Map.Width {
			s := muster.Square{X: x, Y: y}
			u, v := l.Map.offset(s)
			if d := (u-x0)*(u-x0) + (v-y0)*(v-y0); d < least*(1-slack) && l.Cost(s, class) != wall {
				nearest, least, found = s, d, true
			}
		}
	}
	return nearest, found
}
