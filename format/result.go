package format

import (
	"fmt"
	"math"
	"strconv"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

// An Answer is all that was worked out for a document.
type Answer struct {
	muster.Solution
	Best      []muster.Solution // as [muster.Best] returns them; nil unless they were asked for
	Placement *muster.Placement // for a problem with a siting, when the solution has no square
	Plan      *muster.Plan      // for the solution's square; nil unless it was asked for, and there is one
	Apart     int               // of the plan's places, if that was asked for
}

// AppendAnswer appends the line that a judge expects for the solution s of d:
// the cost as a decimal, or -1 if the pieces cannot meet, after "Case N: " if the format is Rider.
func AppendAnswer(dst []byte, d *Document, s muster.Solution) []byte {
	if d.Format == Rider {
		dst = append(strconv.AppendInt(append(dst, "Case "...), int64(d.Number), 10), ": "...)
	}
	if !s.Feasible {
		return append(dst, "-1\n"...)
	}
	return append(plain.AppendDecimal(dst, s.Cost, d.Problem.Decimals()), '\n')
}

// AppendResult appends an answer as a line of JSON. If it has a plan, a [ResultReader] reads it back.
func AppendResult(dst []byte, d *Document, a Answer) []byte {
	w := writer{json.Writer{Text: dst}, d}
	w.Object(func() { w.answer(&a) })
	return append(w.Text, '\n')
}

// Reason returns r in words. On a map nobody counts ranks from the bottom, so squares are [x, y].
func (d *Document) Reason(r muster.Reason) string {
	if d.Problem.Sites != nil {
		return r.String() + ": choose more sites, or leave out what is cut off with --skip-unreachable"
	}
	if d.Map == nil {
		return r.String()
	}
	return r.Describe(func(s muster.Square) string { return fmt.Sprintf("[%d, %d]", s.X, s.Y) })
}

// A writer writes JSON about a document. Most of its methods write some members of an object.
type writer struct {
	json.Writer
	d *Document
}

func (w *writer) answer(a *Answer) {
	p := &w.d.Problem
	w.Key("case").Int(w.d.Number)
	w.Key("objective").String(p.Objective.String())
	switch w.Key("feasible").Bool(a.Feasible); {
	case !a.Feasible:
		w.Key("reason").String(w.d.Reason(a.Reason))
	case a.Placement != nil:
		w.placement(a.Placement)
	default:
		w.meeting(a.Solution)
	}
	w.Optional("unit", w.d.Unit)
	if skipped := w.d.Skipped; skipped != nil {
		if a.Feasible && a.Placement == nil {
			w.mean(a.Cost)
		}
		w.Key("skipped").Object(func() {
			w.Key("pieces").Int(len(skipped.Indexes))
			w.Key("weight").Real(skipped.Weight)
		})
	}
	if a.Best != nil {
		w.Key("best").Objects(len(a.Best), func(i int) { w.meeting(a.Best[i]) })
	}
	if a.Plan != nil && a.Plan.Places != nil {
		w.Key("places").List(len(a.Plan.Places), func(i int) { w.Square(a.Plan.Places[i]) })
		if w.Key("spread").Decimal(a.Plan.Cost, p.Decimals()); a.Apart > 1 {
			w.Key("apart").Int(a.Apart)
		}
	}
	if a.Plan != nil && a.Feasible {
		w.plan(a.Plan)
	}
}

// meeting says what a meeting costs, and where it is.
func (w *writer) meeting(s muster.Solution) {
	p := &w.d.Problem
	w.Key("cost").Decimal(s.Cost, p.Decimals())
	if p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan {
		w.Key("then").Raw(p.FormatThen(s.Then))
	}
	if len(p.Pieces) > 0 {
		w.place(s.Meet)
	}
}

// place says where a meeting square or a site is.
func (w *writer) place(at muster.Square) {
	w.Key("meet").Square(at)
	w.Key("square").String(w.d.Problem.Board.Name(at))
	if w.d.HasWorld() {
		w.Key("world").Point(w.d.Map.Centre(at))
		if lon, lat, ok := w.d.Map.LonLat(at); ok {
			w.Key("lonlat").Point(lon, lat)
		}
	}
	w.Optional("name", w.d.SiteNames[at])
}

// placement says what some sites cost, and where they are.
func (w *writer) placement(placement *muster.Placement) {
	p := &w.d.Problem
	w.Key("cost").Raw(p.FormatCost(placement.Cost))
	w.Key("bound").Raw(p.FormatCost(placement.Bound))
	if w.mean(placement.Cost); p.Sites.Within != nil {
		w.Key("within").Raw(p.FormatWeight(placement.Within))
	}
	w.Key("sites").Objects(len(placement.Sites), func(i int) {
		site := &placement.Sites[i]
		w.place(site.At)
		w.Key("existing").Bool(site.Existing)
		w.Key("weight").Raw(p.FormatWeight(site.Weight))
		w.Key("cost").Raw(p.FormatCost(site.Cost))
	})
}

// mean gives a cost over the weight, to three decimals or more, if the objective is a sum.
func (w *writer) mean(cost int64) {
	p, weight := &w.d.Problem, int64(0)
	for _, piece := range p.Pieces {
		weight += record.WeightOf(piece)
	}
	if weight > 0 && (p.Objective == muster.Total || p.Objective == muster.Coverage) {
		decimals := p.Decimals() - p.WeightDecimals
		mean := float64(cost) / float64(weight) * math.Pow10(max(3-decimals, 0))
		w.Key("mean").Raw(strconv.FormatFloat(math.Round(mean)/math.Pow10(max(decimals, 3)), 'f', -1, 64))
	}
}

func (w *writer) plan(plan *muster.Plan) {
	w.Key("routes").List(len(plan.Routes), func(i int) {
		w.List(len(plan.Routes[i]), func(j int) {
			move := plan.Routes[i][j]
			w.List(len(move), func(k int) { w.Jump(move[k]) })
		})
	})
	if plan.Sites != nil {
		w.Key("site").List(len(plan.Site), func(i int) { w.Int(plan.Site[i]) })
	}
	if plan.Ride != nil {
		w.Key("ride").Object(func() {
			w.Key("carrier").Int(plan.Ride.Carrier)
			w.Key("after").Int(plan.Ride.After)
		})
	}
	if w.d.HasWorld() {
		w.Key("paths").List(len(plan.Routes), func(i int) {
			path := corners(w.d.Map.Rules.Layout, w.d.Problem.Pieces[i].At, plan.Routes[i])
			w.List(len(path), func(j int) { w.Point(w.d.Map.Centre(path[j])) })
		})
	}
}

// corners returns the start of a route, each square on which it turns, and its end.
func corners(layout muster.Layout, at muster.Square, route muster.Route) (path []muster.Square) {
	var heading muster.Square
	for _, move := range route {
		for _, to := range move {
			if step := doubled(layout, to, at); step != heading {
				path, heading = append(path, at), step
			}
			at = to
		}
	}
	return append(path, at)
}

// doubled returns the offset from one square to another in half steps. In those units, the steps along a
// straight line of hexes are all equal.
func doubled(layout muster.Layout, to, from muster.Square) muster.Square {
	step := muster.Square{X: 2 * (to.X - from.X), Y: 2 * (to.Y - from.Y)}
	switch layout {
	case muster.OddR:
		step.X += to.Y&1 - from.Y&1
	case muster.EvenR:
		step.X -= to.Y&1 - from.Y&1
	case muster.OddQ:
		step.Y += to.X&1 - from.X&1
	case muster.EvenQ:
		step.Y -= to.X&1 - from.X&1
	}
	return step
}
