package judge

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/muster/internal/plain"
)

// A Range includes both its ends.
type Range struct{ Min, Max int }

// ParseRange reads "5" or "1-5".
func ParseRange(text string) (Range, error) {
	from, to, isSpan := strings.Cut(text, "-")
	if !isSpan {
		to = from
	}
	least, badLeast := strconv.Atoi(from)
	most, badMost := strconv.Atoi(to)
	if badLeast != nil || badMost != nil || least < 1 || least > most {
		return Range{}, errors.New("it takes a number from 1 up, or a range such as 1-5")
	}
	return Range{least, most}, nil
}

func (r Range) String() string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

func (r Range) Contains(n int) bool { return r.Min <= n && n <= r.Max }

func (r Range) Clamp(n int) int { return min(max(n, r.Min), r.Max) }

// Subtask returns the judge with narrower limits. A zero Range leaves one as it is.
func (j *Judge) Subtask(rows, columns, pieces Range) (*Judge, error) {
	sub := *j
	sub.Rows, sub.Columns, sub.Pieces = cmp.Or(rows, j.Rows), cmp.Or(columns, j.Columns), cmp.Or(pieces, j.Pieces)
	for _, limit := range []struct {
		what            string
		wanted, allowed Range
	}{{"rows", sub.Rows, j.Rows}, {"columns", sub.Columns, j.Columns}, {"pieces", sub.Pieces, j.Pieces}} {
		if !limit.allowed.Contains(limit.wanted.Min) || !limit.allowed.Contains(limit.wanted.Max) {
			return nil, fmt.Errorf("%v allows %v %s, not %v", j.Format, limit.allowed, limit.what, limit.wanted)
		}
	}
	if sub.Rows == j.Rows && sub.Columns == j.Columns && sub.Pieces == j.Pieces {
		return j, nil
	}
	room := sub.Rows.Max * sub.Columns.Max
	if j.KnightOnKing {
		room++
	}
	if sub.Pieces.Min > room {
		return nil, fmt.Errorf("%d pieces do not fit on %s and %s", sub.Pieces.Min, plain.Plural(sub.Rows.Max, "row"), plain.Plural(sub.Columns.Max, "column"))
	}
	sub.Pieces.Max, sub.Whole = min(sub.Pieces.Max, room), j
	return &sub, nil
}
