package render

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/muster"
)

const longestRoute = 12 // squares named in one route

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
		approach = "waits on " + s.squareName(start)
	}
	text := fmt.Sprintf("%s %s, then rides with %s from %s: %s.", who, approach,
		s.mention(ride.Carrier), s.squareName(s.Problem.Pieces[ride.Carrier].At),
		s.routeText(s.squareAfter(ride.Carrier, ride.After), s.Plan.Routes[ride.Carrier][ride.After:]))
	if wait := max(ride.After, len(walk)); s.makespanFirst() && s.countsMoves() && wait > 0 {
		text += fmt.Sprintf(" They set off after %s.", count(wait, "turn"))
	}
	return text
}

// places returns where the routes end, if each piece has a square of its own.
func (s *Scene) places() []muster.Square { return cmp.Or(s.Plan, &muster.Plan{}).Places }

func (s *Scene) spreadText() string {
	if s.places() == nil {
		return ""
	} else if s.makespanFirst() {
		return "Each piece ends on a square of its own, at a makespan of " + s.cost(s.Plan.Cost) + "."
	}
	return "Each piece ends on a square of its own, at a total cost of " + s.cost(s.Plan.Cost) + "."
}

// routeText names the squares of a route from its start, with the jumps of one
// move joined by "-". It leaves out the middle of a long route.
func (s *Scene) routeText(start muster.Square, route muster.Route) string {
	jumps := 0
	for _, move := range route {
		jumps += len(move)
	}
	text, n, longest, kept := s.squareName(start), 0, longestRoute, longestRoute/3
	if s.onMap() {
		longest, kept = 5, 2
	} else if s.Problem.Board.Height() > 9999 { // the names are long
		kept /= 2
	}
	for _, move := range route {
		for j, square := range move {
			switch n++; {
			case jumps >= longest && n == kept:
				text += " …"
			case jumps >= longest && n > kept && n <= jumps-kept:
			case j == 0 || strings.HasSuffix(text, "…"):
				text += " " + s.squareName(square)
			default:
				text += "-" + s.squareName(square)
			}
		}
	}
	return text
}
