package format_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

// answers reads and solves every case, and returns what was printed before any error.
func answers(t testing.TB, input io.Reader, o format.Options) (string, error) {
	t.Helper()
	var out []byte
	for r := format.NewReader(input, o); ; {
		c, err := r.Next()
		if err == io.EOF {
			return string(out), nil
		} else if err != nil {
			return string(out), err
		}
		solution, err := muster.Solve(t.Context(), c.Problem)
		if err != nil {
			t.Fatalf("case %d was read, but not solved: %v", c.Number, err)
		}
		out = format.AppendAnswer(out, c, solution)
	}
}

func TestJudgesData(t *testing.T) {
	for _, folder := range []string{"usaco", "topcoder-riders", "lightoj", "ioi"} {
		t.Run(folder, func(t *testing.T) {
			paths, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "data/"+folder), "*.in"))
			if len(paths) == 0 {
				t.Fatal("no inputs")
			}
			for _, path := range paths {
				got, err := answers(t, strings.NewReader(readFile(t, path)), format.Options{})
				if want := readFile(t, strings.TrimSuffix(path, ".in")+".out"); err != nil || got != want {
					t.Errorf("%s: got %q, %v; want %q", path, got, err, want)
				}
			}
		})
	}
}

func TestSmallCases(t *testing.T) {
	mentions := map[string]string{
		"king-off-board":           "I 4 is off the board, which is 8 wide and 8 high",
		"rows-and-columns-swapped": `"5 8" would fit`,
		"cut-off":                  "expected a number after the column H",
		"two-camelot-cases":        "5:1: a second header",
		"count-too-big":            "expected 2 cases, found 1",
		"count-too-small":          `text left over after case 1: "1"`,
		"short-row":                "row 2 has 2 squares",
		"fen-short-rank":           "rank 2 from the top has 7 squares",
		"fen-pawn":                 "pawns are not supported",
		"unknown-kind":             "the kinds are knight, king",
		"unknown-key":              `did you mean "speed"`,
		"on-a-wall":                "piece 0: a1 [0, 0] is a wall",
		"empty":                    "the input is empty",
	}
	for _, c := range sharedtest.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			var o format.Options
			if len(c.Args) == 2 && c.Args[0] == "--board" {
				o.Board = board(t, c.Args[1])
			} else if len(c.Args) > 0 {
				t.Fatalf("unknown arguments %q", c.Args)
			}
			got, err := answers(t, strings.NewReader(c.Input), o)
			if !c.Error {
				if err != nil || got != c.Output {
					t.Errorf("got %q, %v; want %q", got, err, c.Output)
				}
			} else if want := mentions[c.Name]; want == "" || !strings.Contains(report(err), want) {
				t.Errorf("got %q, want it to mention %q", report(err), want)
			}
		})
	}
}
