package stress

import (
	"context"
	"fmt"
	"slices"

	"example.com/muster/internal/stress/judge"
)

// Load reads a test to run programs on. They get its input byte for byte, and are held
// to Muster's own answer, so that a wrong file accuses no right program; such a file
// is returned as a fault. Only an input outside the judge's limits needs an answer file.
func (f TestFiles) Load(j *judge.Judge) (test judge.Test, faults []error, err error) {
	input, err := readStart(f.Input)
	if err != nil {
		return test, nil, err
	} else if len(input) == maxFileBytes {
		return test, nil, fmt.Errorf("%s is far too long for a test", f.Input)
	}
	test, illegal := j.Read(input, j.Format)
	test.Input = input
	if illegal == nil {
		faults, err = f.checkAnswers(test)
		for i, fault := range faults {
			faults[i] = fmt.Errorf("%w; programs are held to the right answer", fault)
		}
		return test, faults, err
	}
	if _, fault := j.ReadStrict(f.Input, input); fault != nil {
		illegal = fault
	}
	if len(f.Answers) == 0 {
		return test, nil, illegal
	}
	test.Output, err = readStart(f.Answers[0])
	return test, []error{fmt.Errorf("%w; its answer is taken on trust", illegal)}, err
}

// Grade runs the program on every test.
func (r Runner) Grade(ctx context.Context, tests []judge.Test, progress func(done int)) (trials []Trial, err error) {
	_, err = r.first(ctx, slices.All(tests), func(t Trial) bool {
		trials = append(trials, t)
		progress(len(trials))
		return false
	})
	return trials, err
}
