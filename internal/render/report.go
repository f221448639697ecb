package render

import (
	"context"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/record"
)

// A report holds the extra figures that a planner wants, for a problem that has sites or a map with
// coordinates. A meeting square counts as a single site.
type report struct {
	muster.Placement
	now        summary
	bySite     []summary
	before     *summary             // with the existing sites alone, if there are new ones too
	catchments *muster.CatchmentMap // for the first piece; nil past the budget
}

// A summary sums up the journeys of the pieces that reach a site.
type summary struct {
	weight      float64 // of those pieces, in units
	within      float64 // the share of all the weight that is within the siting's limit
	total       float64 // of their costs times their weights, in units
	longest     int     // the piece that travels farthest, or -1
	longestCost int64
	nearest     int // and the one that travels least
	nearestCost int64
	pieces      int
}

var noJourneys = summary{longest: -1, nearest: -1}

func (m *summary) add(piece int, weight, cost int64) {
	if m.pieces == 0 || cost > m.longestCost {
		m.longest, m.longestCost = piece, cost
	}
	if m.pieces == 0 || cost < m.nearestCost {
		m.nearest, m.nearestCost = piece, cost
	}
	m.pieces, m.weight, m.total = m.pieces+1, m.weight+float64(weight), m.total+float64(weight)*float64(cost)
}

func (m *summary) mean() float64 { return m.total / max(m.weight, 1) }

// summarize returns the summary of all the journeys, and of those to each site.
func summarize(p muster.Problem, placement muster.Placement) (all summary, bySite []summary) {
	all, bySite = noJourneys, slices.Repeat([]summary{noJourneys}, len(placement.Sites))
	for i, j := range placement.Journeys {
		if weight := record.WeightOf(p.Pieces[i]); j.Site != muster.NoSite && weight > 0 {
			all.add(i, weight, j.Cost)
			bySite[j.Site].add(i, weight, j.Cost)
		}
	}
	all.within = float64(placement.Within) / float64(max(placement.Weight, 1))
	return all, bySite
}

// isReport reports whether the scene is told in the map's words. A passenger belongs to chess, and only the
// other text says why there are too few places for a square each.
func (s *Scene) isReport() bool {
	return s.Problem.Sites != nil || s.hasWorld() && s.passenger() < 0 && (!s.Spread || s.places() != nil)
}

func newReport(p muster.Problem, placement muster.Placement) *report {
	r := &report{Placement: placement}
	r.now, r.bySite = summarize(p, placement)
	return r
}

// measure makes the report of a meeting square. With a square each, the journeys end on those.
func (s *Scene) measure(ctx context.Context) error {
	p := s.Problem
	p.Sites, p.MeetAt = &muster.Siting{Existing: []muster.Square{s.Solution.Meet}}, nil
	placement, err := muster.Locate(ctx, p, s.Solver...)
	if err == nil {
		placement.Sites[0].Existing = false
		for i := range s.places() {
			placement.Journeys[i].Cost = s.routeCosts[i]
		}
		s.report = newReport(p, placement)
	}
	return err
}

// compare finds how the pieces fare without the new sites.
func (s *Scene) compare(ctx context.Context) error {
	p := s.Problem
	if p.Sites == nil || p.Sites.New == 0 || len(p.Sites.Existing) == 0 {
		return nil
	}
	p.Sites, p.MeetAt = &muster.Siting{Existing: p.Sites.Existing, Within: p.Sites.Within}, nil
	placement, err := muster.Locate(ctx, p, s.Solver...)
	before, _ := summarize(p, placement)
	s.report.before = &before
	return err
}

func (s *Scene) findCatchments(ctx context.Context) (err error) {
	if len(s.Problem.Pieces) > 0 && OverBudget(s.Problem.Board, 1) == "" {
		s.report.catchments, err = muster.Catchments(ctx, s.Problem, 0, s.report.Sites)
	}
	return err
}

// journey turns a cost of one journey from units into a number, and weight does the same for a weight.
func (s *Scene) journey(units float64) float64 {
	return units / math.Pow10(s.Problem.JourneyDecimals())
}
func (s *Scene) weight(units float64) float64 { return units / math.Pow10(s.Problem.WeightDecimals) }

// piecesDiffer reports whether some pieces would make the same journey at different costs.
func (s *Scene) piecesDiffer() bool {
	first := s.Problem.Pieces[0]
	return slices.ContainsFunc(s.Problem.Pieces, func(p muster.Piece) bool {
		p.At, p.Weight = first.At, first.Weight
		return p != first
	})
}
