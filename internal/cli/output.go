package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/muster/internal/outfile"
)

// withOutput lets fill write to where -o says: to standard output if path is
// empty, or else to a file that appears whole or not at all.
func withOutput(cmd *cobra.Command, path string, fill func(io.Writer) error) error {
	switch path {
	case "", "-", "/dev/stdout":
		return fill(cmd.OutOrStdout())
	case "/dev/stderr":
		return fill(cmd.ErrOrStderr())
	}
	return outfile.Write(cmd.Context(), path, fill)
}

// A checkedWriter is standard output. It remembers a failed write, so that
// commands may print without checking each line.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	if w.err != nil {
		return 0, w.err
	}
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = fmt.Errorf("cannot write to standard output: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return n, w.err
}

// terminal returns the terminal behind a standard stream, or nil.
func terminal(stream any) *os.File {
	switch s := stream.(type) {
	case *checkedWriter:
		return terminal(s.Writer)
	case erasingWriter:
		return terminal(s.w)
	case *os.File:
		if term.IsTerminal(int(s.Fd())) {
			return s
		}
	}
	return nil
}

func columns(terminal *os.File) int {
	if width, _, err := term.GetSize(int(terminal.Fd())); err == nil && width > 1 {
		return width
	}
	return 80
}
