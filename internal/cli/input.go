package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

// stdinName is what messages call standard input.
const stdinName = "stdin"

// patience is how long a read may take before the input counts as paused. A longer wait suggests that the
// writer is waiting for our answer, and not just refilling the pipe.
const patience = time.Millisecond

// An opener opens the inputs of one command. A wait for input can be interrupted, and does not delay the
// output so far.
type opener struct {
	ctx      context.Context
	cmd      *cobra.Command
	progress *progress

	// paused, unless nil, is called by a read that is going to have to wait.
	paused func()

	stdinTaken bool
	output     os.FileInfo // the file that -o is going to replace, which no input may be; or nil
}

// newOpener starts a progress line, which the caller stops. The output is the path of -o, or "".
func newOpener(cmd *cobra.Command, output string) *opener {
	o := &opener{ctx: cmd.Context(), cmd: cmd, progress: startProgress(cmd.ErrOrStderr(), "reading")}
	if info, err := os.Stat(output); err == nil && info.Mode().IsRegular() {
		o.output = info
	}
	if o.progress != nil {
		context.AfterFunc(o.ctx, o.progress.stop) // even if the command is slow to stop
	}
	return o
}

// An input is a file or standard input.
type input struct {
	*opener
	name   string
	source io.Reader
	file   *os.File // to close; nil for standard input
	steady bool     // it is a plain file or in memory, so a read never waits
	typed  bool     // it is a terminal
	buffer []byte   // a read that we abandon may still write to this
}

// open opens a file, or standard input for "-". The caller closes it.
func (o *opener) open(path string) (*input, error) {
	if path == "-" {
		return o.openStdin()
	}
	info, err := os.Stat(path)
	in := &input{opener: o, name: path, steady: err == nil && info.Mode().IsRegular()}
	switch {
	case err != nil:
	case os.SameFile(info, o.output):
		return nil, usagef("%s %w", path, errReplaced)
	case info.IsDir():
		err = errors.New("it is a folder")
	case in.steady:
		in.file, err = os.Open(path)
	default: // opening a named pipe waits for its writer
		in.file, err = await(o, func() (*os.File, error) { return os.Open(path) })
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	in.source = in.file
	return in, nil
}

var errReplaced = errors.New("is an input, so -o must not replace it")

// Open opens a file that a map or a scenario names, as [maps.Disk] does.
func (o *opener) Open(path string) (fs.File, error) {
	if info, err := os.Stat(path); err == nil && os.SameFile(info, o.output) {
		return nil, fmt.Errorf("%s %w", path, errReplaced)
	}
	return os.Open(path)
}

// Stat lets [fs.Stat] work without opening the file, which would block on a pipe.
func (o *opener) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (o *opener) openStdin() (*input, error) {
	if o.stdinTaken {
		return nil, usagef("standard input is named twice, and can be read only once")
	}
	o.stdinTaken = true
	in := &input{opener: o, name: stdinName, source: o.cmd.InOrStdin()}
	switch source := in.source.(type) {
	case *os.File:
		info, err := source.Stat()
		if in.steady = err == nil && info.Mode().IsRegular(); in.steady && os.SameFile(info, o.output) {
			return nil, usagef("%s %w", stdinName, errReplaced)
		}
		in.typed = !in.steady && terminal(source) != nil
	case interface{ Len() int }: // it is in memory
		in.steady = true
	}
	if in.typed && terminal(o.cmd.ErrOrStderr()) != nil {
		o.note("Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return in, nil
}

// note prints a line on standard error. The line must already be safe to print.
func (o *opener) note(line string) { fmt.Fprintln(o.progress.around(o.cmd.ErrOrStderr()), line) }

func (o *opener) noteAll(lines []string) {
	for _, line := range lines {
		o.note(line)
	}
}

func (in *input) Read(p []byte) (int, error) {
	if err := in.ctx.Err(); err != nil {
		return 0, err
	}
	if in.steady {
		return in.source.Read(p)
	}
	if in.typed {
		in.progress.stop()
		defer in.progress.start()
	}
	buffer := slices.Grow(in.buffer[:0], len(p))[:len(p)]
	in.buffer = buffer
	n, err := await(in.opener, func() (int, error) { return in.source.Read(buffer) })
	return copy(p, buffer[:n]), err
}

func (in *input) close() {
	if in.file != nil {
		in.file.Close()
	}
}

// await returns what call does, unless the context ends first. Then it abandons
// the call, since there is no portable way to stop a read of standard input.
func await[T any](o *opener, call func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	for pause := time.After(patience); ; {
		select {
		case err := <-done:
			return value, err
		case <-o.ctx.Done():
			return none, o.ctx.Err()
		case <-pause:
			if o.paused != nil {
				o.paused()
			}
		}
	}
}
