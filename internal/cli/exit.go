package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/maps"
)

const (
	exitDone        = 0
	exitFault       = 1 // check, stress or audit found something wrong
	exitError       = 2 // bad input, bad usage or an I/O failure
	exitInterrupted = 130
)

// errFault is what a command returns after it has printed the fault that it found.
var errFault = errors.New("found a fault")

// conclude prints a command's error, if it needs printing, and returns the exit status.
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
	fault := diagnose(err)
	if fault.File == "" { // else it starts with the file's name, for editors to jump to
		fmt.Fprint(stderr, "muster: ")
	}
	fmt.Fprintf(stderr, "%v\n%s", fault, fault.Detail())
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return exitError
}

// diagnose returns any error as a diagnostic, with the hints that only the command can give.
func diagnose(err error) *diag.Error {
	fault, ok := errors.AsType[*diag.Error](err)
	if !ok {
		fault = new(diag.Error)
	}
	fault = new(*fault) // a copy, as a map returns the same error every time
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
	return fault
}
