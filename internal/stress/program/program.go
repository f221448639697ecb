// Package program builds and runs someone's contest program as a judge would: in a
// fresh folder, with a time limit, and leaving nothing behind. It is no sandbox.
package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// The files through which USACO talks to a program.
const (
	InputFile  = "camelot.in"
	AnswerFile = "camelot.out"
)

// A Program is a command line that works from any folder. It is safe for concurrent use.
type Program struct {
	Source *Source // nil unless it was built
	Close  func()  // removes what was built

	path  string
	args  []string
	limit time.Duration
}

// Find looks up command[0] on the PATH and then in the current folder, and makes
// absolute the arguments that name existing files. Each run gets limit of CPU time.
func Find(command []string, limit time.Duration) (*Program, error) {
	path, err := locate(command[0])
	if err != nil {
		return nil, err
	}
	p := &Program{Close: func() {}, path: path, limit: limit}
	for _, arg := range command[1:] {
		// camelot.in and camelot.out must stay relative, to mean the run's own files and not old ones in
		// this folder.
		if _, err := os.Stat(arg); err == nil && filepath.Clean(arg) != InputFile && filepath.Clean(arg) != AnswerFile {
			if arg, err = filepath.Abs(arg); err != nil {
				return nil, err
			}
		}
		p.args = append(p.args, arg)
	}
	return p, nil
}

func locate(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil || errors.Is(err, exec.ErrDot) {
		return filepath.Abs(path)
	}
	if path, err = filepath.Abs(name); err != nil {
		return "", err
	}
	if found, err := exec.LookPath(path); err == nil {
		return found, nil
	}
	switch info, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("cannot run %q: there is no such program (no shell is involved: give it and its arguments as separate words)", name)
	case err != nil:
		return "", cannotRun(name, err)
	case info.IsDir():
		return "", fmt.Errorf("cannot run %q: it is a folder", name)
	}
	return "", fmt.Errorf("cannot run %q: it is not executable, nor a source file that Muster builds (%s): compile it first, or name its interpreter", name, Extensions)
}

func cannotRun(name string, err error) error {
	return fmt.Errorf("cannot run %q: %w", name, cmp.Or(errors.Unwrap(err), err))
}
