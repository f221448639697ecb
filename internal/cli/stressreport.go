package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster/internal/render"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

func printTried(w io.Writer, report stress.Report) {
	fmt.Fprintf(w, "No fault found in %s:\n", judge.Count(report.Inputs(), "input"))
	for _, tally := range report.Tried {
		fmt.Fprintf(w, "%8d %s\n", tally.Inputs, tally.Source)
	}
	fmt.Fprintln(w, "That does not prove the program right.")
}

func (s *stressCommand) printFailure(cmd *cobra.Command, report stress.Report) error {
	w, f := cmd.OutOrStdout(), report.Failure
	verdict := f.Verdict.String()
	fmt.Fprintf(w, "%s on input %d (%s): %s.\n", strings.ToUpper(verdict[:1])+verdict[1:], report.Inputs(), f.Source, f.Original.Size())
	if f.Test.Size() != f.Original.Size() {
		fmt.Fprintf(w, "Shrunk to %s.\n", f.Test.Size())
	}
	if !f.Minimal {
		fmt.Fprintln(w, "Shrinking ran out of time; a longer --for gives it more.")
	}
	printBlock(w, "\nInput:", f.Test.Input)
	printBlock(w, "The right answer:", f.Test.Output)
	s.printRun(w, f.Trial)

	// Any case after the one that goes wrong would have been shrunk away.
	cases := len(f.Test.Cases)
	scene, err := render.NewScene(cmd.Context(), f.Test.Cases[cases-1], render.Options{})
	if err != nil {
		return err
	}
	if fmt.Fprintln(w); cases > 1 {
		fmt.Fprintf(w, "Case %d:\n", cases)
	}
	if err := scene.Text(w, takesColour(w)); err != nil {
		return err
	}
	switch {
	case f.Mistake != nil:
		fmt.Fprintf(w, "\nThe program's answers to %d inputs are all consistent with %s:\n", f.Probes, f.Mistake.Name)
		printWrapped(w, "    ", f.Mistake.Explanation)
	case cases > 1 && f.Minimal:
		fmt.Fprintln(w, "\nIt takes more than one case. Is something left over from one to the next?")
	case f.Verdict == stress.WrongAnswer && cases == 1:
		fmt.Fprintln(w, "\nNo known mistake accounts for the program's answers.")
	}
	return nil
}

// printRun shows what the program wrote, and how it ended.
func (s *stressCommand) printRun(w io.Writer, t stress.Trial) {
	switch silent := judge.Same(t.Result.Output, nil); {
	case t.Result.InFile && silent:
		fmt.Fprintf(w, "The program made %s, and left it empty.\n", program.AnswerFile)
	case t.Result.InFile:
		printBlock(w, "The program wrote in "+program.AnswerFile+":", t.Result.Output)
	case silent:
		fmt.Fprintln(w, "The program printed nothing.")
	default:
		printBlock(w, "The program printed:", t.Result.Output)
	}
	if !judge.Same(t.Result.Stderr, nil) {
		printBlock(w, "On standard error:", t.Result.Stderr)
	}
	switch t.Verdict {
	case stress.Crash:
		fmt.Fprintf(w, "It ended with %s.\n", strings.Replace(t.Result.Exit, "signal:", "the signal:", 1))
	case stress.TimeOut:
		fmt.Fprintf(w, "It was stopped after %v, and again when run alone. --timeout allows more.\n", s.timeout)
	case stress.EndlessOutput:
		fmt.Fprintln(w, "It wrote far more than any answer takes.")
	}
}
