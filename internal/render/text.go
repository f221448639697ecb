package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/muster"
)

const (
	mostRows    = 32 // pieces that get a line each; more are a crowd
	crowdRoutes = 5  // the longest routes of a crowd are still listed
)

// Text writes the scene for a terminal, in ANSI colours if asked.
func (s *Scene) Text(w io.Writer, colour bool) error {
	t := textWriter{s, colour}
	var paragraphs []string
	for _, lines := range [][]string{
		{t.styled(bold, s.headline(s.nameAndCoordinates)+"."), s.comparison()},
		{s.summary() + "."},
		t.diagram(),
		t.crowdTable(),
		t.routeTable(),
		{s.passengerText()},
		s.Notes,
	} {
		if paragraph := strings.Trim(strings.Join(lines, "\n"), "\n"); paragraph != "" {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

// A textWriter sets the parts of a scene as lines of text.
type textWriter struct {
	*Scene
	colour bool
}

// A style is the parameters of an ANSI escape sequence. The colours are the
// terminal's own, so that they suit its background.
type style string

const (
	normal     style = ""
	bold       style = "1"
	faint      style = "2"
	meetStyle  style = "1;7"
	tieStyle   style = "1;36"
	rideStyle  style = "1;35"
	blameStyle style = "1;31"
)

func (t textWriter) styled(st style, text string) string {
	if !t.colour || st == normal {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[0m"
}

// crowdTable sums up the pieces by kind and speed, if there are too many to list.
func (t textWriter) crowdTable() []string {
	if t.Plan == nil || len(t.Problem.Pieces) <= mostRows {
		return nil
	}
	groups := t.groups(func(p muster.Piece) muster.Piece { return muster.Piece{Kind: p.Kind, Speed: max(p.Speed, 1)} })
	// Naming a kind is slow and there may be millions, so only those that are listed get a name.
	listed := greatest(len(groups), mostRows, func(i int) int64 { return int64(groups[i].pieces) })
	slices.SortFunc(listed, func(i, j int) int {
		a, b := groups[i].like, groups[j].like
		return cmp.Or(cmp.Compare(a.Kind.String(), b.Kind.String()), cmp.Compare(a.Speed, b.Speed))
	})
	rows := [][]string{{"kind", "pieces", "moves", "most by one", ""}}
	for _, i := range listed {
		g := groups[i]
		rows = append(rows, []string{kindAndSpeed(g.like), number(g.pieces), number(g.moves), number(g.mostMoves), ""})
	}
	lines := t.table(rows)
	if more := len(groups) - mostRows; more > 0 {
		lines = append(lines, "… and "+count(more, "more kind")+".")
	}
	return lines
}

// routeTable gives each piece a line, or in a crowd those that go furthest.
func (t textWriter) routeTable() []string {
	if t.Plan == nil {
		return nil
	}
	pieces := t.Problem.Pieces
	listed := spread(len(pieces), mostRows)
	if len(pieces) > mostRows {
		listed = greatest(len(pieces), crowdRoutes, func(i int) int64 { return int64(len(t.Plan.Routes[i])) })
	}
	rows := [][]string{{"piece", "moves", "route"}}
	for _, i := range listed {
		label, route := kindAndSpeed(pieces[i]), t.routeText(pieces[i].At, t.Plan.Routes[i])
		if name := t.name(i); name != "" {
			label = name + " (" + label + ")"
		}
		if ride := t.Plan.Ride; ride != nil && pieces[i].Passenger {
			route += t.styled(rideStyle, ", then rides")
		} else if ride != nil && ride.Carrier == i {
			route += t.styled(rideStyle, ", carrying from "+t.Problem.Board.Name(t.squareAfter(i, ride.After)))
		}
		rows = append(rows, []string{label, number(len(t.Plan.Routes[i])), route})
	}
	lines := t.table(rows)
	if len(listed) < len(pieces) {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; muster solve --plan prints them all.", count(len(pieces), "route")))
	}
	return lines
}

// greatest returns the indices below n that have the greatest values, at most
// that many, greatest first. Of equal values the first is preferred.
func greatest(n, most int, value func(int) int64) []int {
	var top []int
	for i := range n {
		at := len(top)
		for at > 0 && value(top[at-1]) < value(i) {
			at--
		}
		top = slices.Insert(top, at, i)
		top = top[:min(len(top), most)]
	}
	return top
}

// table lines up rows under a heading: a label, then numbers, then free text.
func (t textWriter) table(rows [][]string) []string {
	last := len(rows[0]) - 1
	widths := make([]int, last)
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	var lines []string
	for _, row := range rows {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i := 1; i < last; i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		lines = append(lines, strings.TrimRight(line+"  "+row[last], " "))
	}
	lines[0] = t.styled(faint, lines[0])
	return lines
}

// spread returns the indices below n, or if there are too many, an even spread of them.
func spread(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = int(int64(i) * int64(n) / int64(len(indices)))
	}
	return indices
}
