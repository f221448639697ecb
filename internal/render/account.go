package render

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

// An account is what the text and the picture both say of a scene. Any of its sentences may be empty.
type account struct {
	title    string   // the answer, without a full stop
	findings []string // what else there is to know of it
	basis    []string // what was solved
}

// account tells the scene. Outside a report, it gives the meeting square that name.
func (s *Scene) account(name func(muster.Square) string) account {
	p, a := s.Problem, account{title: "The pieces cannot meet"}
	if s.meets() {
		a.title = fmt.Sprintf("Meet on %s %s", name(s.Solution.Meet), s.costText())
	} else if s.Solution.Feasible {
		a.title = "There are no pieces, so the cost is 0"
	}
	if s.isReport() {
		if s.meets() || p.Sites != nil {
			a.title = s.decision()
		}
		a.findings, a.basis = s.findings(), []string{s.reportBasis()}
	} else {
		a.findings = []string{s.worldText(), sentence(s.reason()), s.tiesText(), s.spreadText()}
		a.basis = []string{s.summary()}
	}
	if s.OnMap() { // a chessboard needs no rules
		rules := rulesText(p.Board.Spec(), p.Board.HasTerrain(), p.NoCornerCutting, p.Turns, s.Map)
		a.basis = append(a.basis, "Rules: "+rules+".")
	}
	return a
}

// reason says why the problem has no answer, or is empty.
func (s *Scene) reason() string { return s.Solution.Reason.Describe(s.SquareName) }

// costText gives the answer's cost its unit: "in 4 moves", "at a total cost of 6.656".
func (s *Scene) costText() string {
	first, second := s.Objectives()
	cost, then, two := s.Solution.Cost, s.Solution.Then, first != second
	switch {
	case !s.CountsMoves() || s.weighted:
		return "at " + costOf(first, s.cost(cost)) + when(two, " and %s", costOf(second, s.then(then)))
	case first == muster.Makespan:
		return "in " + count(cost, "turn") + when(two, ", with %s in all", count(then, "move"))
	}
	return "in " + count(cost, "move") + when(two, ", over %s", count(then, "turn"))
}

func costOf(objective muster.Objective, amount string) string {
	return either(objective == muster.Makespan, "a makespan", "a total cost") + " of " + amount
}

// worldText says where the meeting is in the map's own coordinates, if it has any.
func (s *Scene) worldText() string {
	if !s.meets() || !s.HasWorld() {
		return ""
	}
	return fmt.Sprintf("That is %s in %s.", worldOf(s.Map.Map, s.Solution.Meet), s.Map.Map.Frame.Unit)
}

// tiesText says how the meeting square compares with the others, if that is known.
func (s *Scene) tiesText() string {
	if others := rest(s.Ties); len(others) > 0 {
		return "Just as good: " + list(slice.Map(first(others, 8), s.SquareName), len(others)) + "."
	}
	return when(s.Ties != nil, "No other %ssquare is as good.", when(len(s.Problem.MeetAt) > 0, "allowed "))
}

func (s *Scene) spreadText() string {
	if s.places() == nil {
		return ""
	}
	objective, _ := s.Objectives()
	return "Each piece ends on a square of its own, at " + costOf(objective, s.cost(s.Plan.Cost)) + "."
}

// summary describes the problem: "8×8 board; 4 knights and 1 king."
func (s *Scene) summary() string {
	const mostKinds = 4
	p, board := s.Problem, s.Problem.Board
	ground := either(s.Map != nil, "map", "board"+when(board.HasWalls(), " with walls"))
	if board.Spec().Layout != muster.SquareLayout {
		ground = "hexes"
	}
	var kinds []muster.Kind
	many := map[muster.Kind]int{}
	for _, piece := range p.Pieces {
		if many[piece.Kind]++; many[piece.Kind] == 1 {
			kinds = append(kinds, piece.Kind)
		}
	}
	counts := slice.Map(kinds, func(k muster.Kind) string {
		return count(many[k], shown(k.String())+when(strings.ContainsAny(k.String(), "+-"), " piece"))
	})
	pieces := either(len(kinds) > mostKinds, count(len(p.Pieces), "piece")+" of "+count(len(kinds), "kind"),
		list(counts, 0))
	return join("; ", fmt.Sprintf("%s×%s %s", number(board.Width()), number(board.Height()), ground), pieces,
		when(p.NoCornerCutting && !s.OnMap(), "no corner cutting"), // on a map it is among the rules
		when(len(p.MeetAt) > 0, "only some squares allowed")) + "."
}

