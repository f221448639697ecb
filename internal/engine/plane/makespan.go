package plane

import (
	"iter"
	"math"
	"slices"
	"sort"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// longestDetour is the most jumps that a knight needs for a square on which its
// sector's formula falls short.
const longestDetour = 4

// leastMakespan bisects for the first turn by which the sectors' formulas let all the pieces reach one
// square. The formulas are exact from turn longestDetour on. Before that a slow knight may really be
// later, but few squares are then within its reach, so each is checked.
func leastMakespan(pool *workers.Pool, p *grid.Problem) grid.Answer {
	rears := rearsOf(p.Pieces)
	turn := sort.Search(p.Board.W+p.Board.H, func(turn int) bool {
		for colour := range int32(2) {
			for range inReach(p, rears, int32(turn), colour) {
				return true
			}
		}
		return false
	})
	best := grid.Impossible
	for ; best == grid.Impossible && pool.Err() == nil; turn++ {
		for colour := range int32(2) {
			for q := range inReach(p, rears, int32(turn), colour) {
				late := func(piece grid.Piece) bool {
					return p.Board.Distance(piece.Kind, piece.At, q) > int32(turn)*piece.Speed
				}
				if turn >= longestDetour || pool.Err() != nil || !slices.ContainsFunc(p.Pieces, late) {
					if found := (grid.Answer{Cost: int64(turn), At: q}); found.Beats(best) {
						best = found
					}
					break
				}
			}
		}
	}
	return best
}

// A rearmost stands for all the pieces of one group on one colour of square. In each sector, only the
// piece that is farthest back can be the last to arrive.
type rearmost struct {
	kindSpeed
	colour int32
	least  [sectors]int32 // the least projection of any piece on each sector's normal
}

func rearsOf(pieces []grid.Piece) (rears []rearmost) {
	var seen [kinds][maxSpeed + 1][2]uint16 // an index plus one
	for _, p := range pieces {
		g, colour := kindSpeedOf(p), colourOf(p.At)
		index := &seen[g.kind][g.speed][colour]
		if *index == 0 {
			fresh := rearmost{kindSpeed: g, colour: colour}
			for s := range fresh.least {
				fresh.least[s] = math.MaxInt32
			}
			rears = append(rears, fresh)
			*index = uint16(len(rears))
		}
		least := &rears[*index-1].least
		for s := range sector(sectors) {
			least[s] = min(least[s], s.project(p.At))
		}
	}
	return rears
}

// inReach yields, in reading order, the allowed squares of one colour that every piece reaches within that
// many turns according to the sectors' formulas.
func inReach(p *grid.Problem, rears []rearmost, turns, colour int32) iter.Seq[grid.Point] {
	var reached octagon
	for s := range sector(sectors) {
		reached[s] = wholeBoard(p.Board).farthest(s)
	}
	for _, rear := range rears {
		for s := range allSectors.of(rear.kind) { // the reach is under 3 * 2^23 * maxSpeed, and fits
			reached[s] = min(reached[s], rear.least[s]+rear.kind.reach(s, rear.jumps(turns), colour^rear.colour))
		}
	}
	return func(yield func(grid.Point) bool) {
		if len(p.MeetAt) == 0 {
			reached.squares(colour, yield)
		}
		for _, q := range p.MeetAt {
			if colourOf(q) == colour && reached.holds(q) && !yield(q) {
				return
			}
		}
	}
}

// An octagon is the squares whose projection on each sector's normal is at most its entry.
type octagon [sectors]int32

func (o *octagon) holds(q grid.Point) bool {
	for s, most := range o {
		if sector(s).project(q) > most {
			return false
		}
	}
	return true
}

func (o *octagon) projections(axis sector) (low, high int32) { return -o[axis+axes], o[axis] }

// squares yields the octagon's squares of one colour in reading order, each in
// constant time.
func (o *octagon) squares(colour int32, yield func(grid.Point) bool) {
	ofColour := func(low, high int32) (int32, int32) { return low + (low+colour)&1, high - (high+colour)&1 }
	left, right := o.projections(alongX)
	top, bottom := o.projections(alongY)
	sumLow, sumHigh := ofColour(o.projections(alongSum))
	diffLow, diffHigh := ofColour(o.projections(alongDifference))
	if left > right || sumLow > sumHigh || diffLow > diffHigh {
		return
	}
	// Narrow the rows to those that have a square. Each has one of the right colour, unless the octagon is
	// one column wide, when only every other row does.
	top = max(top, sumLow-right, diffLow+left, (sumLow+diffLow)/2)
	bottom = min(bottom, sumHigh-left, diffHigh+right, (sumHigh+diffHigh)/2)
	for y := top; y <= bottom; y++ {
		first, last := max(left, sumLow-y, y-diffHigh), min(right, sumHigh-y, y-diffLow)
		for x := first + (first+y+colour)&1; x <= last; x += 2 {
			if !yield(grid.Point{X: x, Y: y}) {
				return
			}
		}
	}
}
