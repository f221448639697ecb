package stress

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/muster/format"
)

// TestFiles are the files of one test: NAME.in with NAME.out or NAME.ans, or, as
// Polygon has them, 01 with 01.a.
type TestFiles struct {
	Name    string
	Input   string
	Answers []string
}

var answerExtensions = []string{".out", ".ans", ".a"}

// maxFileBytes is far more than any legal test takes.
const maxFileBytes = 1 << 20

// ListTests returns the tests in the folders, at any depth, and those that are given
// by one of their files. It skips hidden files and folders. The orphans are a fault
// for each answer that has no input.
func ListTests(paths ...string) (tests []TestFiles, orphans []error, err error) {
	l := lister{seen: map[string]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, nil, err
		}
		if !info.IsDir() {
			path = inputFor(path)
			l.add(path, testName(path))
			continue
		}
		found, prefix := l.found, path
		if len(paths) == 1 {
			prefix = ""
		}
		if err := l.addFolder(path, prefix); err != nil {
			return nil, nil, err
		} else if l.found == found {
			return nil, nil, fmt.Errorf("%s has no tests: each is a NAME.in with its NAME.out", path)
		}
	}
	return l.tests, l.orphans, nil
}

// IsTestPath reports whether path is a folder or a file of a test, and so no program.
func IsTestPath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || isInput(path) || inputFor(path) != path
}

type lister struct {
	tests   []TestFiles
	orphans []error
	seen    map[string]bool // files, so that paths may overlap
	found   int             // inputs, repeats included
}

func (l *lister) isNew(path string) bool {
	path = filepath.Clean(path)
	defer func() { l.seen[path] = true }()
	return !l.seen[path]
}

func (l *lister) add(input, name string) {
	if l.found++; !l.isNew(input) {
		return
	}
	test := TestFiles{Name: name, Input: input}
	for _, extension := range answerExtensions {
		if answer := testName(input) + extension; isFile(answer) {
			test.Answers = append(test.Answers, answer)
		}
	}
	l.tests = append(l.tests, test)
}

// addFolder follows no link to a folder, so it cannot go round in circles.
func (l *lister) addFolder(dir, prefix string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path, name := filepath.Join(dir, entry.Name()), filepath.Join(prefix, entry.Name())
		stem, isAnswer := answerStem(entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if err := l.addFolder(path, name); err != nil {
				return err
			}
		case isInput(path):
			l.add(path, testName(name))
		case isAnswer && inputFor(path) == path && l.isNew(path):
			if filepath.Ext(path) != ".a" {
				stem += ".in"
			}
			l.orphans = append(l.orphans, &format.Error{File: path, Err: fmt.Errorf("there is no %s", stem)})
		}
	}
	return nil
}

func testName(input string) string { return strings.TrimSuffix(input, ".in") }

func isInput(path string) bool { return filepath.Ext(path) == ".in" || isNumbered(path) }

func isNumbered(path string) bool { return strings.Trim(filepath.Base(path), "0123456789") == "" }

// answerStem cuts an answer's extension off. Only a number takes ".a", which is also a library's.
func answerStem(path string) (stem string, isAnswer bool) {
	extension := filepath.Ext(path)
	stem = strings.TrimSuffix(path, extension)
	return stem, slices.Contains(answerExtensions, extension) && (extension != ".a" || isNumbered(stem))
}

// inputFor returns the input of which path is an answer, or else path.
func inputFor(path string) string {
	switch stem, isAnswer := answerStem(path); {
	case isAnswer && isFile(stem+".in"):
		return stem + ".in"
	case isAnswer && isNumbered(stem) && isFile(stem):
		return stem
	}
	return path
}

// isFile leaves it to the reader to report a file that is there but cannot be read.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() || err != nil && !errors.Is(err, fs.ErrNotExist)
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
