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

// An Audit reports on a set of tests: what is wrong with them, and which known mistakes they catch.
type Audit struct {
	Tests    int
	Faults   []error                       // each a *format.Error
	CaughtBy map[*mistake.Mistake][]string // the names of the tests that catch each
}

// AuditTests judges the tests that [ListTests] finds. An error means that the audit
// could not be made.
func AuditTests(ctx context.Context, j *judge.Judge, paths ...string) (*Audit, error) {
	tests, orphans, err := ListTests(paths...)
	if err != nil {
		return nil, err
	}
	mistakes := mistake.For(j)
	faults, caught := make([][]error, len(tests)), make([][]*mistake.Mistake, len(tests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, files := range tests {
		group.Go(func() (err error) {
			if err = ctx.Err(); err != nil {
				return err
			}
			var test judge.Test
			test, faults[i], err = files.audit(j)
			caught[i] = mistake.CaughtBy(test, mistakes...)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	audit := &Audit{len(tests), append(slices.Concat(faults...), orphans...), map[*mistake.Mistake][]string{}}
	for i, files := range tests {
		for _, m := range caught[i] {
			audit.CaughtBy[m] = append(audit.CaughtBy[m], files.Name)
		}
	}
	return audit, nil
}

// audit checks the files of one test. If the input is legal but for its layout, the answer is still
// checked, and the test still counts as catching mistakes.
func (f TestFiles) audit(j *judge.Judge) (test judge.Test, faults []error, err error) {
	test, fault, wrongAnswers, err := f.read(j)
	if fault != nil {
		faults = append(faults, fault)
	}
	if len(f.Answers) == 0 {
		wanted := ".out or .ans"
		if isNumbered(f.Input) {
			wanted = ".a"
		}
		faults = append(faults, &format.Error{File: f.Input, Err: fmt.Errorf("it has no %s", wanted)})
	}
	return test, append(faults, wrongAnswers...), err
}

// Load reads a test to run programs on. Programs get the input byte for byte, and are judged against
// Muster's own answer, so that a wrong answer file cannot fail a right program. Such a file is returned as
// a fault. The answer file is used only if the input is outside the judge's limits.
func (f TestFiles) Load(j *judge.Judge) (test judge.Test, faults []error, err error) {
	test, fault, wrongAnswers, err := f.read(j)
	switch {
	case err != nil:
	case len(test.Input) == maxFileBytes:
		err = fmt.Errorf("%s is far too long for a test", f.Input)
	case test.Cases != nil:
		for _, wrong := range wrongAnswers {
			faults = append(faults, fmt.Errorf("%w; programs are held to the right answer", wrong))
		}
	case len(f.Answers) == 0:
		err = fault
	default:
		faults = append(faults, fmt.Errorf("%w; its answer is taken on trust", fault))
		test.Output, err = readStart(f.Answers[0])
	}
	return test, faults, err
}

// read returns the test, the first way in which its input breaks the judge's layout or limits, and a fault
// for each wrong answer file. A test outside the limits has its input but no cases.
func (f TestFiles) read(j *judge.Judge) (test judge.Test, fault error, wrongAnswers []error, err error) {
	input, err := readStart(f.Input)
	if err != nil {
		return test, nil, nil, err
	}
	if test, fault = j.ReadStrict(f.Input, input); fault != nil && len(input) < maxFileBytes {
		test, _ = j.Read(input, j.Format)
	}
	test.Input = input
	for _, path := range f.Answers {
		answer, err := readStart(path)
		if err != nil {
			return test, nil, nil, err
		}
		if wrong := judge.Compare(path, answer, test.Output); wrong != nil && test.Cases != nil {
			wrongAnswers = append(wrongAnswers, wrong)
		} else if len(answer) == maxFileBytes {
			wrongAnswers = append(wrongAnswers, &format.Error{File: path, Err: errors.New("far too long for an answer")})
		}
	}
	return test, fault, wrongAnswers, nil
}
