package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/internal/flags"
)

// groupKey is the annotation that holds a flag's heading.
const groupKey = "group"

func putUnder(cmd *cobra.Command, name string, group flags.Group) {
	cmd.Flags().Lookup(name).Annotations = map[string][]string{groupKey: {string(group)}}
}

// printHelp starts with the examples, as most readers need no more.
func printHelp(cmd *cobra.Command, _ []string) {
	w := cmd.OutOrStdout()
	fmt.Fprintf(w, "%s.\n", cmd.Short)
	if cmd.Example != "" {
		fmt.Fprintf(w, "\nExamples:\n%s\n", cmd.Example)
	}
	if cmd.Long != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(cmd.Long))
	}
	fmt.Fprintf(w, "\nUsage:\n  %s\n", cmd.UseLine())
	for _, group := range cmd.Groups() {
		printCommands(w, cmd, group.ID, group.Title)
	}
	printCommands(w, cmd, "", "Other commands")
	if cmd.HasParent() {
		printFlags(w, cmd, flags.Groups...)
		return
	}
	printFlags(w, cmd, flags.Basic, flags.Contests)
	fmt.Fprintln(w, `
"muster solve --help" lists the flags for maps, games, robots, sites and costs.
"muster COMMAND --help" describes a command.`)
}

func printCommands(w io.Writer, parent *cobra.Command, groupID, title string) {
	var lines string
	for _, cmd := range parent.Commands() {
		if cmd.GroupID == groupID && cmd.IsAvailableCommand() {
			lines += fmt.Sprintf("  %-12s%s\n", cmd.Name(), cmd.Short)
		}
	}
	if lines != "" {
		fmt.Fprintf(w, "\n%s:\n%s", title, lines)
	}
}

func printFlags(w io.Writer, cmd *cobra.Command, groups ...flags.Group) {
	for _, group := range groups {
		listed := pflag.NewFlagSet("", pflag.ContinueOnError)
		listed.SortFlags = false
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if cmp.Or(flag.Annotations[groupKey]...) == string(group) {
				listed.AddFlag(flag)
			}
		})
		if listed.HasFlags() {
			fmt.Fprintf(w, "\n%s:\n%s", cmp.Or(group, "Flags"), listed.FlagUsagesWrapped(lineWidth))
		}
	}
}
