package render

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/muster"
	"example.com/muster/maps"
)

// ASC writes the cost of meeting on every square as an ESRI ASCII grid with the
// map's extent, under the first objective if there are two. It has no budget,
// and takes what [muster.Costs] does.
func ASC(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	x, y, size, err := gridCorner(p.Board, o.Map)
	if err != nil {
		return err
	}
	costs, err := muster.Costs(ctx, p, o.Solver...)
	if err != nil {
		return err
	}
	// GDAL reads a grid that has no decimal point as 32-bit integers.
	noData := "-9999"
	if _, most, _ := costs.Range(); float64(most) > math.MaxInt32*math.Pow10(p.Decimals()) {
		noData += ".0"
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "ncols %d\nnrows %d\nxllcorner %s\nyllcorner %s\ncellsize %s\nNODATA_value %s\n",
		p.Board.Width(), p.Board.Height(), exact(x), exact(y), exact(size), noData)
	for y := range p.Board.Height() {
		for x := range p.Board.Width() {
			if x > 0 {
				out.WriteByte(' ')
			}
			if cost, ok := costs.At(muster.Square{X: x, Y: y}); ok {
				out.WriteString(p.FormatCost(cost))
			} else {
				out.WriteString(noData)
			}
		}
		out.WriteByte('\n')
	}
	return out.Flush()
}

// gridCorner returns the board's least coordinates and the size of a square. The
// format has only upright squares, so any other map would be misplaced.
func gridCorner(b *muster.Board, legend *maps.Legend) (x, y, size float64, err error) {
	if b.Spec().Layout != muster.SquareLayout {
		return 0, 0, 0, errors.New("an .asc grid cannot hold hexes; .geojson can hold the routes")
	}
	if legend == nil || legend.Map.Frame == nil {
		return -0.5, -0.5, 1, nil // a square's centre is its own x and y
	}
	f := legend.Map.Frame
	if f.Yaw != 0 || f.StepX != f.StepY {
		return 0, 0, 0, errors.New("an .asc grid cannot hold a map that is turned or whose cells are not square; .geojson can hold the routes")
	}
	return f.X, f.Y, f.StepX, nil
}
