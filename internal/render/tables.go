package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/record"
)

const (
	mostRows    = 32 // pieces that get a line each; more are a crowd
	crowdRoutes = 5  // the dearest routes of a crowd are still listed
)

// A group sums up some pieces: those that are alike in some way, or one alone.
type group struct {
	first            int // piece
	pieces           int
	cost, most       int64 // of all their routes before weights, and of the dearest
	weight, weighted int64 // their weights, and their share of the total
}

func (s *Scene) addTo(g group, i int) group {
	weight := record.WeightOf(s.Problem.Pieces[i])
	g.pieces, g.weight = g.pieces+1, g.weight+weight
	if s.routeCosts != nil {
		cost := s.routeCosts[i]
		g.cost, g.most, g.weighted = g.cost+cost, max(g.most, cost), g.weighted+cost*weight
	}
	return g
}

// groups gathers the pieces for which likeness gives the same value, in order of appearance.
func (s *Scene) groups(likeness func(muster.Piece) muster.Piece) []group {
	var groups []group
	index := map[muster.Piece]int{}
	for i, piece := range s.Problem.Pieces {
		at, seen := index[likeness(piece)]
		if !seen {
			at, index[likeness(piece)], groups = len(groups), len(groups), append(groups, group{first: i})
		}
		groups[at] = s.addTo(groups[at], i)
	}
	return groups
}

func (s *Scene) className(p muster.Piece) string {
	return className(s.Problem.Board.Spec().Classes, p.Class)
}

// rankingTable lists the best squares, if they were asked for.
func (s *Scene) rankingTable() []string {
	if len(s.ranking) == 0 {
		return nil
	}
	first, second, two := s.objectives()
	listed := s.ranking[:min(len(s.ranking), mostRows)]
	lines := table(len(listed),
		column{"rank", right, true, func(i int) string { return number(i + 1) }},
		column{"square", left, true, func(i int) string { return s.fullSquareName(listed[i].Meet) }},
		column{first.String(), onPoint, true, func(i int) string { return s.cost(listed[i].Cost) }},
		column{second.String(), onPoint, two, func(i int) string { return withCommas(s.Problem.FormatThen(listed[i].Then)) }},
		column{"world", left, s.hasWorld(), func(i int) string { return worldOf(s.Map.Map, listed[i].Meet) }})
	if more := len(s.ranking) - len(listed); more > 0 {
		lines = append(lines, fmt.Sprintf("… and %s more; muster solve --best prints them all.", number(more)))
	}
	return append([]string{s.rankingTitle() + ":"}, lines...)
}

func (s *Scene) rankingTitle() string {
	title := "The best " + count(len(s.ranking), "square")
	if s.Apart > 1 {
		title += fmt.Sprintf(", %s apart", number(s.Apart))
	}
	return title
}

// rankingText lists the best squares for a picture, if they were asked for.
func (s *Scene) rankingText() string {
	if len(s.ranking) == 0 {
		return ""
	}
	var items []string
	for i, each := range s.ranking[:min(len(s.ranking), mostRanks)] {
		item := fmt.Sprintf("%d. %s at %s", i+1, s.place(each.Meet), s.cost(each.Cost))
		if _, _, two := s.objectives(); two {
			item += ", then " + withCommas(s.Problem.FormatThen(each.Then))
		}
		items = append(items, strings.ReplaceAll(item, " ", "\u00a0")) // so that no line breaks within it
	}
	if len(items) < len(s.ranking) {
		items = append(items, "and "+number(len(s.ranking)-len(items))+" more")
	}
	return s.rankingTitle() + ": " + strings.Join(items, "; ") + "."
}

// crowdTable sums up the pieces by kind, speed and class, if there are too many to list. The largest groups come first.
func (s *Scene) crowdTable() []string {
	if s.Plan == nil || len(s.Problem.Pieces) <= mostRows {
		return nil
	}
	groups := s.groups(func(p muster.Piece) muster.Piece {
		p.At, p.Weight, p.Passenger = muster.Square{}, 0, false
		p.SetSpeed(p.ExactSpeed()) // so that 0 and 1 are alike
		return p
	})
	slices.SortStableFunc(groups, func(a, b group) int { return b.pieces - a.pieces })
	lines := s.groupTable(groups[:min(len(groups), mostRows)], true)
	if more := len(groups) - mostRows; more > 0 {
		lines = append(lines, "… and "+count(more, "more kind")+".")
	}
	return lines
}

// routeTable gives each piece a line, or in a crowd those whose routes cost most.
func (s *Scene) routeTable() []string {
	if s.Plan == nil {
		return nil
	}
	var listed []group
	crowd := len(s.routeCosts) > mostRows
	for i := range s.routeCosts {
		if listed = append(listed, s.addTo(group{first: i}, i)); crowd {
			slices.SortStableFunc(listed, func(a, b group) int { return cmp.Compare(b.cost, a.cost) })
			listed = listed[:min(len(listed), crowdRoutes)]
		}
	}
	lines := s.groupTable(listed, false)
	if crowd {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; muster solve --plan prints them all.", count(len(s.routeCosts), "route")))
	}
	return lines
}

// groupTable has a row for each kind of a crowd, or else for each piece with its route.
func (s *Scene) groupTable(groups []group, crowd bool) []string {
	heading, weighted := "cost", s.weighted()
	if s.countsMoves() {
		heading = "moves"
	}
	return table(len(groups),
		column{"kind", left, crowd, func(i int) string { return kindAndSpeed(s.Problem.Pieces[groups[i].first]) }},
		column{"piece", left, !crowd, func(i int) string { return s.pieceLabel(groups[i].first) }},
		column{"class", left, slices.Max(s.classes()) > 0, func(i int) string { return s.className(s.Problem.Pieces[groups[i].first]) }},
		column{"pieces", right, crowd, func(i int) string { return number(groups[i].pieces) }},
		column{heading, onPoint, true, func(i int) string { return s.journeyCost(groups[i].cost) }},
		column{"most by one", onPoint, crowd, func(i int) string { return s.journeyCost(groups[i].most) }},
		column{"weight", onPoint, weighted, func(i int) string { return withCommas(s.Problem.FormatWeight(groups[i].weight)) }},
		column{"weighted", onPoint, weighted, func(i int) string { return s.totalCost(groups[i].weighted) }},
		column{"route", left, !crowd, func(i int) string { return s.routeCell(groups[i].first) }})
}

func (s *Scene) pieceLabel(i int) string {
	label := kindAndSpeed(s.Problem.Pieces[i])
	if name := s.name(i); name != "" {
		return name + " (" + label + ")"
	}
	return label
}

func (s *Scene) routeCell(i int) string {
	piece, ride := s.Problem.Pieces[i], s.Plan.Ride
	route := s.routeText(piece.At, s.Plan.Routes[i])
	if ride != nil && piece.Passenger {
		route += rideStyle.apply(", then rides")
	} else if ride != nil && ride.Carrier == i {
		route += rideStyle.apply(", carrying from " + s.squareName(s.squareAfter(i, ride.After)))
	}
	return route
}
