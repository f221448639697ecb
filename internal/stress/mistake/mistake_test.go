package mistake

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/stresstest"
)

func (r rules) fails(test judge.Test) bool { return len(passing(test, r)) == 0 }

func draws(j *judge.Judge, each int) (tests []judge.Test) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, f := range family.For(j) {
		for range each {
			tests = append(tests, f.DrawCase(j, r))
		}
	}
	return tests
}

func TestSolverIsRightUnderTheRightRules(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		for _, test := range draws(j, 15) {
			if got := (rules{}).solve(test.Cases[0]); got != Answer(test.Costs[0]) {
				t.Fatalf("got %d, want %d for\n%s", got, test.Costs[0], test.Input)
			}
		}
	})
}

func TestMistakesLeftOutDoNotShow(t *testing.T) {
	leftOut := map[string]string{
		"rider": "zero-step-shortcut one-step-shortcut two-step-shortcut three-step-shortcut zero-step-or-walk one-step-or-walk " +
			"two-step-or-walk three-step-or-walk lopsided-window never-rides nearest-carries no-diagonal-steps relaxes-once needs-a-knight miscounts-lone-king", // no king
		"camelot": "rounds-down straight-jumps exactly-k-jumps blocked-by-visited prints-sentinel missing-case-label", // no speeds, and never impossible
		"ioi": "rounds-down straight-jumps exactly-k-jumps blocked-by-visited ignores-stranded infinity-overflows " +
			"swaps-rows-and-columns prints-sentinel missing-case-label",
	}
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		var names []string
		shown, tests := For(j), draws(j, 4)
		for _, m := range table() {
			if !slices.Contains(shown, m) {
				names = append(names, m.Name)
				if i := slices.IndexFunc(tests, m.forms[0].fails); i >= 0 && !m.forms[0].has(noLabel) {
					t.Errorf("%s shows on\n%s", m.Name, tests[i].Input)
				}
			}
		}
		if got := strings.Join(names, " "); got != leftOut[j.Format.String()] {
			t.Errorf("left out: %s", got)
		}
	})
}

func TestExamplesAndTrapsCatch(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		drawn := smallInputs(j, 30, 8)
		traps := Traps(j)
		for _, m := range For(j) {
			if example := m.Example(j); !m.forms[0].fails(example) || m.Answer(example.Cases[0]) == Unknown {
				t.Errorf("%s is not sure to fail its example", m.Name)
			}
			if !slices.ContainsFunc(traps, m.forms[0].fails) {
				t.Errorf("%s passes the traps", m.Name)
			}
			for _, form := range m.forms {
				if !slices.ContainsFunc(traps, form.fails) && slices.ContainsFunc(drawn, form.fails) {
					t.Errorf("%s passes the traps as %+v", m.Name, form)
				}
			}
		}
	})
}

func named(name string) *Mistake {
	return table()[slices.IndexFunc(table(), func(m *Mistake) bool { return m.Name == name })]
}

func TestTrapsCatchOrdersOfJumpsThatAreNotListed(t *testing.T) {
	traps := Traps(judge.All[0])
	for _, form := range inManyOrders(1000, blockedBySeen, blockedBySeen|depthFirst) {
		if !slices.ContainsFunc(traps, form.fails) {
			t.Fatalf("the order %v gets through", *form.order)
		}
	}
}

