package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/internal/flags"
)

// groupKey is the annotation that holds a flag's heading.
const groupKey = "group"

// putUnder lists a flag under a heading, below the few that everyone needs.
func putUnder(cmd *cobra.Command, name string, group flags.Group) {
	if group != flags.Basic {
		flag := cmd.Flags().Lookup(name)
		flag.Annotations = map[string][]string{groupKey: {string(group)}}
	}
}

// printUsage is cobra's usage, with the flags that have headings after it. The help of
// muster itself only says where those are.
func printUsage(cmd *cobra.Command) error {
	groups := map[flags.Group]*pflag.FlagSet{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		for _, heading := range flag.Annotations[groupKey] {
			group := flags.Group(heading)
			if groups[group] == nil {
				groups[group] = pflag.NewFlagSet(heading, pflag.ContinueOnError)
				groups[group].SortFlags = false
			}
			listed := *flag
			listed.Hidden, flag.Hidden = false, true
			groups[group].AddFlag(&listed)
		}
	})
	if err := new(cobra.Command).UsageFunc()(cmd); err != nil {
		return err
	}
	if !cmd.HasParent() {
		fmt.Fprintln(cmd.OutOrStderr(), `"muster solve --help" has the flags for maps, terrain and several sites.`)
		return nil
	}
	for _, group := range []flags.Group{flags.Maps, flags.Terrain, flags.Sites, flags.Ranking} {
		if set := groups[group]; set != nil {
			fmt.Fprintf(cmd.OutOrStderr(), "\n%s:\n%s", group, set.FlagUsages())
		}
	}
	return nil
}
