package render

import (
	"io"

	"example.com/muster"
)

// SVG writes the scene as a picture that refers to no other file.
func (s *Scene) SVG(w io.Writer) error { return s.draw().writeSVG(w) }

// PNG writes the same picture as [Scene.SVG], at twice its nominal size.
func (s *Scene) PNG(w io.Writer) error { return s.draw().writePNG(w) }

// A picture is a scene being drawn.
type picture struct {
	*Scene
	*sheet

	heated      bool                   // open squares show the cost of meeting there, and not their terrain
	highestCost int64                  // on the heat map
	glyphs      []stack                // the pieces that are drawn as such
	dotted      bool                   // the others are dots
	occupied    map[muster.Square]bool // by a glyph
	shades      shades
	figures     map[string]*[]shape // of the pieces, by their entry in the key
}

func (s *Scene) draw() *picture {
	p := &picture{Scene: s, sheet: newSheet(s.newView()), occupied: map[muster.Square]bool{}, figures: map[string]*[]shape{}}
	if p.heated = s.Costs != nil && !p.terrain.varies() && !s.isReport(); p.heated {
		_, p.highestCost, _ = s.Costs.Range()
	}
	if s.isReport() {
		p.drawReport()
		return p
	}
	if p.title = s.headline(s.squareName); !p.roomy() { // on a large board, a name such as oq396 says little
		p.title = s.headline(s.fullSquareName)
	}
	p.write(titleFont, ink, p.title)
	p.write(bodyFont, ink, joinSentences(joinSentences(s.worldText(), s.comparison()), s.spreadText()))
	p.write(bodyFont, grey, s.summary()+".")
	p.write(bodyFont, grey, s.rulesText())
	p.placeBoard()

	p.placePieces()
	p.drawBoard()
	p.drawCoordinates()
	p.drawAllowed()
	p.drawRoutes()
	p.drawCosts()
	p.drawPieces()
	p.drawStars()
	p.drawTags()

	if p.heated {
		p.drawHeatScale()
	}
	p.drawKey()
	p.write(bodyFont, ink, s.rankingText())
	p.write(bodyFont, ink, s.passengerText())
	p.finish(append([]string{p.cropNote(s.Problem.Board)}, s.Notes...)...)
	return p
}
