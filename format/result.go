package format

import (
	"strconv"

	"example.com/muster"
	"example.com/muster/format/internal/json"
)

// AppendAnswer appends the line that a judge expects for the solution s of c:
// the cost, or -1 if the pieces cannot meet, after "Case N: " if the format is Rider.
func AppendAnswer(dst []byte, c *Case, s muster.Solution) []byte {
	if c.Format == Rider {
		dst = append(strconv.AppendInt(append(dst, "Case "...), int64(c.Number), 10), ": "...)
	}
	if !s.Feasible {
		return append(dst, "-1\n"...)
	}
	return append(strconv.AppendInt(dst, s.Cost, 10), '\n')
}

// AppendResult appends the solution s of c as a line of JSON. Unless plan is nil,
// a feasible result has its routes and its ride, and a [ResultReader] reads it back.
// The plan is not checked: it should be [muster.PlanTo]'s for s.Meet.
func AppendResult(dst []byte, c *Case, s muster.Solution, plan *muster.Plan) []byte {
	return json.AppendResult(dst, c.Number, &c.Problem, s, plan)
}
