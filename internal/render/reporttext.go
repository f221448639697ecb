package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

const namedLeftOut = 5

// about writes a number to four significant digits, and keeps all of its whole part.
func about(v float64) string { return withCommas(plain.Rounded(v, 100*v)) }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// unit is that of a journey's cost, or "" if it is not known.
func (s *Scene) unit() string {
	switch {
	case s.Unit != "":
		return plain.Clip(plain.Text(s.Unit), longestName)
	case s.Problem.Turns:
		return "turns"
	case s.countsMoves():
		return "moves"
	}
	return ""
}

// withUnit writes the cost of a journey, which is given in units.
func (s *Scene) withUnit(units float64) string {
	cost := about(s.journey(units))
	switch unit := s.unit(); {
	case unit == "":
		return cost
	case cost == "1" && slices.Contains([]string{"minutes", "seconds", "metres", "moves", "turns"}, unit):
		return "1 " + strings.TrimSuffix(unit, "s")
	default:
		return cost + " " + unit
	}
}

func (s *Scene) pieceNoun() string {
	if s.onRaster() {
		return "point"
	}
	return "piece"
}

// who is a piece's name, or else its place.
func (s *Scene) who(piece int) string {
	if name := s.name(piece); name != "" {
		return name
	}
	return "the " + s.pieceNoun() + " at " + s.place(s.Problem.Pieces[piece].At)
}

// siteName is a site's own name, or else that of the nearest of its pieces, or "".
func (s *Scene) siteName(site int) string {
	if name := s.SiteNames[s.report.Sites[site].At]; name != "" {
		return plain.Clip(plain.Text(name), longestName)
	}
	switch m := s.report.bySite[site]; {
	case m.pieces == 0 || s.name(m.nearest) == "":
		return ""
	case m.nearestCost == 0:
		return "at " + s.name(m.nearest)
	case s.onRaster(): // elsewhere the pieces are not places, but things that move
		return "near " + s.name(m.nearest)
	}
	return ""
}

// decision is the report's title.
func (s *Scene) decision() string {
	r, siting := s.report, s.Problem.Sites
	switch {
	case r == nil:
		return s.headline(s.place)
	case !r.Feasible:
		return fmt.Sprintf("With %s, some are left out", count(len(r.Sites), "site"))
	case s.places() != nil:
		return "Meet round " + s.place(r.Sites[0].At)
	case siting == nil && strings.HasPrefix(s.siteName(0), "at "):
		return fmt.Sprintf("Meet %s, %s", s.siteName(0), s.place(r.Sites[0].At))
	case siting == nil && s.siteName(0) != "":
		return fmt.Sprintf("Meet at %s, %s", s.place(r.Sites[0].At), s.siteName(0))
	case siting == nil:
		return "Meet at " + s.place(r.Sites[0].At)
	case siting.New == 0:
		return fmt.Sprintf("With %s, the mean journey %s %s", count(len(r.Sites), "site"), s.journeyIs(), s.withUnit(r.now.mean()))
	case s.Problem.Objective == muster.Coverage:
		return fmt.Sprintf("With %s, %s are within %s", count(siting.New, "new site"), percent(r.now.within), s.limit())
	case r.before != nil && r.before.pieces == r.now.pieces && r.now.total < r.before.total:
		return fmt.Sprintf("With %s, the mean journey falls from %s to %s", count(siting.New, "new site"), about(s.journey(r.before.mean())), s.withUnit(r.now.mean()))
	}
	return fmt.Sprintf("With %s, the mean journey %s %s", count(siting.New, "new site"), s.journeyIs(), s.withUnit(r.now.mean()))
}

// journeyIs is the verb before [Scene.withUnit].
func (s *Scene) journeyIs() string {
	if s.unit() == "" {
		return "costs"
	}
	return "is"
}

func (s *Scene) limit() string {
	if s.unit() == "" {
		return "a cost of " + about(*s.Problem.Sites.Within)
	}
	return s.withUnit(*s.Problem.Sites.Within * math.Pow10(s.Problem.JourneyDecimals()))
}

