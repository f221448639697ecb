package cli

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/flags"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster"
)

// problemFlags are the flags of every command that reads a problem and solves it.
type problemFlags struct {
	flags.Values
	mapPath, costsPath, speedsPath string
	existingPath, candidatesPath   string
	threads                        int
}

func newProblemFlags() *problemFlags { return &problemFlags{threads: runtime.GOMAXPROCS(0)} }

// addTo gives a command all the flags, but for the groups left out, and returns f.
func (f *problemFlags) addTo(cmd *cobra.Command, leftOut ...flags.Group) *problemFlags {
	set := cmd.Flags()
	f.add(cmd, func(flag *flags.Flag) bool { return flag.Group == flags.Basic })
	set.Func("map", "put the pieces on the map in `FILE`: a drawing, Tiled, ROS, a raster, an image", setPath(&f.mapPath))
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
	completeWith(cmd, "threads")
	f.addCosts(cmd)
	f.add(cmd, func(flag *flags.Flag) bool { return flag.Group != flags.Basic && !slices.Contains(leftOut, flag.Group) })
	set.Func("existing", "count the sites in `FILE` too, which is written as pieces are", setPath(&f.existingPath))
	set.Func("candidates", "allow new sites only on the points in `FILE`", setPath(&f.candidatesPath))
	putUnder(cmd, "existing", flags.Sites)
	putUnder(cmd, "candidates", flags.Sites)
	return f
}

// addMapFlags gives a command only the flags that bear on what is understood of a map.
func addMapFlags(cmd *cobra.Command) *problemFlags {
	f := newProblemFlags()
	f.addCosts(cmd)
	f.add(cmd, func(flag *flags.Flag) bool { return flag.OfMap })
	return f
}

func (f *problemFlags) addCosts(cmd *cobra.Command) {
	cmd.Flags().Func("costs", "price the terrains by the CSV table in `FILE`", setPath(&f.costsPath))
	cmd.Flags().Func("speeds", "or by the table of km/h in `FILE`, with 0 for a wall; costs are then minutes", setPath(&f.speedsPath))
	putUnder(cmd, "costs", flags.Terrain)
	putUnder(cmd, "speeds", flags.Terrain)
}

// add gives a command the wanted flags of the table.
func (f *problemFlags) add(cmd *cobra.Command, wanted func(*flags.Flag) bool) {
	set := cmd.Flags()
	set.SortFlags = false
	for i := range flags.Table {
		flag := &flags.Table[i]
		if !wanted(flag) {
			continue
		}
		store := func(value string) error { return f.Set(flag.Name, value) }
		if strings.Contains(flag.Usage, "`") {
			set.Func(flag.Name, flag.Usage, store)
			completeWith(cmd, flag.Name, flag.Choices...)
		} else {
			set.BoolFunc(flag.Name, flag.Usage, store)
		}
		putUnder(cmd, flag.Name, flag.Group)
	}
}

// solver returns the library's options for work that has all the threads.
func (f *problemFlags) solver(p *progress) []muster.Option {
	options := []muster.Option{muster.WithThreads(f.threads)}
	if p != nil {
		options = append(options, muster.WithProgress(p.setFraction), muster.WithBounds(p.setBounds))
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

// refuseRepeats makes it an error to give a flag twice, unless that is what the flag is for.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		_, isList := flag.Value.(pflag.SliceValue)
		if known := flags.Lookup(flag.Name); !isList && flag.NoOptDefVal == "" && (known == nil || !known.Repeats) {
			flag.Value = once{flag.Value, flag}
		}
	})
}

type once struct {
	pflag.Value
	flag *pflag.Flag
}

func (o once) Set(text string) error {
	if o.flag.Changed {
		return flags.ErrTwice
	}
	return o.Value.Set(text)
}

// completeWith has the shell offer these values for a flag, and no file names.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist, which the tests would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
