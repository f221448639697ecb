package cli

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/plain"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFault       = 1 // check, stress or audit found something wrong
	exitError       = 2 // bad input, bad usage or an I/O failure
	exitInterrupted = 130
)

// errFault is what a command returns after it has printed the fault that it found.
var errFault = errors.New("found a fault")

// conclude prints what is to be said of a command's error, and returns the exit status.
func conclude(ctx context.Context, cmd *cobra.Command, err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFault):
		return exitFault
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE): // the reader has seen enough, as head does
		return exitError
	}
	stderr := cmd.ErrOrStderr()
	if bad, ok := format.FromMapError(err).(*format.Error); ok { // it starts with the file's name, for editors to jump to
		fmt.Fprintf(stderr, "%v\n%s", bad, bad.Detail())
		return exitError
	}
	fmt.Fprintf(stderr, "muster: %s\n", plain.Text(err.Error()))
	if hint := hintFor(err); hint != "" {
		fmt.Fprintf(stderr, "hint: %s\n", hint)
	}
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return exitError
}

// hintFor says what may mend an error that only solving has found, or returns "".
func hintFor(err error) string {
	if past, ok := errors.AsType[*muster.LimitError](err); ok && past.What == "units in an answer" {
		return "ask for fewer --decimals, or make the weights or the costs smaller"
	}
	return ""
}