// findings are the sentences that follow the title: the journeys, before and after, and who is left out.
func (s *Scene) findings() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	r, siting := s.report, s.Problem.Sites
	switch blamed := s.Solution.Reason.Pieces(); {
	case r != nil && !r.Feasible:
		add("%s", sentence(r.Reason.String()))
	case len(blamed) == 1:
		add("No place that is allowed can be reached by %s.", s.who(blamed[0]))
	case len(blamed) == 2:
		add("No place can be reached by both %s and %s.", s.who(blamed[0]), s.who(blamed[1]))
	case r == nil && !s.Solution.Feasible:
		add("No place can be reached by them all.")
	}
	if s.cutOff != "" {
		add("Cut off from the rest: %s. --skip-unreachable leaves them out.", s.cutOff)
	}
	if r != nil && r.now.pieces > 0 {
		was := func(text func(*summary) string) string {
			if r.before == nil || r.before.pieces == 0 {
				return ""
			} else if text(r.before) == text(&r.now) {
				return ", as before"
			}
			return ", and was " + text(r.before)
		}
		if s.places() != nil {
			add("Each ends on a place of its own.")
		}
		mean := func(m *summary) string { return about(s.journey(m.mean())) }
		if !strings.Contains(s.decision(), "mean journey") {
			add("The mean journey %s %s%s.", s.journeyIs(), s.withUnit(r.now.mean()), was(mean))
		}
		add("The longest journey, from %s, %s %s%s.", s.who(r.now.longest), s.journeyIs(), s.withUnit(float64(r.now.longestCost)),
			was(func(m *summary) string { return about(s.journey(float64(m.longestCost))) }))
		if siting != nil && siting.Within != nil {
			add("The share within %s is %s%s.", s.limit(), percent(r.now.within), was(func(m *summary) string { return percent(m.within) }))
		}
		if r.before != nil && r.before.pieces < r.now.pieces {
			add("Before, %s could reach no site.", count(r.now.pieces-r.before.pieces, s.pieceNoun()))
		}
	}
	if left := s.Skipped; left != nil && left.Indexes != nil {
		text := fmt.Sprintf("Left out: %s, with a weight of %s", count(len(left.Indexes), s.pieceNoun()), about(left.Weight))
		var names []string
		for _, name := range left.Names[:min(len(left.Names), namedLeftOut)] {
			names = append(names, plain.Clip(plain.Text(name), longestName))
		}
		if more := len(left.Indexes) - len(names); names != nil && more > 0 {
			names = append(names, number(more)+" more")
		}
		if names != nil {
			text += ": " + list(names)
		}
		add("%s.", text)
	}
	return lines
}

// basis says what was solved, and how sure the answer is.
func (s *Scene) basis() string {
	p, r := s.Problem, s.report
	text := count(len(p.Pieces), s.pieceNoun())
	if r == nil {
		return text + "."
	}
	if s.weighted() {
		text += " with a weight of " + about(s.weight(float64(r.Weight)))
	}
	switch {
	case p.Sites == nil:
		return joinSentences(fmt.Sprintf("%s; they meet on the square %s %s.", text, s.squareName(s.Solution.Meet), s.costText()), s.comparison())
	case !r.Feasible || p.Sites.New == 0:
		return text + "."
	case r.Bound == r.Cost:
		return text + ". No other choice of sites is better."
	}
	gap := 100 * float64(r.Cost-r.Bound) / float64(r.Cost)
	step := math.Pow10(int(math.Floor(math.Log10(gap))) - 1)
	return fmt.Sprintf("%s. No other choice of sites is better by more than %s%%.", text, plain.Number(math.Ceil(gap/step)*step))
}

// siteNumber counts from 1 among the existing sites, and again among the new.
func (s *Scene) siteNumber(site int) string {
	if existing := len(s.Problem.Sites.Existing); site >= existing {
		return "new " + number(site-existing+1)
	}
	return "existing " + number(site+1)
}

func (s *Scene) siteLabel(site int) string {
	if each := s.report.Sites[site]; each.Existing && s.SiteNames[each.At] != "" {
		return s.siteName(site)
	}
	return strings.TrimSpace(s.siteNumber(site) + " " + s.siteName(site))
}

