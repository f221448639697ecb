// Package route finds every piece's way to a given square, with one search for
// each mover, or none where distance is a formula.
package route

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/muster/internal/engine/passenger"
	"example.com/muster/internal/engine/task"
	"example.com/muster/internal/grid"
)

// A Plan is a cheapest way to meet on one square.
type Plan struct {
	Cost  int64
	Jumps []Jump
	Legs  []Leg // for each piece, and last for the passenger, if any

	// If the passenger rides, its leg and its carrier's end where it boards, and
	// Onward is the rest of the carrier's route. Otherwise Carrier is -1.
	Carrier int
	Onward  Leg
}

// A Jump lands on a square.
type Jump struct {
	To   grid.Point
	Cost int64
}

// A Leg is a run of a plan's jumps.
type Leg struct {
	First, End int32
	time       int64
}

var (
	// ErrTooLong means that a plan would have more jumps than allowed.
	ErrTooLong = errors.New("the plan is too long")

	// ErrSmallRegion means that a better plan may leave the region.
	ErrSmallRegion = errors.New("the region is too small")

	// ErrNoRoom means that there are too few places for each piece to have its own.
	ErrNoRoom = errors.New("there are too few places")
)

// An UnreachableError names a piece that cannot get to the square. The passenger
// is numbered last.
type UnreachableError struct{ Piece int }

func (e *UnreachableError) Error() string { return fmt.Sprintf("piece %d cannot get there", e.Piece) }

// A Planner keeps its buffers from one plan to the next.
type Planner struct {
	Plan
	task     *task.Task
	maxJumps int
	ended    bool // the context has, as walk last saw it
	guide
	spread
}

// A Goal says where the routes end.
type Goal struct {
	Meet     grid.Point
	Apart    int32 // unless 0, each piece has a place of its own, a multiple of this from Meet
	TieBreak bool  // the other objective chooses among the places of least total
}

// To fills Plan for a goal in the region, in at most maxJumps. It needs
// the groups' starts only if there is a passenger.
func (p *Planner) To(t *task.Task, goal Goal, maxJumps int) error {
	p.task, p.maxJumps, p.ended = t, maxJumps, false
	if t.Passenger != nil {
		p.maxJumps *= 2 // the carrier's direct route is stored as well as the ride that replaces it
	}
	p.Plan = Plan{Jumps: p.Jumps[:0], Legs: grid.Resize(p.Legs, len(t.Pieces)+1)[:len(t.Pieces)], Carrier: -1}
	var err error
	if goal.Apart > 0 {
		err = p.spreadOut(goal)
	} else if err = p.gather(goal.Meet); err == nil && t.Passenger != nil {
		err = p.addPassenger(goal.Meet, maxJumps)
	}
	return cmp.Or(t.Err(), err)
}

// gather plans the routes of all but the passenger to one square.
func (p *Planner) gather(meet grid.Point) error {
	t := p.task
	for done, g := range task.Until(t, t.Groups) {
		p.aim(t, g.Mover, meet)
		if err := p.checkGroup(g); err != nil {
			return err
		}
		for walked, i := range g.Pieces {
			if p.Legs[i] = p.walk(&t.Pieces[i], t.Pieces[i].At); walked%1024 == 0 {
				t.Progress(done*len(g.Pieces)+walked, len(t.Groups)*len(g.Pieces))
			}
		}
	}
	p.price()
	return p.checkLength(0)
}

// checkGroup finds what would stop a group's routes, before they take any memory.
func (p *Planner) checkGroup(g *grid.Group) error {
	_, most := g.Board.JumpCosts()
	jumps := int64(0)
	for _, i := range g.Pieces {
		switch distance := p.distance(p.task.Pieces[i].At); {
		case distance > p.beyond:
			return ErrSmallRegion
		case distance == grid.Never:
			return &UnreachableError{int(i)}
		default:
			jumps += distance / max(most, g.Points)
		}
	}
	return p.checkLength(jumps)
}

// checkLength checks that more jumps would fit.
func (p *Planner) checkLength(more int64) error {
	if int64(len(p.Jumps))+more > int64(p.maxJumps) {
		return ErrTooLong
	}
	return nil
}

// addPassenger plans the passenger's route, and its carrier's anew if it rides.
func (p *Planner) addPassenger(meet grid.Point, maxJumps int) error {
	t, unused := p.task, 0
	i, stop := passenger.New(t).Board(meet)
	if p.Carrier = i; i >= 0 {
		carrier := &t.Pieces[i]
		unused = int(p.Legs[i].End - p.Legs[i].First)
		p.Legs[i], p.Onward = p.leg(carrier, carrier.At, stop), p.leg(carrier, stop, meet)
	}
	walk := p.leg(t.Passenger, t.Passenger.At, stop)
	p.Legs = append(p.Legs, walk)
	p.price()
	leaving := int64(grid.Never)
	if !t.Enclosed {
		leaving, _ = t.Leaving() // To reports an ended context
	}
	switch {
	case p.Cost > leaving:
		return ErrSmallRegion
	case walk.time == grid.Never:
		return &UnreachableError{len(t.Pieces)}
	case len(p.Jumps) > min(maxJumps+unused, p.maxJumps):
		return ErrTooLong
	}
	return nil
}

// leg returns one piece's way between two squares; its time is Never if it has none.
func (p *Planner) leg(piece *grid.Piece, from, to grid.Point) Leg {
	p.aim(p.task, p.task.Mover(piece), to)
	return p.walk(piece, from)
}

// walk follows the guide from a square. It stops short once the plan is too long, or the context has ended.
func (p *Planner) walk(piece *grid.Piece, from grid.Point) Leg {
	leg := Leg{First: int32(len(p.Jumps)), time: grid.Time(p.distance(from), p.task.Speed(piece))}
	for from != p.goal && leg.time != grid.Never && len(p.Jumps) <= p.maxJumps && !p.ended {
		before := len(p.Jumps)
		p.Jumps = p.appendRun(p.Jumps, from)
		from, p.ended = p.Jumps[len(p.Jumps)-1].To, before/1024 != len(p.Jumps)/1024 && p.task.Err() != nil
	}
	leg.End = int32(len(p.Jumps))
	return leg
}

func (p *Planner) price() {
	t := p.task
	p.Cost = 0
	for i, leg := range p.Legs {
		if t.Weighted && !t.Makespan {
			leg.time = grid.Times(leg.time, int64(max(t.Pieces[i].Weight, 1)))
		}
		p.Cost = t.Combine(p.Cost, leg.time)
	}
	if p.Carrier >= 0 && t.Makespan {
		p.Cost = max(p.Cost, max(p.Legs[p.Carrier].time, p.Legs[len(t.Pieces)].time)+p.Onward.time)
	} else {
		p.Cost = grid.Add(p.Cost, p.Onward.time)
	}
}
