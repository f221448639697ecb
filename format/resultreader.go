package format

import (
	"cmp"
	"io"
	"math"
	"math/big"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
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
	json json.Reader
	err  error // once set, the answer to every Next
}

// NewResultReader returns a reader of the results in r. The name is for errors.
func NewResultReader(r io.Reader, name string) *ResultReader {
	return &ResultReader{json: json.Reader{Scanner: scan.New(r, name)}}
}

// Next returns the next result, which is the caller's to keep. After the last it
// returns [io.EOF]; an input without any is an error. Every other error is an
// [*Error], and is final.
func (r *ResultReader) Next() (result *Result, _ error) {
	if r.err == nil {
		r.err = r.json.Conclude(diag.Catch(func() { result = r.next() })).OrNil()
	}
	if r.err != nil || result == nil {
		r.err = cmp.Or(r.err, io.EOF)
		return nil, r.err
	}
	return result, nil
}

func (r *ResultReader) next() *Result {
	in := &r.json
	if in.StartUnit(); !in.Next() {
		return nil
	}
	const printedBy = "muster solve --plan prints what is needed"
	if in.Peek(0) != '{' {
		diag.Raise(in.Expected("a plan in { }").Hint(printedBy))
	}
	result, given := &Result{Line: int(in.Here().Line), Feasible: true}, map[string]bool{}
	for _, key := range in.Object("a plan", resultKeys, 0) {
		given[key] = true
		result.read(in, key)
	}
	if !result.Feasible {
		return &Result{Line: result.Line, Case: result.Case, Objective: result.Objective, Reason: result.Reason}
	}
	need := func(key string, isNeeded bool) {
		if isNeeded && !given[key] {
			diag.Raise(in.Lacks("a plan", key).Hint(printedBy))
		}
	}
	need("cost", true)
	need("routes", true)
	need("meet", len(result.Plan.Routes) > 0 && !given["sites"] && !given["site"])
	need("sites", given["site"])
	need("site", given["sites"])
	need("places", given["spread"])
	need("spread", given["places"])
	return result
}

var resultKeys = []string{
	"cost", "routes", "meet", "sites", "site", "places", "spread", "apart", "bound", "mean", "within", "name", "case", "objective",
	"feasible", "reason", "ride", "then", "square", "world", "lonlat", "paths", "skipped", "unit", "best",
}

var siteKeys = []string{"meet", "square", "world", "lonlat", "name", "existing", "weight", "cost"}

// read reads the value of a key.
func (r *Result) read(in *json.Reader, key string) {
	switch at, plan := in.Offset(), &r.Plan; key {
	case "case":
		if r.Case = in.Whole(); r.Case < 1 {
			in.Fail(at, "cases count from 1")
		}
	case "objective":
		r.Objective = new(muster.Objective)
		in.Check(at, r.Objective.UnmarshalText(in.Scalar(json.Text)))
	case "feasible":
		r.Feasible = in.Bool()
	case "reason":
		r.Reason = in.Value(json.Text)
	case "cost":
		plan.Cost = r.readCost(in)
	case "then":
		r.Then = new(r.readCost(in))
	case "bound":
		r.Bound = new(r.readCost(in))
	case "spread":
		r.Spread = new(r.readCost(in))
	case "apart":
		r.Apart = in.Whole()
	case "meet":
		plan.Meet = readSquare(in)
	case "routes":
		plan.Routes = readRoutes(in)
	case "places":
		plan.Places = []muster.Square{}
		for range in.Array("the places") {
			plan.Places = append(plan.Places, readSquare(in))
		}
	case "sites":
		for range in.Array("the sites") {
			for _, key := range in.Object("a site", siteKeys, 1) {
				if key == "meet" {
					plan.Sites = append(plan.Sites, readSquare(in))
				} else {
					in.SkipValue()
				}
			}
		}
	case "site":
		for range in.Array("the pieces' sites") {
			plan.Site = append(plan.Site, in.Whole())
		}
	case "ride":
		var values [2]int
		for i := range in.Object("a ride", []string{"carrier", "after"}, 2) {
			values[i] = in.Whole()
		}
		plan.Ride = &muster.Ride{Carrier: values[0], After: values[1]}
	default:
		in.SkipValue() // the other keys only describe the plan
	}
}

// readCost reads one of the costs exactly, and gives them all the decimals of the finest.
func (r *Result) readCost(in *json.Reader) int64 {
	const mostDecimals = 30
	at, text := in.Offset(), in.Scalar(json.Number)
	need := func(fits bool) {
		if !fits {
			in.Fail(at, "%s is too large, or has too many digits", plain.Quote(text))
		}
	}
	shift := func(n *big.Rat, places int) int64 {
		for range places {
			n.Mul(n, big.NewRat(10, 1))
		}
		need(n.Num().IsInt64())
		return n.Num().Int64()
	}
	exact := scan.Exact(text)
	need(exact != nil)
	decimals, _ := exact.FloatPrec()
	need(decimals <= mostDecimals)
	for _, cost := range []*int64{&r.Plan.Cost, r.Then, r.Bound, r.Spread} {
		if cost != nil && decimals > r.Decimals {
			*cost = shift(big.NewRat(*cost, 1), decimals-r.Decimals)
		}
	}
	r.Decimals = max(r.Decimals, decimals)
	return shift(exact, r.Decimals)
}

func readSquare(in *json.Reader) muster.Square {
	var xy [2]int
	for axis := range in.Pair {
		xy[axis] = in.Whole()
	}
	return muster.Square{X: xy[0], Y: xy[1]}
}

// readRoutes reads a plan's routes into one array of squares and one of moves.
func readRoutes(in *json.Reader) []muster.Route {
	var squares record.List[[2]int32] // no square of a board needs more
	var moveEnds, routeEnds record.List[int32]
	for range in.Array("the routes") {
		limitPlan(in, routeEnds.Len())
		for range in.Array("a route") {
			limitPlan(in, moveEnds.Len())
			readMove(in, &squares)
			moveEnds.Add(int32(squares.Len()))
		}
		routeEnds.Add(int32(moveEnds.Len()))
	}
	all := make([]muster.Square, squares.Len())
	for i := range all {
		all[i] = muster.Square{X: int(squares.At(i)[0]), Y: int(squares.At(i)[1])}
	}
	return divide[muster.Route](divide[muster.Move](all, &moveEnds), &routeEnds)
}

func readMove(in *json.Reader, squares *record.List[[2]int32]) {
	narrow := func(n int) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
	for range in.Array("a move") {
		limitPlan(in, squares.Len())
		s := readSquare(in)
		squares.Add([2]int32{narrow(s.X), narrow(s.Y)})
	}
}

// limitPlan refuses one more jump, move or route, if there are as many as a plan may have.
func limitPlan(in *json.Reader, count int) {
	if count == muster.MaxPlanJumps { // which is as many as a problem has pieces
		diag.Raise(in.PastLimit(in.Offset(), muster.MaxPlanJumps, "jumps in a plan"))
	}
}

// divide cuts whole into parts that end where the list says.
func divide[Part ~[]E, E any](whole []E, ends *record.List[int32]) []Part {
	parts, start := make([]Part, ends.Len()), int32(0)
	for i := range parts {
		end := ends.Get(i)
		parts[i], start = whole[start:end:end], end
	}
	return parts
}
