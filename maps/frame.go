package maps

import (
	"fmt"
	"math"
	"strconv"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

// A Frame is a map's coordinate frame: it says where the squares lie in the map's own coordinates. On
// hexes it describes the rows and columns that are not shifted.
type Frame struct {
	X, Y         float64 // the board's outer corner: bottom left if YUp, else top left
	StepX, StepY float64 // from one column to the next, and one row
	Yaw          float64 // the board's turn about that corner, anticlockwise in radians
	YUp          bool    // y grows towards the top row
	Unit         string  // "metres", "degrees", "pixels" or "map units"
	Projection   string  // a code such as "EPSG:32738", the text of a .prj file, or a GeoTIFF's keys as JSON; "" if unknown
}

// squaresFrame serves a map without a frame: a square's centre is its own x and y.
var squaresFrame = Frame{X: -0.5, Y: -0.5, StepX: 1, StepY: 1, Unit: "squares"}

// slack is the fraction of a square by which floating point may miss an edge. For example, 0.15 / 0.05
// comes out as less than 3.
const slack = 1e-7

func (m *Map) frame() *Frame {
	if m.Frame == nil {
		return &squaresFrame
	}
	return m.Frame
}

// Centre returns the middle of a square in the map's coordinates, to a
// ten-millionth of its size. Without a [Frame] that is the square's own x and y.
func (m *Map) Centre(s muster.Square) (x, y float64) {
	f := m.frame()
	x, y = m.offset(s)
	sin, cos := math.Sincos(f.Yaw)
	places := max(7-int(math.Floor(math.Log10(f.StepX))), 0)
	return rounded(f.X+x*cos-y*sin, places), rounded(f.Y+x*sin+y*cos, places)
}

// rounded rounds n to that many decimal places, and to at most 15 significant digits.
func rounded(n float64, places int) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'f', places, 64), 64)
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return n + 0
}

// offset returns where a square's centre is from the frame's corner, before the yaw.
func (m *Map) offset(s muster.Square) (x, y float64) {
	f := m.frame()
	x, y = float64(s.X)+0.5, float64(s.Y)+0.5
	switch layout := m.Rules.Layout; {
	case layout == muster.OddR && s.Y&1 == 1, layout == muster.EvenR && s.Y&1 == 0:
		x += 0.5
	case layout == muster.OddQ && s.X&1 == 1, layout == muster.EvenQ && s.X&1 == 0:
		y += 0.5
	}
	if f.YUp {
		y = float64(m.Height) - y
	}
	return x * f.StepX, y * f.StepY
}

// unturn returns where a point is from the frame's corner, before the yaw.
func (f *Frame) unturn(x, y float64) (u, v float64) {
	sin, cos := math.Sincos(f.Yaw)
	return (x-f.X)*cos + (y-f.Y)*sin, (y-f.Y)*cos - (x-f.X)*sin
}

// Square returns the square that holds a point in the map's coordinates. A point on an edge belongs to the
// square with the greater coordinate, except that on a raster it belongs to the square below, as in GDAL.
// The error wraps [muster.ErrOffBoard].
func (m *Map) Square(x, y float64) (muster.Square, error) {
	f := m.frame()
	u, v := f.unturn(x, y)
	column, row := math.Floor(u/f.StepX+slack), math.Floor(v/f.StepY+slack)
	if m.Format.IsRaster() {
		row = math.Ceil(v/f.StepY-slack) - 1
	}
	if math.Abs(column) <= muster.MaxOpenSide && math.Abs(row) <= muster.MaxOpenSide {
		s := muster.Square{X: int(column), Y: int(row)}
		if f.YUp {
			s.Y = m.Height - 1 - s.Y
		}
		if m.Rules.Layout != muster.SquareLayout {
			s = m.nearestHex(s, u, v)
		}
		if m.contains(s) {
			return s, nil
		}
	}
	return muster.Square{}, fmt.Errorf("%s is %w, whose corner squares are at %s and %s", point(x, y), muster.ErrOffBoard,
		point(m.Centre(muster.Square{})), point(m.Centre(muster.Square{X: m.Width - 1, Y: m.Height - 1})))
}

// nearestHex returns the hex, at or next to guess, whose centre is nearest to an offset. A tie goes to a
// hex on the board.
func (m *Map) nearestHex(guess muster.Square, u, v float64) (best muster.Square) {
	least := math.Inf(1)
	for i := range 9 {
		s := muster.Square{X: guess.X + i%3 - 1, Y: guess.Y + i/3 - 1}
		x, y := m.offset(s)
		if d := (x-u)*(x-u) + (y-v)*(y-v); d < least || d == least && m.contains(s) {
			best, least = s, d
		}
	}
	return best
}

func point(x, y float64) string { return "(" + plain.Exact(x) + ", " + plain.Exact(y) + ")" }
