package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

func newExplainCommand() *cobra.Command {
	var e explainCommand
	cmd := &cobra.Command{
		Use:   "explain [FILE]",
		Short: "Show where the pieces meet and how, as text or a picture",
		Long: `Show one case: the board, the meeting square and those that tie with it, every
route, and who carries the king from where; or why the pieces cannot meet.
Large boards and crowds are summarised.`,
		Example: `  muster explain camelot.txt
  muster explain --case 3 -o case3.svg rider.txt
  muster explain --at a1 camelot.txt
  muster explain --map dungeon.map -o rally.png units.csv`,
		Args: takes(0, 1, "one FILE at most"),
		RunE: e.run,
	}
	cmd.Flags().IntVar(&e.number, "case", 1, "explain case number `N`")
	cmd.Flags().FuncP("output", "o", "write to `FILE`: a picture (.svg, .png) or text (.txt)", setPath(&e.output))
	completeWith(cmd, "case")
	e.problemFlags = addProblemFlags(cmd)
	return cmd
}

type explainCommand struct {
	*problemFlags
	number int
	output string
}

func (e *explainCommand) run(cmd *cobra.Command, paths []string) error {
	show, err := rendererFor(e.output)
	if err != nil {
		return err
	}
	if e.number < 1 {
		return usagef("--case counts from 1")
	}
	at := e.Options.MeetAt
	e.Options.MeetAt = nil // these squares need not be on the other cases' boards
	o := newOpener(cmd)
	defer o.progress.stop()
	cases, err := newProblemReader(o, e.problemFlags, paths)
	if err != nil {
		return err
	}
	defer cases.close()

	return withOutput(cmd, e.output, func(w io.Writer) error {
		// The later cases are read too: a fault there may mean that ours was misread.
		total, err := cases.each(func(c *format.Case) error {
			if c.Number != e.number {
				return nil
			}
			o.progress.setStatus("%s: case %d", cases.name, c.Number)
			p, err := restrict(c.Problem, at)
			if err != nil {
				return caseError(cases.name, c, err)
			}
			scene, err := render.NewScene(o.ctx, p, render.Options{Names: c.Names, Solver: e.solver(o.progress)})
			if err != nil {
				return caseError(cases.name, c, err)
			}
			return show(scene, o.progress.around(w))
		})
		switch {
		case err != nil:
			return err
		case total < e.number:
			return fmt.Errorf("there is no case %d: the last in %s is case %d", e.number, cases.name, total)
		case total > 1 && !cmd.Flags().Changed("case"):
			o.note(fmt.Sprintf("That was case 1 of %d; --case picks another.", total))
		}
		return nil
	})
}

// restrict applies --at to one problem.
func restrict(p muster.Problem, at []string) (muster.Problem, error) {
	if len(at) > 0 {
		p.MeetAt = nil
	}
	for _, text := range at {
		square, err := format.ParseSquare(p.Board, text)
		if err != nil {
			return p, fmt.Errorf("--at: %w", err)
		}
		p.MeetAt = append(p.MeetAt, square)
	}
	return p, nil
}

// rendererFor picks text or a picture by the output's name.
func rendererFor(path string) (func(*render.Scene, io.Writer) error, error) {
	switch extension := filepath.Ext(path); strings.ToLower(extension) {
	case ".svg":
		return (*render.Scene).SVG, nil
	case ".png":
		return (*render.Scene).PNG, nil
	case ".txt", "":
		return func(s *render.Scene, w io.Writer) error { return s.Text(w, takesColour(w)) }, nil
	default:
		return nil, usagef("explain writes .svg, .png and .txt files, not %s", extension)
	}
}

func takesColour(w io.Writer) bool {
	// Windows' old console prints escape sequences; its successors set one of these.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM") == ""
	return terminal(w) != nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
}
