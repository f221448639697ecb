// Package cli is the muster command: a file a subcommand, each holding its
// flags, its calls and its printing, and none of the rules of the game.
//
// Commands reach the world only through their [cobra.Command]: its Context,
// InOrStdin, OutOrStdout and ErrOrStderr. They report by returning an error.
package cli

import (
	"cmp"
	"context"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is stamped into releases with
// -ldflags "-X example.com/muster/internal/cli.version=1.2.3".
var version string

// Run runs the command line args, without the program's name, and returns the
// exit status. Ending ctx interrupts it.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root, out := newRootCommand(), &checkedWriter{Writer: stdout}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)

	parsed := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		parsed = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !parsed {
		err = usageError{err}
	}
	if out.err != nil {
		err = out.err
	}
	return conclude(ctx, cmd, err)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "muster [FILE...]",
		Long: `Muster finds the square on which all the pieces can meet in the fewest moves,
and how each gets there. Without a command it does what "muster solve" does, so
it can stand in for a contest program.`,
		Example: `  muster < camelot.txt
  echo D4A3A8H1H8 | muster explain
  muster explain -o answer.svg rider.txt
  muster stress --format camelot -- ./my-solution`,
		Version:                    currentVersion(),
		Args:                       refuseTypo,
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if cmd == root { // the flag may belong to the command that was meant
			return cmp.Or(refuseTypo(root, root.Flags().Args()), err)
		}
		return err
	})
	root.SetUsageFunc(printUsage)
	makeSolver(root)
	solve := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && cmd.Flags().NFlag() == 0 && terminal(cmd.InOrStdin()) != nil {
			return cmd.Help()
		}
		return solve(cmd, args)
	}
	for _, newCommand := range []func() *cobra.Command{
		newSolveCommand,
		newExplainCommand,
		newInspectCommand,
		newCheckCommand,
		newGenCommand,
		newStressCommand,
		newJudgeCommand,
		newAuditCommand,
		newPackCommand,
		newServeCommand,
		// One line a command.
	} {
		cmd := newCommand()
		refuseRepeats(cmd)
		root.AddCommand(cmd)
	}
	refuseRepeats(root)
	return root
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
