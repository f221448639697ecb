package app

import (
	"slices"

	"example.com/muster"
	"example.com/muster/internal/service"
	"example.com/muster/internal/slice"
)

// A timeline is a plan with its waits and its ride spelled out, so that the page can play it without
// knowing the rules.
type timeline struct {
	Steps  int       `json:"steps"`
	Step   string    `json:"step"` // "move" if the pieces go one after another; "turn" or on terrain "jump" if all at once
	Tracks []track   `json:"tracks"`
	Ride   *boarding `json:"ride,omitempty"`
}

// A track's piece makes Moves[i] in step Start+i. An empty move is a wait.
type track struct {
	From  pair     `json:"from"`
	Start int      `json:"start"`
	Moves [][]pair `json:"moves"`
}

type boarding struct {
	Passenger int  `json:"passenger"`
	Carrier   int  `json:"carrier"`
	At        pair `json:"at"`
	After     int  `json:"after"` // the moves of the passenger's track before it is carried
}

// maxSequentialMoves is the largest total that is played one move at a time, so that the user can count
// the cost. More would take too long to watch.
const maxSequentialMoves = 60

func timelineOf(q *service.Query, plan muster.Plan) timeline {
	p, t := q.Problem, timeline{Step: "turn"}
	for i, route := range plan.Routes {
		moves := slice.Map(route, func(move muster.Move) []pair { return slice.Map(move, pairOf) })
		t.Tracks = append(t.Tracks, track{From: pairOf(p.Pieces[i].At), Moves: moves})
	}
	if plan.Ride != nil {
		t.Ride = &boarding{Passenger: q.Passenger(), Carrier: plan.Ride.Carrier}
	}
	weighted := slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Weight > 1 || piece.Weight == muster.Weightless })
	if unit := unitOf(q); unit == "cost" {
		t.Step = "jump"
	} else if unit == "move" && !weighted && plan.Cost <= maxSequentialMoves {
		t.oneAfterAnother()
	}
	if plan.Ride != nil {
		t.carry(plan.Ride.After)
	}
	for _, track := range t.Tracks {
		t.Steps = max(t.Steps, track.Start+len(track.Moves))
	}
	return t
}

// oneAfterAnother starts each piece when the one before has arrived. A passenger
// who rides goes first, and so never keeps the carrier waiting.
func (t *timeline) oneAfterAnother() {
	t.Step = "move"
	clock, first := 0, -1
	if t.Ride != nil {
		first = t.Ride.Passenger
		clock = len(t.Tracks[first].Moves)
	}
	for i := range t.Tracks {
		if i != first {
			t.Tracks[i].Start = clock
			clock += len(t.Tracks[i].Moves)
		}
	}
}

// carry has passenger and carrier wait for each other once the carrier has made
// that many moves, and then go on together.
func (t *timeline) carry(after int) {
	passenger, carrier := &t.Tracks[t.Ride.Passenger], &t.Tracks[t.Ride.Carrier]
	t.Ride.At = passenger.From
	for _, move := range passenger.Moves {
		t.Ride.At = move[len(move)-1]
	}
	waits := func(steps int) [][]pair { return slices.Repeat([][]pair{{}}, steps) }
	departure, together := max(len(passenger.Moves), carrier.Start+after), carrier.Moves[after:]
	passenger.Moves = slices.Concat(passenger.Moves, waits(departure-len(passenger.Moves)), together)
	carrier.Moves = slices.Concat(carrier.Moves[:after], waits(departure-carrier.Start-after), together)
	t.Ride.After = departure
}
