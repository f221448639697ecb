package format_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/format"
)

func results(input io.Reader) (all []*format.Result, err error) {
	for r := format.NewResultReader(input, "plan"); ; {
		result, err := r.Next()
		if err == io.EOF {
			return all, nil
		} else if err != nil {
			return all, err
		}
		all = append(all, result)
	}
}

const ridingPlan = `{"case": 1, "objective": "total", "feasible": true, "cost": 2, "meet": [2, 1], "square": "c2", ` +
	`"routes": [[], [[[2,1]], [[0,0], [2,1]]], []], "ride": {"carrier": 1, "after": 0}}` + "\n"

func TestAppendResult(t *testing.T) {
	c, empty := &mustRead(t, "3 3 A1 A1 C2")[0], &mustRead(t, "...")[0]
	meet := muster.Square{X: 2, Y: 1}
	plan := &muster.Plan{Routes: []muster.Route{nil, {{meet}, {{}, meet}}, nil}, Ride: &muster.Ride{Carrier: 1}}
	solved := muster.Solution{Feasible: true, Cost: 2, Meet: meet}
	for want, got := range map[string][]byte{
		ridingPlan: format.AppendResult(nil, c, format.Answer{Solution: solved, Plan: plan}),
		`>{"case": 1, "objective": "total", "feasible": true, "cost": 2, "meet": [2, 1], "square": "c2"}` + "\n": format.AppendResult([]byte(">"), c, format.Answer{Solution: solved, Plan: nil}),
		`{"case": 1, "objective": "total", "feasible": true, "cost": 0, "routes": []}` + "\n":                    format.AppendResult(nil, empty, format.Answer{Solution: muster.Solution{Feasible: true}, Plan: &muster.Plan{}}),
	} {
		if string(got) != want {
			t.Errorf("got  %swant %s", got, want)
		}
	}
}

func TestPrintedPlansReadBack(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		c := format.Document{Number: 3, Problem: anyProblem.Draw(rt, "problem")}
		solution, err := muster.Solve(t.Context(), c.Problem)
		want := &format.Result{Line: 1, Case: 3, Objective: &c.Problem.Objective, Feasible: solution.Feasible}
		if !solution.Feasible {
			want.Reason = solution.Reason.String()
		} else if len(c.Problem.Pieces) > 0 {
			want.Plan, err = muster.PlanTo(t.Context(), c.Problem, solution.Meet)
		}
		line := format.AppendResult(nil, &c, format.Answer{Solution: solution, Plan: &want.Plan})
		if err != nil || !json.Valid(line) {
			rt.Fatalf("printed %s, %v", line, err)
		}
		got, err := results(bytes.NewReader(line))
		if diff := cmp.Diff([]*format.Result{want}, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			rt.Fatalf("%s: %v\n%s", line, err, diff)
		}
	})
}

func TestResultsByHand(t *testing.T) {
	got, err := results(strings.NewReader("[{\"feasible\": false},\n\n{\"routes\": [[[[-1, 2]]]],\n\"meet\": [0, 1], \"cost\": 7}]"))
	want := []*format.Result{
		{Line: 1},
		{Line: 3, Feasible: true, Plan: muster.Plan{Meet: muster.Square{Y: 1}, Cost: 7, Routes: []muster.Route{{{{X: -1, Y: 2}}}}}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

var badPlans = map[string]string{
	"":                            "plan:1:1: the input is empty",
	"10\n":                        `plan:1:1: expected a plan in { }, found "10"`,
	`{"cost": 1, "meet": [0, 0]}`: `plan:1:27: a plan needs "routes"`,
	`{"routes": []}`:              `plan:1:14: a plan needs "cost"`,
	`{"cost": 0, "routes": [[]]}`: `plan:1:27: a plan needs "meet"`,
	`{"routes": [[[1, 2]]]}`:      `plan:1:15: expected the "[" of a square`,
	`{"ride": {"carrier": 1}}`:    `plan:1:23: a ride needs "after"`,
	`{"case": 0}`:                 "plan:1:10: cases count from 1",
	`{"cost": 1e18, "then": 0.5}`: `plan:1:24: "0.5" is too large, or has too many digits`,
	`{"cost": 1e30}`:              `plan:1:10: "1e30" is too large`,
	`{"cost": 1e-9999999}`:        `plan:1:10: "1e-9999999" is too large, or has too many digits`,
	ridingPlan + `{"rotes": []}`:  `plan:2:2: unknown key "rotes": did you mean "routes"?`,
}

func TestBadPlans(t *testing.T) {
	for input, want := range badPlans {
		if _, err := results(strings.NewReader(input)); !strings.HasPrefix(report(err), want) {
			t.Errorf("%q: got %s, want %s", input, report(err), want)
		}
	}
}

func TestLongPlanReadsBack(t *testing.T) {
	c := mustRead(t, `{"width": 300000, "height": 300, "pieces": [{"at": "a1", "speed": 3}, {"at": [299999, 0]}, {"at": "a1"}]}`)[0]
	plan, err := muster.PlanTo(t.Context(), c.Problem, c.Problem.Pieces[1].At)
	if err != nil {
		t.Fatal(err)
	}
	got, err := results(bytes.NewReader(format.AppendResult(nil, &c, format.Answer{Solution: muster.Solution{Feasible: true, Cost: plan.Cost, Meet: plan.Meet}, Plan: &plan})))
	sameRoute := func(a, b muster.Route) bool { return slices.EqualFunc(a, b, slices.Equal) }
	if err != nil || !slices.EqualFunc(got[0].Plan.Routes, plan.Routes, sameRoute) {
		t.Errorf("the routes have changed: %v", err)
	}
}
