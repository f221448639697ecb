// Package judge knows what each online judge allows as an input, to the byte,
// and what it expects in return.
package judge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/format"
	"example.com/muster/internal/plain"
)

// A Judge is an online judge's input format, together with its limits.
type Judge struct {
	Format        format.Format
	Rows, Columns Range
	Pieces        Range // of a case, the king included
	MaxCases      int
	MaxSpeed      int
	HasKing       bool
	KnightOnKing  bool // a knight may start on the king's square
	MustGather    bool // no case is impossible

	Whole *Judge // for a subtask, the judge whose limits it narrows

	samples [2]string // small inputs, with different answers, that any attempt at the problem should pass
	layout  func(*Judge, *cursor)
}

var All = []*Judge{
	{
		Format: format.Rider, Rows: Range{1, 10}, Columns: Range{1, 10}, Pieces: Range{1, 100},
		MaxCases: 100, MaxSpeed: 9,
		samples: [2]string{"3 3 1.1 ... 1.2", "3 3 1.. ..1 ..."}, layout: (*Judge).riderLayout,
	},
	{
		Format: format.Camelot, Rows: Range{1, 30}, Columns: Range{1, 26}, Pieces: Range{1, 781},
		MaxCases: 1, MaxSpeed: 1, HasKing: true, KnightOnKing: true, MustGather: true,
		samples: [2]string{"8 8 D4 A3 A8 H1 H8", "8 8 B2 B1 C3"}, layout: (*Judge).camelotLayout,
	},
	{
		Format: format.IOI, Rows: Range{8, 8}, Columns: Range{8, 8}, Pieces: Range{1, 64},
		MaxCases: 1, MaxSpeed: 1, HasKing: true, MustGather: true,
		samples: [2]string{"D4A3A8H1H8", "B2B1C3"}, layout: (*Judge).ioiLayout,
	},
}

// Choices names the judges, for people.
const Choices = "rider (LightOJ's Rider), camelot (USACO's Camelot) or ioi (the IOI's Camelot, on 8×8)"

func Names() (names []string) {
	for _, j := range All {
		names = append(names, j.Format.String())
	}
	return names
}

// Find returns the judge that uses the format of that name.
func Find(name string) (*Judge, error) {
	i := slices.Index(Names(), strings.ToLower(name))
	if i < 0 {
		return nil, errors.New("the judges' formats are " + Choices)
	}
	return All[i], nil
}

func (j *Judge) Sample(i int) Test {
	test, _ := j.Read([]byte(j.samples[i]), j.Format) // it is legal
	return test
}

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
		return nil, fmt.Errorf("%d pieces do not fit on %s and %s",
			sub.Pieces.Min, plain.Plural(sub.Rows.Max, "row"), plain.Plural(sub.Columns.Max, "column"))
	}
	sub.Pieces.Max, sub.Whole = min(sub.Pieces.Max, room), j
	return &sub, nil
}
