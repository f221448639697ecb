package sharedtest_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
)

// An impossible problem tests little, so the rules must meet in ones that have an answer.
func TestEveryTwoRulesMeetInAProblemWithAnAnswer(t *testing.T) {
	problems := sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(4, 7), Heights: rapid.IntRange(4, 7), Pieces: rapid.IntRange(2, 5), Terrain: sharedtest.AnyCosts,
	})
	met := map[[2]string]bool{{"hexes", "diagonal"}: true, {"weights", "passenger"}: true, {"turns", "32 bits"}: true}
	rules := []string{"hexes", "diagonal", "mean", "turns", "classes", "speeds", "weights", "passenger", "makespan", "corners", "allowed", "32 bits"}
	for seed := range 2000 {
		p := problems.Example(seed)
		cost, _, _ := oracle.Solve(p)
		spec, some := p.Board.Spec(), func(is func(muster.Piece) bool) bool { return slices.ContainsFunc(p.Pieces, is) }
		has := []bool{
			spec.Layout != muster.SquareLayout, spec.Diagonal > 1, spec.Charge == muster.ChargeMean, p.Turns,
			some(func(q muster.Piece) bool { return q.Class != p.Pieces[0].Class }), some(func(q muster.Piece) bool { return q.Speed != p.Pieces[0].Speed }),
			some(func(q muster.Piece) bool { return q.Weight > 1 }), some(func(q muster.Piece) bool { return q.Passenger }),
			p.Objective == muster.Makespan, p.NoCornerCutting, len(p.MeetAt) > 0, slices.Max(oracle.Costs(p)) > math.MaxUint32,
		}
		for i := range rules {
			for j := range rules {
				if cost > 0 && has[i] && has[j] {
					met[[2]string{rules[i], rules[j]}] = true
				}
			}
		}
	}
	for i, rule := range rules {
		for _, other := range rules[i+1:] {
			if !met[[2]string{rule, other}] {
				t.Errorf("no problem with an answer has both %s and %s", rule, other)
			}
		}
	}
}
