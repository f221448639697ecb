package plane

import (
	"iter"
	"math"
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
func leastMakespan(pool *workers.Pool, p *grid.Problem) (grid.Answer, error) {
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
	for ; best == grid.Impossible; turn++ {
		for colour := range int32(2) {
			for q := range inReach(p, rears, int32(turn), colour) {
				if err := pool.Err(); err != nil {
					return grid.Answer{}, err
				}
				if turn >= longestDetour || allArrive(p, q, int32(turn)) {
					if found := (grid.Answer{Cost: int64(turn), At: q}); found.Beats(best) {
						best = found
					}
					break
				}
			}
		}
	}
	pool.Progress(1, 1)
	return best, nil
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
	reached := wholeBoard(p.Board).octagon()
	for _, rear := range rears {
		for s := range sector(sectors) {
			if strides[rear.kind][s] != 0 { // the reach is under 3 * 2^23 * maxSpeed, and fits
				reached[s] = min(reached[s], rear.least[s]+rear.kind.reach(s, rear.jumps(turns), colour^rear.colour))
			}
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

func allArrive(p *grid.Problem, q grid.Point, turns int32) bool {
	for _, piece := range p.Pieces {
		if p.Board.Distance(piece.Kind, piece.At, q) > turns*piece.Speed {
			return false
		}
	}
	return true
}
