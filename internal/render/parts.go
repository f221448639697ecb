package render

import (
	"context"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/maps"
)

// partsNamed is how many of a map's largest parts are kept.
const partsNamed = 3

// classParts are the connected parts of a map, for the classes that have the same walls.
type classParts struct {
	classes []muster.Class
	count   int
	open    int    // how many squares are in all the parts
	largest []part // largest first
}

// A part is a set of squares between any two of which a piece can travel.
type part struct {
	first   muster.Square
	squares int
}

// findParts finds a map's connected parts for each class. An unpriced terrain counts as open.
func findParts(ctx context.Context, legend *maps.Legend) ([]classParts, error) {
	var all []classParts
	var solver muster.Solver
	for i := range legend.Classes {
		class := muster.Class(i)
		twin := slices.IndexFunc(all, func(other classParts) bool {
			return !slices.ContainsFunc(legend.Terrains, func(t maps.Terrain) bool {
				return isWall(t.Costs[class]) != isWall(t.Costs[other.classes[0]])
			})
		})
		if twin >= 0 {
			all[twin].classes = append(all[twin].classes, class)
			continue
		}
		parts, err := partsOfClass(ctx, &solver, legend, class)
		if err != nil {
			return nil, err
		}
		all = append(all, parts)
	}
	return all, nil
}

// partsOfClass searches from each square that no earlier search reached. Costs
// do not matter, so it searches a board that has only the walls.
func partsOfClass(ctx context.Context, solver *muster.Solver, legend *maps.Legend, class muster.Class) (classParts, error) {
	parts, m, r := classParts{classes: []muster.Class{class}}, legend.Map, legend.Rules
	board, err := muster.NewBoardFrom(muster.BoardSpec{Width: m.Width, Height: m.Height, Layout: r.Layout,
		IsWall: func(at muster.Square) bool { return isWall(legend.Cost(at, class)) }})
	if err != nil {
		return parts, err
	}
	movement := muster.Movement{Board: board, Kind: r.Kind, NoCornerCutting: r.NoCornerCutting}
	reached := make([]bool, m.Width*m.Height)
	for cell := range reached {
		found := part{first: muster.Square{X: cell % m.Width, Y: cell / m.Width}}
		if reached[cell] || board.IsWall(found.first) {
			continue
		}
		field, err := solver.Reach(ctx, movement, found.first, math.MaxInt64)
		if err != nil {
			return parts, err
		}
		for at := range field.All() {
			reached[at.Y*m.Width+at.X] = true
			found.squares++
		}
		parts.count++
		parts.open += found.squares
		parts.largest = append(parts.largest, found)
		slices.SortStableFunc(parts.largest, func(a, b part) int { return b.squares - a.squares })
		parts.largest = parts.largest[:min(len(parts.largest), partsNamed)]
	}
	return parts, nil
}
