package app

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"

	"example.com/muster"
	"example.com/muster/internal/render"
)

// heatMap replies with little-endian float64s, which the page can use without parsing: the least cost, the
// greatest, and then each square's in reading order. It is -1 where the pieces cannot meet.
func heatMap(ctx context.Context, r Request) (Reply, error) {
	c, err := readPosition(r.Body)
	if err != nil {
		return Reply{}, err
	}
	p := c.Problem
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
	numbers, unitsInOne := make([]byte, 0, 8*(2+p.Board.Width()*p.Board.Height())), math.Pow10(p.Decimals())
	put := func(n float64) { numbers = binary.LittleEndian.AppendUint64(numbers, math.Float64bits(n)) }
	put(float64(least) / unitsInOne)
	put(float64(most) / unitsInOne)
	for square := range squaresOf(p.Board.Width(), p.Board.Height()) {
		if cost, ok := costs.At(square); ok {
			put(float64(cost) / unitsInOne)
		} else {
			put(-1)
		}
	}
	return Reply{"application/octet-stream", numbers}, nil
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
