package json

import (
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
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
	Decimals  int
}

// A ResultParser reads printed plans.
type ResultParser struct {
	tokens
	stream  stream
	started bool
}

// NewResultParser returns a parser of the text at the cursor.
func NewResultParser(l lex.Lexer) ResultParser { return ResultParser{tokens: tokens{Lexer: &l}} }

// Next returns the next result, or nil after the last.
func (p *ResultParser) Next() (*Result, *lex.Error) {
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

const (
	resultCase = iota
	resultObjective
	resultFeasible
	resultReason
	resultCost
	resultRoutes
	resultMeet
	resultSquare
	resultRide
	resultThen
	resultWorld
	resultBest
)

var (
	resultKeys  = []string{"case", "objective", "feasible", "reason", "cost", "routes", "meet", "square", "ride", "then", "world", "best"}
	meetingKeys = []string{"cost", "then", "meet", "square", "world"}
	rideKeys    = []string{"carrier", "after"}
)

func (t *tokens) result() (*Result, *lex.Error) {
	const printedBy = "muster solve --plan prints what is needed"
	if t.Peek(0) != '{' {
		return nil, t.Expected("a plan in { }").WithHint(printedBy)
	}
	result := &Result{Line: t.Pos(t.Offset()).Line, Feasible: true}
	given, err := t.object("a plan", resultKeys, func(key int) *lex.Error { return t.resultField(result, key) })
	if err != nil || !result.Feasible {
		result.Plan, result.Then, result.Decimals = muster.Plan{}, nil, 0
		return result, err
	}
	needed := keySet(1<<resultCost | 1<<resultRoutes)
	if len(result.Plan.Routes) > 0 {
		needed |= 1 << resultMeet
	}
	if err := t.require("a plan", resultKeys, given, needed); err != nil {
		return nil, err.WithHint(printedBy)
	}
	return result, nil
}

func (t *tokens) resultField(result *Result, key int) (err *lex.Error) {
	var text []byte
	switch at := t.Offset(); key {
	case resultCase:
		if result.Case, err = t.whole(); err == nil && result.Case < 1 {
			return t.Errorf(at, "cases count from 1")
		}
	case resultObjective:
		result.Objective = new(muster.Objective)
		*result.Objective, err = t.objective()
	case resultFeasible:
		result.Feasible, err = t.boolean()
	case resultReason:
		text, err = t.quoted("a reason in quotes")
		result.Reason = string(text)
	case resultCost:
		return t.cost(result, &result.Plan.Cost)
	case resultThen:
		result.Then = new(int64)
		return t.cost(result, result.Then)
	case resultWorld:
		_, _, err = pair(t, (*tokens).real) // it only repeats "meet"
	case resultBest:
		return t.array("the best squares", t.skipMeeting)
	case resultRoutes:
		result.Plan.Routes, err = t.routes()
	case resultMeet:
		result.Plan.Meet, err = t.square()
	case resultSquare:
		_, err = t.quoted("a square's name in quotes") // it only repeats "meet"
	case resultRide:
		result.Plan.Ride, err = t.ride()
	}
	return err
}

// cost reads one of a result's two costs exactly, and gives both the decimals of the finer.
func (t *tokens) cost(result *Result, cost *int64) *lex.Error {
	text := t.numberText()
	units, decimals, err := scan.Decimal(text)
	if len(text) == 0 || err == scan.ErrNotWhole {
		return t.Expected("a number")
	}
	ok := err == nil && decimals <= mostDecimals
	if ok && decimals > result.Decimals {
		ok = shift(&result.Plan.Cost, decimals-result.Decimals) && (result.Then == nil || shift(result.Then, decimals-result.Decimals))
		result.Decimals = decimals
	}
	if *cost = units; !ok || !shift(cost, result.Decimals-decimals) {
		return t.Errorf(t.Offset(), "%s is too large, or has too many digits", lex.Quoted(text))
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

// skipMeeting moves over an entry of "best", which is no part of a plan.
func (t *tokens) skipMeeting() *lex.Error {
	var ignored Result
	_, err := t.object("a meeting", meetingKeys, func(key int) *lex.Error {
		return t.resultField(&ignored, slices.Index(resultKeys, meetingKeys[key]))
	})
	return err
}

func (t *tokens) ride() (*muster.Ride, *lex.Error) {
	var values [2]int
	given, err := t.object("a ride", rideKeys, func(key int) (err *lex.Error) {
		values[key], err = t.whole()
		return err
	})
	if err == nil {
		err = t.require("a ride", rideKeys, given, 1<<len(rideKeys)-1)
	}
	return &muster.Ride{Carrier: values[0], After: values[1]}, err
}
