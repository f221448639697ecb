package format

import (
	"strconv"

	"example.com/muster"
	"example.com/muster/format/internal/json"
)

// AppendAnswer appends the line that a judge expects for the solution s of c:
// the cost as a decimal, or -1 if the pieces cannot meet, after "Case N: " if the format is Rider.
func AppendAnswer(dst []byte, c *Case, s muster.Solution) []byte {
	if c.Format == Rider {
		dst = append(strconv.AppendInt(append(dst, "Case "...), int64(c.Number), 10), ": "...)
	}
	if !s.Feasible {
		return append(dst, "-1\n"...)
	}
	return append(json.AppendCost(dst, &c.Problem, s.Cost), '\n')
}

// AppendResult appends the solution s of c as a line of JSON. Unless plan is nil,
// a feasible result has its routes and its ride, and a [ResultReader] reads it back.
// The plan is not checked: it should be [muster.PlanTo]'s for s.Meet.
func AppendResult(dst []byte, c *Case, s muster.Solution, plan *muster.Plan) []byte {
	return AppendBest(dst, c, s, plan, nil)
}

// AppendBest is [AppendResult] with a list of the best squares too, as [muster.Best]
// returns them. Only a nil list is left out.
func AppendBest(dst []byte, c *Case, s muster.Solution, plan *muster.Plan, best []muster.Solution) []byte {
	answer := json.Answer{Number: c.Number, Problem: &c.Problem, Map: c.Map, Solution: s, Plan: plan, Best: best}
	return answer.Append(dst)
}
