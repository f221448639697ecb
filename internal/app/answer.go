package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/service"
)

// An answer is what the page shows of a position, bar the heat map.
type answer struct {
	Feasible bool `json:"feasible"`
	meeting
	Unit       string        `json:"unit"` // what the cost counts: "move", "turn" or "cost"
	Best       []meeting     `json:"best,omitempty"`
	Plan       *timeline     `json:"plan,omitempty"`
	PieceCosts []json.Number `json:"pieceCosts,omitempty"` // on terrain
	Note       string        `json:"note,omitempty"`       // why there is no plan
	Reason     string        `json:"reason,omitempty"`
	Faults     []int         `json:"faults,omitempty"`
	Spread     json.Number   `json:"spread,omitempty"`

	// A problem with sites has these in place of a meeting square.
	Sites  []site      `json:"sites,omitempty"`
	SiteOf []int       `json:"siteOf,omitempty"` // by piece
	Bound  json.Number `json:"bound,omitempty"`
	Within json.Number `json:"within,omitempty"`
}

type site struct {
	place
	Existing bool        `json:"existing"`
	Weight   json.Number `json:"weight"`
}

type place struct {
	Meet   *pair     `json:"meet,omitempty"`
	LonLat []float64 `json:"lonlat,omitempty"`
}

func placeOf(d *format.Document, s muster.Square) place {
	at := place{Meet: new(pairOf(s))}
	if d.Map != nil {
		if lon, lat, ok := d.Map.LonLat(s); ok {
			at.LonLat = []float64{lon, lat}
		}
	}
	return at
}

type meeting struct {
	Cost json.Number `json:"cost"`
	Then json.Number `json:"then,omitempty"`
	place
}

func meetingOf(d *format.Document, s muster.Solution) meeting {
	p := &d.Problem
	m := meeting{Cost: json.Number(p.FormatCost(s.Cost))}
	if s.Feasible && len(p.Pieces) > 0 && p.Sites == nil {
		m.place = placeOf(d, s.Meet)
		if p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan {
			m.Then = json.Number(p.FormatThen(s.Then))
		}
	}
	return m
}

// solvePosition answers the position in the body. Its parameters are "best", "spread" and "apart".
func solvePosition(ctx context.Context, r Request) (Reply, error) {
	v, err := r.Params.limitedFlags()
	if err != nil {
		return Reply{}, err
	}
	d, err := readPosition(r.Body)
	if err != nil {
		refusal := refusalOf(err, pageVoice)
		refusal.Unreadable = true
		return Reply{}, refusal
	}
	p := d.Problem
	v.Plan, v.Solver = true, r.solver(maxDrawnJumps)
	found, err := v.Answer(ctx, p)
	a := answer{Feasible: found.Feasible, meeting: meetingOf(d, found.Solution), Unit: unitOf(p)}
	for _, each := range found.Best {
		a.Best = append(a.Best, meetingOf(d, each))
	}
	if found.Placement != nil && found.Feasible {
		a.addSites(d, found.Placement)
	}
	switch {
	case errors.As(err, new(service.LongPlanError)):
		a.Note, err = fmt.Sprintf("The routes are left out: they have more than %d jumps.", maxDrawnJumps), nil
	case err != nil:
	case !found.Feasible:
		a.Reason = found.Reason.String()
		a.Faults, err = piecesAtFault(ctx, &v.Question, p, found.Reason)
	case len(p.Pieces) > 0:
		err = a.addPlan(p, *found.Plan)
	}
	if err != nil {
		return Reply{}, err
	}
	return JSON(a)
}

func (a *answer) addSites(d *format.Document, found *muster.Placement) {
	p := &d.Problem
	a.Bound, a.Within = json.Number(p.FormatCost(found.Bound)), json.Number(p.FormatWeight(found.Within))
	for _, s := range found.Sites {
		a.Sites = append(a.Sites, site{placeOf(d, s.At), s.Existing, json.Number(p.FormatWeight(s.Weight))})
	}
	for _, j := range found.Journeys {
		a.SiteOf = append(a.SiteOf, j.Site)
	}
}

func (a *answer) addPlan(p muster.Problem, plan muster.Plan) error {
	if plan.Places != nil {
		a.Spread = json.Number(p.FormatCost(plan.Cost))
	}
	if a.Plan = new(timelineOf(p, plan)); !p.Board.HasTerrain() {
		return nil
	}
	costs, err := p.RouteCosts(plan)
	for _, cost := range costs {
		a.PieceCosts = append(a.PieceCosts, json.Number(p.FormatJourney(cost)))
	}
	return err
}

// unitOf names what the problem's first objective counts.
func unitOf(p muster.Problem) string {
	switch {
	case p.Board.HasTerrain() && !p.Turns:
		return "cost"
	case p.Objective == muster.Makespan || p.Objective == muster.MakespanTotal:
		return "turn"
	}
	return "move"
}

// piecesAtFault returns the pieces to mark. Of two that cannot meet, one that
// reaches at most half as many squares as the other is shut in, and alone at fault.
func piecesAtFault(ctx context.Context, q *service.Question, p muster.Problem, reason muster.Reason) ([]int, error) {
	blamed := reason.Pieces()
	if len(blamed) != 2 {
		return blamed, nil
	}
	both, err := q.Reach(ctx, p, reason)
	if err != nil {
		return nil, err
	}
	var reach [2]int
	for i, costs := range both {
		for square := range squaresOf(p.Board.Width(), p.Board.Height()) {
			if _, ok := costs.At(square); ok {
				reach[i]++
			}
		}
	}
	for i := range reach {
		if 2*reach[i] <= reach[1-i] {
			return blamed[i : i+1], nil
		}
	}
	return blamed, nil
}
