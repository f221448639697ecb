package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/outfile"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress/program"
	"example.com/muster/maps"
)

const (
	exitDone        = 0
	exitFault       = 1 // check, stress, judge or audit found something wrong
	exitError       = 2 // bad input, bad usage or an I/O failure
	exitInterrupted = 130
)

// errFault is what a command returns after it has printed the fault that it found.
var errFault = errors.New("found a fault")

// A usageError is a mistake in the command line. Its message ends by pointing to --help.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A session is one run of the command, with its streams and its files.
type session struct {
	ctx            context.Context
	stdin          io.Reader // nil once it is opened
	stdout, stderr *stream
	progress       *progress

	begun      bool        // the command line has been parsed
	output     string      // the path of -o, or ""
	replaced   os.FileInfo // the file that is there now, which no input may be; or nil
	beforeWait func()      // called by a read that may have to wait, as its writer may be waiting for our answers
	cleanups   []func()    // called at the end
}

func newSession(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) *session {
	p := newProgress(ctx, stderr)
	out, errs := &stream{w: stdout, progress: p}, &stream{w: stderr, progress: p}
	return &session{ctx: ctx, stdin: stdin, stdout: out, stderr: errs, progress: p, beforeWait: func() {}}
}

// conclude tidies up, prints a command's error if it needs printing, and returns the exit status.
func (s *session) conclude(command string, err error) int {
	s.progress.stop()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	if s.stdout.err != nil {
		err = fmt.Errorf("cannot write to standard output: %w", cause(s.stdout.err))
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFault):
		return exitFault
	case s.ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE): // the reader has seen enough, as head does
		return exitError
	}
	fault := diagnose(err)
	if fault.File == "" { // else it starts with the file's name, for editors to jump to
		fmt.Fprint(s.stderr, "muster: ")
	}
	fmt.Fprintf(s.stderr, "%v\n%s", fault, fault.Detail())
	if errors.As(err, new(usageError)) {
		s.notef("Run '%s --help' for usage.", command)
	}
	return exitError
}

// cause strips the operation and the path from a file system's error.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// diagnose returns any error as a diagnostic, with the hints that only the command can give.
func diagnose(err error) *diag.Error {
	fault := new(diag.Error)
	if found, ok := errors.AsType[*diag.Error](err); ok {
		*fault = *found // a copy, as a map returns the same error every time
	}
	if fault.Hints = slices.Clip(fault.Hints); fault.File == "" {
		fault.Err = err // keep the messages that wrap it
	}
	if past, ok := errors.AsType[*muster.LimitError](err); ok && past.What == "units in an answer" {
		fault.Suggest("make the weights or the costs smaller, or ask for fewer", "decimals")
	}
	if errors.As(err, new(*maps.UnpricedError)) {
		fault.Hint("muster inspect MAP lists a map's terrains, and with -o costs.csv writes a table to fill in for --costs")
	}
	if errors.Is(err, format.ErrIsMap) {
		fault.Hint("muster inspect MAP says what a map holds")
	}
	if program.IsSource(fault.File) {
		fault.Hint("muster stress --format F PROGRAM tests a program")
	}
	return fault
}

// A stream is standard output or standard error. It keeps clear of the progress line, and remembers a
// failed write, so that commands may print without checking each line.
type stream struct {
	w        io.Writer
	progress *progress
	err      error
}

func (s *stream) Write(text []byte) (n int, err error) {
	if s.progress != nil && terminal(s.w) != nil {
		s.progress.mu.Lock()
		defer s.progress.mu.Unlock()
		s.progress.erase()
		s.progress.midLine = len(text) > 0 && text[len(text)-1] != '\n'
	}
	if n, err = s.w.Write(text); err != nil {
		s.err = err
	}
	return n, err
}

// terminal returns the terminal behind a standard stream, or nil.
func terminal(standard any) *os.File {
	if s, ok := standard.(*stream); ok {
		standard = s.w
	}
	if f, ok := standard.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

func takesColour(w io.Writer) bool {
	// Windows' old console prints escape sequences; its successors set one of these.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM") == ""
	return terminal(w) != nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
}

// setOutput says where -o points. It comes before any input is opened.
func (s *session) setOutput(path string) {
	s.output = path
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		s.replaced = info
	}
}

// write lets fill write to standard output, or else to the file of -o, which appears whole or not at all.
func (s *session) write(fill func(io.Writer) error) error {
	switch s.output {
	case "", "-", "/dev/stdout":
		return fill(s.stdout)
	case "/dev/stderr":
		return fill(s.stderr)
	}
	return outfile.Write(s.ctx, s.output, fill)
}

// notef prints a line on standard error. What goes into it must already be safe to print.
func (s *session) notef(format string, args ...any) { fmt.Fprintf(s.stderr, format+"\n", args...) }

func (s *session) noteAll(lines []string) {
	for _, line := range lines {
		s.notef("%s", line)
	}
}

func (s *session) printf(format string, args ...any) { fmt.Fprintf(s.stdout, format, args...) }

// printBlock prints a title and, indented below it, the start of anyone's text.
func (s *session) printBlock(title string, text []byte) {
	const mostLines, mostColumns = 40, 160
	s.printf("%s\n", title)
	lines := strings.Split(strings.TrimRight(string(text), "\r\n"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "…")
	}
	for _, line := range lines {
		s.printf("%s\n", strings.TrimRight("    "+visible(plain.Clip(line, mostColumns)), " "))
	}
}

// visible makes a line from another program safe to print.
func visible(line string) string {
	return plain.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
}

const lineWidth = 80

// printWrapped prints text after lead, broken at spaces. Later lines start below the first word.
func (s *session) printWrapped(lead, text string) {
	line := lead
	for i, word := range strings.Fields(text) {
		if i > 0 && len(line)+len(word) > lineWidth {
			s.printf("%s\n", line[:len(line)-1])
			line = strings.Repeat(" ", len(lead))
		}
		line += word + " "
	}
	s.printf("%s\n", strings.TrimRight(line, " "))
}
