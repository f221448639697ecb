package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

var errReplaced = errors.New("is an input, so -o must not replace it")

// An input is a file or standard input. A wait for it can be interrupted, and does not delay the output
// so far.
type input struct {
	session *session
	name    string
	source  io.Reader
	steady  bool   // it is a plain file or in memory, so a read never waits
	typed   bool   // it is a terminal
	buffer  []byte // a read that we abandon may still write to this
}

// read opens a file, or standard input for "-", for as long as use takes.
func (s *session) read(path string, use func(*input) error) error {
	in := &input{session: s, name: path}
	switch {
	case path != "-":
		file, err := s.openFile(path)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", path, cause(err))
		}
		defer file.Close()
		in.source = file
	case s.stdin == nil:
		return usagef("standard input is named twice, and can be read only once")
	default:
		in.name, in.source, s.stdin = "stdin", s.stdin, nil
	}
	switch source := in.source.(type) {
	case *os.File:
		info, err := source.Stat()
		if err == nil && os.SameFile(info, s.replaced) {
			return usagef("%s %w", in.name, errReplaced)
		}
		in.steady = err == nil && info.Mode().IsRegular()
		in.typed = !in.steady && terminal(source) != nil
	case interface{ Len() int }: // it is in memory
		in.steady = true
	}
	if in.typed && terminal(s.stderr) != nil {
		s.notef("Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	s.progress.setStatus("reading")
	return use(in)
}

func (s *session) openFile(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case err != nil || info.Mode().IsRegular():
		return os.Open(path)
	case info.IsDir():
		return nil, errors.New("it is a folder")
	}
	return await(s, func() (*os.File, error) { return os.Open(path) }) // a named pipe waits for its writer
}

// Open opens a file that a map or a scenario names, as [maps.Disk] does.
func (s *session) Open(path string) (fs.File, error) {
	if info, err := os.Stat(path); err == nil && os.SameFile(info, s.replaced) {
		return nil, fmt.Errorf("%s %w", path, errReplaced)
	}
	return os.Open(path)
}

// Stat lets [fs.Stat] work without opening the file, which would block on a pipe.
func (s *session) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (in *input) Read(p []byte) (int, error) {
	switch err := in.session.ctx.Err(); {
	case err != nil:
		return 0, err
	case in.steady:
		return in.source.Read(p)
	}
	buffer := slices.Grow(in.buffer[:0], len(p))[:len(p)]
	in.buffer = buffer
	if in.session.beforeWait(); in.typed {
		in.session.progress.stop()
	}
	n, err := await(in.session, func() (int, error) { return in.source.Read(buffer) })
	return copy(p, buffer[:n]), err
}

// await returns what call does, unless the context ends first. Then it abandons the call, since there is
// no portable way to stop a read of standard input.
func await[T any](s *session, call func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-s.ctx.Done():
		return none, s.ctx.Err()
	}
}
