package maps

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// Board returns the board, which is built only once. The board carries the rules, so a problem on it need
// not give its pieces' kind or the rule for corners. The error wraps an [*UnpricedError], or the error of
// [muster.NewBoardFrom].
func (l *Legend) Board() (*muster.Board, error) { return l.board() }

func (l *Legend) build() *muster.Board {
	diag.Raise(l.checkPriced())
	m, r := l.Map, l.Rules
	spec := muster.BoardSpec{
		Width: m.Width, Height: m.Height, Layout: r.Layout, Diagonal: r.Diagonal, Charge: r.Charge, Decimals: r.Decimals, Scale: r.Scale,
		Kind: cmp.Or(r.Kind, muster.King), NoCornerCutting: r.NoCornerCutting,
	}
	if r.CellSizes != nil {
		spec.CellSize = func(y int) (width, height float64) {
			size := r.CellSizes[y%len(r.CellSizes)]
			return size[0], size[1]
		}
	}
	if r.perMetre {
		spec.Scale = cmp.Or(r.Scale, 1) * l.metresInLength()
	}
	switch {
	case !m.Plain || len(r.Costs)+len(r.Changes)+len(r.Radii)+len(r.CellSizes) > 0 || r.MaxCost > 0:
		spec.Cost, spec.Classes = l.Cost, l.Classes
	case slices.ContainsFunc(l.Terrains, func(t Terrain) bool { return t.Costs[0] == wall }):
		spec.IsWall = l.isWall()
		fallthrough
	default: // a plain map: pieces that name no kind may walk
		isChess := r.Layout == muster.SquareLayout && r.Diagonal == 0 && r.Charge == muster.ChargeEntered && r.Decimals == nil && r.Scale == 0
		spec.Walkers = isChess && r.Kind == muster.Kind{} && checkSize(m.Width, m.Height, muster.MaxSquares) == nil
	}
	board, err := muster.NewBoardFrom(spec)
	if bad, ok := errors.AsType[*muster.CostError](err); ok {
		fault := l.blame(bad.At, fmt.Errorf("the terrain %s at %w", plain.Quote(l.Terrains[l.At(bad.At)].Name), err))
		if errors.Is(err, muster.ErrRoundsToZero) {
			diag.Raise(fault.Suggest("keep more places with", "decimals"))
		}
		diag.Raise(fault.Suggest("make walls of such squares with", "max-cost").Suggest("or keep fewer places with", "decimals"))
	}
	check(err)
	return board
}

// metresInLength returns the metres in one unit of the map's lengths. A raster that does not say is
// taken to be in metres, unless its cells are so small that it is more likely in degrees.
func (l *Legend) metresInLength() float64 {
	switch m, f := l.Map, l.Map.frame(); {
	case l.system.Stretches() || f.Unit == "metres":
	case l.system != nil && l.system.Unit > 0:
		return l.system.Unit
	case !m.Format.IsRaster():
		diag.Raise(m.errorf("speeds need a map in metres, and this one is in %s", f.Unit).Suggest("give costs instead, with", "costs"))
	case f.StepX < 0.1:
		diag.Raise(m.errorf("speeds need true lengths, but the raster has no projection, and its cells of %s may be degrees", plain.Number(f.StepX)).
			Hint("give it its projection, as with gdal_translate -a_srs EPSG:4326 in.asc out.tif"))
	}
	return 1
}

// isWall returns a fast test for walls on a plain map, where Cost would take most of the time spent
// reading.
func (l *Legend) isWall() func(muster.Square) bool {
	if l.margins != nil {
		return func(s muster.Square) bool { return l.Cost(s, 0) == wall }
	}
	var walls [256]bool // a plain map has few terrains
	for index, t := range l.Map.terrains {
		walls[index] = t.cost == wall
	}
	cells, width := l.Map.cells.narrow, l.Map.Width
	return func(s muster.Square) bool { return walls[cells[s.Y*width+s.X]] }
}

// blame returns an error at the place in the file where a square's terrain first appears, if that is
// known.
func (l *Legend) blame(s muster.Square, err error) *diag.Error {
	placed := diag.Error{File: l.Map.Name}
	if place := l.Map.places[l.Map.terrainAt(s).name]; place != nil {
		placed = *place
	}
	placed.Err = err
	return &placed
}

// An UnpricedError lists the terrains that neither the table nor the map prices. On a Tiled map where
// nothing has a price, it lists the names that could be given one.
type UnpricedError struct {
	Terrains []string
	Legend   *Legend
}

func (e *UnpricedError) Error() string { return "no cost is given for " + plain.List(e.Terrains) }

func (l *Legend) checkPriced() *diag.Error {
	var names []string
	var first *Terrain
	for i, t := range l.Terrains {
		if slices.ContainsFunc(t.Costs, math.IsNaN) {
			names, first = append(names, t.Name), cmp.Or(first, &l.Terrains[i])
		}
	}
	if names == nil {
		return nil
	}
	if l.Map.level != nil {
		return l.unpricedTiles()
	}
	err := l.blame(first.First, &UnpricedError{names, l})
	switch {
	case l.Rules.perMetre:
		return err.Hint("each needs a row in the table of speeds")
	case l.hasCodes:
		return err.Hint("the cost table prices some of the map's numbers, so they are codes, and each needs a row")
	case slices.Contains(names, "0"):
		return err.Suggest("if 0 is a wall, add", "cost", "0=wall").Suggest("if 0 is open and 1 is a wall, add", "cost", "0=1", "1=wall")
	case slices.Contains(names, emptyCell):
		return err.Hint("fill the empty cells; a line that is only a title or a gap must be deleted").Suggest("or price them, as with", "cost", "empty=1")
	}
	return err.Suggest("add", "cost", first.Name+"=2").Suggest("or", "cost", first.Name+"=wall")
}
