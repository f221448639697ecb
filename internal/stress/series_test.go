package stress_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/stresstest"
)

func TestDefaultSetCatchesEveryMistake(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		series, sources := stress.NewSeries(j, 7), map[string]int{}
		var tests []judge.Test
		for i, test := range series.DefaultSet().All {
			if tests = append(tests, test); i < 30 {
				sources[series.Source(i)]++
			}
		}
		for _, m := range mistake.For(j) {
			if !slices.ContainsFunc(tests, m.CaughtBy) {
				t.Errorf("%s gets through", m.Name)
			}
		}
		if len(sources) != len(family.For(j))+2 || sources["extreme"] != len(family.Extremes(j, family.NewRandom(7, 0))) {
			t.Errorf("some family or extreme is missing from %v", sources)
		}
	})
}

// People keep seeds in place of tests, so a change to this digest changes their files.
func TestSeedsKeepTheirMeaning(t *testing.T) {
	digest := sha256.New()
	for _, j := range judge.All {
		series := stress.NewSeries(j, 1998)
		for i := range 30 {
			digest.Write(series.At(i).Input)
		}
	}
	if got, want := fmt.Sprintf("%x", digest.Sum(nil)[:8]), "b9d2534dd5ad82ee"; got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}

func TestRidersWorstCaseFillsEveryLimit(t *testing.T) {
	want := "100\n" + strings.Repeat("\n10 10\n"+strings.Repeat("9999999999\n", 10), 100)
	for _, test := range stress.NewSeries(judge.All[0], 7).DefaultSet().All {
		if string(test.Input) == want {
			return
		}
	}
	t.Error("no test is 100 full boards of 9s")
}

func TestSubtasksKeepToTheirLimitsAndReachThem(t *testing.T) {
	for _, limits := range []string{
		"rider 1 1 1", "rider 1-3 2-5 2-4", "rider 4 4 16", "rider 1-6 1-6 30-32",
		"camelot 1 1 2", "camelot 1 1-26 1-2", "camelot 2 1-26 14", "camelot 3 3 8-9", "camelot 5-8 5-8 1-4", "camelot 30 26 1",
		"ioi 8 8 1", "ioi 8 8 2-3", "ioi 8 8 64",
	} {
		t.Run(limits, func(t *testing.T) {
			words := strings.Fields(limits)
			whole, _ := judge.Find(words[0])
			rows, _ := judge.ParseRange(words[1])
			columns, _ := judge.ParseRange(words[2])
			pieces, _ := judge.ParseRange(words[3])
			j, err := whole.Subtask(rows, columns, pieces)
			if err != nil {
				t.Fatal(err)
			}
			var most [3]int
			for _, test := range stress.NewSeries(j, 1).DefaultSet().All {
				read, err := whole.ReadStrict("test", test.Input)
				if err != nil || string(read.Output) != string(test.Output) {
					t.Fatalf("%v in\n%s", err, test.Input)
				}
				for _, p := range read.Cases {
					size := [3]int{p.Board.Height(), p.Board.Width(), len(p.Pieces)}
					for i, limit := range []judge.Range{rows, columns, pieces} {
						if most[i] = max(most[i], size[i]); !limit.Contains(size[i]) {
							t.Fatalf("out of %v:\n%s", limit, test.Input)
						}
					}
				}
			}
			if most != [3]int{rows.Max, columns.Max, pieces.Max} {
				t.Errorf("rows, columns and pieces reach only %v", most)
			}
		})
	}
}
