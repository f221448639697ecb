package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// A usageError is a mistake in the command line. Its message ends by pointing to --help.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// takes returns a check that there are from least to most arguments. Its error says what is expected.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %d", cmd.Name(), what, len(args))
		}
		return nil
	}
}

// refuseTypo catches a mistyped command, which "muster FILE" would take for a missing file.
func refuseTypo(root *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "" || args[0] == "-" || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	if _, err := os.Stat(args[0]); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	guesses := root.SuggestionsFor(args[0])
	if strings.EqualFold(args[0], "version") {
		guesses = []string{"--version"}
	}
	if len(guesses) == 0 {
		return fmt.Errorf("%q is neither a command nor a file", args[0])
	}
	return fmt.Errorf("%q is neither a command nor a file (did you mean %s?)", args[0], strings.Join(guesses, " or "))
}
