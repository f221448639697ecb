package render

import (
	"image/color"
	"slices"

	"example.com/muster"
)

const (
	smallGlyphSize = 26   // of a piece on a board whose squares are too small for it
	mostGlyphs     = 64   // more become dots
	mostDots       = 2000 // more are sampled
	kindsInKey     = 12
)

// placePieces decides which pieces are drawn as glyphs. A crowd is drawn as dots, except for the passenger
// and any pieces that cannot meet.
func (p *picture) placePieces() {
	most := mostGlyphs
	if p.roomy() {
		most = len(p.Problem.Pieces)
	}
	if p.glyphs = p.stacks(most, sameSquare); p.glyphs == nil && len(p.Problem.Pieces) > 0 {
		p.dotted = true
		special := p.Solution.Reason.Pieces()
		if i := p.passenger(); i >= 0 && !slices.Contains(special, i) {
			special = append(special, i)
		}
		for _, i := range special {
			p.glyphs = append(p.glyphs, stack{at: p.Problem.Pieces[i].At, pieces: 1, first: i, other: -1, oneSpeed: true})
		}
	}
	for _, st := range p.glyphs {
		p.occupied[st.at] = true
	}
}

func (p *picture) drawPieces() {
	if p.dotted {
		p.drawDots()
	}
	for _, i := range p.Solution.Reason.Pieces() {
		p.mark("at fault", blameIcon, p.centre(p.Problem.Pieces[i].At), p.pieceSize()*1.2)
	}
	for _, st := range p.glyphs {
		p.drawStack(st)
	}
}

func blameIcon(at point, size float64) []mark {
	return []mark{shape{path: circle(at, size/2-1), fill: translucent(paper, 0.6), stroke: rideColour, width: max(2, size/22)}}
}

func (p *picture) drawDots() {
	pieces := p.Problem.Pieces
	var dots path
	for _, i := range p.sample(len(pieces), mostDots, "piece") {
		dots = append(dots, line(p.centre(pieces[i].At))...)
	}
	outlined := func(dots path) []mark {
		return []mark{shape{path: dots, stroke: paper, width: 5.5}, shape{path: dots, stroke: ink, width: 3.5}}
	}
	p.add(outlined(dots)...)
	p.addToKey("piece", func(at point, _ float64) []mark { return outlined(line(at)) })
}

// drawStack draws the pieces on one square as one of them, or as two if they differ, with their speed and
// their number.
func (p *picture) drawStack(st stack) {
	at, size, first := p.centre(st.at), p.pieceSize(), p.Problem.Pieces[st.first]
	if st.other < 0 {
		p.drawPiece(first, at, size)
	} else {
		p.drawPiece(first, at.plus(point{-0.2, 0.04}.times(size)), size*0.74)
		p.drawPiece(p.Problem.Pieces[st.other], at.plus(point{0.2, 0.12}.times(size)), size*0.74)
	}
	height := min(max(size*0.34, 12), 19)
	if st.oneSpeed && first.ExactSpeed() != 1 {
		p.add(badge(exact(first.ExactSpeed()), at.plus(point{0.33, 0.3}.times(size)), height, ink, paper)...)
		p.addToKey(p.speedMeaning(), func(at point, _ float64) []mark { return badge("3", at, 16, ink, paper) })
	}
	if st.pieces > 2 || st.pieces == 2 && st.other < 0 {
		p.add(badge("×"+number(st.pieces), at.plus(point{0.33, -0.38}.times(size)), height, paper, ink)...)
		p.addToKey("pieces on one square", func(at point, _ float64) []mark { return badge("×2", at, 16, paper, ink) })
	}
}

func (s *Scene) speedMeaning() string {
	switch {
	case s.Problem.Turns:
		return "movement points"
	case s.countsMoves():
		return "jumps a move"
	}
	return "speed"
}

// drawPiece draws a glyph with a white halo. The passenger's is coloured.
func (p *picture) drawPiece(piece muster.Piece, at point, size float64) {
	g, meaning, fill := GlyphOf(piece.Kind), kindName(piece.Kind), paper
	if piece.Passenger {
		meaning, fill = "passenger "+meaning, riderFill
	}
	if p.figures[meaning] == nil {
		outline := parsePath(g.Outline)
		p.figures[meaning] = &[]shape{
			{path: outline, stroke: translucent(paper, 0.85), width: 2.4 * GlyphStroke},
			{path: outline, fill: fill, stroke: ink, width: GlyphStroke},
			{path: parsePath(g.Detail), stroke: ink, width: GlyphStroke},
		}
	}
	figure := func(at point, size float64) []mark {
		marks := []mark{stamp{p.figures[meaning], size / GlyphBox, at.minus(point{size / 2, size / 2})}}
		if g.Letter != "" {
			marks = append(marks, label{g.Letter, at.minus(point{0, 0.06 * size}), centred, font{0.4 * size, true}, ink})
		}
		return marks
	}
	if p.add(figure(at, size)...); piece.Passenger || len(p.figures) <= kindsInKey {
		p.addToKey(meaning, figure)
	}
}

// badge returns short bold text on a pill.
func badge(text string, at point, height float64, ground, figure color.NRGBA) []mark {
	f := font{size: height * 0.72, bold: true}
	width := f.width(text) + height*0.5
	return []mark{pill(at, width+1, height+1, figure), pill(at, width-1, height-1, ground), label{text, at, centred, f, figure}}
}
