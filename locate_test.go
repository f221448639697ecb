package muster_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/muster"
	"example.com/muster/internal/bench/workload"
	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/sites"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
	"pgregory.net/rapid"
)

// A trial knows every piece's cost to every square, from the oracle.
type trial struct {
	muster.Problem
	costs  [][]int64 // by piece and square; math.MaxInt64 if it cannot get there
	within int64
}

func newTrial(p muster.Problem) *trial {
	t := &trial{Problem: p, within: -1}
	for _, piece := range p.Pieces {
		piece.Weight = 1
		costs := oracle.Costs(muster.Problem{Board: p.Board, Pieces: []muster.Piece{piece}, NoCornerCutting: p.NoCornerCutting, Turns: p.Turns})
		for cell, cost := range costs {
			if cost == oracle.Never {
				costs[cell] = math.MaxInt64
			}
		}
		t.costs = append(t.costs, costs)
	}
	return t
}

func weightOf(piece muster.Piece) int64 {
	if piece.Weight == muster.Weightless {
		return 0
	}
	return int64(max(piece.Weight, 1))
}

func (t *trial) journey(piece int, to []muster.Square) muster.Journey {
	j, least := muster.Journey{Site: muster.NoSite}, int64(math.MaxInt64)
	for site, at := range to {
		if cost := t.costs[piece][at.Y*t.Board.Width()+at.X]; cost < least {
			j, least = muster.Journey{Site: site, Cost: cost}, cost
		}
	}
	return j
}

// price returns what some sites cost, or math.MaxInt64 if they leave out a piece that must be served.
func (t *trial) price(to []muster.Square) (cost int64) {
	for i, piece := range t.Pieces {
		switch j, weight := t.journey(i, to), weightOf(piece); {
		case weight == 0:
		case t.Objective == muster.Total && j.Site == muster.NoSite:
			return math.MaxInt64
		case t.Objective == muster.Total:
			cost += weight * j.Cost
		case j.Site == muster.NoSite || j.Cost > t.within:
			cost += weight
		}
	}
	return cost
}

func (t *trial) candidates() []muster.Square {
	return slices.DeleteFunc(squares(t.Board), func(s muster.Square) bool {
		return t.Board.IsWall(s) || slices.Contains(t.Sites.Existing, s) || len(t.MeetAt) > 0 && !slices.Contains(t.MeetAt, s)
	})
}

// best tries every choice, and returns the least cost and the first sites that have it.
func (t *trial) best() (least int64, best []muster.Square) {
	var try func(chosen, rest []muster.Square, more int)
	try = func(chosen, rest []muster.Square, more int) {
		if more == 0 {
			if cost := t.price(chosen); best == nil || cost < least {
				least, best = cost, slices.Clone(chosen)
			}
			return
		}
		for i, next := range rest {
			try(append(chosen, next), rest[i+1:], more-1)
		}
	}
	try(slices.Clone(t.Sites.Existing), t.candidates(), t.Sites.New)
	return least, best
}

// drawSiting gives a problem sites to find, few enough for every choice to be tried.
func drawSiting(t *rapid.T, p muster.Problem, counts ...int) *trial {
	p.Objective, p.Sites = muster.Total, &muster.Siting{Gap: new(0.0)}
	random, tr := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), newTrial(p)
	open := slices.DeleteFunc(squares(p.Board), p.Board.IsWall)
	if len(p.Pieces) > 1 && random.IntN(4) == 0 {
		p.Pieces[0].Weight, p.Pieces[1].Weight = muster.Weightless, 1
	}
	for range rapid.SampledFrom([]int{0, 1, 0, 2, 5}).Draw(t, "existing") {
		p.Sites.Existing = append(p.Sites.Existing, open[random.IntN(len(open))])
	}
	candidates := len(tr.candidates())
	p.Sites.New = min(counts[random.IntN(len(counts))], candidates)
	for p.Sites.New > 1 && math.Pow(float64(candidates), float64(p.Sites.New))/math.Gamma(float64(p.Sites.New+1)) > 3e4 {
		p.Sites.New--
	}
	if p.Sites.New+len(p.Sites.Existing) == 0 {
		p.Sites.New = 1
	}
	if costs := slices.Concat(tr.costs...); len(costs) > 0 {
		if cost := min(costs[random.IntN(len(costs))], costs[random.IntN(len(costs))]); cost < 1e14 {
			within, _ := strconv.ParseFloat(p.FormatCost(cost), 64)
			tr.within, p.Sites.Within = cost, &within
			if random.IntN(3) == 0 {
				tr.Objective = muster.Coverage
			}
		}
	}
	return tr
}

