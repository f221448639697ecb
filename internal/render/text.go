package render

import "io"

// A textWriter writes the parts of a scene as lines of text.
type textWriter struct {
	*Scene
	terminal
}

// Text writes the scene for a terminal, in ANSI colours if asked.
func (s *Scene) Text(w io.Writer, colour bool) error {
	t := textWriter{s, terminal{colour}}
	return writeParagraphs(w,
		[]string{t.styled(bold, s.headline(s.fullSquareName)+"."), joinSentences(s.worldText(), s.comparison())},
		[]string{s.summary() + ".", s.rulesText()},
		t.diagram(s.newView()),
		t.rankingTable(),
		t.crowdTable(),
		t.routeTable(),
		[]string{s.passengerText()},
		s.Notes)
}
