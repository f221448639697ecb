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
	longestRoster = 32 // pieces that get a line each; more are a crowd
	crowdRoutes   = 5  // the longest routes of a crowd are still listed
)

// Text writes the scene for a terminal, in ANSI colours if asked.
func (s *Scene) Text(w io.Writer, colour bool) error {
	t := typist{s, colour}
	var paragraphs []string
	for _, lines := range [][]string{
		{t.styled(bold, s.headline(s.locate)+"."), s.verdict()},
		{s.setting() + "."},
		t.diagram(),
		t.crowd(),
		t.roster(),
		{s.story()},
		s.Notes,
	} {
		if paragraph := strings.Trim(strings.Join(lines, "\n"), "\n"); paragraph != "" {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

// A typist sets the parts of a scene as lines of text.
type typist struct {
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

func (t typist) styled(st style, text string) string {
	if !t.colour || st == normal {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[0m"
}

// crowd sums up the pieces by kind and speed, if there are too many to list.
func (t typist) crowd() []string {
	if t.Plan == nil || len(t.Problem.Pieces) <= longestRoster {
		return nil
	}
	groups := t.groups(func(p muster.Piece) muster.Piece { return muster.Piece{Kind: p.Kind, Speed: max(p.Speed, 1)} })
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.like.Kind.String(), b.like.Kind.String()), cmp.Compare(a.like.Speed, b.like.Speed))
	})
	rows := [][]string{{"kind", "pieces", "moves", "most by one", ""}}
	for _, g := range groups[:min(len(groups), longestRoster)] {
		rows = append(rows, []string{breed(g.like), number(g.pieces), number(g.moves), number(g.utmost), ""})
	}
	lines := t.table(rows)
	if more := len(groups) - longestRoster; more > 0 {
		lines = append(lines, "… and "+count(more, "more kind")+".")
	}
	return lines
}

// roster gives each piece a line, or in a crowd those that go furthest.
func (t typist) roster() []string {
	if t.Plan == nil {
		return nil
	}
	pieces := t.Problem.Pieces
	listed := spread(len(pieces), longestRoster)
	if len(pieces) > longestRoster {
		listed = t.furthest(crowdRoutes)
	}
	rows := [][]string{{"piece", "moves", "route"}}
	for _, i := range listed {
		label, route := breed(pieces[i]), t.spell(pieces[i].At, t.Plan.Routes[i])
		if name := t.name(i); name != "" {
			label = name + " (" + label + ")"
		}
		if ride := t.Plan.Ride; ride != nil && pieces[i].Passenger {
			route += t.styled(rideStyle, ", then rides")
		} else if ride != nil && ride.Carrier == i {
			route += t.styled(rideStyle, ", carrying from "+t.Problem.Board.Name(t.standing(i, ride.After)))
		}
		rows = append(rows, []string{label, number(len(t.Plan.Routes[i])), route})
	}
	lines := t.table(rows)
	if len(listed) < len(pieces) {
		lines = append(lines, fmt.Sprintf("These are the longest of %s; muster solve --plan prints them all.", count(len(pieces), "route")))
	}
	return lines
}

// furthest returns the n pieces that make the most moves, most first.
func (s *Scene) furthest(n int) []int {
	var top []int
	for i, route := range s.Plan.Routes {
		at := len(top)
		for at > 0 && len(s.Plan.Routes[top[at-1]]) < len(route) {
			at--
		}
		top = slices.Insert(top, at, i)
		top = top[:min(len(top), n)]
	}
	return top
}

// table lines up rows under a heading: a label, then numbers, then free text.
func (t typist) table(rows [][]string) []string {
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
