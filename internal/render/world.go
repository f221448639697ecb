package render

import (
	"fmt"
	"math"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

func (s *Scene) hasWorld() bool { return s.Map != nil && s.Map.Map.Frame != nil }

// onRaster reports whether the map comes from a GIS.
func (s *Scene) onRaster() bool { return s.hasWorld() && s.Map.Map.Format.IsRaster() }

// hasDegrees reports whether the map's squares have a known longitude and latitude.
func (s *Scene) hasDegrees() bool { return s.system != nil && s.system.Unproject != nil }

// isProjected reports whether they have those, and other coordinates too.
func (s *Scene) isProjected() bool { return s.hasDegrees() && !s.system.InDegrees() }

func (s *Scene) lonLat(at muster.Square) (lon, lat float64, ok bool) {
	if s.Map == nil {
		return 0, 0, false
	}
	return s.Map.LonLat(at)
}

// squareSize returns the size of a square in the middle of the map, in metres if it can.
func (s *Scene) squareSize() (size point, unit string) {
	if !s.hasWorld() {
		return point{1, 1}, "squares"
	}
	m, system := s.Map.Map, s.system
	_, y := m.Centre(muster.Square{Y: m.Height / 2})
	alongX, alongY := system.Lengths(y)
	size = point{m.Frame.StepX * alongX, m.Frame.StepY * alongY}
	switch {
	case system.Stretches():
		return size, "metres"
	case system != nil && system.Unit > 0:
		return size.times(system.Unit), "metres"
	}
	return size, m.Frame.Unit
}

// place says where a square is: in degrees if they are known, and else in the map's coordinates.
func (s *Scene) place(at muster.Square) string {
	if !s.hasWorld() {
		return s.squareName(at)
	}
	lon, lat, ok := s.lonLat(at)
	if !ok {
		return worldOf(s.Map.Map, at)
	}
	const metresInDegree = 111_000
	size, _ := s.squareSize()
	decimals := max(2, int(math.Ceil(math.Log10(4*metresInDegree/size.y)))) // enough to tell one square from the next
	degrees := func(v float64, plus, minus string) string {
		if v < 0 {
			plus = minus
		}
		return fmt.Sprintf("%.*f°%s", decimals, math.Abs(v), plus)
	}
	return degrees(lat, "N", "S") + " " + degrees(lon, "E", "W")
}

// worldOf gives a square's centre in the map's own coordinates.
func worldOf(m *maps.Map, at muster.Square) string {
	x, y := m.Centre(at)
	return fmt.Sprintf("(%s, %s)", plain.Rounded(x, 1000*m.Frame.StepX), plain.Rounded(y, 1000*m.Frame.StepY))
}

// worldText says where the meeting is in the map's own coordinates, if it has any.
func (s *Scene) worldText() string {
	if !s.meets() || !s.hasWorld() {
		return ""
	}
	return fmt.Sprintf("That is %s in %s.", worldOf(s.Map.Map, s.Solution.Meet), s.Map.Map.Frame.Unit)
}
