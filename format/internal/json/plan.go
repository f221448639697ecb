package json

import (
	"math"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// A Result is a format.Result.
type Result struct {
	Line      int
	Case      int
	Objective *muster.Objective
	Feasible  bool
	Reason    string
	Plan      muster.Plan
	Then      *int64
	Bound     *int64
	Spread    *int64
	Apart     int
	Decimals  int
}

// A ResultParser reads printed plans.
type ResultParser struct {
	tokens
	stream  stream
	started bool
}

// NewResultParser returns a parser of the text at the cursor.
func NewResultParser(s *scan.Scanner) ResultParser { return ResultParser{tokens: tokens{Scanner: s}} }

// Next returns the next result, or nil after the last.
func (p *ResultParser) Next() (*Result, *diag.Error) {
	p.StartUnit()
	if p.started {
		if more, err := p.stream.next(&p.tokens); !more {
			return nil, err
		}
	} else if p.SkipSpace() == scan.End {
		return nil, p.Empty()
	} else if err := p.stream.open(&p.tokens); err != nil {
		return nil, err
	}
	p.started = true
	return p.result()
}

var (
	// resultKeys start with those that a plan may be required to have.
	resultKeys = []string{"cost", "routes", "meet", "sites", "site", "places", "spread", "apart", "bound", "mean", "within", "name",
		"case", "objective", "feasible", "reason", "ride", "then", "square", "world", "lonlat", "paths", "skipped", "unit", "best"}
	rideKeys = []string{"carrier", "after"}
)

const (
	hasCostAndRoutes keySet = 1 | 2
	hasMeet          keySet = 4
	hasSites         keySet = 8 | 16
	hasSpread        keySet = 32 | 64
)

func (t *tokens) result() (*Result, *diag.Error) {
	const printedBy = "muster solve --plan prints what is needed"
	if t.Peek(0) != '{' {
		return nil, t.Expected("a plan in { }").Hint(printedBy)
	}
	result := &Result{Line: int(t.Here().Line), Feasible: true}
	given, err := t.object("a plan", resultKeys, func(key int) *diag.Error { return t.resultField(result, resultKeys[key]) })
	if err != nil || !result.Feasible {
		result.Plan, result.Then, result.Bound, result.Spread, result.Decimals = muster.Plan{}, nil, nil, nil, 0
		return result, err
	}
	needed := hasCostAndRoutes
	if given&hasSpread != 0 {
		needed |= hasSpread
	}
	if given&hasSites != 0 {
		needed |= hasSites
	} else if len(result.Plan.Routes) > 0 {
		needed |= hasMeet
	}
	if err := t.require("a plan", resultKeys, given, needed); err != nil {
		return nil, err.Hint(printedBy)
	}
	return result, nil
}

func (t *tokens) resultField(result *Result, key string) (err *diag.Error) {
	switch at := t.Offset(); key {
	case "case":
		if result.Case, err = t.whole(); err == nil && result.Case < 1 {
			return t.Errorf(at, "cases count from 1")
		}
	case "objective":
		result.Objective = new(muster.Objective)
		return t.parsed(aText, func(text string) error { return result.Objective.UnmarshalText([]byte(text)) })
	case "feasible":
		result.Feasible, err = t.boolean()
	case "reason":
		return t.parsed(aText, func(text string) error { result.Reason = text; return nil })
	case "cost":
		return t.cost(result, &result.Plan.Cost)
	case "then":
		result.Then = new(int64)
		return t.cost(result, result.Then)
	case "bound":
		result.Bound = new(int64)
		return t.cost(result, result.Bound)
	case "spread":
		result.Spread = new(int64)
		return t.cost(result, result.Spread)
	case "apart":
		result.Apart, err = t.whole()
	case "places":
		result.Plan.Places = []muster.Square{}
		return t.array("the places", func() *diag.Error {
			place, err := t.square()
			result.Plan.Places = append(result.Plan.Places, place)
			return err
		})
	case "sites":
		return t.array("the sites", func() *diag.Error { return t.site(&result.Plan) })
	case "site":
		return t.array("the pieces' sites", func() *diag.Error {
			site, err := t.whole()
			result.Plan.Site = append(result.Plan.Site, site)
			return err
		})
	case "routes":
		result.Plan.Routes, err = t.routes()
	case "meet":
		result.Plan.Meet, err = t.square()
	case "ride":
		result.Plan.Ride, err = t.ride()
	default:
		return t.skipValue(0) // the other keys only describe the plan
	}
	return err
}

// siteKeys start with the one that a site must have. The others only describe it.
var siteKeys = []string{"meet", "square", "world", "lonlat", "name", "existing", "weight", "cost"}

func (t *tokens) site(plan *muster.Plan) *diag.Error {
	given, err := t.object("a site", siteKeys, func(key int) *diag.Error {
		if key > 0 {
			return t.skipValue(0)
		}
		at, err := t.square()
		plan.Sites = append(plan.Sites, at)
		return err
	})
	if err != nil {
		return err
	}
	return t.require("a site", siteKeys, given, 1)
}

// skipValue moves over any value, which stands in so many lists.
func (t *tokens) skipValue(depth int) (err *diag.Error) {
	switch c := t.SkipSpace(); {
	case depth > 8:
		return t.Expected("a number")
	case c == '[':
		return t.array("a list", func() *diag.Error { return t.skipValue(depth + 1) })
	case c == '{':
		return t.members("an object", func(string) *diag.Error { return t.skipValue(depth + 1) })
	case scan.IsLetter(c):
		_, err = t.scalar(aBoolean)
	default:
		_, err = t.scalar(aNumber | aText)
	}
	return err
}

// cost reads one of a result's costs exactly, and gives them all the decimals of the finest.
func (t *tokens) cost(result *Result, cost *int64) *diag.Error {
	text := t.numberText()
	units, decimals, err := scan.Decimal(text)
	if len(text) == 0 || err == scan.ErrNotWhole {
		return t.Expected("a number")
	}
	ok := err == nil && decimals <= mostDecimals
	if ok && decimals > result.Decimals {
		for _, other := range []*int64{&result.Plan.Cost, result.Then, result.Bound, result.Spread} {
			ok = ok && (other == nil || shift(other, decimals-result.Decimals))
		}
		result.Decimals = decimals
	}
	if *cost = units; !ok || !shift(cost, result.Decimals-decimals) {
		return t.Errorf(t.Offset(), "%s is too large, or has too many digits", plain.Quote(text))
	}
	t.Skip(len(text))
	return nil
}

const mostDecimals = 30

// shift multiplies n by 10 so many times, and reports whether it still fits.
func shift(n *int64, places int) bool {
	for range places {
		if *n > math.MaxInt64/10 || *n < math.MinInt64/10 {
			return false
		}
		*n *= 10
	}
	return true
}

// routes reads a plan's routes into one array of squares and one of moves.
func (t *tokens) routes() ([]muster.Route, *diag.Error) {
	var squares record.List[[2]int32] // no square of a board needs more
	var moveEnds, routeEnds record.List[int32]
	list := func(what string, ends *record.List[int32], parts interface{ Len() int }, part func() *diag.Error) *diag.Error {
		err := t.array(what, func() *diag.Error {
			if parts.Len() == muster.MaxPlanJumps { // which is as many as a problem has pieces
				return t.PastLimit(t.Offset(), muster.MaxPlanJumps, "jumps in a plan")
			}
			return part()
		})
		ends.Add(int32(parts.Len()))
		return err
	}
	jump := func() *diag.Error {
		s, err := t.square()
		squares.Add([2]int32{int32(min(max(s.X, math.MinInt32), math.MaxInt32)), int32(min(max(s.Y, math.MinInt32), math.MaxInt32))})
		return err
	}
	move := func() *diag.Error { return list("a move", &moveEnds, &squares, jump) }
	route := func() *diag.Error { return list("a route", &routeEnds, &moveEnds, move) }
	if err := list("the routes", new(record.List[int32]), &routeEnds, route); err != nil {
		return nil, err
	}
	all := make([]muster.Square, squares.Len())
	for i := range all {
		all[i] = muster.Square{X: int(squares.At(i)[0]), Y: int(squares.At(i)[1])}
	}
	return divide[muster.Route](divide[muster.Move](all, &moveEnds), &routeEnds), nil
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

func (t *tokens) ride() (*muster.Ride, *diag.Error) {
	var values [2]int
	given, err := t.object("a ride", rideKeys, func(key int) (err *diag.Error) {
		values[key], err = t.whole()
		return err
	})
	if err == nil {
		err = t.require("a ride", rideKeys, given, 1<<len(rideKeys)-1)
	}
	return &muster.Ride{Carrier: values[0], After: values[1]}, err
}
