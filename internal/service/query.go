package service

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
)

// A Query is a document and what is wanted of it. Its methods are the terms in which every front end
// speaks of the answer.
type Query struct {
	format.Document
	Question
}

// MeetOnlyOn allows the meeting only on some squares, each as a user would type it. With none it does nothing.
func (q *Query) MeetOnlyOn(squares ...string) (err error) {
	if len(squares) > 0 {
		q.Problem.MeetAt = make([]muster.Square, len(squares))
	}
	for i := 0; i < len(squares) && err == nil; i++ {
		q.Problem.MeetAt[i], err = q.ParseSquare(squares[i])
	}
	return err
}

// OnMap reports whether squares go by [x, y], and not by their names in chess.
func (q *Query) OnMap() bool {
	return q.Map != nil || q.Problem.Board.HasTerrain() || q.Problem.Board.Spec().Layout != muster.SquareLayout
}

// SquareName is [x, y] on a map, and else as in chess.
func (q *Query) SquareName(at muster.Square) string {
	if q.OnMap() {
		return fmt.Sprintf("[%d, %d]", at.X, at.Y)
	}
	return q.Problem.Board.Name(at)
}

// CountsMoves reports whether a route costs its number of moves, and not what its terrain does.
func (q *Query) CountsMoves() bool { return !q.Problem.Board.HasTerrain() || q.Problem.Turns }

// Objectives returns the problem's two objectives. If it has only one, both are that.
func (q *Query) Objectives() (first, second muster.Objective) {
	switch q.Problem.Objective {
	case muster.MakespanTotal:
		return muster.Makespan, muster.Total
	case muster.TotalMakespan:
		return muster.Total, muster.Makespan
	}
	return q.Problem.Objective, q.Problem.Objective
}

// Passenger returns the index of the passenger, or -1.
func (q *Query) Passenger() int { return slices.IndexFunc(q.Problem.Pieces, isPassenger) }

func isPassenger(piece muster.Piece) bool { return piece.Passenger }

// Reach returns, for each piece that a reason blames, its cost to every square that it can reach.
func (q *Query) Reach(ctx context.Context, reason muster.Reason) (reach []*muster.CostMap, err error) {
	for _, i := range reason.Pieces() {
		alone := q.Problem
		alone.Pieces, alone.MeetAt, alone.Objective = alone.Pieces[i:i+1], nil, muster.Makespan
		costs, err := muster.Costs(ctx, alone, q.Solver...)
		if err != nil {
			return nil, fmt.Errorf("the reach of piece %d: %w", i, err)
		}
		reach = append(reach, costs)
	}
	return reach, nil
}

// A Surface has a cost for every square: of meeting there, or of the first piece's journey to the nearest site.
type Surface struct {
	At       func(muster.Square) muster.Journey // its site is [muster.NoSite] where there is no cost
	Decimals int
}

// Surface prices every square, however long that takes. The sites are for a problem that has a siting.
func (q *Query) Surface(ctx context.Context, sites []muster.Site) (Surface, error) {
	p := q.Problem
	if p.Sites != nil {
		catchments, err := muster.Catchments(ctx, p, 0, sites)
		return Surface{catchments.At, p.JourneyDecimals()}, err
	}
	costs, err := muster.Costs(ctx, p, q.Solver...)
	return Surface{func(at muster.Square) muster.Journey {
		if cost, ok := costs.At(at); ok {
			return muster.Journey{Cost: cost}
		}
		return muster.Journey{Site: muster.NoSite}
	}, p.Decimals()}, err
}

// Number returns a square's cost as a plain number, or else none.
func (s Surface) Number(at muster.Square, none float64) float64 {
	if j := s.At(at); j.Site != muster.NoSite {
		return float64(j.Cost) / math.Pow10(s.Decimals)
	}
	return none
}