func (t *trial) String() string {
	return fmt.Sprintf("%s%d new, existing %v, within %d", sharedtest.Describe(t.Problem), t.Sites.New, t.Sites.Existing, t.within)
}

// checkPlacement holds all of a placement against the oracle, given the least cost.
func (t *trial) checkPlacement(tb rapid.TB, got muster.Placement, least int64) {
	tb.Helper()
	var at []muster.Square
	want := muster.Placement{Feasible: least != math.MaxInt64, Reason: got.Reason, Bound: got.Bound, Journeys: []muster.Journey{}}
	for i, site := range got.Sites {
		at, want.Sites = append(at, site.At), append(want.Sites, muster.Site{At: site.At, Existing: i < len(t.Sites.Existing)})
	}
	for i, piece := range t.Pieces {
		j, weight := t.journey(i, at), weightOf(piece)
		if want.Journeys, want.Weight = append(want.Journeys, j), want.Weight+weight; j.Site == muster.NoSite {
			continue
		}
		site := &want.Sites[j.Site]
		if site.Weight += weight; t.Objective == muster.Total {
			site.Cost += weight * j.Cost
		} else if j.Cost > t.within {
			site.Cost += weight
		}
		if j.Cost <= t.within {
			want.Within += weight
		}
	}
	if want.Feasible {
		want.Cost = t.price(at)
	}
	if !reflect.DeepEqual(got, want) || (got.Reason.String() == "") != want.Feasible {
		tb.Fatalf("got %+v\nwant %+v\n%v", got, want, t)
	}
	chosen := slices.DeleteFunc(t.candidates(), func(s muster.Square) bool { return !slices.Contains(at, s) })
	if len(chosen) != t.Sites.New || !slices.Equal(at, slices.Concat(t.Sites.Existing, chosen)) {
		tb.Fatalf("the sites %v are not the existing ones and then candidates in order\n%v", at, t)
	}
	if gap := *t.Sites.Gap / 100; want.Feasible && (got.Bound > least || float64(got.Cost-got.Bound) > gap*float64(got.Bound)) {
		tb.Fatalf("the cost is %d and the bound %d, but the least is %d\n%v", got.Cost, got.Bound, least, t)
	}
}

// tunings make the pool and the surveys too small, so that squares are found late and clusters are coarse.
var tunings = []sites.Tuning{{}, {Batch: 1, Searches: 1}, {Batch: 3, Searches: 2}}

func (t *trial) checkEveryWay(tb rapid.TB) {
	least, best := t.best()
	for _, tuning := range tunings {
		var first *muster.Placement
		threads := 0
		withEachKernel(func() {
			threads++
			got, err := reused.LocateWith(background, t.Problem, engine.Settings{Threads: threads, Method: engine.Sweep}, tuning)
			if limitOf(err) == sites.MaxCost && least > sites.MaxCost {
				return
			}
			check(tb, err)
			t.checkPlacement(tb, got, least)
			if last := len(best) - 1; t.Sites.New == 1 && got.Feasible && (got.Sites[last].At != best[last] || got.Bound != least) {
				tb.Fatalf("one new site is %+v, and should be the first best, on %v\n%v", got, best[last], t)
			}
			if first == nil {
				first = &got
			} else if !reflect.DeepEqual(got, *first) {
				tb.Fatalf("other kernels and threads gave %+v, and not %+v\n%v", got, *first, t)
			}
		})
	}
}

func siteScope(terrain sharedtest.Terrain, side, pieces int) *rapid.Generator[muster.Problem] {
	sides := rapid.Map(rapid.IntRange(0, side-1), func(n int) int { return side - n })
	counts := rapid.Map(rapid.IntRange(0, pieces), func(n int) int { return pieces - n })
	return sharedtest.Problems(sharedtest.Scope{Widths: sides, Heights: sides, Pieces: counts, NoPassenger: true, Terrain: terrain, Measured: terrain == sharedtest.AnyCosts})
}

func TestSitesAreTheBestOfEveryChoice(t *testing.T) {
	problems := rapid.OneOf(siteScope(sharedtest.AnyCosts, 7, 24), siteScope(sharedtest.NoTerrain, 7, 24))
	rapid.Check(t, func(t *rapid.T) {
		drawSiting(t, problems.Draw(t, "problem"), 0, 1, 2, 2, 3, 3, 4, 6).checkEveryWay(t)
	})
}

