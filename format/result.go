package format

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/muster"
)

// AppendAnswer appends the line that a judge expects for the solution s of c:
// the cost, or -1 if the pieces cannot meet, after "Case N: " if the format is Rider.
func AppendAnswer(dst []byte, c *Case, s muster.Solution) []byte {
	if c.Format == Rider {
		dst = append(appendInt(append(dst, "Case "...), c.Number), ": "...)
	}
	if !s.Feasible {
		return append(dst, "-1\n"...)
	}
	return append(appendInt(dst, s.Cost), '\n')
}

// AppendResult appends the solution s of c as a line of JSON. Unless plan is nil,
// a feasible result has its routes and its ride, and a [ResultReader] reads it back.
// The plan is not checked: it should be [muster.PlanTo]'s for s.Meet.
func AppendResult(dst []byte, c *Case, s muster.Solution, plan *muster.Plan) []byte {
	dst = appendInt(append(dst, `{"case": `...), c.Number)
	dst = appendJSONString(append(dst, `, "objective": `...), c.Problem.Objective.String())
	dst = strconv.AppendBool(append(dst, `, "feasible": `...), s.Feasible)
	if !s.Feasible {
		return append(appendJSONString(append(dst, `, "reason": `...), s.Reason.String()), "}\n"...)
	}
	dst = appendInt(append(dst, `, "cost": `...), s.Cost)
	if len(c.Problem.Pieces) > 0 {
		dst = appendSquare(append(dst, `, "meet": `...), s.Meet, ", ")
		dst = appendJSONString(append(dst, `, "square": `...), c.Problem.Board.Name(s.Meet))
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

func appendInt[Int int | int64](dst []byte, n Int) []byte {
	return strconv.AppendInt(dst, int64(n), 10)
}

func appendSquare(dst []byte, s muster.Square, comma string) []byte {
	return append(appendInt(append(appendInt(append(dst, '['), s.X), comma...), s.Y), ']')
}

// appendComma appends what goes before an element of a list.
func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ", "...)
	}
	return dst
}

// appendJSONString escapes all that is not printable, so the text is safe on a
// terminal, and survives the scanner's tidying of spaces.
func appendJSONString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case unicode.IsPrint(r):
			dst = utf8.AppendRune(dst, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
	}
	return append(dst, '"')
}
