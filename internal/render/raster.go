package render

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"example.com/muster"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/plain"
)

// A surface is a cost for every square: of meeting there, or of the journey to the nearest site.
type surface struct {
	geotiff.Grid
	bottom   float64
	at       func(muster.Square) (units int64, ok bool)
	decimals int
}

// newSurface prices every square, however long that takes. Without sites it takes as long as
// [muster.Costs].
func newSurface(ctx context.Context, p muster.Problem, o Options) (*surface, error) {
	s := sceneOf(p, o)
	// Without coordinates, a square's centre is its own x and y.
	out := &surface{Grid: geotiff.Grid{Width: p.Board.Width(), Height: p.Board.Height(), Keys: s.system.Keys()}}
	out.Left, out.bottom, out.StepX, out.StepY = -0.5, -0.5, 1, 1
	if s.hasWorld() {
		f := o.Map.Map.Frame
		out.Left, out.bottom, out.StepX, out.StepY = f.X, f.Y, f.StepX, f.StepY
	}
	out.Top = out.bottom + out.StepY*float64(out.Height)
	switch {
	case p.Board.Spec().Layout != muster.SquareLayout:
		return nil, errors.New("a raster cannot hold hexes; .geojson can hold the routes")
	case s.hasWorld() && o.Map.Map.Frame.Yaw != 0:
		return nil, errors.New("a raster cannot hold a map that is turned; .geojson can hold the routes")
	case p.Sites == nil:
		costs, err := muster.Costs(ctx, p, o.Solver...)
		out.at, out.decimals = costs.At, p.Decimals()
		return out, err
	case len(p.Pieces) == 0 || s.piecesDiffer():
		return nil, errors.New("the cost to the nearest site needs pieces that all have one kind, class and speed; " +
			".csv can hold each piece's cost")
	}
	if err := s.solve(ctx, false); err != nil {
		return nil, err
	}
	catchments, err := muster.Catchments(ctx, p, 0, s.now.Sites)
	out.decimals, out.at = p.JourneyDecimals(), func(at muster.Square) (int64, bool) {
		j := catchments.At(at)
		return j.Cost, j.Site != muster.NoSite
	}
	return out, err
}

// GeoTIFF writes what [ASC] does, with the map's projection.
func GeoTIFF(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s, err := newSurface(ctx, p, o)
	if err != nil {
		return err
	}
	return geotiff.Write(w, s.Grid, func(x, y int) float64 {
		if units, ok := s.at(muster.Square{X: x, Y: y}); ok {
			return float64(units) / math.Pow10(s.decimals)
		}
		return math.NaN()
	})
}

// ASC writes an ESRI ASCII grid with the map's extent. It holds the cost of meeting on every
// square, under the first objective if there are two, or with sites the cost to the nearest.
func ASC(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s, err := newSurface(ctx, p, o)
	if err != nil {
		return err
	}
	noData, size := "-9999", "cellsize "+exact(s.StepX)
	if s.StepX != s.StepY {
		size = fmt.Sprintf("dx %s\ndy %s", exact(s.StepX), exact(s.StepY))
	}
	squares, most := squaresIn(image.Rect(0, 0, s.Width, s.Height)), int64(0)
	for at := range squares {
		if units, ok := s.at(at); ok {
			most = max(most, units)
		}
	}
	// GDAL reads a grid that has no decimal point as 32-bit integers.
	if float64(most) > math.MaxInt32*math.Pow10(s.decimals) {
		noData += ".0"
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\n%s\nNODATA_value %s\n",
		s.Width, s.Height, exact(s.Left), exact(s.bottom), size, noData)
	for at := range squares {
		text, after := noData, byte(' ')
		if units, ok := s.at(at); ok {
			text = plain.Decimal(units, s.decimals)
		}
		if at.X == s.Width-1 {
			after = '\n'
		}
		out.WriteString(text)
		out.WriteByte(after)
	}
	return out.Flush()
}
