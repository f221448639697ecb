package format

import (
	"io"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// A Result is what a printed plan claims. Nothing in it has been held against a
// problem: that is for [muster.Replay] and [muster.Solve].
type Result struct {
	Line      int               // where it starts in the input
	Case      int               // 0 if it does not say
	Objective *muster.Objective // nil if it does not say
	Feasible  bool
	Reason    string      // why not, if it says
	Plan      muster.Plan // if Feasible: the meeting square, the cost, the routes and the ride
}

// A ResultReader reads what [AppendResult] writes with a plan: an object a line,
// or an array of them. A feasible result needs its cost, its routes and, if there
// are any, its "meet"; "feasible" is true unless it says otherwise. It holds one
// result at a time, and is not safe for concurrent use.
type ResultReader struct {
	source  source
	stream  jsonStream
	started bool
	err     error // once set, the answer to every Next
}

// NewResultReader returns a reader of the results in r. The name is for errors.
func NewResultReader(r io.Reader, name string) *ResultReader {
	return &ResultReader{source: newSource(r, name)}
}

// Next returns the next result, which is the caller's to keep. After the last it
// returns [io.EOF]; an input without any is an error. Every other error is an
// [*Error], and is final.
func (r *ResultReader) Next() (*Result, error) {
	if r.err != nil {
		return nil, r.err
	}
	result, fault := r.next()
	if r.err = r.source.conclude(fault); r.err == nil && result == nil {
		r.err = io.EOF
	}
	if r.err != nil {
		return nil, r.err
	}
	return result, nil
}

func (r *ResultReader) next() (*Result, *Error) {
	s := &r.source
	s.StartUnit()
	if r.started {
		if more, err := r.stream.next(s); !more {
			return nil, err
		}
	} else if s.SkipSpace() == scan.End {
		return nil, s.emptyInput()
	} else if err := r.stream.open(s); err != nil {
		return nil, err
	}
	r.started = true
	return s.result()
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
)

var (
	resultKeys = []string{"case", "objective", "feasible", "reason", "cost", "routes", "meet", "square", "ride"}
	rideKeys   = []string{"carrier", "after"}
)

func (s *source) result() (*Result, *Error) {
	const printedBy = "muster solve --plan prints what is needed"
	if s.Peek(0) != '{' {
		return nil, s.expected("a plan in { }").hint(printedBy)
	}
	result := &Result{Line: s.Pos(s.Offset()).Line, Feasible: true}
	given, err := s.jsonObject("a plan", resultKeys, func(key int) *Error { return s.resultField(result, key) })
	if err != nil || !result.Feasible {
		result.Plan = muster.Plan{}
		return result, err
	}
	needed := keySet(1<<resultCost | 1<<resultRoutes)
	if len(result.Plan.Routes) > 0 {
		needed |= 1 << resultMeet
	}
	if err := s.require("a plan", resultKeys, given, needed); err != nil {
		return nil, err.hint(printedBy)
	}
	return result, nil
}

func (s *source) resultField(result *Result, key int) (err *Error) {
	var text []byte
	switch at := s.Offset(); key {
	case resultCase:
		if result.Case, err = s.jsonInt(); err == nil && result.Case < 1 {
			return s.errorf(at, "cases count from 1")
		}
	case resultObjective:
		result.Objective = new(muster.Objective)
		*result.Objective, err = s.jsonObjective()
	case resultFeasible:
		result.Feasible, err = s.jsonBool()
	case resultReason:
		text, err = s.jsonString("a reason in quotes")
		result.Reason = string(text)
	case resultCost:
		var cost int
		cost, err = s.jsonInt()
		result.Plan.Cost = int64(cost)
	case resultRoutes:
		result.Plan.Routes, err = s.routes()
	case resultMeet:
		result.Plan.Meet, err = s.jsonSquare()
	case resultSquare:
		_, err = s.jsonString("a square's name in quotes") // it only repeats "meet"
	case resultRide:
		result.Plan.Ride, err = s.ride()
	}
	return err
}

func (s *source) ride() (*muster.Ride, *Error) {
	var values [2]int
	given, err := s.jsonObject("a ride", rideKeys, func(key int) (err *Error) {
		values[key], err = s.jsonInt()
		return err
	})
	if err == nil {
		err = s.require("a ride", rideKeys, given, 1<<len(rideKeys)-1)
	}
	return &muster.Ride{Carrier: values[0], After: values[1]}, err
}
