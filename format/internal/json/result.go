package json

import (
	"strconv"

	"example.com/muster"
)

// AppendResult is format.AppendResult, for the case of that number.
func AppendResult(dst []byte, number int, p *muster.Problem, s muster.Solution, plan *muster.Plan) []byte {
	dst = appendInt(append(dst, `{"case": `...), number)
	dst = appendString(append(dst, `, "objective": `...), p.Objective.String())
	dst = strconv.AppendBool(append(dst, `, "feasible": `...), s.Feasible)
	if !s.Feasible {
		return append(appendString(append(dst, `, "reason": `...), s.Reason.String()), "}\n"...)
	}
	dst = appendInt(append(dst, `, "cost": `...), s.Cost)
	if len(p.Pieces) > 0 {
		dst = appendSquare(append(dst, `, "meet": `...), s.Meet, ", ")
		dst = appendString(append(dst, `, "square": `...), p.Board.Name(s.Meet))
	}
	if plan != nil {
		dst = appendPlan(dst, plan)
	}
	return append(dst, "}\n"...)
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
