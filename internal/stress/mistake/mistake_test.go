package mistake

import (
	"slices"
	"strings"
	"testing"

	"example.com/muster/format"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/stresstest"
)

func draws(j *judge.Judge, each int) (tests []judge.Test) {
	r := family.NewRandom(1, 0)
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
			"two-step-or-walk three-step-or-walk never-rides nearest-carries no-diagonal-steps", // no king
		"camelot": "rounds-down straight-jumps exactly-k-jumps prints-sentinel", // no speeds, and never impossible
		"ioi":     "rounds-down straight-jumps exactly-k-jumps ignores-stranded swaps-rows-and-columns prints-sentinel",
	}
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		var names []string
		asked, tests := For(j), draws(j, 4)
		for _, m := range table {
			if !slices.Contains(asked, m) {
				names = append(names, m.Name)
				if i := slices.IndexFunc(tests, m.CaughtBy); i >= 0 {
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
		traps := Traps(j)
		for _, m := range For(j) {
			if example := m.Example(j); !m.CaughtBy(example) || m.Answer(example.Cases[0]) == Unknown {
				t.Errorf("%s is not sure to fail its example", m.Name)
			}
			if !slices.ContainsFunc(traps, m.CaughtBy) {
				t.Errorf("%s passes the traps", m.Name)
			}
		}
	})
}

func TestExamplesTellMistakesApart(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		mistakes := For(j)
		for _, suspect := range mistakes {
			others := slices.Clone(mistakes)
			if wider := suspect.rules; wider.window > 0 {
				wider.window++
				others = append(others, &Mistake{Name: "a wider window", rules: wider})
			}
			for _, culprit := range others {
				clears := func(m *Mistake) bool {
					example := m.Example(j)
					expected, given := suspect.Answer(example.Cases[0]), culprit.Answer(example.Cases[0])
					if expected == Junk {
						return given == Answer(example.Costs[0])
					}
					return expected != Unknown && given != Unknown && expected != given
				}
				if culprit != suspect && !slices.ContainsFunc(mistakes, clears) {
					t.Errorf("%s would be taken for %s", culprit.Name, suspect.Name)
				}
			}
		}
	})
}

func TestWrongAnswers(t *testing.T) {
	for _, c := range []struct {
		name, input string
		want        Answer
	}{
		{"two-step-shortcut", "4 5 A1 E2 D4", 5},
		{"two-step-shortcut", "30 26 B2 M16 P16 X17 W27 X30", 34},
		{"two-step-shortcut", "1 4 D1 A1", Unknown},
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
	} {
		m := table[slices.IndexFunc(table, func(m *Mistake) bool { return m.Name == c.name })]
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
