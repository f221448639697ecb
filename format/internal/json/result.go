package json

import (
	"strconv"

	"example.com/muster"
	"example.com/muster/maps"
)

// An Answer is a solved case, to be printed.
type Answer struct {
	Number   int
	Problem  *muster.Problem
	Map      *maps.Legend // may be nil, as may Plan and Best
	Solution muster.Solution
	Plan     *muster.Plan
	Best     []muster.Solution
}

// Append appends the answer as a line.
func (a *Answer) Append(dst []byte) []byte {
	dst = appendInt(append(dst, `{"case": `...), a.Number)
	dst = appendString(append(dst, `, "objective": `...), a.Problem.Objective.String())
	dst = strconv.AppendBool(append(dst, `, "feasible": `...), a.Solution.Feasible)
	if a.Solution.Feasible {
		dst = a.appendMeeting(append(dst, ", "...), a.Solution)
	} else {
		dst = appendString(append(dst, `, "reason": `...), Reason(a.Solution.Reason, a.Map != nil))
	}
	if a.Best != nil {
		dst = append(dst, `, "best": [`...)
		for i, s := range a.Best {
			dst = append(a.appendMeeting(append(appendComma(dst, i), '{'), s), '}')
		}
		dst = append(dst, ']')
	}
	if a.Plan != nil && a.Solution.Feasible {
		dst = appendPlan(dst, a.Plan)
	}
	return append(dst, "}\n"...)
}

// Reason returns a reason in words. On a map, nobody counts ranks from the bottom.
func Reason(r muster.Reason, onMap bool) string {
	if !onMap {
		return r.String()
	}
	return r.Describe(func(s muster.Square) string { return string(appendSquare(nil, s, ", ")) })
}

// appendMeeting appends the keys that say what a meeting costs, and where it is.
func (a *Answer) appendMeeting(dst []byte, s muster.Solution) []byte {
	p := a.Problem
	dst = AppendCost(append(dst, `"cost": `...), p, s.Cost)
	if p.Objective == muster.MakespanTotal || p.Objective == muster.TotalMakespan {
		dst = AppendCost(append(dst, `, "then": `...), p, s.Then)
	}
	if len(p.Pieces) == 0 {
		return dst
	}
	dst = appendSquare(append(dst, `, "meet": `...), s.Meet, ", ")
	dst = appendString(append(dst, `, "square": `...), p.Board.Name(s.Meet))
	if a.Map != nil && a.Map.Map.Frame != nil {
		x, y := a.Map.Map.Centre(s.Meet)
		dst = strconv.AppendFloat(append(dst, `, "world": [`...), x, 'f', -1, 64)
		dst = append(strconv.AppendFloat(append(dst, ", "...), y, 'f', -1, 64), ']')
	}
	return dst
}

// AppendCost appends a cost in p's units as a decimal. A whole one takes no allocation.
func AppendCost(dst []byte, p *muster.Problem, cost int64) []byte {
	if p.Board == nil || !p.Board.HasTerrain() {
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
	if plan.Ride != nil {
		dst = appendInt(append(dst, `, "ride": {"carrier": `...), plan.Ride.Carrier)
		dst = append(appendInt(append(dst, `, "after": `...), plan.Ride.After), '}')
	}
	return dst
}
