// Package cli is the muster command: each subcommand has a file, with its
// flags and its output. None of the rules of the game is here.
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
		Use:   "muster [COMMAND] [FILE...]",
		Short: "Muster finds where pieces can all meet at the least cost, and their routes",
		Long: `The pieces may be a contest problem's knights, a game's units, robots or
villages. Without a command, muster does what "muster solve" does, so it can
stand in for a contest program. The examples run in Muster's own folder.`,
		Example: `  # Answer USACO's Camelot: the fewest moves to gather a king and knights.
  muster examples/camelot.txt
  # Show where a game's units should rally, and how each gets there.
  muster explain --map examples/skirmish.tmx --objects Party
  # Choose two sites for some villages on a raster of travel costs.
  muster explain --map examples/valley.asc --sites 2 --weight people \
    examples/villages.csv`,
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
	root.SetHelpFunc(printHelp)
	makeSolver(root)
	solve := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && cmd.Flags().NFlag() == 0 && terminal(cmd.InOrStdin()) != nil {
			return cmd.Help()
		}
		return solve(cmd, args)
	}
	addCommands(root, "Commands to find a meeting", newSolveCommand(), newExplainCommand(), newInspectCommand(), newCheckCommand(), newServeCommand())
	addCommands(root, "Commands to test a contest program", newStressCommand(), newJudgeCommand())
	addCommands(root, "Commands to set a contest problem", newGenCommand(), newAuditCommand(), newPackCommand())
	refuseRepeats(root)
	return root
}

// addCommands adds commands under a heading of the help.
func addCommands(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
		refuseRepeats(cmd)
		root.AddCommand(cmd)
	}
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
