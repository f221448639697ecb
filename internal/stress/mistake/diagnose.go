package mistake

import (
	"cmp"
	"slices"

	"example.com/muster/internal/stress/judge"
)

// A Reply is what a program wrote for a test of one case: nothing, if it crashed.
type Reply struct {
	Test   judge.Test
	Output []byte
}

// A Diagnosis names one or two mistakes that account for all of a program's replies.
type Diagnosis struct {
	Mistakes []*Mistake
	Replies  int
	// Exact means that these mistakes predict every reply, and that no other known mistake or pair does.
	// Otherwise the program only behaves as if it had them.
	Exact bool
}

func (d *Diagnosis) String() string {
	if len(d.Mistakes) == 1 {
		return d.Mistakes[0].Name
	}
	return d.Mistakes[0].Name + " together with " + d.Mistakes[1].Name
}

// Diagnose looks for a known mistake, or a pair, that accounts for a failure and for the program's replies
// to further tests. It returns nil if there is none. ask runs the program, and may leave out some replies.
//
// It first tries the mistakes' examples and some random inputs, and then any input on which the remaining
// hypotheses disagree. As a check, the simplest hypothesis that fits must also predict the failure, which
// was not used to choose it.
func Diagnose(j *judge.Judge, failure Reply, ask func(...judge.Test) ([]Reply, error)) (*Diagnosis, error) {
	first, further := probes(j)
	replies, err := ask(first...)
	if err != nil || len(replies) < len(first)*3/4 {
		return nil, err
	}
	left := fitting(j, hypotheses(j), replies...)
	for _, test := range further {
		if disagree(left, test) {
			more, err := ask(test)
			if err != nil {
				return nil, err
			}
			left, replies = fitting(j, left, more...), append(replies, more...)
		}
	}
	if len(left) == 0 {
		return nil, nil
	}
	fewest := len(left[0].mistakes)
	if left = fitting(j, left, failure); fewest == 0 || len(left) == 0 || len(left[0].mistakes) > fewest {
		return nil, nil
	}
	best, replies := left[0], append(replies, failure)
	isRival := func(h hypothesis) bool {
		return slices.ContainsFunc(best.mistakes, func(m *Mistake) bool { return !slices.Contains(h.mistakes, m) })
	}
	unpredicted := func(r Reply) bool { return best.forms[0].solve(r.Test.Cases[0]) == Unknown }
	exact := len(best.forms) == 1 && !slices.ContainsFunc(left, isRival) && !slices.ContainsFunc(replies, unpredicted)
	return &Diagnosis{best.mistakes, len(replies), exact}, nil
}

// probes returns the tests that every program is given, and those held in reserve.
func probes(j *judge.Judge) (first, further []judge.Test) {
	for _, m := range For(j) {
		first = judge.AppendNew(first, m.Example(j))
		if m.varies && j.MaxCases > 1 {
			first = judge.AppendNew(first, m.turnedExamples(j)...)
		} else if m.varies {
			first = judge.AppendNew(first, m.legalExamples(j)...)
		}
		further = append(further, m.turnedExamples(j)...)
	}
	drawn := smallInputs(j, 60, 8)
	first = judge.AppendNew(first, drawn[:24]...)
	return first, judge.AppendNew(slices.Clone(first), append(further, drawn...)...)[len(first):]
}

// A hypothesis says that a program has exactly these mistakes. Each of its answers must then be the answer
// of one of these forms.
type hypothesis struct {
	mistakes []*Mistake
	forms    []rules
}

// hypotheses returns the hypothesis of no mistake, then those of one mistake, and then those of two. In
// each group, those with fewer forms come first.
func hypotheses(j *judge.Judge) []hypothesis {
	var singles []hypothesis
	for _, m := range For(j) {
		size := 1
		if m.varies {
			size = len(m.forms)
		}
		for forms := range slices.Chunk(m.forms, size) {
			singles = append(singles, hypothesis{[]*Mistake{m}, forms})
		}
	}
	all := append([]hypothesis{{forms: []rules{{}}}}, singles...)
	for i, a := range singles {
		for _, b := range singles[i+1:] {
			if a.mistakes[0] != b.mistakes[0] && (a.forms[0].window.Empty() || b.forms[0].window.Empty()) {
				all = append(all, a.and(b))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b hypothesis) int {
		return cmp.Or(len(a.mistakes)-len(b.mistakes), len(a.forms)-len(b.forms))
	})
	return all
}

func (h hypothesis) and(other hypothesis) hypothesis {
	both := hypothesis{mistakes: slices.Concat(h.mistakes, other.mistakes)}
	for _, r := range h.forms {
		for _, s := range other.forms {
			both.forms = append(both.forms, r.and(s))
		}
	}
	return both
}

// disagree reports whether the test may tell two of the hypotheses apart. It compares their typical forms.
// It ignores a hypothesis that only adds a varying mistake to the simplest, as its typical form predicts
// little.
func disagree(hypotheses []hypothesis, test judge.Test) bool {
	answers, s := map[Answer]bool{}, newSolver(test.Cases[0])
	for _, h := range hypotheses {
		if len(h.forms) == 1 || len(h.mistakes) == len(hypotheses[0].mistakes) {
			answers[s.solve(h.forms[0])] = true
		}
	}
	return len(answers) > 1
}

// fitting removes the hypotheses that some reply refutes. Neighbours in the list are alike, so the reply
// that refuted one hypothesis is tried first on the next.
func fitting(j *judge.Judge, hypotheses []hypothesis, replies ...Reply) []hypothesis {
	var matchers []func(rules) bool
	bySize := func(a, b Reply) int { return judge.ByWork(a.Test, b.Test) }
	for _, reply := range slices.SortedStableFunc(slices.Values(replies), bySize) {
		matchers = append(matchers, reply.matcher(j))
	}
	return slices.DeleteFunc(hypotheses, func(h hypothesis) bool {
		for i, couldGive := range matchers {
			if !slices.ContainsFunc(h.forms, couldGive) {
				copy(matchers[1:], matchers[:i])
				matchers[0] = couldGive
				return true
			}
		}
		return false
	})
}

// matcher returns a test of whether a program under some rules could give the reply.
func (r Reply) matcher(j *judge.Judge) func(rules) bool {
	number, isNumber := judge.Number(r.Output)
	labelled := judge.Same(r.Output, j.Output(number))
	isRight, s := isNumber && number == r.Test.Costs[0], newSolver(r.Test.Cases[0])
	return func(form rules) bool {
		answer := s.solve(form)
		switch {
		case answer == Unknown:
			return true
		case answer == Junk:
			return !isRight
		case answer == NoNumber || answer == AnyNumber:
			return isNumber == (answer == AnyNumber)
		case !isNumber || labelled == form.has(noLabel):
			return false
		case answer == Overflowed:
			return number < 0 || number >= unreachable
		}
		return number == int64(answer)
	}
}
