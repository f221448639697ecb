package app

// This file answers what a game asks of a loaded map on each tick. A call does work for the whole map
// only if it asks for a flow field, or has rules of its own.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	gomaps "maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/render"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

// A loadedMap is a priced map, and the squares that have been changed since.
type loadedMap struct {
	options format.Options
	legend  *maps.Legend
	changes map[muster.Square]change

	// These cache the last legend used, its board, and that board with the changes applied.
	latest         *maps.Legend
	board, changed *muster.Board
}

// A change gives a square the costs of a terrain, or else costs of its own, by class.
type change struct {
	terrain string
	costs   map[string]float64
}

func terrainCalled(l *maps.Legend, name string) int {
	return slices.IndexFunc(l.Terrains, func(t maps.Terrain) bool { return t.Name == name || slices.Contains(t.Also, name) })
}

func (c change) cost(l *maps.Legend, s muster.Square, class muster.Class) float64 {
	if c.terrain != "" {
		if i := terrainCalled(l, c.terrain); i >= 0 {
			return l.Terrains[i].Costs[class]
		}
	}
	for _, wanted := range []string{l.Classes[class], "default"} {
		for name, cost := range c.costs {
			if strings.EqualFold(name, wanted) {
				return cost
			}
		}
	}
	return l.Cost(s, class)
}

// boardOf returns a legend's board with the changes applied. It reapplies them only if the board differs.
func (m *loadedMap) boardOf(l *maps.Legend) (*muster.Board, error) {
	board, err := l.Board()
	if err != nil || board == m.board {
		return m.changed, err
	}
	changed := board
	if squares := slices.Collect(gomaps.Keys(m.changes)); squares != nil {
		changed, err = board.Change(squares, func(s muster.Square, class muster.Class) float64 { return m.changes[s].cost(l, s, class) })
	}
	if err == nil {
		m.latest, m.board, m.changed = l, board, changed
	}
	return changed, err
}

// change sets the squares in the body to the terrain that the parameter "value" names. Without a value, they get
// the costs that the call gives the terrain "new". After an error, no square has changed.
func (m *loadedMap) change(c *call) (any, error) {
	var pairs [][]int
	if json.Unmarshal(c.body, &pairs) != nil || slices.ContainsFunc(pairs, func(pair []int) bool { return len(pair) != 2 }) {
		return nil, errors.New("the squares to change must be a list of [x, y], in whole numbers")
	}
	to := change{c.params.first("value"), c.Rules.Changes["new"]}
	if to.costs == nil && terrainCalled(m.legend, to.terrain) < 0 {
		return nil, fmt.Errorf(`no square of the map has the terrain %s: give a cost, or "wall"`, plain.Quote(to.terrain))
	}
	for class := range to.costs {
		if _, err := m.changed.ParseClass(class); err != nil {
			return nil, err
		}
	}
	squares := slice.Map(pairs, func(pair []int) muster.Square { return muster.Square{X: pair[0], Y: pair[1]} })
	changed, err := m.changed.Change(squares, func(s muster.Square, class muster.Class) float64 { return to.cost(m.latest, s, class) })
	if err != nil {
		return nil, err
	}
	m.changed = changed
	for _, s := range squares {
		m.changes[s] = to
	}
	return object{}, nil
}

// square describes the square in the body, or with World the one that holds that point. Off the map it is null.
func (m *loadedMap) square(c *call) (any, error) {
	var at []float64
	l, world := m.legend, c.World != nil && *c.World
	if json.Unmarshal(c.body, &at) != nil || len(at) != 2 || !world && (at[0] != math.Trunc(at[0]) || at[1] != math.Trunc(at[1])) {
		return nil, errors.New("a square is [x, y] in whole numbers, and a point is [x, y] in the map's coordinates")
	}
	s, err := muster.Square{X: int(min(max(at[0], -1), muster.MaxSide)), Y: int(min(max(at[1], -1), muster.MaxSide))}, error(nil)
	if world {
		s, err = l.Square(at[0], at[1])
	}
	if err != nil || !m.board.Contains(s) {
		return nil, nil
	}
	costs := object{}
	for class, name := range l.Classes {
		costs[name] = "wall"
		if cost := m.changes[s].cost(l, s, muster.Class(class)); !math.IsInf(cost, 1) {
			costs[name] = cost
		}
	}
	x, y := l.Map.Centre(s)
	terrain := cmp.Or(m.changes[s].terrain, l.Terrains[l.At(s)].Name)
	return object{"square": pairOf(s), "world": []float64{x, y}, "terrain": terrain, "cost": costs["default"], "costs": costs}, nil
}

// pieces returns the objects of a Tiled map as the pieces of a problem.
func (m *loadedMap) pieces(c *call) (any, error) {
	pieces, names, err := m.legend.Pieces(c.Objects)
	list := make([]object, len(pieces))
	for i, p := range pieces {
		list[i] = object{"at": pairOf(p.At), "kind": p.Kind, "speed": p.ExactSpeed(), "class": m.legend.Classes[p.Class], "passenger": p.Passenger}
		if p.Weight != 0 {
			list[i]["weight"] = max(p.Weight, 0)
		}
		if names != nil {
			list[i]["name"] = names[i]
		}
	}
	return list, err
}

// field searches outward from the body's one piece, with the parameter "value" as its budget. Without a
// value, it searches inward to all the pieces. The reply is four int32s for the left, top, width and height of
// a rectangle round the squares reached; a float64 for each square's cost; and an int32 for the index of each
// square's next square, or -1.
func (m *loadedMap) field(c *call) (any, error) {
	d, err := m.read(c)
	if err != nil || len(d.Problem.Pieces) == 0 {
		return nil, cmp.Or(err, errors.New("a flow field needs a goal"))
	}
	p, value := d.Problem, c.params.first("value")
	movement := muster.Movement{Board: p.Board, Kind: p.Pieces[0].Kind, Class: p.Pieces[0].Class, NoCornerCutting: p.NoCornerCutting}
	unit, box := math.Pow10(p.Board.Decimals()), image.Rectangle{}
	var field *muster.Field
	if budget, _ := strconv.ParseFloat(value, 64); c.params["value"] == nil {
		box = boundsOf(p.Board)
		field, err = muster.FlowTo(c.Context, movement, slice.Map(p.Pieces, func(goal muster.Piece) muster.Square { return goal.At })...)
	} else if budget > 0 || value == "0" {
		field, err = muster.Reach(c.Context, movement, p.Pieces[0].At, int64(min(budget*unit*(1+1e-15), 1<<61))) // 0.29 × 100 is less than 29
	} else {
		err = fmt.Errorf("the budget is %s, but must be a number, 0 or more", plain.Quote(value))
	}
	if err != nil {
		return nil, err
	}
	if box.Empty() {
		for s := range field.All() {
			box = box.Union(image.Rect(s.X, s.Y, s.X+1, s.Y+1))
		}
	}
	costs, nexts := make([]float64, 0, box.Dx()*box.Dy()), make([]int32, 0, box.Dx()*box.Dy())
	for s := range render.SquaresIn(box) {
		cost, next := math.Inf(1), -1
		if units, ok := field.At(s); ok {
			cost = float64(units) / unit
		}
		if to, ok := field.Next(s); ok {
			next = (to.Y-box.Min.Y)*box.Dx() + to.X - box.Min.X
		}
		costs, nexts = append(costs, cost), append(nexts, int32(next))
	}
	return littleEndian([]int32{int32(box.Min.X), int32(box.Min.Y), int32(box.Dx()), int32(box.Dy())}, costs, nexts), nil
}
