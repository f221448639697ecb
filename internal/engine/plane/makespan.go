package plane

import (
	"iter"
	"math"
	"sort"

	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/grid"
)

// longestDetour is the most jumps that a knight needs for a square on which its
// sector's formula falls short.
const longestDetour = 4

// leastMakespan bisects for the first turn by which the sectors' formulas let all
// pieces reach one square. From turn longestDetour on they are the truth. Before
// it a slow knight may be late, but then few squares are in its reach, and each
// is checked.
func leastMakespan(c *crew.Crew, p *grid.Problem) (grid.Answer, error) {
	squads := squadsOf(p.Pieces)
	turn := sort.Search(p.Board.W+p.Board.H, func(turn int) bool {
		for colour := range int32(2) {
			for range inReach(p, squads, int32(turn), colour) {
				return true
			}
		}
		return false
	})
	best := grid.Impossible
	for ; best == grid.Impossible; turn++ {
		for colour := range int32(2) {
			for q := range inReach(p, squads, int32(turn), colour) {
				if err := c.Err(); err != nil {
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
	c.Progress(1, 1)
	return best, nil
}

// A squad is the pieces of one gait on one colour. In each sector only the
// hindmost of them matters.
type squad struct {
	gait
	colour   int32
	hindmost [sectors]int32 // the least height
}

func squadsOf(pieces []grid.Piece) (squads []squad) {
	var seen [kinds][maxSpeed + 1][2]uint16 // an index plus one
	for _, p := range pieces {
		g, colour := gaitOf(p), colourOf(p.At)
		index := &seen[g.kind][g.speed][colour]
		if *index == 0 {
			fresh := squad{gait: g, colour: colour}
			for s := range fresh.hindmost {
				fresh.hindmost[s] = math.MaxInt32
			}
			squads = append(squads, fresh)
			*index = uint16(len(squads))
		}
		hindmost := &squads[*index-1].hindmost
		for s := range sector(sectors) {
			hindmost[s] = min(hindmost[s], s.height(p.At))
		}
	}
	return squads
}

// inReach yields in reading order the allowed squares of one colour that, by the
// sectors' formulas, every squad reaches in so many turns.
func inReach(p *grid.Problem, squads []squad, turns, colour int32) iter.Seq[grid.Point] {
	reached := wholeBoard(p.Board).octagon()
	for _, squad := range squads {
		for s := range sector(sectors) {
			if strides[squad.kind][s] != 0 { // the reach is under 3 * 2^23 * maxSpeed, and fits
				reached[s] = min(reached[s], squad.hindmost[s]+squad.kind.reach(s, squad.jumps(turns), colour^squad.colour))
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
