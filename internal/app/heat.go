package app

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/render"
)

// heatMap replies with little-endian float64s, which the page can use without parsing: the least cost, the
// greatest, and then each square's in reading order. It is -1 where the pieces cannot meet.
// With sites, a cost is that of the first piece to the nearest existing site, and each square's site follows the costs.
func heatMap(ctx context.Context, r Request) (Reply, error) {
	c, err := readPosition(r.Body)
	if err != nil {
		return Reply{}, err
	}
	p := c.Problem
	if p.Sites != nil {
		return catchments(ctx, p)
	}
	if why := render.OverBudget(p.Board, len(p.Pieces)); why != "" {
		return Reply{}, fmt.Errorf("the heat map and the ties are left out: %s", why)
	}
	costs, err := muster.Costs(ctx, p, r.solver(0)...)
	if err != nil {
		return Reply{}, err
	}
	least, most, ok := costs.Range()
	if !ok {
		return Reply{}, errors.New("the pieces cannot meet")
	}
	numbers := []float64{float64(least), float64(most)}
	for square := range squaresOf(p.Board.Width(), p.Board.Height()) {
		cost, ok := costs.At(square)
		if numbers = append(numbers, float64(cost)); !ok {
			numbers[len(numbers)-1] = -1
		}
	}
	return floats(numbers, p.Decimals(), nil)
}

func catchments(ctx context.Context, p muster.Problem) (Reply, error) {
	var to []muster.Site
	for _, at := range p.Sites.Existing {
		to = append(to, muster.Site{At: at})
	}
	p.Objective = muster.Total
	journeys, err := muster.Catchments(ctx, p, 0, to)
	if err != nil {
		return Reply{}, err
	}
	costs, sites := []float64{0, 0}, []float64{}
	for square := range squaresOf(p.Board.Width(), p.Board.Height()) {
		j := journeys.At(square)
		if j.Site == muster.NoSite {
			j.Cost = -1
		}
		costs, sites = append(costs, float64(j.Cost)), append(sites, float64(j.Site))
	}
	costs[1] = slices.Max(costs)
	return floats(costs, p.Decimals()-p.WeightDecimals, sites)
}

// floats replies with the costs, converted from units, followed by rest unchanged.
func floats(costs []float64, decimals int, rest []float64) (Reply, error) {
	for i, cost := range costs {
		if cost > 0 {
			costs[i] = cost / math.Pow10(decimals)
		}
	}
	body, err := binary.Append(nil, binary.LittleEndian, append(costs, rest...))
	return Reply{"application/octet-stream", body}, err
}

// squaresOf yields the squares of a board of that size in reading order.
func squaresOf(width, height int) iter.Seq[muster.Square] {
	return func(yield func(muster.Square) bool) {
		for y := range height {
			for x := range width {
				if !yield(muster.Square{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
