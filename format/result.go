package format

import (
	"strconv"

	"example.com/muster"
	"example.com/muster/internal/plain"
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
		dst = append(appendInt(append(dst, "Case "...), d.Number), ": "...)
	}
	if !s.Feasible {
		return append(dst, "-1\n"...)
	}
	return append(appendCost(dst, &d.Problem, s.Cost), '\n')
}

// AppendResult appends an answer as a line of JSON. If it has a plan, a [ResultReader] reads it back.
func AppendResult(dst []byte, d *Document, a Answer) []byte {
	dst = appendInt(append(dst, `{"case": `...), d.Number)
	dst = appendString(append(dst, `, "objective": `...), d.Problem.Objective.String())
	dst = strconv.AppendBool(append(dst, `, "feasible": `...), a.Feasible)
	switch {
	case !a.Feasible:
		dst = appendString(append(dst, `, "reason": `...), d.Reason(a.Reason))
	case a.Placement != nil:
		dst = appendPlacement(append(dst, ", "...), d, a.Placement)
	default:
		dst = appendMeeting(append(dst, ", "...), d, a.Solution)
	}
	if d.Unit != "" {
		dst = appendString(append(dst, `, "unit": `...), d.Unit)
	}
	if d.Skipped != nil {
		if a.Feasible && a.Placement == nil {
			dst = appendMean(dst, &d.Problem, a.Cost)
		}
		dst = appendInt(append(dst, `, "skipped": {"pieces": `...), len(d.Skipped.Indexes))
		dst = append(append(append(dst, `, "weight": `...), plain.Exact(d.Skipped.Weight)...), '}')
	}
	if a.Best != nil {
		dst = append(dst, `, "best": [`...)
		for i, s := range a.Best {
			dst = append(appendMeeting(append(appendComma(dst, i), '{'), d, s), '}')
		}
		dst = append(dst, ']')
	}
	if a.Plan != nil && a.Plan.Places != nil {
		dst = append(dst, `, "places": [`...)
		for i, place := range a.Plan.Places {
			dst = appendSquare(appendComma(dst, i), place, ", ")
		}
		if dst = appendCost(append(dst, `], "spread": `...), &d.Problem, a.Plan.Cost); a.Apart > 1 {
			dst = appendInt(append(dst, `, "apart": `...), a.Apart)
		}
	}
	if a.Plan != nil && a.Feasible {
		dst = appendPaths(appendPlan(dst, a.Plan), d, a.Plan.Routes)
	}
	return append(dst, "}\n"...)
}

// Reason returns r in words. On a map nobody counts ranks from the bottom, so squares are [x, y].
func (d *Document) Reason(r muster.Reason) string {
	if d.Problem.Sites != nil {
		return r.String() + ": choose more sites, or leave out what is cut off with --skip-unreachable"
	}
	if d.Map == nil {
		return r.String()
	}
	return r.Describe(func(s muster.Square) string { return string(appendSquare(nil, s, ", ")) })
}

// appendMeeting appends the keys that say what a meeting costs, and where it is.
func appendMeeting(dst []byte, d *Document, s muster.Solution) []byte {
	p := &d.Problem
	dst = appendCost(append(dst, `"cost": `...), p, s.Cost)
	if p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan {
		dst = append(append(dst, `, "then": `...), p.FormatThen(s.Then)...)
	}
	if len(p.Pieces) == 0 {
		return dst
	}
	return appendPlace(append(dst, ", "...), d, s.Meet)
}

// appendPlace appends the keys that say where a meeting square or a site is.
func appendPlace(dst []byte, d *Document, at muster.Square) []byte {
	dst = appendSquare(append(dst, `"meet": `...), at, ", ")
	dst = appendString(append(dst, `, "square": `...), d.Problem.Board.Name(at))
	if d.HasWorld() {
		x, y := d.Map.Map.Centre(at)
		dst = appendPoint(append(dst, `, "world": `...), x, y)
		if lon, lat, ok := d.Map.LonLat(at); ok {
			dst = appendPoint(append(dst, `, "lonlat": `...), lon, lat)
		}
	}
	if name := d.SiteNames[at]; name != "" {
		dst = appendString(append(dst, `, "name": `...), name)
	}
	return dst
}

// appendCost appends a cost in p's units as a decimal. A whole one takes no allocation.
func appendCost(dst []byte, p *muster.Problem, cost int64) []byte {
	if p.Decimals() == 0 {
		return appendInt(dst, cost)
	}
	return append(dst, p.FormatCost(cost)...)
}

func appendPlan(dst []byte, plan *muster.Plan) []byte {
	dst = append(dst, `, "routes": [`...)
	for i, route := range plan.Routes {
		dst = append(appendComma(dst, i), '[')
		for j, move := range route {
			dst = append(appendComma(dst, j), '[')
			for k, square := range move {
				dst = appendSquare(appendComma(dst, k), square, ",")
			}
			dst = append(dst, ']')
		}
		dst = append(dst, ']')
	}
	dst = append(dst, ']')
	if plan.Sites != nil {
		dst = append(dst, `, "site": [`...)
		for i, site := range plan.Site {
			dst = appendInt(appendComma(dst, i), site)
		}
		dst = append(dst, ']')
	}
	if plan.Ride != nil {
		dst = appendInt(append(dst, `, "ride": {"carrier": `...), plan.Ride.Carrier)
		dst = append(appendInt(append(dst, `, "after": `...), plan.Ride.After), '}')
	}
	return dst
}

// appendPaths appends the corners of each route in the map's coordinates, if it has any: its start, each turn, and its end.
func appendPaths(dst []byte, d *Document, routes []muster.Route) []byte {
	if !d.HasWorld() {
		return dst
	}
	dst = append(dst, `, "paths": [`...)
	for i, route := range routes {
		dst = append(appendComma(dst, i), '[')
		at, heading, corners := d.Problem.Pieces[i].At, muster.Square{}, 0
		corner := func() {
			x, y := d.Map.Map.Centre(at)
			dst, corners = appendPoint(appendComma(dst, corners), x, y), corners+1
		}
		for _, move := range route {
			for _, to := range move {
				step := doubled(d.Map.Rules.Layout, to, at)
				if step != heading {
					corner()
				}
				at, heading = to, step
			}
		}
		corner()
		dst = append(dst, ']')
	}
	return append(dst, ']')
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
