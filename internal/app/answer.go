package app

import (
	"context"
	"fmt"

	"example.com/muster"
)

// An answer is what the page shows of a position, bar the heat map.
type answer struct {
	Feasible bool      `json:"feasible"`
	Cost     int64     `json:"cost"`
	Unit     string    `json:"unit,omitempty"` // what the cost counts: "move", "turn" or "cost"
	Meet     *pair     `json:"meet,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Faults   []int     `json:"faults,omitempty"`
	Plan     *timeline `json:"plan,omitempty"`
	Note     string    `json:"note,omitempty"` // why there is no plan
}

// solvePosition answers the position in the body.
func solvePosition(ctx context.Context, r Request) (Reply, error) {
	c, err := readPosition(ctx, r.Body)
	if err != nil {
		return Reply{}, err
	}
	p := c.Problem
	solution, err := muster.Solve(ctx, p, r.threads())
	if err != nil {
		return Reply{}, err
	}
	a := answer{Feasible: solution.Feasible, Cost: solution.Cost, Unit: unitOf(p)}
	switch {
	case !solution.Feasible:
		a.Reason = solution.Reason.String()
		a.Faults, err = piecesAtFault(ctx, p, solution.Reason, r.threads())
	case len(p.Pieces) > 0:
		a.Meet = new(pairOf(solution.Meet))
		var plan *muster.Plan
		if plan, _, err = planWithin(ctx, maxDrawnJumps, p, solution, r.threads()); plan != nil {
			a.Plan = new(timelineOf(p, *plan))
		} else {
			a.Note = routesLeftOut(maxDrawnJumps)
		}
	}
	if err != nil {
		return Reply{}, err
	}
	return JSON(a)
}

func unitOf(p muster.Problem) string {
	if p.Objective == muster.Makespan {
		return "turn"
	}
	return "move"
}

func routesLeftOut(limit int) string {
	return fmt.Sprintf("The routes are left out: they have more than %d jumps.", limit)
}

// piecesAtFault returns the pieces to mark. Of two that cannot meet, one that
// reaches at most half as many squares as the other is shut in, and alone at fault.
func piecesAtFault(ctx context.Context, p muster.Problem, reason muster.Reason, threads muster.Option) ([]int, error) {
	blamed := reason.Pieces()
	if len(blamed) != 2 {
		return blamed, nil
	}
	var reach [2]int
	for i, piece := range blamed {
		alone := p
		alone.Pieces, alone.MeetAt = p.Pieces[piece:piece+1], nil
		costs, err := muster.Costs(ctx, alone, threads)
		if err != nil {
			return nil, err
		}
		for square := range squaresOf(p.Board) {
			if _, ok := costs.At(square); ok {
				reach[i]++
			}
		}
	}
	for i := range reach {
		if 2*reach[i] <= reach[1-i] {
			return blamed[i : i+1], nil
		}
	}
	return blamed, nil
}
