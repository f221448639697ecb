package cli

import (
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
)

const judgeChoices = "rider (LightOJ's Rider), camelot (USACO's Camelot) or ioi (the IOI's Camelot, on 8×8)"

func addJudgeFlag(cmd *cobra.Command, chosen **judge.Judge) {
	names := judge.Names()
	cmd.Flags().SortFlags = false
	cmd.Flags().Func("format", "use the problem `NAME`: "+judgeChoices+" (required)", func(name string) (err error) {
		*chosen, err = judge.Find(name)
		return err
	})
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *chosen == nil {
			return usagef("%s needs --format: %s", cmd.Name(), judgeChoices)
		}
		return nil
	}
	completeWith(cmd, "format", names...)
}

// drawFlags choose the inputs of gen, pack and stress.
type drawFlags struct {
	judge       *judge.Judge
	seed        uint64
	familyNames []string
}

func (f *drawFlags) add(cmd *cobra.Command) {
	addJudgeFlag(cmd, &f.judge)
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "use the random seed `S`, to get the same inputs again (default: a new one)")
	cmd.Flags().StringSliceVar(&f.familyNames, "family", nil, "make only inputs of the family `NAME` (see above); repeat it to use several")
	cmd.Long += "\n\nThe families of random inputs:"
	var names []string
	for _, each := range family.All {
		cmd.Long += fmt.Sprintf("\n  %-12s%s", each.Name, each.About)
		names = append(names, each.Name)
	}
	completeWith(cmd, "family", names...)
	completeWith(cmd, "seed")
}

// resolve returns the families that were named. If no seed was given, it picks one and says which.
func (f *drawFlags) resolve(cmd *cobra.Command) (families []*family.Family, err error) {
	for _, name := range f.familyNames {
		found, err := family.Find(f.judge, name)
		if err != nil {
			return nil, usageError{err}
		}
		families = append(families, found)
	}
	if !cmd.Flags().Changed("seed") {
		f.seed = rand.Uint64N(1_000_000_000)
		fmt.Fprintf(cmd.ErrOrStderr(), "Using --seed %d\n", f.seed)
	}
	return families, nil
}
