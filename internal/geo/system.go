// Package geo says where on the Earth a map's coordinates are, and how long its
// units are there. A [System] comes from an EPSG code, a GeoTIFF's keys or a .prj file.
//
// WGS 84, NAD83 and ETRS89 are taken for one datum, as GDAL mostly does: they
// differ by a metre or two.
package geo

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Point is a longitude and a latitude in degrees, or a map's own x and y.
type Point struct{ X, Y float64 }

// A Projection converts a point from one kind of coordinates to the other. It gives NaN or an infinity for
// a point outside its range.
type Projection func(Point) Point

// A System is a map's coordinate reference system.
type System struct {
	WKT  string  // the well-known text that it was read from, or ""
	Code int     // in the EPSG Dataset, or 0
	Unit float64 // in metres; 0 for degrees, or if it is not known

	// Project goes from degrees to the map, and Unproject back. Both are nil if the
	// method or the datum is not one that this package knows.
	Project, Unproject Projection

	parameters
	keys Keys // the keys that it was read from, if any
}

// A method is a kind of projection. The first three have their numbers in GeoTIFF.
type method int

const (
	transverseMethod method = 1
	azimuthalMethod  method = 10
	albersMethod     method = 11
	degreesMethod    method = -1 // no projection at all
	webMethod        method = -2
)

// parameters define a projection, in degrees and in the map's unit.
type parameters struct {
	method               method
	lon, lat             float64 // of the origin
	easting, northing    float64 // of the origin
	scale                float64 // on the meridian, for transverse Mercator
	parallel1, parallel2 float64 // for Albers
}

// metresIn returns the length in metres of the unit with that EPSG code, or 0 if it is not known.
func metresIn(unit int) float64 {
	return map[int]float64{9001: 1, 9002: 0.3048, 9003: 1200.0 / 3937, 9036: 1000}[unit]
}

// isKnownDatum reports whether a code is that of degrees on WGS 84, ETRS89, or NAD83 and its later
// surveys.
func isKnownDatum(code int) bool {
	return slices.Contains([]int{4326, 4979, 4258, 4269, 4152, 4617, 4759, 6318}, code)
}

// Parse returns the system that a text stands for, or nil for an empty one. The text is a code
// such as "EPSG:32738", what a .prj file holds, or a GeoTIFF's [Keys] as JSON.
func Parse(text string) (*System, error) {
	if code, err := strconv.Atoi(strings.TrimPrefix(text, "EPSG:")); err == nil {
		return FromCode(code), nil
	}
	var keys Keys
	if json.Unmarshal([]byte(text), &keys) == nil {
		return FromKeys(keys)
	}
	return FromPrj(text)
}

// String returns a text that [Parse] reads back: the code, if that says it all. The system may be nil.
func (s *System) String() string {
	switch {
	case s == nil:
		return ""
	case s.Code != 0 && s.Project != nil && FromCode(s.Code).parameters == s.parameters && FromCode(s.Code).Unit == s.Unit:
		return "EPSG:" + strconv.Itoa(s.Code)
	case s.WKT != "":
		return s.WKT
	}
	text, _ := json.Marshal(s.Keys()) // it fails only for a number that is NaN, and the system is then unknown
	return string(text)
}

//go:embed epsg.txt
var epsg string

// FromCode returns the system with an EPSG code. If the code is not known here, only Code is set.
func FromCode(code int) *System {
	s := &System{Code: code}
	utm := func(zone int, northing float64) {
		s.Unit, s.parameters = 1, parameters{method: transverseMethod, lon: float64(6*zone - 183), easting: 500_000, northing: northing, scale: 0.9996}
	}
	switch {
	case isKnownDatum(code):
		s.method = degreesMethod
	case code == 3857 || code == 3785:
		s.Unit, s.method = 1, webMethod
	case 32601 <= code && code <= 32660, 26901 <= code && code <= 26923, 25828 <= code && code <= 25838:
		utm(code%100, 0)
	case 32701 <= code && code <= 32760:
		utm(code%100, 10_000_000)
	case 6330 <= code && code <= 6348:
		utm(code-6329, 0)
	default:
		for line := range strings.Lines(epsg) {
			if codes, values, _ := strings.Cut(line, ":"); line[0] != '#' && strings.Contains(codes, fmt.Sprint(" ", code, " ")) {
				var unit int
				fmt.Sscan(values, &s.method, &unit, &s.lon, &s.lat, &s.easting, &s.northing, &s.scale, &s.parallel1, &s.parallel2) // zeros are left off the end
				s.Unit = metresIn(unit)
			}
		}
	}
	return s.withProjections(true)
}

// withProjections sets Project and Unproject, if the datum and the method are known.
func (s *System) withProjections(knownDatum bool) *System {
	var f formula
	switch s.Project, s.Unproject = nil, nil; {
	case !knownDatum:
		return s
	case s.method == degreesMethod:
		s.Project = func(p Point) Point { return p }
		s.Unproject = func(p Point) Point { return Point{math.Remainder(p.X, 360), p.Y} }
		return s
	case s.Unit <= 0:
		return s
	case s.method == webMethod:
		f = webMercator()
	case s.method == transverseMethod:
		f = transverseMercator(s.lat*radian, s.scale)
	case s.method == albersMethod:
		f = albers(s.lat*radian, s.parallel1*radian, s.parallel2*radian)
	case s.method == azimuthalMethod:
		f = azimuthal(s.lat * radian)
	default:
		return s
	}
	if x, y := f.forward(0, s.lat*radian); !(math.Hypot(x, y) < 1) || s.method == transverseMethod && s.scale <= 0 {
		return s // the parameters make no projection
	}
	s.Project = func(p Point) Point {
		x, y := f.forward(math.Remainder(p.X-s.lon, 360)*radian, p.Y*radian)
		return Point{x/s.Unit + s.easting, y/s.Unit + s.northing}
	}
	s.Unproject = func(p Point) Point {
		lon, lat := f.inverse((p.X-s.easting)*s.Unit, (p.Y-s.northing)*s.Unit)
		return Point{math.Remainder(lon/radian+s.lon, 360), lat / radian}
	}
	return s
}

// InDegrees reports whether the map's own coordinates are a longitude and a latitude.
func (s *System) InDegrees() bool { return s != nil && s.method == degreesMethod }

// Stretches reports whether the length of the map's unit depends on the latitude,
// as it does in degrees and in Web Mercator.
func (s *System) Stretches() bool { return s.InDegrees() || s != nil && s.method == webMethod }

// Lengths returns how long one of the map's units is along x and along y, at some y.
// If the system [System.Stretches] they are metres on the ellipsoid, and otherwise 1.
func (s *System) Lengths(y float64) (alongX, alongY float64) {
	if !s.Stretches() {
		return 1, 1
	}
	lat, east, north := y*radian, radian, radian // the radians in a unit
	if s.method == webMethod {
		_, lat = webMercator().inverse(0, (y-s.northing)*s.Unit)
		east, north = s.Unit/semiMajor, s.Unit*math.Cos(lat)/semiMajor
	}
	sin := math.Sin(lat)
	return east * semiMajor * m(lat), north * semiMajor * (1 - e2) / math.Pow(1-e2*sin*sin, 1.5)
}
