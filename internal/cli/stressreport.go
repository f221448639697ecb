package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/render"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
)

func printTried(w io.Writer, report stress.Report) {
	fmt.Fprintf(w, "No fault found in %s:\n", plain.Plural(report.Inputs, "input"))
	for _, source := range slices.Sorted(maps.Keys(report.Sources)) {
		fmt.Fprintf(w, "%8d %s\n", report.Sources[source], source)
	}
	fmt.Fprintln(w, "That does not prove the program right.")
}

func (s *stressCommand) printFailure(cmd *cobra.Command, report stress.Report) error {
	w, f := cmd.OutOrStdout(), report.Failure
	verdict := string(f.Verdict)
	fmt.Fprintf(w, "%s on %s.\n", strings.ToUpper(verdict[:1])+verdict[1:], inputName(f.Original))
	if f.Test.Size() != f.Original.Test.Size() {
		fmt.Fprintf(w, "Shrunk to %s.\n", f.Test.Size())
	}
	if !f.Minimal {
		fmt.Fprintln(w, "Shrinking ran out of time; a longer --for gives it more.")
	}
	printBlock(w, "\nInput:", f.Test.Input)
	printBlock(w, "The right answer:", f.Test.Output)
	s.printRun(w, f.Trial)

	if f.Verdict == program.TimeOut { // the answer is not the trouble, and the input may be large
		return nil
	}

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
	case f.Diagnosis != nil:
		printDiagnosis(w, f.Diagnosis)
	case cases > 1 && f.Minimal:
		fmt.Fprintln(w, "\nIt takes more than one case. Is something left over from one to the next?")
	case f.Verdict == program.WrongAnswer && cases == 1:
		fmt.Fprintln(w, "\nNo known mistake accounts for the program's answers.")
	}
	if slow := report.TimeOut; slow != nil {
		fmt.Fprintf(w, "\nIt also timed out on %s.\n", inputName(*slow))
	}
	return nil
}

func inputName(t stress.Trial) string {
	return fmt.Sprintf("input %d (%s): %s", t.Index+1, t.Test.Source, t.Test.Size())
}

func printDiagnosis(w io.Writer, d *mistake.Diagnosis) {
	var names []string
	for _, m := range d.Mistakes {
		names = append(names, m.Name)
	}
	all := strings.Join(names, " together with ")
	fmt.Fprintf(w, "\nThe program's answers to %d inputs are all consistent with %s:\n", d.Replies, all)
	for _, m := range d.Mistakes {
		printWrapped(w, "    ", m.Explanation)
	}
	if !d.Exact {
		fmt.Fprintf(w, "It behaves like %s, but its fault may be another.\n", all)
	}
}

// printRun shows what the program wrote, and how it ended.
func (s *stressCommand) printRun(w io.Writer, t stress.Trial) {
	switch silent := judge.Same(t.Output, nil); {
	case t.InFile && silent:
		fmt.Fprintf(w, "The program made %s, and left it empty.\n", program.AnswerFile)
	case t.InFile:
		printBlock(w, "The program wrote in "+program.AnswerFile+":", t.Output)
	case silent:
		fmt.Fprintln(w, "The program printed nothing.")
	default:
		printBlock(w, "The program printed:", t.Output)
	}
	if !judge.Same(t.Stderr, nil) {
		printBlock(w, "On standard error:", t.Stderr)
	}
	switch t.Verdict {
	case program.Crash:
		fmt.Fprintf(w, "It ended with %s.\n", strings.Replace(t.Exit, "signal:", "the signal:", 1))
	case program.TimeOut:
		if t.Stalled {
			fmt.Fprintf(w, "It was stopped after %v or more by the clock, and again when run alone.\nIt had used %s of CPU time. --timeout allows more.\n",
				program.ClockFactor*s.timeout, seconds(t.CPU))
		} else {
			fmt.Fprintf(w, "It needs more than %v of CPU time. --timeout allows more.\n", s.timeout)
		}
	case program.EndlessOutput:
		fmt.Fprintln(w, "It wrote far more than any answer takes.")
	}
}
