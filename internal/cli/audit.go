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
		Short: "Check that a folder of tests is legal, right and strong",
		Long: `Reads each NAME.in as strictly as a judge's validator, and checks the answer in
its NAME.out or NAME.ans. Polygon's names, such as 01 and 01.a, work too. It
shows which tests catch each known mistake, and offers a small test for any
mistake that none catches. The exit status is 1 if it finds anything.

TESTS are folders, which are searched to any depth, or single input files.`,
		Example: `  # See which mistakes one input catches, and which it lets through.
  muster audit --format camelot examples/camelot.txt
  # Make a set of tests, and audit it.
  muster gen --format ioi --out ioi-tests &&
    muster audit --format ioi ioi-tests`,
		Args: takes(1, math.MaxInt, "one DIR or FILE, or several"),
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