// diagnoseRules diagnoses a program that follows the rules, from the first trap that it fails.
func diagnoseRules(t *testing.T, j *judge.Judge, r rules) *Diagnosis {
	t.Helper()
	ask := func(tests ...judge.Test) (replies []Reply, _ error) {
		for _, test := range tests {
			answer := int64(r.solve(test.Cases[0]))
			if answer == int64(NoNumber) {
				replies = append(replies, Reply{Test: test})
				continue
			} else if answer < judge.Impossible {
				answer = 1e9
			}
			output := j.Output(answer)
			if r.has(noLabel) {
				output = fmt.Appendln(nil, answer)
			}
			replies = append(replies, Reply{test, output})
		}
		return replies, nil
	}
	first, further := probes(j)
	tests := append(first, further...)
	failure, _ := ask(tests[max(slices.IndexFunc(tests, r.fails), 0)])
	d, err := Diagnose(j, failure[0], ask)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachMistakeIsNamed(t *testing.T) {
	for _, j := range judge.All[:2] { // between them these have every mistake
		for _, m := range sharedtest.Some(9, For(j)) {
			if d := diagnoseRules(t, j, m.forms[0]); d == nil || !slices.Equal(d.Mistakes, []*Mistake{m}) {
				t.Errorf("%s is taken for %s", m.Name, describe(d))
			}
		}
	}
}

var pairs = flag.Int("pairs", 3, "how many programs with two mistakes to diagnose for each judge")

func TestNoMistakeIsNamedFalsely(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		unknown := []rules{{}}
		if j.HasKing {
			unknown = append(unknown, within(4, 0)[0], within(4, mustRide)[0])
		}
		for _, r := range sharedtest.Some(3, unknown) {
			if d := diagnoseRules(t, j, r); d != nil {
				t.Errorf("%+v is taken for %s", r, describe(d))
			}
		}
		random := rand.New(rand.NewPCG(1, 0))
		for range sharedtest.Some(3, make([]struct{}, *pairs)) {
			all := For(j)
			order := random.Perm(len(all))
			two := []*Mistake{all[order[0]], all[order[1]]}
			a, b := two[0].forms[random.IntN(len(two[0].forms))], two[1].forms[random.IntN(len(two[1].forms))]
			if !a.window.Empty() && !b.window.Empty() {
				continue
			}
			// One of the two may hide the other, so it is enough that no third is asserted.
			d := diagnoseRules(t, j, a.and(b))
			t.Logf("%s and %s: %s", two[0].Name, two[1].Name, describe(d))
			if d != nil && d.Exact && slices.ContainsFunc(d.Mistakes, func(m *Mistake) bool { return !slices.Contains(two, m) }) {
				t.Errorf("%s and %s are taken for %s", two[0].Name, two[1].Name, describe(d))
			}
		}
	})
}

func describe(d *Diagnosis) (text string) {
	if d == nil {
		return "nothing"
	}
	for _, m := range d.Mistakes {
		text += m.Name + " "
	}
	return fmt.Sprint(text, "exact: ", d.Exact)
}

func TestWrongAnswers(t *testing.T) {
	for _, c := range []struct {
		name, input string
		want        Answer
	}{
		{"two-step-shortcut", "4 5 A1 E2 D4", 5},
		{"two-step-shortcut", "30 26 B2 M16 P16 X17 W27 X30", 34},
		{"two-step-shortcut", "1 4 D1 A1", Junk},
		{"two-step-shortcut", "8 8 D4", 0},
		{"two-step-or-walk", "4 5 A1 E2 D4", 4},
		{"two-step-or-walk", "8 8 A2 D5 E7 F5", 6},
		{"three-step-or-walk", "8 8 A1 E5 F8 D7", 7},
		{"straight-jumps", "3 4 1..1 .... 1..2", 10},
		{"exactly-k-jumps", "3 2 .2 .. 2.", Impossible},
		{"ignores-stranded", "3 3 1.. .1. ...", 0},
		{"open-plane-formula", "8 8 A1 A1 B2", 2},
		{"swaps-rows-and-columns", "3 4 1..1 .... 1..2", Unknown},
		{"prints-sentinel", "1 3 1.1", Junk},
		{"relaxes-once", "9 6 A1 A9 F1 D9", 10},
		{"blocked-by-visited", "9 6 .....1 ...... ...... ...... ...... ...... ...... ...... 3.....", 3},
		{"infinity-overflows", "3 3 A1 A2 A3 B1", Overflowed},
		{"needs-a-knight", "1 1 A1", NoNumber},
	} {
		m := named(c.name)
		var answers []Answer
		for _, j := range judge.All[:2] {
			if test, err := j.Read([]byte(c.input), format.Auto); err == nil {
				answers = append(answers, m.Answer(test.Cases[0]))
			}
		}
		if !slices.Equal(answers, []Answer{c.want}) {
			t.Errorf("%s on %s: got %v, want %d", c.name, c.input, answers, c.want)
		}
	}
}
