package program

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A scratch is the temporary folder of one run or one build. A run's streams are files in
// it, not pipes, so that no child can hold up the run by keeping one open.
type scratch string

const (
	workPath   = "work" // the program's current folder
	inputPath  = workPath + "/" + InputFile
	answerPath = workPath + "/" + AnswerFile
	stdoutPath = "stdout"
	stderrPath = "stderr"
)

func newScratch(prefix string) (scratch, error) {
	dir, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", diskError(err)
	}
	dir, err = filepath.Abs(dir)
	return scratch(dir), err
}

func diskError(err error) error {
	return fmt.Errorf("cannot write in the temporary folder %s: %w (make room, or set TMPDIR to another)", os.TempDir(), cmp.Or(errors.Unwrap(err), err))
}

// checkRoom returns an error if the disk is full. It writes more than other runs could have freed by
// ending in the meantime.
func (s scratch) checkRoom() error {
	if err := os.WriteFile(s.path("room"), make([]byte, 256<<10), 0o600); err != nil {
		return diskError(err)
	}
	return nil
}

func (s scratch) path(name string) string { return filepath.Join(string(s), name) }

// connect gives cmd its folder and streams. The caller closes them, after an error too.
func (s scratch) connect(cmd *exec.Cmd, input []byte) (closeStreams func(), err error) {
	var streams []*os.File
	open := func(name string, flag int) (f *os.File) {
		if err == nil {
			f, err = os.OpenFile(s.path(name), flag, 0o600)
			streams = append(streams, f)
		}
		return f
	}
	cmd.Dir = s.path(workPath)
	if err = os.Mkdir(cmd.Dir, 0o700); err == nil {
		err = os.WriteFile(s.path(inputPath), input, 0o600)
	}
	cmd.Stdin = open(inputPath, os.O_RDONLY)
	cmd.Stdout = open(stdoutPath, os.O_WRONLY|os.O_CREATE)
	cmd.Stderr = open(stderrPath, os.O_WRONLY|os.O_CREATE)
	return func() {
		for _, f := range streams {
			f.Close()
		}
	}, err
}

func (s scratch) flooded() bool {
	return s.size(stdoutPath) > maxOutput || s.size(answerPath) > maxOutput || s.size(stderrPath) > maxStderr
}

// size is -1 for anything but a plain file.
func (s scratch) size(name string) int64 {
	info, err := os.Stat(s.path(name))
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

// read returns up to limit bytes of a plain file, and whether there is one.
func (s scratch) read(name string, limit int64) (data []byte, ok bool) {
	if s.size(name) < 0 {
		return nil, false
	}
	f, err := os.Open(s.path(name))
	if err != nil {
		return nil, false
	}
	defer f.Close()
	data, err = io.ReadAll(io.LimitReader(f, limit))
	return data, err == nil
}

// remove tries for a while, as children that were just killed may still hold or add files.
func (s scratch) remove() {
	for try := 0; os.RemoveAll(string(s)) != nil && try < 20; try++ {
		time.Sleep(10 * time.Millisecond)
	}
}
