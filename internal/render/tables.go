package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
)

const (
	mostRows    = 32 // pieces that get a line each; more are a crowd
	crowdRoutes = 5  // the dearest routes of a crowd are still listed
)

// A group sums up the pieces that are alike in some way.
type group struct {
	like             muster.Piece
	pieces           int
	cost, most       int64 // of all their routes before weights, and of the dearest
	weight, weighted int64 // their weights, and their share of the total
}

// groups gathers the pieces that have the same likeness, in order of appearance.
func (s *Scene) groups(likeness func(muster.Piece) muster.Piece) []group {
	var groups []group
	index := map[muster.Piece]int{}
	for i, piece := range s.Problem.Pieces {
		like := likeness(piece)
		at, seen := index[like]
		if !seen {
			at, index[like], groups = len(groups), len(groups), append(groups, group{like: like})
		}
		g := &groups[at]
		g.pieces++
		g.weight += weightOf(piece)
		if s.routeCosts != nil {
			g.cost, g.most = g.cost+s.routeCosts[i], max(g.most, s.routeCosts[i])
			g.weighted += s.routeCosts[i] * weightOf(piece)
		}
	}
	return groups
}

func weightOf(p muster.Piece) int64 { return int64(max(p.Weight, 1)) }

// hasClasses reports whether any piece is of a class other than the default.
func (s *Scene) hasClasses() bool { return slices.Max(s.classes()) > 0 }

func (s *Scene) className(p muster.Piece) string {
	return className(s.Problem.Board.Spec().Classes, p.Class)
}

func (s *Scene) costHeading() string {
	if s.countsMoves() {
		return "moves"
	}
	return "cost"
}

// rankingTable lists the best squares, if they were asked for.
func (t textWriter) rankingTable() []string {
	if len(t.ranking) == 0 {
		return nil
	}
	first, second, two := t.objectives()
	listed := t.ranking[:min(len(t.ranking), mostRows)]
	lines := t.table(len(listed),
		column{"rank", right, true, func(i int) string { return number(i + 1) }},
		column{"square", left, true, func(i int) string { return t.fullSquareName(listed[i].Meet) }},
		column{first.String(), onPoint, true, func(i int) string { return t.cost(listed[i].Cost) }},
		column{second.String(), onPoint, two, func(i int) string { return t.cost(listed[i].Then) }},
		column{"world", left, t.hasWorld(), func(i int) string { return worldOf(t.Map.Map, listed[i].Meet) }})
	if more := len(t.ranking) - len(listed); more > 0 {
		lines = append(lines, fmt.Sprintf("… and %s more; muster solve --best prints them all.", number(more)))
	}
	return append([]string{t.rankingTitle() + ":"}, lines...)
}

func (s *Scene) rankingTitle() string {
	title := "The best " + count(len(s.ranking), "square")
	if s.apart > 1 {
		title += fmt.Sprintf(", %s apart", number(s.apart))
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
		item := fmt.Sprintf("%d. %s at %s", i+1, s.squareName(each.Meet), s.cost(each.Cost))
		if _, _, two := s.objectives(); two {
			item += ", then " + s.cost(each.Then)
		}
		items = append(items, strings.ReplaceAll(item, " ", "\u00a0")) // so that no line breaks within it
	}
	if len(items) < len(s.ranking) {
		items = append(items, "and "+number(len(s.ranking)-len(items))+" more")
	}
	return s.rankingTitle() + ": " + strings.Join(items, "; ") + "."
}

// crowdTable sums up the pieces by kind, speed and class, if there are too many to list.
func (t textWriter) crowdTable() []string {
	if t.Plan == nil || len(t.Problem.Pieces) <= mostRows {
		return nil
	}
	groups := t.groups(func(p muster.Piece) muster.Piece {
		return muster.Piece{Kind: p.Kind, Speed: max(p.Speed, 1), Class: p.Class}
	})
	// Naming a kind is slow and there may be millions, so only those that are listed get a name.
	var listed []group
	for _, i := range greatest(len(groups), mostRows, func(i int) int64 { return int64(groups[i].pieces) }) {
		listed = append(listed, groups[i])
	}
	slices.SortFunc(listed, func(g, h group) int {
		a, b := g.like, h.like
		return cmp.Or(cmp.Compare(a.Kind.String(), b.Kind.String()), cmp.Compare(a.Speed, b.Speed), cmp.Compare(a.Class, b.Class))
	})
	lines := t.table(len(listed),
		column{"kind", left, true, func(i int) string { return kindAndSpeed(listed[i].like) }},
		column{"class", left, t.hasClasses(), func(i int) string { return t.className(listed[i].like) }},
		column{"pieces", right, true, func(i int) string { return number(listed[i].pieces) }},
		column{t.costHeading(), onPoint, true, func(i int) string { return t.cost(listed[i].cost) }},
		column{"most by one", onPoint, true, func(i int) string { return t.cost(listed[i].most) }},
		column{"weight", right, t.weighted(), func(i int) string { return number(listed[i].weight) }},
		column{"weighted", onPoint, t.weighted(), func(i int) string { return t.cost(listed[i].weighted) }})
	if more := len(groups) - len(listed); more > 0 {
		lines = append(lines, "… and "+count(more, "more kind")+".")
	}
	return lines
}

// routeTable gives each piece a line, or in a crowd those whose routes cost most.
func (t textWriter) routeTable() []string {
	if t.Plan == nil {
		return nil
	}
	pieces := t.Problem.Pieces
	listed := spread(len(pieces), mostRows)
	if len(pieces) > mostRows {
		listed = greatest(len(pieces), crowdRoutes, func(i int) int64 { return t.routeCosts[i] })
	}
	of := func(text func(piece int) string) func(int) string {
		return func(row int) string { return text(listed[row]) }
	}
	weighted := t.weighted()
	lines := t.table(len(listed),
		column{"piece", left, true, of(t.pieceLabel)},
		column{"class", left, t.hasClasses(), of(func(i int) string { return t.className(pieces[i]) })},
		column{t.costHeading(), onPoint, true, of(func(i int) string { return t.cost(t.routeCosts[i]) })},
		column{"weight", right, weighted, of(func(i int) string { return number(weightOf(pieces[i])) })},
		column{"weighted", onPoint, weighted, of(func(i int) string { return t.cost(t.routeCosts[i] * weightOf(pieces[i])) })},
		column{"route", left, true, of(t.routeCell)})
	if len(listed) < len(pieces) {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; muster solve --plan prints them all.", count(len(pieces), "route")))
	}
	return lines
}

func (s *Scene) pieceLabel(i int) string {
	label := kindAndSpeed(s.Problem.Pieces[i])
	if name := s.name(i); name != "" {
		return name + " (" + label + ")"
	}
	return label
}

func (t textWriter) routeCell(i int) string {
	piece, ride := t.Problem.Pieces[i], t.Plan.Ride
	route := t.routeText(piece.At, t.Plan.Routes[i])
	if ride != nil && piece.Passenger {
		route += t.styled(rideStyle, ", then rides")
	} else if ride != nil && ride.Carrier == i {
		route += t.styled(rideStyle, ", carrying from "+t.squareName(t.squareAfter(i, ride.After)))
	}
	return route
}
