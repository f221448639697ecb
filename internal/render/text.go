package render

import (
	"io"
	"slices"
	"strconv"

	"example.com/muster"
)

const overviewStacks = 100 // more would hide the board

// Text writes the scene for a terminal, in ANSI colours if asked.
func (s *Scene) Text(w io.Writer, colour bool) error {
	if s.isReport() {
		return writeParagraphs(w, colour, s.reportParagraphs()...)
	}
	return writeParagraphs(w, colour,
		[]string{bold.apply(s.headline(s.fullSquareName) + "."), joinSentences(joinSentences(s.worldText(), s.comparison()), s.spreadText())},
		[]string{s.summary() + ".", s.rulesText()},
		s.diagram(s.newView()),
		s.rankingTable(),
		s.crowdTable(),
		s.routeTable(),
		[]string{s.passengerText()},
		s.Notes)
}

// A highlight sets apart some squares that matter to the answer.
type highlight struct {
	squares  []muster.Square
	meaning  string
	style    style
	brackets string // go round a square
	symbol   string // stands for it on a board that is scaled down; without one it is not shown there
}

// highlights returns the scene's highlights, the most important first.
func (s *Scene) highlights() []highlight {
	var meeting, runnersUp, blamed []muster.Square
	if s.meets() {
		meeting = append(meeting, s.Solution.Meet)
	}
	for _, other := range s.runnersUp() {
		runnersUp = append(runnersUp, other.Meet)
	}
	var added, existing []muster.Square
	for i := 0; s.Problem.Sites != nil && i < len(s.report.Sites); i++ {
		if site := s.report.Sites[i]; site.Existing {
			existing = append(existing, site.At)
		} else {
			added = append(added, site.At)
		}
	}
	for _, i := range s.Solution.Reason.Pieces() {
		blamed = append(blamed, s.Problem.Pieces[i].At)
	}
	return []highlight{
		{meeting, "meeting square", meetStyle, "[]", "@"},
		{added, "new site", meetStyle, "[]", "@"},
		{existing, "existing site", tieStyle, "<>", ">"},
		{s.places(), placeMeaning, tieStyle, "||", "+"},
		{runnersUp, runnerUpMeaning, tieStyle, "<>", ">"},
		{s.Ties, tieMeaning, tieStyle, "()", ""},
		{blamed, "at fault", blameStyle, "><", ""},
		{s.Problem.MeetAt, "allowed", normal, "{}", ""},
	}
}

// diagram shows the board and its key, and the cost of every square if there is room.
func (s *Scene) diagram(v view) []string {
	var key []string
	addToKey := func(entry string) {
		if !slices.Contains(key, entry) {
			key = append(key, entry)
		}
	}
	most := overviewStacks
	if v.fitsDiagram() {
		most = diagramWidth * diagramHeight
	}
	stacks, occupants := s.stacks(most, v.patchOf), map[muster.Square]cell{}
	if stacks == nil && !v.fitsDiagram() && len(v.terrain.styles) == 1 {
		return nil // there would be nothing to see
	} else if stacks == nil && len(s.Problem.Pieces) > 0 {
		addToKey("The pieces are too many to show.")
	}
	for _, st := range stacks {
		c, meaning := s.stackCell(st)
		occupants[v.patchOf(st.at)] = c
		addToKey(meaning)
	}
	marks := map[muster.Square]cell{} // the first on a square stays
	for _, h := range s.highlights() {
		mark, sign := cell{brackets: h.brackets, style: h.style}, h.brackets[:1]+" "+h.brackets[1:]
		if !v.fitsDiagram() {
			mark, sign = cell{text: h.symbol, style: h.style}, h.symbol
		}
		for _, at := range h.squares {
			if sign != "" && v.shows(at) && marks[v.patchOf(at)] == (cell{}) {
				marks[v.patchOf(at)] = mark
				addToKey(sign + " " + h.meaning)
			}
		}
	}
	lines := v.grid(1, func(at muster.Square) cell {
		c, occupied := occupants[at]
		if !occupied {
			if c = v.terrainCell(at); c.text == "#" {
				addToKey("# wall")
			}
		}
		return marks[at].over(c)
	})
	lines = slices.Concat(lines, []string{""}, fillLines(key), v.terrain.lines())
	if note := v.cropNote(s.Problem.Board); note != "" {
		lines = append(lines, note)
	}
	return append(lines, s.costTable(v, marks)...)
}

// stackCell returns the symbol for a stack, and its entry in the key.
func (s *Scene) stackCell(st stack) (c cell, meaning string) {
	piece := s.Problem.Pieces[st.first]
	c = cell{text: letter(piece.Kind), style: bold}
	meaning = c.text + " " + kindName(piece.Kind)
	switch {
	case st.pieces > 1:
		c.text, meaning = "&", "& several pieces"
	case s.isReport():
		c.text, meaning = "P", "P "+s.pieceNoun()
	case piece.Kind == muster.Knight && piece.Speed > 1 && piece.Speed < 10 && !s.Problem.Board.HasTerrain(): // on terrain a digit is a cost
		c.text, meaning = strconv.Itoa(piece.Speed), "2-9 rider"
	}
	if st.rides {
		c.style = rideStyle
	}
	return c, meaning
}

func (s *Scene) costTable(v view, marks map[muster.Square]cell) []string {
	if s.Costs == nil || !v.fitsDiagram() {
		return nil
	}
	cells, width := map[muster.Square]cell{}, 1
	for at := range squaresIn(v.window) {
		cells[at] = cell{text: "-", style: faint}
		if cost, ok := s.Costs.At(at); ok {
			cells[at] = marks[at].over(cell{text: s.Problem.FormatCost(cost)})
		} else if s.Problem.Board.IsWall(at) {
			cells[at] = cell{text: "#"}
		}
		width = max(width, len(cells[at].text))
	}
	if 3+v.cellWidth(width)*v.window.Dx() > lineWidth {
		return nil
	}
	title := "The cost of meeting on each square:"
	if first, _, two := s.objectives(); two {
		title = "The " + first.String() + " of meeting on each square:"
	}
	return append([]string{"", title}, v.grid(width, func(at muster.Square) cell { return cells[at] })...)
}
