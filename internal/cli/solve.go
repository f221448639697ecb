package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/muster/internal/flags"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
)

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the least cost of meeting, on one line for each case",
		Long: `Reads the files, or else standard input, and recognises their format. For each
case it prints the least cost as that format's judge expects it, or -1 if the
pieces cannot meet.`,
		Example: `  # Answer LightOJ's Rider.
  muster solve examples/rider.txt
  # Give the meeting square too, for a king on d4 and four knights.
  echo D4A3A8H1H8 | muster solve --json
  # Plan routes for robots 0.3 m in radius, so that the last arrives soonest.
  muster solve --map examples/warehouse.yaml --radius 0.3 \
    --objective makespan --plan examples/robots.csv`,
	}
	makeSolver(cmd)
	return cmd
}

// makeSolver gives a command the flags and the action of solve.
func makeSolver(cmd *cobra.Command) {
	s := solveCommand{problemFlags: newProblemFlags()}
	set := cmd.Flags()
	set.BoolVar(&s.json, "json", false, "print each answer as JSON, with the meeting square")
	set.BoolVar(&s.Plan, "plan", false, "print that JSON with every piece's route too")
	set.FuncP("output", "o", "write the answers to `FILE`", setPath(&s.output))
	set.BoolVar(&s.usaco, "usaco", false, "read camelot.in and write camelot.out, as USACO requires")
	putUnder(cmd, "usaco", flags.Contests)
	s.addTo(cmd)
	set.BoolVar(&s.KeepGoing, "keep-going", false, "read one JSON problem from each line, and answer a bad one with an error but do not stop, so that a game can keep muster running")
	putUnder(cmd, "keep-going", flags.Games)
	cmd.RunE = s.run
}

type solveCommand struct {
	*problemFlags
	json, usaco bool
	output      string
}

func (s *solveCommand) run(cmd *cobra.Command, paths []string) error {
	if s.usaco {
		if len(paths) > 0 || s.output != "" {
			return usagef("--usaco reads camelot.in and writes camelot.out, and takes no other files")
		}
		paths, s.output, s.Options.Format = []string{"camelot.in"}, "camelot.out", cmp.Or(s.Options.Format, format.Camelot)
	}
	o := newOpener(cmd, s.output)
	defer o.progress.stop()
	switch extension := strings.ToLower(filepath.Ext(s.output)); extension {
	case ".svg", ".png", ".geojson", ".asc", ".tif", ".tiff":
		return usagef("solve writes its answers as text; muster explain writes %s", extension)
	}
	cases, err := newProblemReader(o, s.problemFlags, paths)
	if err != nil {
		return err
	}
	defer cases.close()
	err = withOutput(cmd, s.output, func(w io.Writer) error { return answerAll(cases, s.problemFlags, s.answer, w) })
	if bad := cases.bad.Load(); err == nil && bad > 0 {
		return fmt.Errorf("not every case has an answer: %d had an error", bad)
	}
	return err
}

func (s *solveCommand) answer(ctx context.Context, dst []byte, c *format.Document, solver []muster.Option) ([]byte, error) {
	q := s.Question
	q.Solver = solver
	answer, err := q.Answer(ctx, c.Problem)
	if err == nil && !answer.Feasible {
		s.noteCutOff(ctx, c, solver)
	}
	switch {
	case err != nil:
		return nil, err
	case s.Plan || s.Spread || s.json || s.Best > 0:
		return format.AppendResult(dst, c, answer), nil
	case answer.Placement != nil:
		s.noteSites(c, answer.Placement)
	}
	return format.AppendAnswer(dst, c, answer.Solution), nil
}

// noteSites tells the user what the cost alone does not: why there is no answer, or how close to the best
// it is.
func (s *solveCommand) noteSites(c *format.Document, placement *muster.Placement) {
	switch bound := placement.Bound; {
	case !placement.Feasible:
		s.Note(fmt.Sprintf("case %d: %s", c.Number, c.Reason(placement.Reason)))
	case bound == 0 && placement.Cost > 0:
		s.Note(fmt.Sprintf("case %d: the search ended before it had proved any bound", c.Number))
	case bound < placement.Cost:
		s.Note(fmt.Sprintf("case %d: that is within %s of the best: no sites cost less than %s", c.Number, percentOver(placement.Cost, bound), c.Problem.FormatCost(bound)))
	}
}
