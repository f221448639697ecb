package stress_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/program"
	"example.com/muster/internal/stress/stresstest"
)

// newSearch is bounded by a count of inputs, never by the clock.
func newSearch(t *testing.T, f format.Format, familyName string, p *program.Program) *stress.Search {
	t.Helper()
	j, err := judge.Find(f.String())
	if err != nil {
		t.Fatal(err)
	}
	var families []*family.Family
	if familyName != "" {
		only, err := family.Find(j, familyName)
		if err != nil {
			t.Fatal(err)
		}
		families = append(families, only)
	}
	return &stress.Search{Series: stress.NewSeries(j, 1, families...), Runner: stress.Runner{Program: p, Threads: 2}, Count: 300}
}

func failure(t *testing.T, s *stress.Search) *stress.Failure {
	t.Helper()
	report, err := s.Run(t.Context())
	if err != nil || report.Failure == nil {
		t.Fatalf("no failure in %d inputs; error %v", report.Inputs, err)
	}
	t.Logf("input %d shrank to\n%s", report.Inputs, report.Failure.Test.Input)
	return report.Failure
}

func nameOf(d *mistake.Diagnosis) string {
	var words []string
	if d == nil {
		return ""
	} else if !d.Exact {
		words = []string{"like"}
	}
	for _, m := range d.Mistakes {
		words = append(words, m.Name)
	}
	return strings.Join(words, " ")
}

