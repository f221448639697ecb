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
	meet := goal.Meet
	p.task, p.maxJumps = t, maxJumps
	p.Plan = Plan{Jumps: p.Jumps[:0], Legs: grid.Resize(p.Legs, len(t.Pieces)+1)[:len(t.Pieces)], Carrier: -1}
	if goal.Apart > 0 {
		return p.spreadOut(goal)
	}
	for done := range t.Groups {
		g := &t.Groups[done]
		if err := p.aim(t, g.Mover, meet); err != nil {
			return err
		}
		if err := p.checkGroup(g); err != nil {
			return err
		}
		for walked, i := range g.Pieces {
			var err error
			if p.Legs[i], err = p.walk(&t.Pieces[i], t.Pieces[i].At); err != nil {
				return err
			}
			if walked%1024 == 0 {
				t.Progress(done*len(g.Pieces)+walked, len(t.Groups)*len(g.Pieces))
			}
		}
	}
	if t.Passenger != nil {
		return p.addPassenger(meet)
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

// checkLength checks that more jumps would fit. With a passenger it allows twice the limit, since the
// carrier's direct route is stored as well as the ride that replaces it.
func (p *Planner) checkLength(more int64) error {
	limit := int64(p.maxJumps)
	if p.task.Passenger != nil {
		limit *= 2
	}
	if int64(len(p.Jumps))+more > limit {
		return ErrTooLong
	}
	return nil
}

// addPassenger plans the passenger's route, and its carrier's anew if it rides.
func (p *Planner) addPassenger(meet grid.Point) error {
	t := p.task
	pricer, err := passenger.New(t)
	if err != nil {
		return err
	}
	boarding, err := pricer.Board(meet)
	if err != nil {
		return err
	}
	stop, unused := meet, 0
	if boarding != nil {
		i, carrier := boarding.Carrier, &t.Pieces[boarding.Carrier]
		p.Carrier, stop, unused = i, boarding.At, int(p.Legs[i].End-p.Legs[i].First)
		if p.Legs[i], err = p.leg(carrier, carrier.At, stop); err != nil {
			return err
		}
		if p.Onward, err = p.leg(carrier, stop, meet); err != nil {
			return err
		}
	}
	walk, err := p.leg(t.Passenger, t.Passenger.At, stop)
	if err != nil {
		return err
	}
	p.Legs = append(p.Legs, walk)
	p.price()
	leaving := int64(grid.Never)
	if !t.Enclosed {
		if leaving, err = t.Leaving(); err != nil {
			return err
		}
	}
	switch {
	case p.Cost > leaving:
		return ErrSmallRegion
	case walk.time == grid.Never:
		return &UnreachableError{len(t.Pieces)}
	case len(p.Jumps)-unused > p.maxJumps:
		return ErrTooLong
	}
	return nil
}

// leg returns one piece's way between two squares; its time is Never if it has none.
func (p *Planner) leg(piece *grid.Piece, from, to grid.Point) (Leg, error) {
	if err := p.aim(p.task, p.task.Mover(piece), to); err != nil || p.distance(from) == grid.Never {
		return Leg{time: grid.Never}, err
	}
	return p.walk(piece, from)
}

func (p *Planner) walk(piece *grid.Piece, from grid.Point) (Leg, error) {
	leg := Leg{First: int32(len(p.Jumps)), time: grid.Time(p.distance(from), p.task.Speed(piece))}
	for from != p.goal {
		before := len(p.Jumps)
		p.Jumps = p.appendRun(p.Jumps, from)
		if from = p.Jumps[len(p.Jumps)-1].To; before/1024 == len(p.Jumps)/1024 {
			continue
		}
		if err := cmp.Or(p.task.Err(), p.checkLength(0)); err != nil {
			return leg, err
		}
	}
	leg.End = int32(len(p.Jumps))
	return leg, nil
}

func (p *Planner) price() {
	t := p.task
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
