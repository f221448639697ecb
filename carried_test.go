package muster_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/internal/sharedtest"
	"example.com/muster/maps"
)

func boardOf(t *testing.T, m *maps.Map, err error) *muster.Board {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	legend, err := m.Price(m.Rules)
	if err != nil {
		t.Fatal(err)
	}
	board, err := legend.Board()
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// solved returns the cost of a problem, once its plan has been replayed.
func solved(t *testing.T, p muster.Problem) string {
	t.Helper()
	solution, err := muster.Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := muster.PlanTo(t.Context(), p, solution.Meet)
	if cost, illegal := muster.Replay(p, plan); err != nil || illegal != nil || cost != solution.Cost {
		t.Fatalf("the plan costs %d, not %d: %v, %v", cost, solution.Cost, err, illegal)
	}
	return p.FormatCost(solution.Cost)
}

func TestOnAPlainMapPiecesWalkUnlessTheyNameTheirKinds(t *testing.T) {
	m, err := maps.Read(strings.NewReader("...#...\n...#...\n.......\n"), "yard")
	board := boardOf(t, m, err)
	for kind, want := range map[muster.Kind]string{{}: "6.828", muster.King: "4", muster.Wazir: "8"} {
		p := muster.Problem{Board: board, Pieces: []muster.Piece{{At: muster.Square{X: 1}, Kind: kind}, {At: muster.Square{X: 5}, Kind: kind}}}
		if got := solved(t, p); got != want {
			t.Errorf("%#v: got %s, want %s", kind, got, want)
		}
	}
	mixed := muster.Problem{Board: board, Pieces: []muster.Piece{{Kind: muster.King}, {}}}
	if err := mixed.Validate(); !errors.Is(err, muster.ErrMixedKinds) {
		t.Errorf("got %v", err)
	}

	opened, err := board.Change([]muster.Square{{X: 3}}, func(muster.Square, muster.Class) float64 { return 1 })
	if err != nil {
		t.Fatal(err)
	}
	flow, err := muster.FlowTo(t.Context(), muster.Movement{Board: opened}, muster.Square{X: 5})
	if cost, _ := flow.At(muster.Square{X: 1, Y: 1}); err != nil || cost != 4414 {
		t.Errorf("through the door: got %d, %v", cost, err)
	}
}

func TestABoardCarriesItsMapsRules(t *testing.T) {
	m, err := maps.Open(os.DirFS("examples"), "warehouse.yaml")
	bare := muster.Problem{Board: boardOf(t, m, err), Pieces: []muster.Piece{{At: muster.Square{X: 6, Y: 6}}, {At: muster.Square{X: 62, Y: 39}}}}
	explicit, err := bare.Explicit()
	if err != nil || !explicit.NoCornerCutting || explicit.Pieces[1].Kind != muster.King {
		t.Fatalf("got %+v, %v", explicit, err)
	}
	if got := solved(t, bare); got != "8.3522" {
		t.Errorf("got %s", got)
	}
}

func TestAWeightlessPieceChangesNothing(t *testing.T) {
	problems := sharedtest.Problems(sharedtest.Scope{Widths: rapid.IntRange(1, 12), Heights: rapid.IntRange(1, 12), Pieces: rapid.IntRange(2, 6)})
	rapid.Check(t, func(t *rapid.T) {
		p := problems.Draw(t, "problem")
		if len(p.Pieces) < 2 {
			return
		}
		for i := range p.Pieces {
			p.Pieces[i].Passenger = false
		}
		i, without := rapid.IntRange(0, len(p.Pieces)-1).Draw(t, "weightless"), p
		without.Pieces, p.Pieces[i].Weight = slices.Delete(slices.Clone(p.Pieces), i, i+1), muster.Weightless
		want, _ := muster.Solve(t.Context(), without)
		got, err := muster.Solve(t.Context(), p)
		if err != nil || got.Feasible != want.Feasible || got.Cost != want.Cost || got.Meet != want.Meet || got.Reason.String() != want.Reason.String() {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
		if got.Feasible {
			plan, err := muster.PlanTo(t.Context(), p, got.Meet)
			if cost, illegal := muster.Replay(p, plan); err != nil || illegal != nil || cost != got.Cost || len(plan.Routes[i]) > 0 {
				t.Fatalf("the plan %+v costs %d: %v, %v", plan, cost, err, illegal)
			}
		}
	})
}

func TestWalkersWalkToTheirSites(t *testing.T) {
	board, err := muster.NewBoardFrom(muster.BoardSpec{Width: 9, Height: 3, Walkers: true})
	check(t, err)
	p := muster.Problem{Board: board, Pieces: []muster.Piece{{At: muster.Square{X: 1, Y: 1}}, {At: muster.Square{X: 6}}}}
	p.Sites = &muster.Siting{Existing: []muster.Square{{}, {X: 8}}}
	if got, err := muster.Locate(background, p); err != nil || p.FormatCost(got.Cost) != "3.414" {
		t.Errorf("got %+v, %v", got, err)
	}
}