func TestWrongPrograms(t *testing.T) {
	student := stresstest.Build(t, "internal/stress/testdata/student")
	for _, c := range sharedtest.Some(11, []struct {
		format        format.Format
		family, flags string
		verdict       program.Verdict
		cases, pieces int // at most, once shrunk
		mistake       string
	}{
		{format.Camelot, "", "-window 2 -must-ride", program.WrongAnswer, 1, 3, "two-step-shortcut"},
		{format.Camelot, "far-king", "-window 2 -must-ride", program.WrongAnswer, 1, 3, "two-step-shortcut"},
		{format.IOI, "", "-window 2 -must-ride", program.WrongAnswer, 1, 3, "like two-step-shortcut"}, // 8×8 cannot tell it from "-window 2 -taxi"
		{format.Camelot, "", "-window 2", program.WrongAnswer, 1, 4, "two-step-or-walk"},
		{format.Camelot, "", "-swap", program.WrongAnswer, 1, 3, "like swaps-rows-and-columns"},
		{format.Rider, "", "-rider -floor", program.WrongAnswer, 1, 2, "rounds-down"},
		{format.Rider, "", "-rider -sentinel 9999", program.WrongAnswer, 1, 2, "prints-sentinel"},

		{format.Rider, "", "-rider -visited breadth", program.WrongAnswer, 1, 3, "like blocked-by-visited"},
		{format.Rider, "", "-rider -visited depth -turn 3", program.WrongAnswer, 1, 3, "like blocked-by-visited"},
		{format.Camelot, "", "-once", program.WrongAnswer, 1, 4, "like relaxes-once"},
		{format.IOI, "", "-once", program.WrongAnswer, 1, 4, "like relaxes-once"},
		{format.IOI, "", "-corner", program.WrongAnswer, 1, 1, "miscounts-lone-king"},
		{format.Camelot, "", "-corner", program.WrongAnswer, 1, 1, "miscounts-lone-king"},
		{format.Camelot, "", "-lonely", program.Crash, 1, 1, "needs-a-knight"},
		{format.Camelot, "", "-centroid 3", program.WrongAnswer, 1, 5, "near-centroid"},
		{format.Rider, "", "-rider -centroid 2", program.WrongAnswer, 1, 4, "near-centroid"},
		{format.Camelot, "", "-window 2 -short", program.WrongAnswer, 1, 4, "lopsided-window"},
		{format.IOI, "", "-window 2 -short -must-ride", program.WrongAnswer, 1, 4, "lopsided-window"},
		{format.Camelot, "", "-infinity 1000000000", program.WrongAnswer, 1, 4, "like infinity-overflows"},
		{format.Rider, "", "-rider -infinity 2147483647", program.WrongAnswer, 1, 3, "like infinity-overflows"},
		{format.Rider, "", "-rider -label=", program.WrongAnswer, 1, 1, "missing-case-label"},
		{format.Rider, "", "-rider -label=Case#:", program.WrongAnswer, 1, 1, "missing-case-label"},

		{format.Camelot, "", "-window 2 -taxi", program.WrongAnswer, 1, 3, "two-step-or-walk no-diagonal-steps"},
		{format.Camelot, "", "-window 1 -must-ride -lonely", program.Crash, 1, 1, "one-step-shortcut needs-a-knight"},
		{format.Camelot, "", "-window 2 -must-ride -corner", program.WrongAnswer, 1, 3, "two-step-shortcut miscounts-lone-king"},
		{format.Rider, "", "-rider -floor -label=", program.WrongAnswer, 1, 1, "rounds-down missing-case-label"},

		{format.Camelot, "", "-window 6", program.WrongAnswer, 1, 4, ""},
		{format.Camelot, "", "-window 6 -must-ride", program.WrongAnswer, 1, 2, ""},
		{format.Camelot, "", "-keep 64", program.WrongAnswer, 1, 66, ""},
		{format.Rider, "", "-rider -keep 64", program.WrongAnswer, 1, 65, ""},
		{format.Rider, "", "-rider -stale", program.WrongAnswer, 2, 3, ""},

		{format.IOI, "", "-past 5 -then crash", program.Crash, 1, 7, ""},
		{format.IOI, "", "-past 1 -then flood", program.EndlessOutput, 1, 3, ""},
		{format.IOI, "", "-past 5 -then quit", program.NoOutput, 1, 7, ""},
	}) {
		t.Run(c.format.String()+" "+c.family+c.flags, func(t *testing.T) {
			search := newSearch(t, c.format, c.family, stresstest.Program(t, append([]string{student}, strings.Fields(c.flags)...)...))
			f := failure(t, search)
			if f.Verdict != c.verdict || len(f.Test.Cases) > c.cases || f.Test.Pieces() > c.pieces || !f.Minimal {
				t.Errorf("got %v on %s, minimal: %v", f.Verdict, f.Test.Size(), f.Minimal)
			}
			if named := nameOf(f.Diagnosis); named != c.mistake {
				t.Errorf("named %q, want %q", named, c.mistake)
			}
			if set := search.Series.Set(0); c.mistake != "" && f.Original.Index >= set.Len() {
				t.Errorf("it passes the default set, and fails input %d", f.Original.Index)
			}
		})
	}

	t.Run("threads change nothing", func(t *testing.T) {
		s := newSearch(t, format.Rider, "sparse", stresstest.Program(t, student, "-rider", "-floor"))
		s.Threads = 1
		alone := failure(t, s)
		s.Threads = 5
		if many := failure(t, s); string(many.Test.Input) != string(alone.Test.Input) {
			t.Error("the counterexamples differ")
		}
	})

	t.Run("needless cases go before any is edited", func(t *testing.T) {
		s := newSearch(t, format.Rider, "crowded", stresstest.Program(t, student, "-rider", "-keep", "40"))
		var statuses string
		s.Status = func(status string) { statuses += status + "\n" }
		f := failure(t, s)
		if !slices.ContainsFunc(f.Original.Test.Cases, func(p muster.Problem) bool {
			return strings.Contains(statuses, "now "+judge.Test{Cases: []muster.Problem{p}}.Size())
		}) {
			t.Errorf("no case of %s was ever alone and whole:\n%s", f.Original.Test.Size(), statuses)
		}
	})

	t.Run("shrinking is cut short", func(t *testing.T) {
		s := newSearch(t, format.IOI, "full", stresstest.Program(t, student, "-keep", "0"))
		s.ShrinkFor = time.Nanosecond
		if f := failure(t, s); f.Minimal {
			t.Error("it claims to be minimal")
		}
	})

	t.Run("time-out", func(t *testing.T) {
		p, err := program.Find([]string{student, "-past", "-1", "-then", "loop"}, 50*time.Millisecond)
		if err != nil {
			t.Fatal(err)
		}
		if f := failure(t, newSearch(t, format.IOI, "", p)); f.Verdict != program.TimeOut {
			t.Errorf("got %v", f.Verdict)
		}
	})

	t.Run("interrupted while shrinking", func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		s := newSearch(t, format.IOI, "full", stresstest.Program(t, student, "-keep", "0"))
		s.Status = func(status string) {
			if strings.Contains(status, "shrinking") {
				interrupt()
			}
		}
		if _, err := s.Run(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestTimeOutIsRerun(t *testing.T) {
	if runtime.GOOS == "windows" || !sharedtest.InCI() {
		t.Skip("needs sh, and waits for the clock, so it runs only in CI")
	}
	// It hangs only the first time. The first input has no knights.
	marker := filepath.Join(t.TempDir(), "ran")
	p, err := program.Find([]string{"sh", "-c", `if [ -e "$0" ]; then echo 0; else : >"$0"; sleep 999; fi`, marker}, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	s := newSearch(t, format.IOI, "", p)
	s.Count = 1
	if report, err := s.Run(t.Context()); err != nil || report.Failure != nil || report.Inputs != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
	if _, err := os.Stat(marker); err != nil {
		t.Error(err)
	}
}
