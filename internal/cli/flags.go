package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/internal/flags"
)

// A flagSet defines a command's flags, under one heading of its help.
type flagSet struct {
	*cobra.Command
	group flags.Group
}

func (f flagSet) under(group flags.Group) flagSet { return flagSet{f.Command, group} }

// add defines a flag whose value is named by the word in backquotes, or a switch if there is no such word.
// The shell offers the choices.
func (f flagSet) add(name, usage string, set func(string) error, choices ...string) {
	if strings.Contains(usage, "`") {
		f.Flags().Func(name, usage, set)
		_ = f.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // it exists
	} else {
		f.Flags().BoolFunc(name, usage, set)
	}
	f.list(name)
}

// path defines a flag that names a file. The name may not be empty, as from a shell variable that is not set.
func (f flagSet) path(name, usage string, path *string) {
	f.Flags().FuncP(name, map[string]string{"output": "o"}[name], usage, once(path, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it takes a file's name")
		}
		return text, nil
	}))
	f.list(name)
}

func (f flagSet) toggle(name, usage string, on *bool) {
	f.Flags().BoolVar(on, name, false, usage)
	f.list(name)
}

func (f flagSet) list(name string) {
	f.Flags().Lookup(name).Annotations = map[string][]string{"group": {string(f.group)}}
}

// threads defines --threads. Read the number with [orAllCPUs].
func (f flagSet) threads(usage string, n *int) {
	f.add("threads", usage+" (default: one for each CPU)", once(n, flags.Whole(0, math.MaxInt)))
}

func orAllCPUs(threads int) int { return cmp.Or(threads, runtime.GOMAXPROCS(0)) }

// takes makes it an error to give fewer arguments than least, or more than most.
func (f flagSet) takes(least, most int, what string) {
	f.Args = func(_ *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %d", f.Name(), what, len(args))
		}
		return nil
	}
}

// once returns a function that parses a flag's value into field, and refuses a second value.
func once[T any](field *T, parse func(string) (T, error)) func(string) error {
	given := false
	return func(text string) (err error) {
		if given {
			return flags.ErrTwice
		}
		given = true
		*field, err = parse(text)
		return err
	}
}

func duration(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil && d > 0 {
		return d, nil
	}
	return 0, errors.New("it takes a time of more than 0, with its unit, such as 500ms, 30s or 5m")
}

// printHelp starts with the examples, as most readers need no more.
func printHelp(cmd *cobra.Command, _ []string) {
	w := cmd.OutOrStdout()
	section := func(heading, lines string) {
		if lines = strings.TrimRight(lines, "\n"); lines != "" {
			fmt.Fprintf(w, "\n%s%s\n", heading, lines)
		}
	}
	fmt.Fprintf(w, "%s.\n", cmd.Short)
	section("Examples:\n", cmd.Example)
	section("", cmd.Long)
	section("Usage:\n  ", cmd.UseLine())
	for _, group := range append(cmd.Groups(), &cobra.Group{Title: "Other commands"}) {
		var lines string
		for _, sub := range cmd.Commands() {
			if sub.GroupID == group.ID && sub.IsAvailableCommand() {
				lines += fmt.Sprintf("  %-12s%s\n", sub.Name(), sub.Short)
			}
		}
		section(group.Title+":\n", lines)
	}
	for _, group := range flags.Groups {
		var listed pflag.FlagSet
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if cmp.Or(flag.Annotations["group"]...) == string(group) {
				listed.AddFlag(flag)
			}
		})
		section(cmp.Or(string(group), "Flags")+":\n", listed.FlagUsagesWrapped(lineWidth))
		if group == flags.Contests && !cmd.HasParent() {
			section("", `"muster solve --help" lists the flags for maps, games, robots, sites and costs.
"muster COMMAND --help" describes a command.`)
			return
		}
	}
}
