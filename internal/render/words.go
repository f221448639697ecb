package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

const (
	longestName = 24 // characters
	mostKinds   = 4  // named in the summary

	// Entries in a key.
	tieMeaning      = "just as good"
	placeMeaning    = "its own place"
	runnerUpMeaning = "next best"
)

// headline is the answer in a sentence without its full stop.
func (s *Scene) headline(name func(muster.Square) string) string {
	switch {
	case !s.Solution.Feasible:
		return "The pieces cannot meet"
	case !s.meets():
		return "There are no pieces, so the cost is 0"
	}
	return fmt.Sprintf("Meet on %s %s", name(s.Solution.Meet), s.costText())
}

// costText gives the answer's cost its unit: "in 4 moves", "at a total cost of 6.656".
func (s *Scene) costText() string {
	first, second, two := s.objectives()
	cost, then := s.Solution.Cost, s.Solution.Then
	inMoves := s.countsMoves() && !s.weighted()
	switch {
	case inMoves && two && first == muster.Makespan:
		return fmt.Sprintf("in %s, with %s in all", count(cost, "turn"), count(then, "move"))
	case inMoves && two:
		return fmt.Sprintf("in %s, over %s", count(cost, "move"), count(then, "turn"))
	case inMoves && first == muster.Makespan:
		return "in " + count(cost, "turn")
	case inMoves:
		return "in " + count(cost, "move")
	}
	nouns := map[muster.Objective]string{muster.Total: "total cost", muster.Makespan: "makespan"}
	text := fmt.Sprintf("at a %s of %s", nouns[first], s.cost(cost))
	if two {
		text += fmt.Sprintf(" and a %s of %s", nouns[second], withCommas(s.Problem.FormatThen(then)))
	}
	return text
}

// cost writes a number of units as a decimal.
func (s *Scene) cost(units int64) string { return withCommas(s.Problem.FormatCost(units)) }

// journeyCost does the same for what one piece's route costs, before its weight.
func (s *Scene) journeyCost(units int64) string { return withCommas(s.Problem.FormatJourney(units)) }

// totalCost does the same for costs times weights, whatever the objective.
func (s *Scene) totalCost(units int64) string {
	p := s.Problem
	p.Objective = muster.Total
	return withCommas(p.FormatCost(units))
}

// weighted reports whether any piece counts for more than one. The makespan ignores weights.
func (s *Scene) weighted() bool {
	return s.Problem.Objective != muster.Makespan && slices.ContainsFunc(s.Problem.Pieces, func(p muster.Piece) bool { return s.weight(float64(record.WeightOf(p))) != 1 })
}

// squareName is [x, y] on a map, and else as in chess.
func (s *Scene) squareName(at muster.Square) string {
	if s.onMap() {
		return coordinates(at)
	}
	return s.Problem.Board.Name(at)
}

// fullSquareName has the coordinates beside a name from chess.
func (s *Scene) fullSquareName(at muster.Square) string {
	if s.onMap() {
		return coordinates(at)
	}
	return s.Problem.Board.Name(at) + " " + coordinates(at)
}

func coordinates(at muster.Square) string { return fmt.Sprintf("[%d, %d]", at.X, at.Y) }

// comparison returns the sentence after the headline: why the pieces cannot meet, or how the square
// compares with the others. It may be empty.
func (s *Scene) comparison() string {
	const named = 8
	switch {
	case !s.Solution.Feasible:
		return sentence(s.Solution.Reason.Describe(s.squareName))
	case len(s.Ties) == 0:
		return ""
	case len(s.Ties) == 1 && len(s.Problem.MeetAt) > 0:
		return "No other allowed square is as good."
	case len(s.Ties) == 1:
		return "No other square is as good."
	}
	var others []string
	for _, tie := range s.Ties {
		if len(others) == named {
			break
		}
		if tie != s.Solution.Meet {
			others = append(others, s.squareName(tie))
		}
	}
	if more := len(s.Ties) - 1 - len(others); more > 0 {
		others = append(others, number(more)+" more")
	}
	return "Just as good: " + list(others) + "."
}

// summary describes the problem: "8×8 board; 4 knights and 1 king".
func (s *Scene) summary() string {
	p := s.Problem
	text := fmt.Sprintf("%s×%s", number(p.Board.Width()), number(p.Board.Height()))
	switch {
	case p.Board.Spec().Layout != muster.SquareLayout:
		text += " hexes"
	case s.Map != nil:
		text += " map"
	case p.Board.HasWalls():
		text += " board with walls"
	default:
		text += " board"
	}
	if len(p.Pieces) > 0 {
		text += "; " + s.countByKind()
	}
	if p.NoCornerCutting && !s.onMap() { // on a map it is among the rules
		text += "; no corner cutting"
	}
	if len(p.MeetAt) > 0 {
		text += "; only some squares allowed"
	}
	return text
}

func (s *Scene) countByKind() string {
	groups := s.groups(func(p muster.Piece) muster.Piece { return muster.Piece{Kind: p.Kind} })
	if len(groups) > mostKinds {
		return fmt.Sprintf("%s of %s", count(len(s.Problem.Pieces), "piece"), count(len(groups), "kind"))
	}
	var parts []string
	for _, g := range groups {
		noun := kindName(s.Problem.Pieces[g.first].Kind)
		if strings.ContainsAny(noun, "+-") {
			noun += " piece"
		}
		parts = append(parts, count(g.pieces, noun))
	}
	return list(parts)
}

// name returns the user's name for a piece, fit to show, or "".
func (s *Scene) name(piece int) string {
	if piece >= len(s.Names) {
		return ""
	}
	return plain.Clip(plain.Text(s.Names[piece]), longestName)
}

// mention refers to a piece within a sentence.
func (s *Scene) mention(piece int) string {
	if name := s.name(piece); name != "" {
		return name
	}
	return "the " + kindAndSpeed(s.Problem.Pieces[piece])
}

func (s *Scene) whoAndWhere(piece int) string {
	if s.isReport() {
		return s.who(piece)
	}
	return s.mention(piece) + " on " + s.squareName(s.Problem.Pieces[piece].At)
}

// kindAndSpeed names a piece's kind and speed: "rook", "3-rider", "rook of speed 2".
func kindAndSpeed(p muster.Piece) string {
	switch {
	case p.ExactSpeed() == 1:
		return kindName(p.Kind)
	case p.Kind == muster.Knight && p.Thousandths == 0:
		return fmt.Sprintf("%d-rider", p.Speed)
	}
	return fmt.Sprintf("%s of speed %s", kindName(p.Kind), plain.Exact(p.ExactSpeed()))
}

func kindName(k muster.Kind) string { return plain.Clip(k.String(), longestName) }