// These boards have several blocks, so that searches stop at their ceilings.
func TestSitesOnLargerBoards(t *testing.T) {
	problems := rapid.OneOf(siteScope(sharedtest.AnyCosts, 26, 40), sharedtest.Problems(sharedtest.Scope{
		Widths: rapid.IntRange(20, 34), Heights: rapid.IntRange(5, 12), Pieces: rapid.IntRange(20, 40), NoPassenger: true, Terrain: sharedtest.AnyCosts, Walkers: true,
	}))
	trials := rapid.Custom(func(t *rapid.T) *trial { return drawSiting(t, problems.Draw(t, "problem"), 1, 2) })
	for seed := range sharedtest.Checks() / 4 {
		trials.Example(sharedtest.FirstSeed() + seed).checkEveryWay(t)
	}
}

func TestSitesWithinAGap(t *testing.T) {
	problems := siteScope(sharedtest.AnyCosts, 7, 24)
	rapid.Check(t, func(t *rapid.T) {
		tr := drawSiting(t, problems.Draw(t, "problem"), 2, 3, 4)
		*tr.Sites.Gap = rapid.SampledFrom([]float64{1, 5, 30, 100}).Draw(t, "gap")
		least, _ := tr.best()
		got, err := reused.LocateWith(background, tr.Problem, engine.Settings{}, tunings[1])
		if limitOf(err) != sites.MaxCost || least <= sites.MaxCost {
			check(t, err)
			tr.checkPlacement(t, got, least)
		}
	})
}

func TestPlansAndCatchmentsOfSites(t *testing.T) {
	problems := rapid.OneOf(siteScope(sharedtest.AnyCosts, 12, 8), siteScope(sharedtest.NoTerrain, 12, 8))
	rapid.Check(t, func(t *rapid.T) {
		tr := drawSiting(t, problems.Draw(t, "problem"), 0, 1, 2)
		placement, err := muster.Locate(background, tr.Problem)
		if limitOf(err) == sites.MaxCost || err == nil && !placement.Feasible {
			return
		}
		check(t, err)
		plan, err := muster.PlanSites(background, tr.Problem, placement)
		check(t, err)
		costs, err := tr.RouteCosts(plan)
		check(t, err)
		if plan.Cost != placement.Cost {
			t.Fatalf("the plan costs %d, and the placement %d\n%v", plan.Cost, placement.Cost, tr)
		}
		for i, j := range placement.Journeys {
			catchments, err := muster.Catchments(background, tr.Problem, i, placement.Sites)
			check(t, err)
			if at := catchments.At(tr.Pieces[i].At); at != j || plan.Site[i] != j.Site || j.Site != muster.NoSite && weightOf(tr.Pieces[i]) > 0 && costs[i] != j.Cost {
				t.Fatalf("piece %d has the journey %v, its square %v, and its route costs %d to site %d\n%v", i, j, at, costs[i], plan.Site[i], tr)
			}
		}
	})
}

func twoVillages(t *testing.T) muster.Problem {
	p := place(t, drawnBoard(t, "...#...", "...#...", "......."), "king a3", "king a1", "king g3", "king g1")
	p.Sites = &muster.Siting{New: 1, Existing: named(t, p.Board, "a2")}
	return p
}

