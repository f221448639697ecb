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
		Short: "Print the least cost of meeting, a line a case",
		Long: `Print the least cost of meeting for every case in the files, or in standard
input, as the format's judge expects it. If the pieces cannot meet, that is -1.`,
		Example: `  muster solve camelot.txt
  echo D4A3A8H1H8 | muster solve --json
  muster solve --plan -o plans.json rider.txt
  muster solve --map dungeon.map --objective makespan units.csv
  muster solve --map level.tmx --cost water=wall --objects Allies --best 3
  muster solve --map valley.asc --existing depots.csv --sites 3 --json villages.csv`,
	}
	makeSolver(cmd)
	return cmd
}

// makeSolver gives a command the flags and the action of solve.
func makeSolver(cmd *cobra.Command) {
	s := solveCommand{problemFlags: newProblemFlags()}
	set := cmd.Flags()
	set.BoolVar(&s.json, "json", false, "print a JSON object a case, with the meeting square")
	set.BoolVar(&s.Plan, "plan", false, "print JSON with every piece's route too")
	set.FuncP("output", "o", "write to `FILE`, which appears whole or not at all", setPath(&s.output))
	set.BoolVar(&s.usaco, "usaco", false, "read camelot.in and write camelot.out, as on USACO")
	s.addTo(cmd)
	set.BoolVar(&s.KeepGoing, "keep-going", false, "read a JSON problem a line, and answer a bad one with a JSON error")
	putUnder(cmd, "keep-going", flags.Maps)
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
		s.noteCutOff(c)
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

// noteSites says what a bare cost leaves out.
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
