// Package judge knows what each online judge allows as an input, to the byte,
// and what it expects in return.
package judge

import (
	"errors"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// A Judge is a format with its limits.
type Judge struct {
	Format        format.Format
	Rows, Columns Range
	MaxCases      int
	MaxSpeed      int
	HasKing       bool
	KingShares    bool // a knight may start on the king's square
	MustGather    bool // no case is impossible

	layout func(*Judge, *cursor)
}

// A Range includes both its ends.
type Range struct{ Min, Max int }

// All lists the judges.
var All = []*Judge{
	{
		Format: format.Rider, Rows: Range{1, 10}, Columns: Range{1, 10}, MaxCases: 100, MaxSpeed: 9,
		layout: (*Judge).riderLayout,
	},
	{
		Format: format.Camelot, Rows: Range{1, 30}, Columns: Range{1, 26}, MaxCases: 1, MaxSpeed: 1,
		HasKing: true, KingShares: true, MustGather: true, layout: (*Judge).camelotLayout,
	},
	{
		Format: format.IOI, Rows: Range{8, 8}, Columns: Range{8, 8}, MaxCases: 1, MaxSpeed: 1,
		HasKing: true, MustGather: true, layout: (*Judge).ioiLayout,
	},
}

// Names lists the judges' formats.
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

// Problem puts pieces on an open board of a size that some judge allows.
func Problem(width, height int, pieces []muster.Piece) muster.Problem {
	board, _ := muster.NewBoard(width, height) // if there is none, Judge.Test says so
	return muster.Problem{Board: board, Pieces: pieces}
}
