// Package route finds every piece's way to a given square, with one search for
// each kind, or none where distance is a formula.
package route

import (
	"errors"
	"fmt"

	"example.com/muster/internal/engine/ride"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Path lists the squares on which a piece's jumps land.
type Path []grid.Point

// A Plan is a cheapest way to meet on one square.
type Plan struct {
	Paths []Path // for each piece, and last for the passenger, if any

	// If the passenger rides, its path and its carrier's end where it boards, and
	// Onward is the rest of the carrier's. Otherwise Carrier is -1.
	Carrier int
	Onward  Path
}

// ErrTooLong means that a plan would have more jumps than allowed.
var ErrTooLong = errors.New("the plan is too long")

// An UnreachableError names a piece that cannot get to the square. The passenger
// is numbered last.
type UnreachableError struct{ Piece int }

func (e *UnreachableError) Error() string { return fmt.Sprintf("piece %d cannot get there", e.Piece) }

// To returns a cheapest plan for meeting on an open square, of at most maxJumps.
func To(c *workers.Pool, p *grid.Problem, meet grid.Point, maxJumps int) (Plan, error) {
	n := len(p.Pieces)
	plan := Plan{Paths: make([]Path, n, n+1), Carrier: -1}
	g := &guide{crew: c, p: p, jumpsLeft: maxJumps}
	if p.Passenger != nil {
		if err := g.escort(&plan, meet); err != nil {
			return Plan{}, err
		}
	}
	kinds := byKind(p.Pieces, plan.Carrier)
	for done, kindred := range kinds {
		if err := g.aim(p.Pieces[kindred[0]].Kind, meet); err != nil {
			return Plan{}, err
		}
		for _, i := range kindred {
			if err := g.reserve(int(i), p.Pieces[i].At); err != nil {
				return Plan{}, err
			}
		}
		for walked, i := range kindred {
			var err error
			if plan.Paths[i], err = g.walk(p.Pieces[i].At); err != nil {
				return Plan{}, err
			}
			if walked%1024 == 0 {
				c.Progress(done*len(kindred)+walked, len(kinds)*len(kindred))
			}
		}
	}
	return plan, nil
}

// escort plans the passenger's path, and its carrier's if it rides.
func (g *guide) escort(plan *Plan, meet grid.Point) error {
	p := g.p
	pricer, err := ride.New(g.crew, p, p.Squads())
	if err != nil {
		return err
	}
	boarding, err := pricer.Board(meet)
	if err != nil {
		return err
	}
	stop := meet
	if boarding != nil {
		i, carrier := boarding.Carrier, p.Pieces[boarding.Carrier]
		plan.Carrier, stop = i, boarding.At
		if plan.Paths[i], err = g.leg(i, carrier.Kind, carrier.At, stop); err != nil {
			return err
		}
		if plan.Onward, err = g.leg(i, carrier.Kind, stop, meet); err != nil {
			return err
		}
	}
	walk, err := g.leg(len(p.Pieces), p.Passenger.Kind, p.Passenger.At, stop)
	plan.Paths = append(plan.Paths, walk)
	return err
}

// byKind lists the indices of the pieces of each kind, bar one piece.
func byKind(pieces []grid.Piece, except int) [][]int32 {
	var kinds [][]int32
	ranks := map[grid.Kind]int{}
	for i, piece := range pieces {
		if i == except {
			continue
		}
		rank, known := ranks[piece.Kind]
		if !known {
			rank = len(kinds)
			ranks[piece.Kind], kinds = rank, append(kinds, nil)
		}
		kinds[rank] = append(kinds[rank], int32(i))
	}
	return kinds
}