// rulesText lists the rules in force on a board, in the words of the flags that change them. The legend may
// be nil.
func rulesText(board muster.BoardSpec, terrain, noCornerCutting, turns bool, legend *maps.Legend) string {
	squares := board.Layout == muster.SquareLayout
	diagonal := either(board.Diagonal == math.Sqrt2, "sqrt2", plain.Number(max(board.Diagonal, 1)))
	parts := []string{
		when(!squares, "layout %v", board.Layout),
		when(squares && terrain, "diagonal %s", diagonal),
		when(squares, "%scorner cutting", when(noCornerCutting, "no ")),
		either(terrain, fmt.Sprint("charge ", board.Charge), "every jump costs 1"),
	}
	if legend != nil {
		r := &legend.Rules
		parts = append(parts, when(r.MaxCost > 0, "max cost %s", plain.Number(r.MaxCost)),
			when(r.Radius > 0, "radius %s", plain.Number(r.Radius)))
		for _, class := range legend.Classes {
			radius := r.RadiusOf(class)
			parts = append(parts, when(radius != r.Radius, "radius %s:%s", shown(class), plain.Number(radius)))
		}
		if rows := len(r.CellSizes); rows > 0 {
			size := slice.Map(r.CellSizes[rows/2][:], plain.Number)
			parts = append(parts, "cells of "+size[0]+" by "+size[1]+when(rows > 1, " m in the middle row"))
		}
	}
	parts = append(parts, when(board.Scale != 0 && board.Scale != 1, "costs × %s", plain.Number(board.Scale)))
	if terrain && board.Decimals != nil {
		parts = append(parts, count(*board.Decimals, "decimal"))
	}
	return join(", ", append(parts, when(turns, "turns"))...)
}

// passengerText tells in a sentence how the passenger gets to the meeting. It is empty
// if there is no passenger or no plan.
func (s *Scene) passengerText() string {
	if s.passenger < 0 || s.Plan == nil {
		return ""
	}
	piece, walk, ride := s.Problem.Pieces[s.passenger], s.Plan.Routes[s.passenger], s.Plan.Ride
	who, approach := cmp.Or(s.name(s.passenger), "The "+kindAndSpeed(piece)), "walks "+s.routeText(piece.At, walk)
	switch {
	case ride == nil && len(walk) == 0:
		return who + " is already there."
	case ride == nil:
		return who + " " + approach + ", alone all the way."
	case len(walk) == 0 && ride.After == 0:
		approach = "boards at once"
	case len(walk) == 0:
		approach = "waits on " + s.SquareName(piece.At)
	}
	objective, _ := s.Objectives()
	wait := max(ride.After, len(walk))
	return fmt.Sprintf("%s %s, then rides with %s from %s: %s.", who, approach,
		s.mention(ride.Carrier), s.SquareName(s.Problem.Pieces[ride.Carrier].At),
		s.routeText(s.boarding(), s.Plan.Routes[ride.Carrier][ride.After:])) +
		when(objective == muster.Makespan && s.CountsMoves() && wait > 0, " They set off after %s.", count(wait, "turn"))
}

// rankingText lists the best squares for a picture, if they were asked for.
func (s *Scene) rankingText() string {
	objective, second := s.Objectives()
	var items []string
	for i, best := range first(s.ranking, mostRows) {
		item := fmt.Sprintf("%d. %s at %s", i+1, s.place(best.Meet), s.cost(best.Cost)) +
			when(objective != second, ", then %s", s.then(best.Then))
		items = append(items, strings.ReplaceAll(item, " ", "\u00a0")) // so that no line breaks within it
	}
	more := when(len(s.ranking) > mostRows, "; and %d more", len(s.ranking)-mostRows)
	return when(items != nil, "%s %s%s.", s.rankingTitle(), strings.Join(items, "; "), more)
}
