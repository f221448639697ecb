// Package judge knows what each online judge allows as an input, to the byte,
// and what it expects in return.
package judge

import (
	"errors"
	"slices"
	"strings"

	"example.com/muster/format"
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

	sample string // a small input that any attempt at the problem should answer
	layout func(*Judge, *cursor)
}

var All = []*Judge{
	{
		Format: format.Rider, Rows: Range{1, 10}, Columns: Range{1, 10}, Pieces: Range{1, 100},
		MaxCases: 100, MaxSpeed: 9,
		sample: "3 3 1.1 ... 1.2", layout: (*Judge).riderLayout,
	},
	{
		Format: format.Camelot, Rows: Range{1, 30}, Columns: Range{1, 26}, Pieces: Range{1, 781},
		MaxCases: 1, MaxSpeed: 1, HasKing: true, KnightOnKing: true, MustGather: true,
		sample: "8 8 D4 A3 A8 H1 H8", layout: (*Judge).camelotLayout,
	},
	{
		Format: format.IOI, Rows: Range{8, 8}, Columns: Range{8, 8}, Pieces: Range{1, 64},
		MaxCases: 1, MaxSpeed: 1, HasKing: true, MustGather: true,
		sample: "D4A3A8H1H8", layout: (*Judge).ioiLayout,
	},
}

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
		return nil, errors.New("the judges' formats are " + strings.Join(Names(), ", "))
	}
	return All[i], nil
}

func (j *Judge) Sample() (Test, error) { return j.Read([]byte(j.sample), j.Format) }
