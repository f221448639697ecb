package maps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
)

// Board returns the board, which it builds once. Its error is an [*Error], which
// wraps an [*UnpricedError] or what [muster.NewBoardFrom] found.
func (l *Legend) Board() (*muster.Board, error) { return l.board() }

func (l *Legend) build() (*muster.Board, error) {
	if err := l.checkPriced(); err != nil {
		return nil, err
	}
	m, r := l.Map, l.Rules
	spec := muster.BoardSpec{
		Width: m.Width, Height: m.Height, Layout: r.Layout,
		Diagonal: r.Diagonal, Charge: r.Charge, Decimals: r.Decimals, Scale: r.Scale,
	}
	switch {
	case !m.Plain || len(l.prices) > 0 || r.MaxCost > 0:
		spec.Cost, spec.Classes = l.Cost, l.Classes
	case slices.ContainsFunc(l.Terrains, func(t Terrain) bool { return t.Costs[0] == wall }):
		spec.IsWall = l.isWall()
	}
	board, err := muster.NewBoardFrom(spec)
	if bad, ok := errors.AsType[*muster.CostError](err); ok {
		fault := l.blame(bad.At, fmt.Errorf("the terrain %s at %w", quoted(l.Terrains[l.At(bad.At)].Name), err))
		if errors.Is(err, muster.ErrRoundsToZero) {
			return nil, fault.hint("keep more places with --decimals")
		}
		return nil, fault.hint("make walls of such squares with --max-cost, or keep fewer places with --decimals")
	}
	if err != nil {
		return nil, &Error{File: m.Name, Err: err}
	}
	return board, nil
}

// isWall is Cost for a plain map, on which it is most of the time spent reading.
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

// blame returns an error at the first place of a square's terrain, if that is known.
func (l *Legend) blame(s muster.Square, err error) *Error {
	placed := Error{File: l.Map.Name}
	if place := l.Map.terrains[l.Map.cells.at(l.Map.cellOf(s))].place; place != nil {
		placed = *place
	}
	placed.Err = err
	return &placed
}

func (l *Legend) checkPriced() *Error {
	var names []string
	var first *Terrain
	for i, t := range l.Terrains {
		if !isPriced(t.Costs[0]) { // which every other class falls back on
			names, first = append(names, t.Name), cmp.Or(first, &l.Terrains[i])
		}
	}
	if names == nil {
		return nil
	}
	if l.Map.level != nil {
		names = l.offered()
	}
	err := l.blame(first.First, &UnpricedError{names})
	switch {
	case l.Map.level != nil:
		err.hint("price a name with --cost %s, or name the tiles' own costs with --cost-property", shellWord(first.Name+"=1"))
	case slices.Contains(names, "0"):
		err.hint("if 0 is a wall, add --cost 0=wall").hint("if 0 is open and 1 is a wall, add --cost 0=1 --cost 1=wall")
	case first.Name == emptyCell:
		err.hint("fill the empty cells, or add --cost empty=1 or --cost empty=wall")
	default:
		err.hint("add --cost %s, or --cost %s", shellWord(first.Name+"=2"), shellWord(first.Name+"=wall"))
	}
	return err.hint("muster inspect %s lists the terrains, and with -o costs.csv writes a table to fill in for --costs", shellWord(l.Map.Name))
}
