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

// addTo gives a command all the flags, except those named, and returns f.
func (f *problemFlags) addTo(cmd *cobra.Command, leftOut ...string) *problemFlags {
	addPath(cmd, "map", flags.Maps, &f.mapPath, "put the pieces on the map in `FILE`: a Tiled level, a ROS map, a GeoTIFF or ESRI raster, an image, or a drawing in text")
	f.add(cmd, func(flag *flags.Flag) bool { return !slices.Contains(leftOut, flag.Name) })
	addPath(cmd, "existing", flags.Sites, &f.existingPath, "read the sites that already exist from `FILE`, as CSV or GeoJSON")
	addPath(cmd, "candidates", flags.Sites, &f.candidatesPath, "allow new sites only at the points in `FILE` (default: any open square)")
	cmd.Flags().Func("threads", "use at most `N` threads (default: one for each CPU)", func(text string) error {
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
	return f
}

// addMapFlags gives a command only the flags that change how a map is read.
func addMapFlags(cmd *cobra.Command) *problemFlags {
	f := newProblemFlags()
	f.add(cmd, func(flag *flags.Flag) bool { return flag.OfMap })
	return f
}

func addPath(cmd *cobra.Command, name string, group flags.Group, path *string, usage string) {
	cmd.Flags().Func(name, usage, setPath(path))
	putUnder(cmd, name, group)
}

// add gives a command the wanted flags of the table, and the files of costs.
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
	addPath(cmd, "costs", flags.Costs, &f.costsPath, "read each terrain's cost from the CSV table in `FILE`; inspect -o FILE.csv writes one to fill in")
	addPath(cmd, "speeds", flags.Costs, &f.speedsPath, "read each terrain's speed in km/h, or 0 for a wall, from the CSV table in `FILE`; costs are then minutes")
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
