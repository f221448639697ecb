package format

import (
	"io"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// A Result is what a printed plan claims. Nothing in it has been checked against a problem: use
// [muster.Replay] and [muster.Solve] for that.
type Result struct {
	Line      int               // where it starts in the input
	Case      int               // 0 if it does not say
	Objective *muster.Objective // nil if it does not say
	Feasible  bool
	Reason    string      // why not, if it says
	Plan      muster.Plan // if Feasible: the meeting square, the cost, the routes and the ride
	Then      *int64      // the cost under the second of two objectives; nil if it does not say
	Bound     *int64      // the lower bound that it claims; nil if it does not say
	Spread    *int64      // the cost of the routes, if the plan has places; or nil
	Apart     int         // of those places; 0 if it does not say

	// Plan.Cost, Then, Bound and Spread are exactly what was written, in units of 10^-Decimals. Trailing
	// zeros are not printed, so the problem's own units may be finer.
	Decimals int
}

// FormatCost returns one of those as a decimal without trailing zeros. It is
// the same text as [muster.Problem.FormatCost] gives if the costs are equal.
func (r *Result) FormatCost(units int64) string { return plain.Decimal(units, r.Decimals) }

// A ResultReader reads what [AppendResult] writes with a plan: an object a line,
// or an array of them. A feasible result needs its cost, its routes and, if there
// are any, its "meet", or "sites" and "site"; "feasible" is true unless it says otherwise. It holds one
// result at a time, and is not safe for concurrent use.
type ResultReader struct {
	parser json.ResultParser
	err    error // once set, the answer to every Next
}

// NewResultReader returns a reader of the results in r. The name is for errors.
func NewResultReader(r io.Reader, name string) *ResultReader {
	return &ResultReader{parser: json.NewResultParser(scan.New(r, name))}
}

// Next returns the next result, which is the caller's to keep. After the last it
// returns [io.EOF]; an input without any is an error. Every other error is an
// [*Error], and is final.
func (r *ResultReader) Next() (*Result, error) {
	if r.err != nil {
		return nil, r.err
	}
	result, fault := r.parser.Next()
	if r.err = r.parser.Conclude(fault).OrNil(); r.err == nil && result == nil {
		r.err = io.EOF
	}
	if r.err != nil {
		return nil, r.err
	}
	return (*Result)(result), nil
}