func TestBadSitings(t *testing.T) {
	for want, spoil := range map[string]func(*muster.Problem){
		"existing site d3 [3, 0] is a wall":               func(p *muster.Problem) { p.Sites.Existing = named(t, p.Board, "d3") },
		"off the board":                                   func(p *muster.Problem) { p.Sites.Existing[0].X = 7 },
		"that have none are only 18":                      func(p *muster.Problem) { p.Sites.New = 19 },
		"that have none are only 1":                       func(p *muster.Problem) { p.Sites.New, p.MeetAt = 2, named(t, p.Board, "a2 b1 b1") },
		"limit of 1000 new sites":                         func(p *muster.Problem) { p.Sites.New = 1001 },
		"the number of new sites is -1":                   func(p *muster.Problem) { p.Sites.New = -1 },
		"no existing one to measure":                      func(p *muster.Problem) { p.Sites = &muster.Siting{} },
		"piece 2: cannot choose sites: a passenger needs": func(p *muster.Problem) { p.Pieces[2].Passenger = true },
		"and not makespan":                                func(p *muster.Problem) { p.Objective = muster.Makespan },
		"coverage needs":                                  func(p *muster.Problem) { p.Objective = muster.Coverage },
		"within is NaN":                                   func(p *muster.Problem) { p.Sites.Within = new(math.NaN()) },
		"the gap is -1":                                   func(p *muster.Problem) { p.Sites.Gap = new(-1.0) },
		"search for is -1s":                               func(p *muster.Problem) { p.Sites.For = -time.Second },
		"does not take sites":                             func(p *muster.Problem) { p.Board = openBoard(t, 100_000, 100_000) },
	} {
		p := twoVillages(t)
		spoil(&p)
		if _, err := muster.Locate(background, p); err == nil || !strings.Contains(err.Error(), want) || err.Error() != p.Validate().Error() {
			t.Errorf("got %v, want %q from Locate and from Validate", err, want)
		}
	}
	if _, err := muster.Solve(background, twoVillages(t)); !errors.Is(err, muster.ErrBadSiting) {
		t.Errorf("Solve gave %v for a problem with sites", err)
	}
}

func TestTooFewSitesLeaveTheLeastWeight(t *testing.T) {
	p := place(t, drawnBoard(t, "..#..#..#."), "king a1", "king b1", "king d1", "king g1", "king j1")
	p.Pieces[2].Weight, p.Pieces[3].Weight, p.Sites = 5, 3, &muster.Siting{New: 2}
	got, err := muster.Locate(background, p)
	check(t, err)
	if want := "3 pieces, of weight 3, are left with no site that they can reach"; got.Feasible || got.Reason.String() != want {
		t.Errorf("got %+v, want %q", got, want)
	}
}

func TestOneSiteInAllTakesAnyRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := sharedtest.Problems(sharedtest.Scope{Widths: rapid.IntRange(3, 7), Heights: rapid.IntRange(3, 7), Pieces: rapid.IntRange(1, 4)}).Draw(t, "problem")
		want := mustSolve(t, p)
		if p.Sites = (&muster.Siting{New: 1}); want.Feasible && rapid.Bool().Draw(t, "existing") {
			p.Sites = &muster.Siting{Existing: []muster.Square{want.Meet}}
		}
		got, err := muster.Locate(background, p)
		if check(t, err); got.Feasible != want.Feasible || got.Cost != want.Cost || got.Bound != want.Cost || want.Feasible && got.Sites[0].At != want.Meet {
			t.Fatalf("got %+v, want %+v\n%s", got, want, sharedtest.Describe(p))
		}
		if plan, err := muster.PlanSites(background, p, got); want.Feasible && (err != nil || plan.Cost != want.Cost) {
			t.Fatalf("the plan costs %d, want %d: %v\n%s", plan.Cost, want.Cost, err, sharedtest.Describe(p))
		}
	})
}

