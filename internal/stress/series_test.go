package stress_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
	"example.com/muster/internal/stress/stresstest"
)

func TestThirtyTestsCatchEveryMistake(t *testing.T) {
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		series, sources := stress.NewSeries(j, 7), map[string]int{}
		var tests []judge.Test
		for i := range 30 {
			tests = append(tests, series.At(i))
			sources[series.Source(i)]++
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
