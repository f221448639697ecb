package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

func newAuditCommand() *cobra.Command {
	var j *judge.Judge
	cmd := &cobra.Command{
		Use:   "audit --format F TESTS...",
		Short: "Judge a folder of tests: are they legal, right and strong?",
		Long: `Read each NAME.in as strictly as a judge's validator, and check its NAME.out or
NAME.ans; or Polygon's 01, with 01.a. Show which tests catch which known mistake,
and offer a small test for each mistake that gets through. Any finding makes the
exit status 1.

TESTS are folders, read at any depth, or single inputs. They are not changed.`,
		Example: `  muster audit --format camelot tests`,
		Args:    takes(1, math.MaxInt, "one DIR or FILE, or several"),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := startProgress(cmd.ErrOrStderr(), "judging the tests")
			audit, err := stress.AuditTests(cmd.Context(), j, args...)
			progress.stop()
			if err != nil {
				return err
			}
			if missed := printAudit(cmd.OutOrStdout(), j, audit); missed > 0 || len(audit.Faults) > 0 {
				return errFault
			}
			return nil
		},
	}
	addJudgeFlag(cmd, &j)
	return cmd
}

// printAudit returns how many mistakes get through.
func printAudit(w io.Writer, j *judge.Judge, audit *stress.Audit) (missed int) {
	for _, fault := range audit.Faults {
		fmt.Fprintln(w, fault)
	}
	if len(audit.Faults) > 0 {
		fmt.Fprintln(w)
	}
	const row = "%-24s"
	fmt.Fprintf(w, row+"%s\n", "known mistake", "caught by")
	mistakes := mistake.For(j)
	for _, m := range mistakes {
		printWrapped(w, fmt.Sprintf(row, m.Name), cmp.Or(plain.Text(strings.Join(audit.CaughtBy[m], " ")), "NONE"))
	}
	for _, m := range mistakes {
		if audit.CaughtBy[m] == nil {
			test := m.Example(j)
			fmt.Fprintf(w, "\nThe tests let %s through.\n", m.Name)
			printWrapped(w, "    ", m.Explanation)
			printBlock(w, "This input catches it:", test.Input)
			printBlock(w, "Its answer:", test.Output)
		}
	}
	fmt.Fprintf(w, "\n%s, %s; %d of %d known mistakes caught.\n", plain.Plural(audit.Tests, "test"),
		plain.Plural(len(audit.Faults), "fault"), len(audit.CaughtBy), len(mistakes))
	return len(mistakes) - len(audit.CaughtBy)
}
