package muster_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/muster"
)

// routes reads routes such as "b2 c3-d5": moves of jumps joined by dashes.
func routes(t *testing.T, board *muster.Board, texts ...string) []muster.Route {
	all := make([]muster.Route, len(texts))
	for i, text := range texts {
		for move := range strings.FieldsSeq(text) {
			all[i] = append(all[i], named(t, board, strings.ReplaceAll(move, "-", " ")))
		}
	}
	return all
}

func TestReplayNamesTheFirstIllegalMove(t *testing.T) {
	board := drawnBoard(t,
		"....",
		".#..",
		"....",
		"....")
	for _, c := range []struct{ piece, route, want string }{
		{"knight a1", "c2 d3", "piece 1, move 1: c2 to d3 is not a jump of the knight"},
		{"knight a1", "a1", "piece 1, move 0: a1 to a1 is not a jump of the knight"},
		{"rook a1", "a1", "piece 1, move 0: a1 to a1 is not a jump of the rook"},
		{"knight a1", "c2-d4", "piece 1, move 0: it has 2 jumps, and the piece's speed is 1"},
		{"knight a1", "-", "piece 1, move 0: it has 0 jumps, and the piece's speed is 1"},
		{"knight a1", "b3 d4", "piece 1, move 0: b3 [1, 1] is a wall"},
		{"knight a1", "c2", "piece 1: it ends on c2, not on the meeting square d4"},
		{"rook b1", "b4 d4", "piece 1, move 0: b1 to b4 runs into the wall on b3"},
		{"king b2", "c3 d4", "piece 1, move 0: b2 to c3 cuts the corner of the wall on b3"},
		{"bishop a1", "d4", "piece 1, move 0: a1 to d4 cuts the corner of the wall on b3"},
	} {
		p := place(t, board, "knight d4", c.piece)
		p.NoCornerCutting = true
		_, err := muster.Replay(p, muster.Plan{Meet: p.Pieces[0].At, Routes: routes(t, board, "", c.route)})
		if _, ok := errors.AsType[*muster.MoveError](err); !ok || !errors.Is(err, muster.ErrIllegalPlan) || err.Error() != c.want {
			t.Errorf("%s, %s: got %v, want %s", c.piece, c.route, err, c.want)
		}
	}
}

func TestReplayOfARide(t *testing.T) {
	board := openBoard(t, 5, 5)
	legal := func() (muster.Problem, muster.Plan) {
		return place(t, board, "king e1 passenger", "knight a1"),
			muster.Plan{Meet: named(t, board, "d4")[0], Routes: routes(t, board, "d1 c2", "c2 d4"), Ride: &muster.Ride{Carrier: 1, After: 1}}
	}
	for objective, want := range map[muster.Objective]int64{muster.Total: 4, muster.Makespan: 3} {
		p, plan := legal()
		p.Objective = objective
		if cost, err := muster.Replay(p, plan); cost != want || err != nil {
			t.Errorf("the %v is %d, %v; want %d", objective, cost, err, want)
		}
	}
	for want, spoil := range map[string]func(*muster.Problem, *muster.Plan){
		"its carrier is then on a1":     func(_ *muster.Problem, plan *muster.Plan) { plan.Ride.After = 0 },
		"after 3 of":                    func(_ *muster.Problem, plan *muster.Plan) { plan.Ride.After = 3 },
		"after -1 of":                   func(_ *muster.Problem, plan *muster.Plan) { plan.Ride.After = -1 },
		"cannot carry itself":           func(_ *muster.Problem, plan *muster.Plan) { plan.Ride.Carrier = 0 },
		"none such":                     func(_ *muster.Problem, plan *muster.Plan) { plan.Ride.Carrier = 2 },
		"it ends on c2":                 func(_ *muster.Problem, plan *muster.Plan) { plan.Ride = nil },
		"the number of routes":          func(_ *muster.Problem, plan *muster.Plan) { plan.Routes = plan.Routes[:1] },
		"meeting square [9, 4] is off":  func(_ *muster.Problem, plan *muster.Plan) { plan.Meet = muster.Square{X: 9, Y: 4} },
		"move 0: [-1, 0] is off":        func(_ *muster.Problem, plan *muster.Plan) { plan.Routes[1][0][0] = muster.Square{X: -1} },
		"no piece is the passenger":     func(p *muster.Problem, _ *muster.Plan) { p.Pieces[0].Passenger = false },
		"not an allowed meeting square": func(p *muster.Problem, _ *muster.Plan) { p.MeetAt = []muster.Square{{}} },
	} {
		p, plan := legal()
		spoil(&p, &plan)
		if _, err := muster.Replay(p, plan); !errors.Is(err, muster.ErrIllegalPlan) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
