package cli

import (
	"errors"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
)

// problemFlags are the flags of every command that reads a problem and solves it.
type problemFlags struct {
	options format.Options
	mapPath string
	threads int
}

func addProblemFlags(cmd *cobra.Command) *problemFlags {
	f, set := &problemFlags{threads: runtime.GOMAXPROCS(0)}, cmd.Flags()
	set.SortFlags = false
	o := &f.options
	set.Func("format", "read only `NAME`: rider, camelot, ioi, grid, fen, csv or json", func(name string) (err error) {
		o.Format, err = format.ParseFormat(name)
		return err
	})
	set.Func("board", "put the pieces on an open board of `WxH` squares", func(size string) (err error) {
		o.Board, err = format.ParseSize(size)
		return err
	})
	set.Func("map", "put the pieces on the map in `FILE`: Moving AI's, or . and #", setPath(&f.mapPath))
	set.Func("objective", "minimise `WHAT`: total (all moves; default) or makespan (turns)", func(name string) error {
		objective, err := muster.ParseObjective(name)
		o.Objective = &objective
		return err
	})
	set.BoolVar(&o.NoRide, "no-ride", false, "make the passenger an ordinary piece")
	set.BoolVar(&o.NoCornerCutting, "no-corner-cutting", false, "allow no diagonal step past the corner of a wall")
	set.StringArrayVar(&o.MeetAt, "at", nil, "meet only on `SQUARE`, as d4 or X,Y; may be repeated")
	set.Func("threads", "use at most `N` threads (default: one for each CPU)", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("it takes a whole number, or 0 for the default")
		}
		if n > 0 {
			f.threads = n
		}
		return nil
	})
	completeWith(cmd, "format", "rider", "camelot", "ioi", "grid", "fen", "csv", "json")
	completeWith(cmd, "objective", "total", "makespan")
	for _, name := range []string{"board", "at", "threads"} {
		completeWith(cmd, name)
	}
	return f
}

// solver returns the library's options for work that has all the threads.
func (f *problemFlags) solver(p *progress) []muster.Option {
	options := []muster.Option{muster.WithThreads(f.threads)}
	if p != nil {
		options = append(options, muster.WithProgress(p.setFraction))
	}
	return options
}

// setPath refuses an empty name, as comes from a shell variable that is not set.
func setPath(path *string) func(string) error {
	return func(name string) error {
		if *path = name; name == "" {
			return errors.New("it takes a file's name")
		}
		return nil
	}
}

// completeWith has the shell offer these values for a flag, and no file names.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist, which the tests would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
