// Package cli is the muster command: each subcommand's help, flags and output. None of the rules of the
// game is here. A command reaches the world only through its [session], and reports by returning an error.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// version is stamped into releases with -ldflags "-X example.com/muster/internal/cli.version=1.2.3".
var version string

// A command is its help, and a function that defines its flags.
type command struct {
	use, short, long, examples string
	define                     func(flagSet) action
}

// An action runs a command, once its flags are parsed.
type action func(s *session, args []string) error

var rootCommand = command{
	use:   "muster [COMMAND] [FILE...]",
	short: "Muster finds where pieces can all meet at the least cost, and their routes",
	long: `The pieces may be a contest problem's knights, a game's units, robots or
villages. Without a command, muster does what "muster solve" does, so it can
stand in for a contest program. The examples run in Muster's own folder.`,
	examples: `  # Answer USACO's Camelot: the fewest moves to gather a king and knights.
  muster examples/camelot.txt
  # Show where a game's units should rally, and how each gets there.
  muster explain --map examples/skirmish.tmx --objects Party
  # Choose two sites for some villages on a raster of travel costs.
  muster explain --map examples/valley.asc --sites 2 --weight people \
    examples/villages.csv`,
	define: defineSolve,
}

// subcommands are listed under the headings of the help.
var subcommands = []struct {
	heading  string
	commands []*command
}{
	{"Commands to find a meeting", []*command{&solveCommand, &explainCommand, &inspectCommand, &checkCommand, &serveCommand}},
	{"Commands to test a contest program", []*command{&stressCommand, &judgeCommand}},
	{"Commands to set a contest problem", []*command{&genCommand, &auditCommand, &packCommand}},
}

// Main is [Run] on the process's own arguments, streams and signals.
func Main() int {
	ctx, interrupt := context.WithCancel(context.Background())
	if args := os.Args[1:]; onlyFiles(args) {
		// Such a run has nothing to tidy up, and is mostly over in the time that catching signals takes.
		signal.Ignore(syscall.SIGPIPE)
		time.AfterFunc(10*time.Millisecond, func() { catchSignals(interrupt) })
	} else {
		catchSignals(interrupt)
	}
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func catchSignals(interrupt func()) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(caught, syscall.SIGHUP)
	}
	// A closed pipe then fails the write, and does not kill us before we tidy up. Unlike signal.Ignore, this
	// is not handed down to programs that we start.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		<-caught
		interrupt()
		time.Sleep(time.Second) // this runs out only if the command is stuck, as on a pipe that no one reads
		os.Exit(exitInterrupted)
	}()
}

// onlyFiles reports whether a command line surely has no command and no flag, as when muster stands in for
// a contest program.
func onlyFiles(args []string) bool {
	return !slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "-") || !strings.ContainsAny(arg, `./\`)
	})
}

// Run runs the command line args, without the program's name, and returns the exit status. Ending ctx
// interrupts it.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := newSession(ctx, stdin, stdout, stderr)
	if onlyFiles(args) && terminal(stdin) == nil { // building the commands would take longer than a judge's test
		return s.conclude("muster", new(solveFlags).run(s, args))
	}
	root := newRoot(s, args)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	cmd, err := root.ExecuteC()
	if err != nil && !s.begun {
		err = usageError{err}
	}
	return s.conclude(cmd.CommandPath(), err)
}

// newRoot builds the tree of commands. To start quickly, it gives flags only to those that args may name.
func newRoot(s *session, args []string) *cobra.Command {
	build := func(c *command) *cobra.Command {
		cmd := &cobra.Command{Use: c.use, Short: c.short, Long: c.long, Example: c.examples}
		var run action
		if c == &rootCommand || slices.Contains(args, cmd.Name()) {
			cmd.Flags().SortFlags = false
			run = c.define(flagSet{Command: cmd})
		}
		cmd.RunE = func(_ *cobra.Command, rest []string) error {
			if len(args) == 0 { // someone has typed just "muster"
				return cmd.Help()
			}
			s.begun = true
			return run(s, rest)
		}
		return cmd
	}
	root := build(&rootCommand)
	root.Args, root.SuggestionsMinimumDistance, root.SilenceErrors, root.SilenceUsage = refuseTypo, 2, true, true
	if root.Version = cmp.Or(version, "(devel)"); version == "" {
		if info, ok := debug.ReadBuildInfo(); ok {
			root.Version = cmp.Or(info.Main.Version, root.Version)
		}
	}
	root.SetHelpFunc(printHelp)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if cmd == root { // the flag may belong to the command that was meant
			return cmp.Or(refuseTypo(root, root.Flags().Args()), err)
		}
		return err
	})
	for _, group := range subcommands {
		root.AddGroup(&cobra.Group{ID: group.heading, Title: group.heading})
		for _, c := range group.commands {
			cmd := build(c)
			cmd.GroupID = group.heading
			root.AddCommand(cmd)
		}
	}
	return root
}

// refuseTypo catches a mistyped command, which "muster FILE" would take for a missing file.
func refuseTypo(root *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "" || args[0] == "-" || onlyFiles(args[:1]) {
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
