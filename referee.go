package muster

import (
	"fmt"

	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
)

// A referee says what a move costs, or why it is illegal.
type referee struct {
	problem *Problem
	mover   grid.Mover
	steps   []grid.Step
}

func (r *referee) judgeMove(piece *Piece, from Square, move Move) (cost int64, why string) {
	p, speed := r.problem, max(piece.Speed, 1)
	switch {
	case p.byDistance() && len(move) != 1:
		return 0, fmt.Sprintf("it has %d jumps, and on terrain a move is one, unless the rule is turns", len(move))
	case len(move) < 1 || len(move) > speed && !p.Board.HasTerrain():
		return 0, fmt.Sprintf("it has %d jumps, and the piece's speed is %d", len(move), speed)
	}
	for _, to := range move {
		units, why := r.judgeJump(piece, from, to)
		if why != "" {
			return 0, why
		}
		cost, from = grid.Add(cost, units), to
	}
	if p.byDistance() {
		return cost, ""
	}
	if points := p.points(); points > 0 && cost > points*piece.thousandths()/1000 {
		return 0, fmt.Sprintf("it costs %s, and the piece's speed is %s", plain.Decimal(cost, p.Board.Decimals()), plain.Decimal(piece.thousandths(), 3))
	}
	return 1, ""
}

// judgeJump returns the least that a jump can cost, as a compound kind may have two ways to make it.
func (r *referee) judgeJump(piece *Piece, from, to Square) (cost int64, why string) {
	b := r.problem.Board
	if err := b.checkStand(to, piece.Class); err != nil {
		return 0, err.Error()
	}
	m := grid.Mover{Board: &b.grid, Kind: b.kindOf(piece.Kind).lower(), Class: uint8(piece.Class), NoCornerCutting: r.problem.NoCornerCutting}
	if m != r.mover || b.grid.Layout != grid.Squares {
		r.mover, r.steps = m, m.AppendSteps(r.steps[:0], from.point())
	}
	dx, dy := int32(to.X-from.X), int32(to.Y-from.Y)
	cost = grid.Never
	for _, s := range r.steps {
		times := int32(1)
		if s.Slide {
			times = max(dx, -dx, dy, -dy, 1)
		}
		if dx != times*s.X || dy != times*s.Y {
			continue
		}
		if why = r.hindrance(from.point(), s, times); why == "" {
			cost = min(cost, r.mover.Cost(from.point(), to.point(), s))
		}
	}
	if cost != grid.Never {
		return cost, ""
	}
	if why == "" {
		why = "is not a jump of the " + b.kindOf(piece.Kind).String()
	}
	return 0, fmt.Sprintf("%s to %s %s", b.place(from), b.place(to), why)
}

// hindrance says what blocks a step that is repeated that many times, or returns "".
func (r *referee) hindrance(at grid.Point, s grid.Step, times int32) string {
	if r.mover.Board.Uniform() {
		return ""
	}
	for range times {
		by, blocked := r.mover.Blocked(at, s)
		if at = at.Add(s.Point); blocked && by == at {
			return "runs into the wall on " + r.problem.Board.place(squareOf(by))
		} else if blocked {
			return "cuts the corner of the wall on " + r.problem.Board.place(squareOf(by))
		}
	}
	return ""
}