func TestIllegalPlansOfSites(t *testing.T) {
	for want, spoil := range map[string]func(*muster.Plan){
		"must be the existing one on a2":   func(plan *muster.Plan) { plan.Sites[0].Y++ },
		"two sites are on a2":              func(plan *muster.Plan) { plan.Sites[1] = plan.Sites[0] },
		"d3 [3, 0] is a wall":              func(plan *muster.Plan) { plan.Sites[1] = muster.Square{X: 3} },
		"not an allowed meeting square":    func(plan *muster.Plan) { plan.Sites[1] = muster.Square{X: 2} },
		"it has 3 sites":                   func(plan *muster.Plan) { plan.Sites = append(plan.Sites, muster.Square{}) },
		"and has 4 and 0":                  func(plan *muster.Plan) { plan.Site = nil },
		"piece 3: it goes to no site":      func(plan *muster.Plan) { plan.Site[3] = muster.NoSite },
		"piece 3: it goes to site 2":       func(plan *muster.Plan) { plan.Site[3] = 2 },
		"piece 3: it ends on g2, not on":   func(plan *muster.Plan) { plan.Site[3] = 0 },
		"piece 2, move 0: g3 to a3 is not": func(plan *muster.Plan) { plan.Routes[2][0][0] = muster.Square{} },
		"it has a ride":                    func(plan *muster.Plan) { plan.Ride = &muster.Ride{} },
	} {
		p := twoVillages(t)
		p.MeetAt = named(t, p.Board, "g2 e1 a2")
		placement, err := muster.Locate(background, p)
		check(t, err)
		plan, err := muster.PlanSites(background, p, placement)
		check(t, err)
		if _, err := muster.PlanSites(background, p, placement, muster.WithMaxJumps(3)); limitOf(err) != 3 {
			t.Fatalf("four jumps in all, with three allowed, gave %v", err)
		}
		spoil(&plan)
		if _, err := muster.Replay(p, plan); !errors.Is(err, muster.ErrIllegalPlan) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func hills(side, pieces, count int) muster.Problem {
	p := workload.Hills(side, pieces).First(pieces)
	p.Sites = &muster.Siting{New: count}
	return p
}

func TestLocateReportsBoundsAndStops(t *testing.T) {
	p := hills(60, 600, 6)
	var reports [][2]int64
	best, err := muster.Locate(background, p, muster.WithThreads(1), muster.WithBounds(func(cost, bound int64) { reports = append(reports, [2]int64{cost, bound}) }))
	if check(t, err); len(reports) < 2 || reports[len(reports)-1] != [2]int64{best.Cost, best.Bound} || best.Cost-best.Bound > best.Bound/1000 {
		t.Fatalf("reported %v for a cost of %d and a bound of %d", reports, best.Cost, best.Bound)
	}
	for i, r := range reports[1:] {
		if r[0] > reports[i][0] || r[1] < reports[i][1] {
			t.Errorf("the gap widened: %v", reports)
		}
	}
	if again, err := muster.Locate(background, p, muster.WithThreads(3)); err != nil || !reflect.DeepEqual(again, best) {
		t.Errorf("three threads gave %v, and one %v: %v", again.Sites, best.Sites, err)
	}

	ctx, cancel := context.WithCancel(background)
	defer cancel()
	if _, err := muster.Locate(ctx, p, muster.WithBounds(func(int64, int64) { cancel() })); err != context.Canceled {
		t.Errorf("cancelling gave %v", err)
	}

	p.Sites.For = time.Nanosecond
	if hasty, err := muster.Locate(background, p); err != nil || len(hasty.Sites) != 6 || hasty.Cost <= best.Cost || hasty.Bound >= best.Bound {
		t.Errorf("with no time the cost is %d and the bound %d: %v", hasty.Cost, hasty.Bound, err)
	}
}

func TestOnlyTheDefaultGapEndsWithTheWork(t *testing.T) {
	p, little := hills(60, 600, 6), sites.Tuning{Batch: 8, Searches: 16, Work: 1 << 22}
	stopped, err := reused.LocateWith(background, p, engine.Settings{Threads: 1}, little)
	check(t, err)
	again, err := reused.LocateWith(background, p, engine.Settings{Threads: 3}, little)
	check(t, err)
	p.Sites.Gap = new(muster.DefaultGap)
	asked, err := reused.LocateWith(background, p, engine.Settings{}, little)
	check(t, err)
	if !reflect.DeepEqual(stopped, again) || stopped.Cost-stopped.Bound <= stopped.Bound/1000 || asked.Cost-asked.Bound > asked.Bound/1000 || stopped.Bound > asked.Cost {
		t.Errorf("costs and bounds: %d, %d and %d, %d when stopped; %d, %d when asked", stopped.Cost, stopped.Bound, again.Cost, again.Bound, asked.Cost, asked.Bound)
	}
}

// Each jump costs 10^18 with its weight, so a few of them pass 64 bits.
func TestSitesWithHugeTotals(t *testing.T) {
	board, err := muster.NewBoardFrom(muster.BoardSpec{Width: 60, Height: 1, Scale: 1e9})
	check(t, err)
	p := muster.Problem{Board: board}
	for _, x := range []int{0, 1, 30, 59} {
		p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: x}, Kind: muster.King, Weight: muster.MaxWeight / 2})
	}
	for _, siting := range []muster.Siting{{New: 3}, {New: 1, Existing: []muster.Square{{X: 0}, {X: 30}}}} {
		p.Sites = &siting
		if got, err := muster.Locate(background, p); err != nil || got.Cost != 5e17 || got.Bound > got.Cost {
			t.Errorf("%+v: got %+v, %v", siting, got, err)
		}
		siting.Existing, siting.New = []muster.Square{{X: 45}}, min(siting.New, 2)
		if _, err := muster.Locate(background, p); limitOf(err) != sites.MaxCost {
			t.Errorf("%+v: got %v, want a limit", siting, err)
		}
	}
}
