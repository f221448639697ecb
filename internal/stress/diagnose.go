package stress

import (
	"context"
	"slices"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
)

// diagnose returns the known mistakes that account for a failure, or nil.
func (s *Search) diagnose(ctx context.Context, failure Trial) (*mistake.Diagnosis, error) {
	// No known mistake makes a program slow or its output endless, or needs two cases to show.
	if failure.Verdict == program.TimeOut || failure.Verdict == program.EndlessOutput || len(failure.Test.Cases) > 1 {
		return nil, nil
	}
	s.status("comparing with the known mistakes")
	const patience = 3 // time-outs before it stops, as they tell nothing
	timeOuts := 0
	return mistake.Diagnose(s.Series.judge, failure.reply(), func(tests ...judge.Test) (replies []mistake.Reply, err error) {
		if timeOuts == patience {
			return nil, nil
		}
		_, err = s.first(ctx, slices.All(tests), func(t Trial) bool {
			if t.Verdict == program.TimeOut {
				timeOuts++
			} else {
				replies = append(replies, t.reply())
			}
			return timeOuts == patience
		})
		return replies, err
	})
}

func (t Trial) reply() mistake.Reply {
	if t.Verdict != program.Accepted && t.Verdict != program.WrongAnswer {
		return mistake.Reply{Test: t.Test}
	}
	return mistake.Reply{Test: t.Test, Output: t.Output}
}
