package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
)

// decision is the title of a report that has a meeting square or sites.
func (s *Scene) decision() string {
	now, before, siting := s.now.all, s.before.all, s.Problem.Sites
	if siting == nil {
		switch place, name := s.place(s.Solution.Meet), s.siteName(0); {
		case s.Spread:
			return "Meet round " + place
		case strings.HasPrefix(name, "at "):
			return "Meet " + name + ", " + place
		default:
			return join(", ", "Meet at "+place, name)
		}
	}
	all := count(len(s.now.Sites), "site")
	sites := either(siting.New > 0, count(siting.New, "new site"), all)
	switch {
	case !s.Solution.Feasible:
		return "With " + all + ", some are left out"
	case siting.New > 0 && s.Problem.Objective == muster.Coverage:
		return fmt.Sprintf("With %s, %s are within %s", sites, s.now.shareWithin(), s.limit())
	case before.pieces == now.pieces && now.total < before.total:
		return fmt.Sprintf("With %s, the mean journey falls from %s to %s",
			sites, about(before.mean()), s.withUnit(now.mean()))
	}
	return fmt.Sprintf("With %s, the mean journey %s", sites, s.amountsTo(now.mean()))
}

func (p *placement) shareWithin() string {
	return fmt.Sprintf("%.1f%%", 100*float64(p.Within)/float64(max(p.Weight, 1)))
}

// withUnit writes the cost of a journey.
func (s *Scene) withUnit(cost float64) string {
	unit := s.unit()
	if about(cost) == "1" && slices.Contains([]string{"minutes", "seconds", "metres", "moves", "turns"}, unit) {
		unit = strings.TrimSuffix(unit, "s")
	}
	return join(" ", about(cost), unit)
}

// amountsTo ends a sentence about a journey: "is 5 minutes", or "costs 5".
func (s *Scene) amountsTo(cost float64) string {
	return either(s.unit() == "", "costs ", "is ") + s.withUnit(cost)
}

func (s *Scene) limit() string {
	return when(s.unit() == "", "a cost of ") + s.withUnit(*s.Problem.Sites.Within)
}

// findings are the sentences that follow a report's title: the journeys, before and after, and who is left out.
func (s *Scene) findings() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	now, before, siting := s.now.all, s.before.all, s.Problem.Sites
	switch blamed := s.Solution.Reason.Pieces(); len(blamed) {
	case 0:
		add("%s", sentence(s.reason()))
	case 1:
		add("No place that is allowed can be reached by %s.", s.who(blamed[0]))
	case 2:
		add("No place can be reached by both %s and %s.", s.who(blamed[0]), s.who(blamed[1]))
	}
	lines = append(lines, either(s.isProjected(), s.worldText(), ""),
		when(s.cutOff != "", "Cut off from the rest: %s. --skip-unreachable leaves them out.", s.cutOff),
		when(s.places() != nil, "Each ends on a place of its own."))
	was := func(then, now string) string {
		return when(before.pieces > 0, ", %s", either(then == now, "as before", "and was "+then))
	}
	if now.pieces > 0 {
		if !strings.Contains(s.decision(), "the mean journey") {
			add("The mean journey %s%s.", s.amountsTo(now.mean()), was(about(before.mean()), about(now.mean())))
		}
		add("The longest journey, from %s, %s%s.", s.who(now.farthest), s.amountsTo(now.longest),
			was(about(before.longest), about(now.longest)))
		if share := s.now.shareWithin(); siting != nil && siting.Within != nil {
			add("The share within %s is %s%s.", s.limit(), share, was(s.before.shareWithin(), share))
		}
		if s.before.Sites != nil && before.pieces < now.pieces {
			add("Before, %s could reach no site.", count(now.pieces-before.pieces, s.pieceNoun()))
		}
	}
	if out := s.Skipped; out != nil && out.Indexes != nil {
		names := list(slice.Map(first(out.Names, 5), shown), len(out.Indexes))
		add("Left out: %s, with a weight of %s%s.", count(len(out.Indexes), s.pieceNoun()), about(out.Weight),
			when(len(out.Names) > 0, ": %s", names))
	}
	return lines
}

// reportBasis says what was solved, and how sure the answer is.
func (s *Scene) reportBasis() string {
	p, cost, bound, weight := s.Problem, s.now.Cost, s.now.Bound, 0.0
	for i := range p.Pieces {
		weight += s.weightOf(i)
	}
	text := count(len(p.Pieces), s.pieceNoun()) + when(s.weighted, " with a weight of %s", about(weight))
	switch {
	case s.meets():
		return join(" ", text+"; they meet on the square", s.SquareName(s.Solution.Meet), s.costText()+".", s.tiesText())
	case !s.Solution.Feasible || p.Sites == nil || p.Sites.New == 0:
		return text + "."
	case bound == cost:
		return text + ". No other choice of sites is better."
	case bound == 0:
		return text + ". The search ended before it had proved how good these sites are."
	}
	return text + ". No other choice of sites is better by more than " + plain.PercentOver(cost, bound) + "."
}

// piecesDiffer reports whether some pieces would make the same journey at different costs.
func (s *Scene) piecesDiffer() bool {
	first := s.Problem.Pieces[0]
	return slices.ContainsFunc(s.Problem.Pieces, func(p muster.Piece) bool {
		p.At, p.Weight = first.At, first.Weight
		return p != first
	})
}
