package maps

import (
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/plain"
)

// noData is the label of the terrain that marks missing values.
const noData = "nodata"

// A raster is a map that is being read as a number for each square, in reading order. Each different
// number is a terrain, until there are too many and the map gets a surface instead.
type raster struct {
	*Map
	marker  float64            // stands for no data; may be NaN
	indexes map[float64]uint32 // in terrains. No data is +Inf here, and the first terrain.
	placed  int                // how many terrains remember their place

	// These remember the latest square, as most are like the one before.
	given, value float64
	index        uint32
}

// newRaster starts a raster on a map that has its size and frame. It gives the map the rules that GIS
// tools use, and the true lengths of its cells.
func newRaster(m *Map, system *geo.System, marker float64) (*raster, *diag.Error) {
	f, name := m.Frame, strings.ToLower(plain.Exact(marker))
	f.Projection, f.Unit = system.String(), "map units"
	if system.InDegrees() {
		f.Unit = "degrees"
	} else if system != nil && system.Unit == 1 {
		f.Unit = "metres"
	}
	m.Rules = Rules{Kind: muster.King, Diagonal: math.Sqrt2, Charge: muster.ChargeMean}
	switch {
	case system.Stretches():
		for row := range m.Height {
			y := f.Y + f.StepY*(float64(m.Height-row)-0.5)
			if system.InDegrees() && math.Abs(y) > 90+slack {
				return nil, m.errorf("the raster is said to be in degrees, but reaches a latitude of %s", plain.Number(y))
			}
			alongX, alongY := system.Lengths(y)
			m.Rules.CellSizes = append(m.Rules.CellSizes, [2]float64{max(f.StepX*alongX, f.StepY*alongY/1000), f.StepY * alongY}) // a cell on a pole has some width
		}
	case f.StepX != f.StepY:
		m.Rules.CellSizes = [][2]float64{{f.StepX, f.StepY}}
	default:
		m.Rules.Scale = f.StepX
	}
	m.Labels = map[string]Label{name: {Name: noData}}
	return &raster{Map: m, marker: marker, indexes: map[float64]uint32{wall: m.addTerrain(name, wall)}, given: math.NaN()}, nil
}

// add appends a square. here returns its position in the file, and is called only for a number that may
// need a price.
func (r *raster) add(n float64, here func() *diag.Error) {
	if n != r.given {
		if r.given, r.value = n, n; r.isGap(n) {
			r.value = wall
		}
		if r.surface == nil || !costsItself(r.value) {
			r.index = r.indexOf(r.value, here)
		}
	}
	if r.surface != nil {
		r.surface.add(r.value, r.Width)
	} else if r.cells.add(r.index); len(r.terrains) > maxNumbers {
		r.startSurface()
	}
}

// isGap reports whether n means no data. It allows for tools that store the cells in 32 bits and the
// marker in 64, and for those that print an extreme marker with too few digits.
func (r *raster) isGap(n float64) bool {
	return n == r.marker || math.IsNaN(n) || math.IsInf(n, 0) || float32(n) == float32(r.marker) && (n != math.Trunc(n) || float64(float32(n)) == n) ||
		math.Abs(r.marker) > 1e38 && math.Abs(n/r.marker-1) < 1e-5
}

func (r *raster) indexOf(n float64, here func() *diag.Error) uint32 {
	index, known := r.indexes[n]
	if known {
		return index
	}
	index = r.addTerrain(plain.Exact(n), n)
	if r.indexes[n] = index; n <= 0 {
		if r.terrains[index].cost = unpriced; r.placed < maxPlaces {
			r.placed, r.terrains[index].place = r.placed+1, here()
		}
	}
	return index
}

// startSurface moves the squares so far from the cells to a surface.
func (r *raster) startSurface() {
	values := make([]float64, len(r.terrains))
	for value, index := range r.indexes {
		values[index] = value
	}
	r.surface = &surface{other: map[float64]terrain{}}
	for cell := range r.cells.len() {
		r.surface.add(values[r.cells.at(cell)], r.Width)
	}
	r.cells = cells{}
}

func (r *raster) finish() *Map {
	if r.surface == nil {
		return r.count()
	}
	for value, index := range r.indexes {
		if !costsItself(value) {
			r.surface.other[value] = r.terrains[index]
		}
	}
	r.terrains = nil
	return r.Map
}