// siteTable has a row for each site, with the new ones first.
func (s *Scene) siteTable() []string {
	r := s.report
	if r == nil || s.Problem.Sites == nil {
		return nil
	}
	existing := len(s.Problem.Sites.Existing)
	rows := min(len(r.Sites), max(s.Problem.Sites.New, 2*mostRows))
	site := func(row int) int { return (row + existing) % len(r.Sites) }
	lines := table(rows,
		column{"site", left, true, func(i int) string { return s.siteLabel(site(i)) }},
		column{"place", left, true, func(i int) string { return s.place(r.Sites[site(i)].At) }},
		column{"x, y", left, s.isProjected(), func(i int) string { return worldOf(s.Map.Map, r.Sites[site(i)].At) }},
		column{s.pieceNoun() + "s", right, !s.weighted(), func(i int) string { return number(r.bySite[site(i)].pieces) }},
		column{"weight", onPoint, s.weighted(), func(i int) string { return about(s.weight(r.bySite[site(i)].weight)) }},
		column{"mean", onPoint, true, func(i int) string { return about(s.journey(r.bySite[site(i)].mean())) }},
		column{"longest", onPoint, true, func(i int) string { return about(s.journey(float64(r.bySite[site(i)].longestCost))) }})
	if more := len(r.Sites) - rows; more > 0 {
		lines = append(lines, fmt.Sprintf("… and %s; muster solve --json prints them all.", count(more, "more existing site")))
	}
	return lines
}

// journeyTable gives each piece a line, or in a crowd those that travel farthest.
func (s *Scene) journeyTable() []string {
	if s.report == nil || s.report.now.pieces == 0 {
		return nil
	}
	pieces, journeys := s.Problem.Pieces, s.report.Journeys
	var listed []int
	crowd := len(pieces) > mostRows
	for i := range pieces {
		if listed = append(listed, i); crowd {
			slices.SortStableFunc(listed, func(a, b int) int { return cmp.Compare(journeys[b].Cost, journeys[a].Cost) })
			listed = listed[:min(len(listed), crowdRoutes)]
		}
	}
	orNone := func(text func(muster.Journey) string) func(int) string {
		return func(i int) string {
			if j := journeys[listed[i]]; j.Site != muster.NoSite {
				return text(j)
			}
			return "-"
		}
	}
	lines := table(len(listed),
		column{"name", left, s.Names != nil, func(i int) string { return s.name(listed[i]) }},
		column{"from", left, true, func(i int) string { return s.place(pieces[listed[i]].At) }},
		column{"to", left, s.places() != nil, func(i int) string { return s.place(s.places()[listed[i]]) }},
		column{"class", left, slices.Max(s.classes()) > 0, func(i int) string { return s.className(pieces[listed[i]]) }},
		column{"speed", onPoint, slices.ContainsFunc(pieces, func(p muster.Piece) bool { return p.ExactSpeed() != 1 }), func(i int) string { return exact(pieces[listed[i]].ExactSpeed()) }},
		column{"weight", onPoint, s.weighted(), func(i int) string { return withCommas(s.Problem.FormatWeight(record.WeightOf(pieces[listed[i]]))) }},
		column{cmp.Or(s.unit(), "cost"), onPoint, true, orNone(func(j muster.Journey) string { return about(s.journey(float64(j.Cost))) })},
		column{"site", left, s.Problem.Sites != nil, orNone(func(j muster.Journey) string { return s.siteLabel(j.Site) })})
	if crowd {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; -o FILE.csv writes them all.", count(len(pieces), "journey")))
	}
	return lines
}

// reportParagraphs are the text of a scene that is told as a report.
func (s *Scene) reportParagraphs() [][]string {
	var diagram []string
	if v := s.newView(); v.fitsDiagram() {
		diagram = s.diagram(v)
	}
	var world string
	if s.isProjected() && s.meets() {
		world = s.worldText()
	}
	return [][]string{
		slices.Concat([]string{bold.apply(s.decision() + ".")}, slices.DeleteFunc([]string{world}, func(line string) bool { return line == "" }), s.findings()),
		s.siteTable(), diagram, s.rankingTable(), s.journeyTable(), {s.basis(), s.rulesText()}, s.Notes,
	}
}
