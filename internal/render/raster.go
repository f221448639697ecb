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
	"example.com/muster/internal/service"
	"example.com/muster/maps"
)

// A georaster is a surface, with its place in the world.
type georaster struct {
	service.Surface
	geotiff.Grid
	bottom float64
}

func newGeoraster(ctx context.Context, q service.Query) (r georaster, err error) {
	s, p := sceneOf(q), q.Problem
	f := &maps.Frame{X: -0.5, Y: -0.5, StepX: 1, StepY: 1} // a square's centre is its own x and y
	if q.HasWorld() {
		f = q.Map.Map.Frame
	}
	switch {
	case p.Board.Spec().Layout != muster.SquareLayout:
		err = errors.New("a raster cannot hold hexes; .geojson can hold the routes")
	case f.Yaw != 0:
		err = errors.New("a raster cannot hold a map that is turned; .geojson can hold the routes")
	case p.Sites == nil:
	case len(p.Pieces) == 0 || s.piecesDiffer():
		err = errors.New("the cost to the nearest site needs pieces that all have one kind, class and speed; " +
			".csv can hold each piece's cost")
	default:
		err = s.solve(ctx, false)
	}
	if err == nil {
		r.Surface, err = q.Surface(ctx, s.now.Sites)
	}
	r.Width, r.Height, r.Keys = p.Board.Width(), p.Board.Height(), s.system.Keys()
	r.Left, r.bottom, r.Top, r.StepX, r.StepY = f.X, f.Y, f.Y+f.StepY*float64(r.Height), f.StepX, f.StepY
	return r, err
}

// GeoTIFF writes what [ASC] does, with the map's projection.
func GeoTIFF(ctx context.Context, w io.Writer, q service.Query) error {
	r, err := newGeoraster(ctx, q)
	if err != nil {
		return err
	}
	return geotiff.Write(w, r.Grid, func(x, y int) float64 { return r.Number(muster.Square{X: x, Y: y}, math.NaN()) })
}

// ASC writes an ESRI ASCII grid with the map's extent. It holds the cost of meeting on every
// square, under the first objective if there are two, or with sites the cost to the nearest.
func ASC(ctx context.Context, w io.Writer, q service.Query) error {
	s, err := newGeoraster(ctx, q)
	if err != nil {
		return err
	}
	noData, size := "-9999", "cellsize "+exact(s.StepX)
	if s.StepX != s.StepY {
		size = fmt.Sprintf("dx %s\ndy %s", exact(s.StepX), exact(s.StepY))
	}
	squares, most := SquaresIn(image.Rect(0, 0, s.Width, s.Height)), int64(0)
	for at := range squares {
		most = max(most, s.At(at).Cost)
	}
	// GDAL reads a grid that has no decimal point as 32-bit integers.
	if float64(most) > math.MaxInt32*math.Pow10(s.Decimals) {
		noData += ".0"
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\n%s\nNODATA_value %s\n",
		s.Width, s.Height, exact(s.Left), exact(s.bottom), size, noData)
	for at := range squares {
		text, after := noData, byte(' ')
		if j := s.At(at); j.Site != muster.NoSite {
			text = plain.Decimal(j.Cost, s.Decimals)
		}
		if at.X == s.Width-1 {
			after = '\n'
		}
		out.WriteString(text)
		out.WriteByte(after)
	}
	return out.Flush()
}
