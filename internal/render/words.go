package render

import (
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

const (
	longestName  = 24 // characters
	longestRoute = 12 // squares named in one route
	mostKinds    = 4  // named in a census

	tieMeaning = "just as good" // in a key
)

// headline is the answer in a sentence without its full stop.
func (s *Scene) headline(name func(muster.Square) string) string {
	switch {
	case !s.Solution.Feasible:
		return "The pieces cannot meet"
	case !s.meets():
		return "There are no pieces, so the cost is 0"
	}
	return fmt.Sprintf("Meet on %s in %s", name(s.Solution.Meet), s.costWithUnit(s.Solution.Cost))
}

// nameAndCoordinates gives a square's name and its coordinates.
func (s *Scene) nameAndCoordinates(at muster.Square) string {
	return fmt.Sprintf("%s [%d, %d]", s.Problem.Board.Name(at), at.X, at.Y)
}

// comparison follows the headline: why no one meets, or how the square compares
// with the others. It may be empty.
func (s *Scene) comparison() string {
	const named = 8
	board := s.Problem.Board
	switch {
	case !s.Solution.Feasible:
		return sentence(s.Solution.Reason.String())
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
			others = append(others, board.Name(tie))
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
	text := fmt.Sprintf("%s×%s board", number(p.Board.Width()), number(p.Board.Height()))
	if p.Board.HasWalls() {
		text += " with walls"
	}
	if len(p.Pieces) > 0 {
		text += "; " + s.countByKind()
	}
	if p.NoCornerCutting {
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
		noun := kindName(g.like.Kind)
		if strings.ContainsAny(noun, "+-") {
			noun += " piece"
		}
		parts = append(parts, count(g.pieces, noun))
	}
	return list(parts)
}

// A group sums up the pieces that are alike in some way.
type group struct {
	like             muster.Piece
	pieces           int
	moves, mostMoves int // all their moves, and the most that one makes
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
		if s.Plan != nil {
			moves := len(s.Plan.Routes[i])
			g.moves, g.mostMoves = g.moves+moves, max(g.mostMoves, moves)
		}
	}
	return groups
}

// passengerText tells in a sentence how the passenger gets to the meeting. It is empty
// if there is no passenger or no plan. A carrier is known by where it starts.
func (s *Scene) passengerText() string {
	i := s.passenger()
	if i < 0 || s.Plan == nil {
		return ""
	}
	who, start, walk := s.mention(i), s.Problem.Pieces[i].At, s.Plan.Routes[i]
	if s.name(i) == "" {
		who = "T" + who[1:]
	}
	ride := s.Plan.Ride
	switch {
	case ride == nil && len(walk) == 0:
		return who + " is already there."
	case ride == nil:
		return fmt.Sprintf("%s walks %s, alone all the way.", who, s.routeText(start, walk))
	}
	approach := "walks " + s.routeText(start, walk)
	if len(walk) == 0 && ride.After == 0 {
		approach = "boards at once"
	} else if len(walk) == 0 {
		approach = "waits on " + s.Problem.Board.Name(start)
	}
	story := fmt.Sprintf("%s %s, then rides with %s from %s: %s.", who, approach,
		s.mention(ride.Carrier), s.Problem.Board.Name(s.Problem.Pieces[ride.Carrier].At),
		s.routeText(s.squareAfter(ride.Carrier, ride.After), s.Plan.Routes[ride.Carrier][ride.After:]))
	if wait := max(ride.After, len(walk)); s.Problem.Objective == muster.Makespan && wait > 0 {
		story += fmt.Sprintf(" They set off after %s.", count(wait, "turn"))
	}
	return story
}

// routeText names the squares of a route from its start, with the jumps of one
// move joined by "-". It leaves out the middle of a long route.
func (s *Scene) routeText(start muster.Square, route muster.Route) string {
	jumps := 0
	for _, move := range route {
		jumps += len(move)
	}
	text, n, kept := s.Problem.Board.Name(start), 0, longestRoute/3
	if s.Problem.Board.Height() > 9999 { // the names are long
		kept /= 2
	}
	for _, move := range route {
		for j, square := range move {
			switch n++; {
			case jumps >= longestRoute && n == kept:
				text += " …"
			case jumps >= longestRoute && n > kept && n <= jumps-kept:
			case j == 0 || strings.HasSuffix(text, "…"):
				text += " " + s.Problem.Board.Name(square)
			default:
				text += "-" + s.Problem.Board.Name(square)
			}
		}
	}
	return text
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

// kindAndSpeed names a piece's kind and speed: "rook", "3-rider", "rook of speed 2".
func kindAndSpeed(p muster.Piece) string {
	switch {
	case p.Speed <= 1:
		return kindName(p.Kind)
	case p.Kind == muster.Knight:
		return fmt.Sprintf("%d-rider", p.Speed)
	}
	return fmt.Sprintf("%s of speed %d", kindName(p.Kind), p.Speed)
}

func kindName(k muster.Kind) string { return plain.Clip(k.String(), longestName) }

// costWithUnit gives a cost its unit.
func (s *Scene) costWithUnit(cost int64) string {
	if s.Problem.Objective == muster.Makespan {
		return count(cost, "turn")
	}
	return count(cost, "move")
}
