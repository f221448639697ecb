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

// ListTests returns the tests at the paths. A path is a folder, which is searched to any depth, or one of
// a test's files. Hidden files and folders are skipped. orphans has a fault for each answer file that has
// no input.
func ListTests(paths ...string) (tests []TestFiles, orphans []error, err error) {
	seen := map[string]bool{} // so that paths may overlap
	for _, root := range paths {
		files, err := filesAt(root)
		if err != nil {
			return nil, nil, err
		}
		for _, path := range files {
			isNew := !seen[filepath.Clean(path)]
			seen[filepath.Clean(path)] = true
			stem, isAnswer := answerStem(filepath.Base(path))
			switch given := path == inputFor(root); {
			case isNew && (given || isInput(path)):
				name := path
				if len(paths) == 1 && !given {
					name, _ = filepath.Rel(root, path) // it is inside
				}
				tests = append(tests, TestFiles{testName(name), path, answersTo(path)})
			case isNew && isAnswer && inputFor(path) == path:
				if filepath.Ext(path) != ".a" {
					stem += ".in"
				}
				orphans = append(orphans, &format.Error{File: path, Err: fmt.Errorf("there is no %s", stem)})
			}
		}
	}
	return tests, orphans, nil
}

// filesAt returns the files in a folder, or the input of a single test. It follows no
// link to a folder within a folder, so it cannot go round in circles.
func filesAt(root string) (files []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{inputFor(root)}, err
	}
	top := root + string(filepath.Separator) // the separator makes WalkDir follow root if it is a link
	err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == top:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir():
			files = append(files, path)
		}
		return nil
	})
	if err == nil && !slices.ContainsFunc(files, isInput) {
		err = fmt.Errorf("%s has no tests: each is a NAME.in with its NAME.out", root)
	}
	return files, err
}

// IsTestPath reports whether path is a folder or a file of a test, and so no program.
func IsTestPath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || isInput(path) || inputFor(path) != path
}

func answersTo(input string) (answers []string) {
	for _, extension := range answerExtensions {
		if answer := testName(input) + extension; isFile(answer) {
			answers = append(answers, answer)
		}
	}
	return answers
}

func testName(input string) string { return strings.TrimSuffix(input, ".in") }

func isInput(path string) bool { return filepath.Ext(path) == ".in" || isNumbered(path) }

func isNumbered(path string) bool { return strings.Trim(filepath.Base(path), "0123456789") == "" }

// answerStem cuts off an answer file's extension. Libraries also end in ".a", so that counts only after a
// number.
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

// isFile reports whether path is a file. One that cannot be examined counts too, so that reading it
// reports the error.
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
