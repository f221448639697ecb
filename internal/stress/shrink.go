package stress

import (
	"context"
	"iter"

	"example.com/muster"
	"example.com/muster/internal/stress/judge"
)

// A shrinker replaces a failure's trial by simpler ones with the same verdict.
type shrinker struct {
	*Search
	*Failure
	expired func() bool
	seen    map[string]bool // the inputs that have been judged
}

// shrink goes on until no edit keeps the verdict, or the time is up.
func (s *Search) shrink(ctx context.Context, f *Failure) error {
	sh := shrinker{s, f, timer(s.ShrinkFor), map[string]bool{}}
	// Drop cases first, as shrinking a needless case would take as many runs as the one that matters.
	err := sh.repeat(ctx, dropCases)
	if err == nil {
		err = sh.repeat(ctx, passes(s.Series.judge)...)
	}
	f.Minimal = !sh.expired()
	return err
}

// repeat makes rounds of the passes until one changes nothing.
func (sh shrinker) repeat(ctx context.Context, passes ...pass) error {
	for before := ""; before != string(sh.Test.Input) && !sh.expired(); {
		before = string(sh.Test.Input)
		for _, pass := range passes {
			if err := sh.apply(ctx, pass); err != nil {
				return err
			}
		}
	}
	return nil
}

// apply goes once through a pass. After an edit succeeds it resumes at about the same place, since the
// larger cuts have just failed. The next round tries them again.
func (sh shrinker) apply(ctx context.Context, pass pass) error {
	for from := 0; ; {
		sh.status("%s; shrinking, now %s", sh.Verdict, sh.Test.Size())
		var judged []string // added to seen only afterwards, as candidates reads that concurrently
		simpler, err := sh.first(ctx, sh.candidates(pass(sh.Test.Cases), from), func(t Trial) bool {
			judged = append(judged, string(t.Test.Input))
			return t.Verdict == sh.Verdict
		})
		for _, input := range judged {
			sh.seen[input] = true
		}
		if simpler == nil {
			return err
		}
		sh.Trial, from = *simpler, simpler.Index
	}
}

// candidates yields the inputs from that index on, as far as they are legal and new.
func (sh shrinker) candidates(inputs iter.Seq[[]muster.Problem], from int) iter.Seq2[int, judge.Test] {
	return func(yield func(int, judge.Test) bool) {
		offered, i := map[string]bool{}, -1
		for cases := range inputs {
			if i++; i < from {
				continue
			}
			test, err := sh.Series.judge.Test(cases...)
			input := string(test.Input)
			isNew := err == nil && !sh.seen[input] && !offered[input]
			if offered[input] = true; sh.expired() || isNew && !yield(i, test) {
				return
			}
		}
	}
}
