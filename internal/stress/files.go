package stress

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
)

// maxFileBytes is far more than any legal test takes.
const maxFileBytes = 1 << 20

var answerExtensions = []string{".out", ".ans", ".a"}

// A storedTest is NAME.in with NAME.out or NAME.ans, or, as Polygon has them, 01 with 01.a. Its Source is
// its name. If it is outside the judge's limits it has no cases, and its output is its answer file.
type storedTest struct {
	judge.Test
	path      string
	hasAnswer bool
	illegal   error   // the first way in which the input breaks the judge's layout or limits
	wrong     []error // one for each wrong answer file
}

// An Audit reports on a set of tests: what is wrong with them, and which known mistakes they catch.
type Audit struct {
	Tests    int
	Faults   []error
	CaughtBy map[*mistake.Mistake][]string // the names of the tests that catch each
}

// AuditTests judges the tests at the paths. If an input is legal but for its layout, its answer is still
// checked, and it still counts as catching mistakes. An error means that the audit could not be made.
func AuditTests(ctx context.Context, j *judge.Judge, paths ...string) (*Audit, error) {
	tests, orphans, err := listTests(paths)
	if err != nil {
		return nil, err
	}
	mistakes, caught := mistake.For(j), make([][]*mistake.Mistake, len(tests))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(tests) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			err := tests[i].read(j)
			caught[i] = mistake.CaughtBy(tests[i].Test, mistakes...)
			tests[i].Test = judge.Test{Source: tests[i].Source} // there may be too many to keep
			return err
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}

	audit := &Audit{Tests: len(tests), CaughtBy: map[*mistake.Mistake][]string{}}
	for i, t := range tests {
		if t.illegal != nil {
			audit.Faults = append(audit.Faults, t.illegal)
		}
		if !t.hasAnswer && isNumbered(t.path) {
			audit.Faults = append(audit.Faults, diag.Errorf(t.path, "it has no .a"))
		} else if !t.hasAnswer {
			audit.Faults = append(audit.Faults, diag.Errorf(t.path, "it has no .out or .ans"))
		}
		audit.Faults = append(audit.Faults, t.wrong...)
		for _, m := range caught[i] {
			audit.CaughtBy[m] = append(audit.CaughtBy[m], t.Source)
		}
	}
	audit.Faults = append(audit.Faults, orphans...)
	return audit, nil
}

// LoadTests reads tests to run programs on. Programs get the input byte for byte, and are judged against
// Muster's own answer, so that a wrong answer file cannot fail a right program. Such a file is returned as
// a fault. The answer file is used only if the input is outside the judge's limits.
func LoadTests(j *judge.Judge, paths ...string) (tests []judge.Test, faults []error, err error) {
	stored, _, err := listTests(paths)
	for _, t := range stored {
		switch err := t.read(j); {
		case err != nil:
			return nil, faults, err
		case len(t.Input) == maxFileBytes:
			return nil, faults, fmt.Errorf("%s is far too long for a test", t.path)
		case t.Cases == nil && !t.hasAnswer:
			return nil, faults, t.illegal
		case t.Cases == nil:
			faults = append(faults, fmt.Errorf("%w; its answer is taken on trust", t.illegal))
		default:
			for _, wrong := range t.wrong {
				faults = append(faults, fmt.Errorf("%w; programs are held to the right answer", wrong))
			}
		}
		tests = append(tests, t.Test)
	}
	return tests, faults, err
}

// read fills in a test that has only its path and its name.
func (t *storedTest) read(j *judge.Judge) error {
	name := t.Source
	input, err := program.ReadStart(t.path, maxFileBytes)
	if err != nil {
		return err
	}
	if t.Test, t.illegal = j.ReadStrict(t.path, input); t.illegal != nil && len(input) < maxFileBytes {
		t.Test, _ = j.Read(input, j.Format)
	}
	t.Input, t.Source = input, name
	for _, extension := range answerExtensions {
		path := strings.TrimSuffix(t.path, ".in") + extension
		if !isFile(path) {
			continue
		}
		answer, err := program.ReadStart(path, maxFileBytes)
		if err != nil {
			return err
		} else if t.Cases == nil && !t.hasAnswer {
			t.Output = answer
		}
		if wrong := judge.Compare(path, answer, t.Output); wrong != nil && t.Cases != nil {
			t.wrong = append(t.wrong, wrong)
		} else if len(answer) == maxFileBytes {
			t.wrong = append(t.wrong, diag.Errorf(path, "far too long for an answer"))
		}
		t.hasAnswer = true
	}
	return nil
}

// listTests finds the tests at the paths, each a folder or one of a test's files. A folder is searched to
// any depth, but not through hidden files or links to folders. orphans has a fault for each answer file
// that has no input.
func listTests(paths []string) (tests []storedTest, orphans []error, err error) {
	seen := map[string]bool{} // so that paths may overlap
	isNew := func(path string) bool {
		defer func() { seen[filepath.Clean(path)] = true }()
		return !seen[filepath.Clean(path)]
	}
	add := func(path, name string) {
		if isNew(path) {
			tests = append(tests, storedTest{Test: judge.Test{Source: strings.TrimSuffix(name, ".in")}, path: path})
		}
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil {
			return nil, nil, err
		} else if !info.IsDir() {
			if input := inputFor(root); isFile(input) {
				root = input
			}
			add(root, root)
			continue
		}
		empty, top := true, root+string(filepath.Separator) // the separator makes WalkDir follow root if it is a link
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || path == top {
				return err
			}
			switch hidden := strings.HasPrefix(entry.Name(), "."); {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || entry.IsDir():
			case isInput(path):
				name := path
				if empty = false; len(paths) == 1 {
					name, _ = filepath.Rel(root, path) // it is inside
				}
				add(path, name)
			case inputFor(path) != "" && !isFile(inputFor(path)) && isNew(path):
				orphans = append(orphans, diag.Errorf(path, "there is no %s", filepath.Base(inputFor(path))))
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		} else if empty {
			return nil, nil, fmt.Errorf("%s has no tests: each is a NAME.in with its NAME.out", root)
		}
	}
	return tests, orphans, nil
}

// IsTestPath reports whether path is a folder or a file of a test, and so no program.
func IsTestPath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || isInput(path) || isFile(inputFor(path))
}

func isInput(path string) bool { return filepath.Ext(path) == ".in" || isNumbered(path) }

func isNumbered(path string) bool { return strings.Trim(filepath.Base(path), "0123456789") == "" }

// inputFor returns the input that goes with an answer file, which may be missing, or "" for any other
// file. Libraries also end in ".a", so that counts only after a number.
func inputFor(path string) string {
	extension := filepath.Ext(path)
	switch stem := strings.TrimSuffix(path, extension); {
	case !slices.Contains(answerExtensions, extension) || extension == ".a" && !isNumbered(stem):
		return ""
	case !isFile(stem+".in") && isNumbered(stem) && (extension == ".a" || isFile(stem)):
		return stem
	default:
		return stem + ".in"
	}
}

// isFile reports whether path is a file. One that cannot be examined counts too, so that reading it
// reports the error.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() || err != nil && !errors.Is(err, fs.ErrNotExist)
}
