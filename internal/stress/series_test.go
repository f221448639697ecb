package stress_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/stresstest"
)

func TestDefaultSetCatchesEveryMistake(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		series, sources := stress.NewSeries(j, 7), map[string]bool{}
		var tests []judge.Test
		set := series.Set(0)
		for i, test := range set.All {
			if tests, sources[test.Source] = append(tests, test), true; !strings.HasSuffix(set.Name(i), "-"+test.Source) {
				t.Errorf("%s is from %s", set.Name(i), test.Source)
			}
		}
		for _, m := range mistake.For(j) {
			if !slices.ContainsFunc(tests, func(t judge.Test) bool { return t.Source == "trap" && len(mistake.CaughtBy(t, m)) == 1 }) {
				t.Errorf("%s gets through", m.Name)
			}
		}
		if delete(sources, "worst-case"); len(sources) != len(family.For(j))+2 {
			t.Errorf("some family or extreme is missing from %v", sources)
		}
	})
}

func TestRidersWorstCaseFillsEveryLimit(t *testing.T) {
	want := "100\n" + strings.Repeat("\n10 10\n"+strings.Repeat("9999999999\n", 10), 100)
	for _, test := range stress.NewSeries(judge.All[0], 7).Set(0).All {
		if string(test.Input) == want {
			return
		}
	}
	t.Error("no test is 100 full boards of 9s")
}

func TestSubtasksKeepToTheirLimitsAndReachThem(t *testing.T) {
	for _, limits := range sharedtest.Some(3, []string{
		"rider 1 1 1", "rider 1-3 2-5 2-4", "rider 4 4 16", "rider 1-6 1-6 30-32",
		"camelot 1 1 2", "camelot 1 1-26 1-2", "camelot 2 1-26 14", "camelot 3 3 8-9", "camelot 5-8 5-8 1-4", "camelot 30 26 1",
		"ioi 8 8 1", "ioi 8 8 64", "ioi 8 8 2-3",
	}) {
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
			for _, test := range stress.NewSeries(j, 1).Set(0).All {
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

func TestASeedFixesItsTests(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		input := func(seed uint64, i int) string { return string(stress.NewSeries(j, seed, family.All[2]).At(i).Input) }
		if first := input(1, 0); first != input(1, 0) || first == input(2, 0) || first == input(1, 1) {
			t.Errorf("the first test of seed 1 changes, or is the same as another:\n%s", first)
		}
	})
}
