package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/record"
	"example.com/muster/internal/slice"
)

const (
	mostRows    = 32 // pieces that get a line each; more are a crowd
	crowdRoutes = 5  // the longest journeys of a crowd are still listed
)

// groupBy gathers the indexes of the pieces that have the same key, in order of appearance. It returns nil
// if there would be more than most groups.
func groupBy[K comparable](pieces []muster.Piece, most int, key func(muster.Piece) K) (groups [][]int) {
	index := map[K]int{}
	for i, piece := range pieces {
		at, seen := index[key(piece)]
		if !seen {
			if at = len(groups); at == most {
				return nil
			}
			index[key(piece)], groups = at, append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// A tally sums up some journeys. Its weights and costs are plain numbers, and not units.
type tally struct {
	pieces, nearest, farthest int // how many, and the two that travel least and most
	weight, total             float64
	shortest, longest         float64
}

func (t tally) mean() float64 { return t.total / cmp.Or(t.weight, 1) }

// addTo adds a piece's journey to a tally.
func (s *Scene) addTo(t *tally, piece int, j muster.Journey) {
	cost, weight := s.lengthOf(j), s.weightOf(piece)
	if t.pieces == 0 || cost < t.shortest {
		t.nearest, t.shortest = piece, cost
	}
	if t.pieces == 0 || cost > t.longest {
		t.farthest, t.longest = piece, cost
	}
	t.pieces, t.weight, t.total = t.pieces+1, t.weight+weight, t.total+weight*cost
}

func (s *Scene) lengthOf(j muster.Journey) float64 {
	return float64(j.Cost) / math.Pow10(s.Problem.JourneyDecimals())
}

func (s *Scene) weightOf(piece int) float64 {
	return float64(record.WeightOf(s.Problem.Pieces[piece])) / math.Pow10(s.Problem.WeightDecimals)
}

// A placement has the tallies of the pieces that reach a site and count for something.
type placement struct {
	muster.Placement
	all    tally
	bySite []tally
}

func (s *Scene) summarize(found muster.Placement) placement {
	p := placement{Placement: found, bySite: make([]tally, len(found.Sites))}
	for i, j := range found.Journeys {
		if j.Site != muster.NoSite && s.weightOf(i) > 0 {
			s.addTo(&p.all, i, j)
			s.addTo(&p.bySite[j.Site], i, j)
		}
	}
	return p
}

// tallyTable has a row for each tally, after some columns that say whose it is.
func (s *Scene) tallyTable(tallies []tally, most int, whose ...column) []string {
	return table(len(tallies), most, "… and %s more.", append(whose,
		column{s.pieceNoun() + "s", right, true, func(i int) string { return number(tallies[i].pieces) }},
		column{"weight", onPoint, s.weighted, func(i int) string { return about(tallies[i].weight) }},
		column{"mean", onPoint, true, func(i int) string { return about(tallies[i].mean()) }},
		column{"longest", onPoint, true, func(i int) string { return about(tallies[i].longest) }})...)
}

// siteTable has a row for each site, with the new ones first.
func (s *Scene) siteTable() []string {
	if s.Problem.Sites == nil {
		return nil
	}
	sites, existing := s.now.Sites, len(s.Problem.Sites.Existing)
	site := func(row int) int { return (row + existing) % len(sites) }
	tallies := slices.Concat(s.now.bySite[existing:], s.now.bySite[:existing])
	return s.tallyTable(tallies, max(len(sites)-existing, 2*mostRows),
		column{"site", left, true, func(i int) string { return s.siteLabel(site(i)) }},
		column{"place", left, true, func(i int) string { return s.place(sites[site(i)].At) }},
		column{"x, y", left, s.isProjected(), func(i int) string { return worldOf(s.Map.Map, sites[site(i)].At) }})
}

// crowdTable sums up a crowd by kind, speed and class. The largest groups come first.
func (s *Scene) crowdTable() []string {
	pieces := s.Problem.Pieces
	if s.isReport() || len(s.now.Journeys) <= mostRows {
		return nil
	}
	groups := groupBy(pieces, len(pieces), func(p muster.Piece) muster.Piece {
		p.At, p.Weight, p.Passenger = muster.Square{}, 0, false
		p.SetSpeed(p.ExactSpeed()) // so that 0 and 1 are alike
		return p
	})
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	tallies := slice.Map(groups, func(group []int) (t tally) {
		for _, i := range group {
			s.addTo(&t, i, s.now.Journeys[i])
		}
		return t
	})
	return s.tallyTable(tallies, mostRows,
		column{"kind", left, true, func(i int) string { return kindAndSpeed(pieces[groups[i][0]]) }},
		column{"class", left, slices.Max(s.classes) > 0, func(i int) string { return s.classOf(groups[i][0]) }})
}

// pieceTable gives each piece a line, or in a crowd those that travel farthest.
func (s *Scene) pieceTable() []string {
	pieces, journeys, report := s.Problem.Pieces, s.now.Journeys, s.isReport()
	var listed []int
	for i := range journeys {
		if listed = append(listed, i); len(journeys) > mostRows {
			slices.SortStableFunc(listed, func(a, b int) int { return cmp.Compare(journeys[b].Cost, journeys[a].Cost) })
			listed = listed[:min(len(listed), crowdRoutes)]
		}
	}
	speeds := slices.ContainsFunc(pieces, func(p muster.Piece) bool { return p.ExactSpeed() != 1 })
	unit := cmp.Or(s.unit(), "cost")
	columns := []column{
		{"piece", left, !report, s.pieceLabel},
		{"name", left, report && s.Names != nil, s.name},
		{"from", left, report, func(i int) string { return s.place(pieces[i].At) }},
		{"to", left, report && s.places() != nil, func(i int) string { return s.place(s.places()[i]) }},
		{"class", left, slices.Max(s.classes) > 0, s.classOf},
		{"speed", onPoint, report && speeds, func(i int) string { return exact(pieces[i].ExactSpeed()) }},
		{unit, onPoint, true, s.journeyText},
		{"weight", onPoint, s.weighted, s.weightText},
		{"weighted", onPoint, s.weighted && !report, s.shareText},
		{"site", left, s.Problem.Sites != nil, func(i int) string { return s.siteLabel(journeys[i].Site) }},
		{"route", left, !report, s.routeCell},
	}
	for i, c := range columns {
		columns[i].text = func(row int) string { return c.text(listed[row]) }
	}
	lines := table(len(listed), mostRows, "", columns...)
	if len(listed) < len(journeys) {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; %s them all.",
			count(len(journeys), "journey"), either(report && !s.Spread, "-o FILE.csv writes", "muster solve --plan prints")))
	}
	return lines
}

// shareText is a piece's share of the total, whatever the objective.
func (s *Scene) shareText(piece int) string {
	p := s.Problem
	p.Objective = muster.Total
	return withCommas(p.FormatCost(s.now.Journeys[piece].Cost * record.WeightOf(p.Pieces[piece])))
}

func (s *Scene) routeCell(piece int) string {
	route, ride := s.routeText(s.Problem.Pieces[piece].At, s.Plan.Routes[piece]), s.Plan.Ride
	if ride != nil && piece == s.passenger {
		route += rideStyle.apply(", then rides")
	} else if ride != nil && piece == ride.Carrier {
		route += rideStyle.apply(", carrying from " + s.SquareName(s.boarding()))
	}
	return route
}

// rankingTable lists the best squares, if they were asked for.
func (s *Scene) rankingTable() []string {
	best := s.ranking
	if len(best) == 0 {
		return nil
	}
	first, second := s.Objectives()
	return slices.Insert(table(len(best), mostRows, "… and %s more; muster solve --best prints them all.",
		column{"rank", right, true, func(i int) string { return number(i + 1) }},
		column{"square", left, true, func(i int) string { return s.fullSquareName(best[i].Meet) }},
		column{first.String(), onPoint, true, func(i int) string { return s.cost(best[i].Cost) }},
		column{second.String(), onPoint, first != second, func(i int) string { return s.then(best[i].Then) }},
		column{"world", left, s.HasWorld(), func(i int) string { return worldOf(s.Map.Map, best[i].Meet) }},
	), 0, s.rankingTitle())
}

func (s *Scene) rankingTitle() string {
	return "The best " + count(len(s.ranking), "square") + when(s.Apart > 1, ", %s apart", number(s.Apart)) + ":"
}
