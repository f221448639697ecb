package maps

import (
	"fmt"
	"math"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

// Square is [Map.Square].
func (l *Legend) Square(x, y float64) (muster.Square, error) { return l.Map.Square(x, y) }

// Centre is [Map.Centre].
func (l *Legend) Centre(s muster.Square) (x, y float64) { return l.Map.Centre(s) }

// LonLat returns the middle of a square in degrees, to about a centimetre, if the map's projection is known.
func (l *Legend) LonLat(s muster.Square) (lon, lat float64, ok bool) {
	if l.system == nil || l.system.Unproject == nil {
		return 0, 0, false
	}
	x, y := l.Map.Centre(s)
	p := l.system.Unproject(geo.Point{X: x, Y: y})
	return rounded(p.X, 7), rounded(p.Y, 7), !math.IsNaN(p.X + p.Y)
}

// Project returns a longitude and a latitude in the map's coordinates, if its projection is known.
func (l *Legend) Project(lon, lat float64) (x, y float64, ok bool) {
	if l.system == nil || l.system.Project == nil {
		return 0, 0, false
	}
	p := l.system.Project(geo.Point{X: lon, Y: lat})
	if f := l.Map.Frame; l.system.InDegrees() { // the map may count from 0 to 360, or cross the date line
		p.X -= 360 * math.Round((lon-f.X-f.StepX*float64(l.Map.Width)/2)/360)
	}
	return p.X, p.Y, true
}

// IsIn reports whether the map's coordinates may be those of an EPSG code. They may if it has no projection.
func (l *Legend) IsIn(code int) bool { return l.system == nil || l.system.Code == code }

// WhyBarred says why a class cannot stand on a square, and where the nearest open
// square is. It returns "" if the square is open, or off the map.
func (l *Legend) WhyBarred(s muster.Square, class muster.Class) string {
	m := l.Map
	if !m.contains(s) || int(class) >= len(l.Classes) || l.Cost(s, class) != wall {
		return ""
	}
	t := l.Terrains[l.At(s)]
	why := "the terrain there is " + plain.Quote(t.Name)
	switch {
	case t.Costs[class] != wall:
		why = fmt.Sprintf("it is within the radius, %s, of a wall", plain.Exact(l.Rules.RadiusOf(l.Classes[class])))
	case t.Name == noData:
		why = "the map has no data there"
	case m.level == nil && l.costOf(m.terrainAt(s), int(class)) != wall:
		why += ", which costs more than " + plain.Exact(l.Rules.MaxCost)
	}
	x, y := m.Centre(s)
	nearest, _, found := l.Nearest(x, y, class, math.Inf(1))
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

// Nearest finds the square open to a class whose centre is nearest to a point in the map's coordinates, if
// there is one within the given distance. A tie goes to the first in reading order. Distances are in the
// map's units, or in metres if those are degrees. The time depends on how many squares are nearer than the
// result.
func (l *Legend) Nearest(x, y float64, class muster.Class, within float64) (nearest muster.Square, distance float64, found bool) {
	m, f := l.Map, l.Map.frame()
	u, v := f.unturn(x, y)
	alongX, alongY := 1.0, 1.0
	if l.system.InDegrees() {
		alongX, alongY = l.system.Lengths(y)
	}
	if math.IsNaN(u + v + alongX) {
		return nearest, 0, false
	}
	start := muster.Square{X: int(max(0, min(u/f.StepX, float64(m.Width-1)))), Y: int(max(0, min(v/f.StepY, float64(m.Height-1))))}
	if f.YUp {
		start.Y = m.Height - 1 - start.Y
	}
	// Each ring round the start is at least a step farther than the last. A hex may lie half a step nearer.
	step := min(f.StepX*alongX, f.StepY*alongY)
	distance = within
	for ring := 0; ring < max(m.Width, m.Height) && float64(ring-1)*step <= distance; ring++ {
		for row := max(start.Y-ring, 0); row <= min(start.Y+ring, m.Height-1); row++ {
			stride := 2 * ring
			if row == start.Y-ring || row == start.Y+ring {
				stride = 1
			}
			for column := start.X - ring; column <= start.X+ring; column += stride {
				s := muster.Square{X: column, Y: row}
				if !m.contains(s) || l.Cost(s, class) == wall {
					continue
				}
				su, sv := m.offset(s)
				d := math.Hypot((su-u)*alongX, (sv-v)*alongY)
				if d < distance-slack*step || d <= distance+slack*step && (!found || m.cellOf(s) < m.cellOf(nearest)) {
					nearest, distance, found = s, d, true
				}
			}
		}
	}
	return nearest, distance, found
}

// People adds a record at the centre of each cell of a raster that holds a weight. The records are in
// degrees if the raster and the map have different projections, and otherwise in their common coordinates.
// A record's line and column are its cell's, counted from 1. It raises any fault, as [Map.Objects] does.
func (m *Map) People(to *record.Pieces, onto *Map, most int) {
	if !m.Format.IsRaster() || onto.Frame == nil {
		diag.Raise(m.errorf("only a raster can hold people, and only for a map that has coordinates"))
	}
	own, _ := geo.Parse(m.Frame.Projection)
	other, _ := geo.Parse(onto.Frame.Projection)
	switch to.Space = record.World; {
	case own == nil || other == nil || m.Frame.Projection == onto.Frame.Projection:
	case own.Unproject != nil && other.Project != nil:
		to.Space = record.Degrees
	case own.Code != other.Code && own.Code*other.Code != 0 || own.InDegrees() != other.InDegrees() || (own.Project == nil) != (other.Project == nil):
		diag.Raise(m.errorf("the raster has another projection than the map, and one of them is not known").
			Hint(`convert it: gdalwarp -r sum -t_srs "$(gdalsrsinfo -o wkt %s)" %s converted.tif`, diag.ShellWord(onto.Name), diag.ShellWord(m.Name)))
	}
	for cell := range m.Width * m.Height {
		s := m.squareOf(cell)
		weight := m.numberAt(s)
		u, v := m.offset(s)
		p := geo.Point{X: m.Frame.X + u, Y: m.Frame.Y + v}
		piece := record.Piece{At: diag.Pos{Line: int32(s.Y + 1), Column: int32(s.X + 1)}}
		if weight == wall {
			continue
		} else if err := piece.SetWeight(weight); err != nil {
			diag.Raise(m.errorf("at %s, %w", point(m.Centre(s)), err).Hint("if that marks missing data, say so: gdal_translate -a_nodata %s in.tif out.tif", plain.Exact(weight)))
		} else if piece.Weight == record.Weightless {
			continue
		} else if to.Len() == most {
			diag.Raise(m.errorf("%w", &muster.LimitError{What: "pieces", Limit: int64(most)}).Hint("add up its cells into larger ones, with gdalwarp -r sum -tr"))
		}
		if to.Space == record.Degrees {
			p = own.Unproject(p)
		}
		piece.X, piece.Y = p.X, p.Y
		to.Add(piece)
	}
}
