package stress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// An Audit is the state of a folder of tests.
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

// maxFileBytes is far more than any legal test takes.
const maxFileBytes = 1 << 20

var answerExtensions = []string{".out", ".ans"}

// AuditFolder judges each NAME.in of dir, with its NAME.out or NAME.ans. An error
// means that the audit could not be made.
func AuditFolder(ctx context.Context, j *judge.Judge, dir string) (*Audit, error) {
	names, orphans, err := listTests(dir)
	if err != nil {
		return nil, err
	}
	mistakes := mistake.For(j)
	faults, caught := make([][]error, len(names)), make([][]bool, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			if err = ctx.Err(); err != nil {
				return err
			}
			var test judge.Test
			test, faults[i], err = auditTest(j, filepath.Join(dir, name))
			for _, m := range mistakes {
				caught[i] = append(caught[i], m.CaughtBy(test))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	audit := &Audit{Tests: len(names), Faults: append(slices.Concat(faults...), orphans...)}
	for k, m := range mistakes {
		coverage := Coverage{Mistake: m}
		for i, name := range names {
			if caught[i][k] {
				coverage.CaughtBy = append(coverage.CaughtBy, name)
			}
		}
		audit.Coverage = append(audit.Coverage, coverage)
	}
	return audit, nil
}

// listTests returns the tests' names, and a fault for each answer that has no input.
func listTests(dir string) (names []string, orphans []error, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	isTest := map[string]bool{}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".in"); ok && name != "" && !entry.IsDir() {
			names, isTest[name] = append(names, name), true
		}
	}
	if len(names) == 0 {
		return nil, nil, fmt.Errorf("%s has no tests: each is a NAME.in with its NAME.out", dir)
	}
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		name := strings.TrimSuffix(entry.Name(), extension)
		if slices.Contains(answerExtensions, extension) && !isTest[name] && !entry.IsDir() {
			orphans = append(orphans, &format.Error{File: filepath.Join(dir, entry.Name()), Err: fmt.Errorf("there is no %s.in", name)})
		}
	}
	return names, orphans, nil
}

// auditTest judges the files of one test, whose path is given without an extension.
// An input that is only badly laid out still has its answer checked and catches
// what it catches. One that is worse gives a test without cases.
func auditTest(j *judge.Judge, path string) (test judge.Test, faults []error, err error) {
	input, err := readStart(path + ".in")
	if err != nil {
		return test, nil, err
	}
	test, fault := j.ReadStrict(path+".in", input)
	if fault != nil {
		faults = append(faults, fault)
		if len(input) < maxFileBytes {
			test, _ = j.Read(input, j.Format)
		}
	}
	answered := false
	for _, extension := range answerExtensions {
		answer, err := readStart(path + extension)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return test, nil, err
		}
		answered = true
		if fault := judge.Compare(path+extension, answer, test.Output); fault != nil && test.Cases != nil {
			faults = append(faults, fault)
		} else if len(answer) == maxFileBytes {
			faults = append(faults, &format.Error{File: path + extension, Err: errors.New("far too long for an answer")})
		}
	}
	if !answered {
		faults = append(faults, &format.Error{File: path + ".in", Err: errors.New("it has no .out or .ans")})
	}
	return test, faults, nil
}

// readStart returns the first maxFileBytes of a plain file.
func readStart(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxFileBytes))
}
