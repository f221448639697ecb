package sites

import (
	"slices"

	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/slice"
)

// A search for several sites alternates between the pool and the board. Solving the pool gives sites and
// prices. Surveying the board at those prices gives a bound, rules out some squares, and finds others that
// the pool lacks. Once the pool has every live square, branching closes the gap.
type search struct {
	pool
	estimates int  // how many times estimate has run
	searches  int  // for the next estimate
	stalls    int  // how many surveys have hardly narrowed the gap
	full      bool // the squares that would narrow it do not fit in the pool
}

// After stallsToBranch stalls the pool takes every live square, if they fit. After stallsToEnd the search
// ends.
const stallsToBranch, stallsToEnd = 2, 10

// solveSeveral reports false if the costs are too large. Past the deadline the searches reach nothing, so the
// table may lack costs, and no round begins.
func (s *solver) solveSeveral() bool {
	p := &search{pool: pool{solver: s}, searches: s.Searches}
	goesOn := func() bool { return !s.proved() && !p.full && s.spend(0) }
	for p.begin(); goesOn(); {
		tuned := p.table.Tune()
		switch p.adopt(); {
		case !s.spend(0):
		case median.Sum(p.paid)-p.table.Cost > s.least/8: // the ceilings are far too low
		case len(p.outside(p.live)) == 0:
			p.branch(tuned)
		case p.searches <= 4*s.Searches && 4*p.searches < min(len(s.pieces), len(s.live)):
			p.estimate(tuned)
		default:
			p.examine(tuned)
		}
		if goesOn() && !p.raiseCeilings() {
			return false
		}
	}
	return true
}

// branch solves a pool that has every live square, unless its ceilings are too low. It may take a
// sixteenth of the allowed work, since a gap that is still open by then seldom closes soon.
func (p *search) branch(tuned int64) {
	if p.prove(tuned) || p.table.Cost < median.Sum(p.paid) {
		return
	}
	p.Work = min(p.Work, p.work.Load()+p.Work/16)
	bound := p.table.Branch()
	p.adopt()
	p.prove(bound)
}

// estimate adds the best squares of a rough survey to the pool. When they no longer lower the pool's bound
// much, it makes the next survey finer.
func (p *search) estimate(tuned int64) {
	v := p.newSurvey(p.table.Prices, &p.horizon)
	v.estimate = true
	v.refine(p.searches)
	peaks := v.peaks(p.outside(p.live), min(p.room(), p.Batch))
	p.prune()
	p.add(peaks)
	p.estimates++
	if bound, _ := p.table.Bound(); tuned-bound < p.least/3000 || p.estimates%8 == 0 {
		p.searches *= 4
	}
}

// examine proves a bound for the whole board, and then adds to the pool the squares that weakened the
// bound.
func (p *search) examine(tuned int64) {
	v, before := p.newSurvey(p.table.Prices, &p.horizon), p.least-p.bound
	if p.narrow(v, tuned-p.enough(p.least)); p.proved() || !p.spend(0) {
		return
	}
	if p.least-p.bound > before-before/8 {
		p.stalls++
	}
	p.prune()
	outside, room := p.outside(p.live), p.room()
	if len(outside) > room || p.stalls < stallsToBranch && len(outside) > 2*p.Batch {
		if p.full = p.stalls >= stallsToEnd; p.full {
			return
		}
		outside = v.peaks(outside, min(room, p.Batch))
	}
	p.add(outside)
}

// narrow refines a survey until no square is in question. margin is the pool's own bound minus the bound
// that would be enough. If it is positive, a square is in question while it could spoil the proof.
// Otherwise a square is in question until it can be ruled out.
func (p *search) narrow(v *survey, margin int64) {
	_, least := p.table.Bound()
	harmless := least + min(margin, margin/int64(p.Count))
	v.cells = p.outside(p.live)
	for searches := 4 * p.Searches; len(v.cells) > 0 && p.spend(0); searches *= 3 {
		if exact := v.refine(searches); p.Err() != nil || p.settle(v) || exact { // a survey cut short proves nothing
			return
		}
		before := len(v.cells)
		v.cells = slices.DeleteFunc(v.cells, func(cell int) bool { return v.gains[cell] <= harmless })
		if 3*len(v.cells) > 2*before {
			searches *= 16 // the gains are too even for clusters to tell apart
		}
		// Finer surveys would be wasted if the peaks of this one already spoil the proof.
		if margin > 0 && p.stalls < stallsToBranch {
			p.add(v.peaks(v.cells, min(p.room(), p.Batch/4+1)))
			if bound, _ := p.table.Bound(); bound < p.enough(p.least) {
				return
			}
			v.cells = p.outside(v.cells)
		}
	}
}

// settle records the bound that a survey proves, and reports whether the search is over. If it is not,
// settle rules out the squares that cannot be in a better choice. After a stall it also rules out those
// that could improve the cost only by less than the gap.
func (p *search) settle(v *survey) bool {
	for _, c := range p.table.Columns {
		v.gains[c.Cell] = c.Gain(v.prices)
	}
	sum, least := median.Greatest(p.Count, slice.Map(p.live, func(cell int) int64 { return v.gains[cell] }))
	bound, enough := median.Sum(v.prices)-sum, p.least-p.parts+1
	if p.prove(bound) {
		return true
	} else if p.stalls > 0 {
		enough = p.enough(p.least)
	}
	p.live = slices.DeleteFunc(p.live, func(cell int) bool {
		with := bound + max(0, least-v.gains[cell])
		if with >= enough {
			p.discarded = min(p.discarded, with)
		}
		return with >= enough
	})
	return false
}
