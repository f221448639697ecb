package stress

import (
	"context"
	"slices"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// diagnose sets f.Mistake if one known mistake accounts for the failure and for the
// program's answers to all the probes, the right ones as well as the wrong.
func (s *Search) diagnose(ctx context.Context, f *Failure) error {
	if f.Verdict != WrongAnswer || len(f.Test.Cases) > 1 { // no known mistake needs two cases
		return nil
	}
	s.status("comparing with the known mistakes")
	suspects, answers := mistake.For(s.Series.judge), 0
	clearsAll := func(t Trial) bool {
		suspects = slices.DeleteFunc(suspects, func(m *mistake.Mistake) bool { return !s.fits(m, t) })
		answers++
		return len(suspects) == 0
	}
	if clearsAll(f.Trial) {
		return nil
	}
	if _, err := s.first(ctx, slices.All(probes(s.Series.judge)), clearsAll); err != nil || len(suspects) == 0 {
		return err
	}
	f.Mistake, f.Probes = suspects[0], answers
	return nil
}

// fits reports whether a program with that mistake could have given the trial.
func (s *Search) fits(m *mistake.Mistake, t Trial) bool {
	switch answer := m.Answer(t.Test.Cases[0]); answer {
	case mistake.Unknown:
		return true
	case mistake.Junk:
		return t.Verdict != Accepted
	default:
		return judge.Same(t.Result.Output, s.Series.judge.Output(int64(answer)))
	}
}

// probes returns inputs of one case. The mistakes' examples tell any two of them
// apart; the rest expose a program that is like one only on those. None is crowded,
// so that a slow program can answer them all.
func probes(j *judge.Judge) (tests []judge.Test) {
	for _, m := range mistake.For(j) {
		tests = append(tests, m.Example(j))
	}
	r := family.NewRandom(0, 0)
	for range 6 {
		for _, f := range family.For(j) {
			if test := f.DrawCase(j, r); len(test.Cases[0].Pieces) <= 8 {
				tests = append(tests, test)
			}
		}
	}
	return tests
}
