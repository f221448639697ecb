package stress

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// An Audit is the state of a set of tests.
type Audit struct {
	Tests    int
	Faults   []error    // each a *format.Error
	Coverage []Coverage // for each mistake that the judge's inputs can show
}

// A Coverage lists the tests that catch a mistake, by name.
type Coverage struct {
	Mistake  *mistake.Mistake
	CaughtBy []string
}

// AuditTests judges the tests that [ListTests] finds. An error means that the audit
// could not be made.
func AuditTests(ctx context.Context, j *judge.Judge, paths ...string) (*Audit, error) {
	tests, orphans, err := ListTests(paths...)
	if err != nil {
		return nil, err
	}
	mistakes := mistake.For(j)
	faults, caught := make([][]error, len(tests)), make([][]bool, len(tests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, files := range tests {
		group.Go(func() (err error) {
			if err = ctx.Err(); err != nil {
				return err
			}
			var test judge.Test
			test, faults[i], err = files.audit(j)
			for _, m := range mistakes {
				caught[i] = append(caught[i], m.CaughtBy(test))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	audit := &Audit{Tests: len(tests), Faults: append(slices.Concat(faults...), orphans...)}
	for k, m := range mistakes {
		coverage := Coverage{Mistake: m}
		for i, files := range tests {
			if caught[i][k] {
				coverage.CaughtBy = append(coverage.CaughtBy, files.Name)
			}
		}
		audit.Coverage = append(audit.Coverage, coverage)
	}
	return audit, nil
}

// audit judges the files of one test. An input that is only badly laid out still has
// its answer checked and catches what it catches. One that is worse gives a test
// without cases.
func (f TestFiles) audit(j *judge.Judge) (test judge.Test, faults []error, err error) {
	input, err := readStart(f.Input)
	if err != nil {
		return test, nil, err
	}
	test, fault := j.ReadStrict(f.Input, input)
	if fault != nil {
		faults = append(faults, fault)
		if len(input) < maxFileBytes {
			test, _ = j.Read(input, j.Format)
		}
	}
	if len(f.Answers) == 0 {
		wanted := ".out or .ans"
		if isNumbered(f.Input) {
			wanted = ".a"
		}
		faults = append(faults, &format.Error{File: f.Input, Err: fmt.Errorf("it has no %s", wanted)})
	}
	wrong, err := f.checkAnswers(test)
	return test, append(faults, wrong...), err
}

// checkAnswers returns a fault for each answer file that is not the test's answer.
func (f TestFiles) checkAnswers(test judge.Test) (faults []error, err error) {
	for _, path := range f.Answers {
		answer, err := readStart(path)
		if err != nil {
			return nil, err
		}
		if fault := judge.Compare(path, answer, test.Output); fault != nil && test.Cases != nil {
			faults = append(faults, fault)
		} else if len(answer) == maxFileBytes {
			faults = append(faults, &format.Error{File: path, Err: errors.New("far too long for an answer")})
		}
	}
	return faults, nil
}
