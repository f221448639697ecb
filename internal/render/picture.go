package render

import (
	"cmp"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

const (
	mostGlyphs = 64  // among squares too small for them; more become dots
	mostDots   = 400 // more pieces are gathered into a dot for each patch of the picture
	dotPatch   = 9   // pixels a side
	kindsInKey = 12
)

// SVG writes the scene as a picture that refers to no other file.
func (s *Scene) SVG(w io.Writer) error { return s.draw().writeSVG(w) }

// PNG writes the same picture as [Scene.SVG], at twice its nominal size.
func (s *Scene) PNG(w io.Writer) error { return s.draw().writePNG(w) }

// A picture is a scene being drawn.
type picture struct {
	*Scene
	*sheet
	occupied map[muster.Square]bool // by a glyph
	taken    []image.Rectangle      // by what no tag may hide
}

func (s *Scene) draw() *picture {
	var world *maps.Map
	size, unit := s.squareSize()
	if s.isReport() && s.HasWorld() && s.Map.Map.Frame.Yaw == 0 {
		world = s.Map.Map
	}
	p := &picture{Scene: s, sheet: newSheet(s.newView(), world, min(max(size.x/size.y, 0.1), 10))}
	a := s.account(either(p.roomy(), s.SquareName, s.fullSquareName)) // on a large board, oq396 says little
	p.start(a.title, join(" ", a.findings...))
	if s.isReport() {
		p.drawScaleBar(size.x, unit)
	}

	stacks, dotted := p.placePieces()
	p.drawBoard()
	if s.meets() && p.roomy() {
		p.add(shape{path: p.outline(s.Solution.Meet), stroke: ink, width: 2})
	}
	p.drawSigns(true)
	tagged, gap := stacks, 0.4*p.pieceSize()
	if dotted {
		tagged, gap = p.drawDots(), 9
	}
	for _, stack := range stacks {
		p.drawStack(stack)
	}
	p.drawSigns(false)
	p.drawTags(tagged, gap)

	p.drawKey()
	p.write(bodyFont, ink, s.rankingText())
	p.write(bodyFont, ink, s.passengerText())
	p.finish(slices.Concat(a.basis, s.Notes)...)
	return p
}

// drawScaleBar draws a round length, given the width of a square. On a map in degrees it is true across the middle.
func (p *sheet) drawScaleBar(square float64, unit string) {
	length := roundBelow(min(140, p.extent.x) / p.square.x * square)
	text := withCommas(plain.Number(length)) + " " + strings.Replace(unit, "metres", "m", 1)
	if unit == "metres" && length >= 1000 {
		text = withCommas(plain.Number(length/1000)) + " km"
	}
	from := point{margin, p.bottom + 4}
	to, up := from.plus(point{length / square * p.square.x, 0}), point{0, -5}
	p.add(shape{path: path{{from.plus(up), from, to, to.plus(up)}}, stroke: ink, width: 1.5},
		label{text, to.plus(point{8, -2}), fromLeft, smallFont, ink})
	p.bottom += 20
}

// placePieces returns the pieces that are drawn as glyphs, by square. Those of a report are dots instead. So
// is a crowd, except for the passenger and any pieces that cannot meet.
func (p *picture) placePieces() (stacks [][]int, dotted bool) {
	pieces := p.Problem.Pieces
	if p.isReport() {
		return nil, len(pieces) > 0
	}
	most := either(p.roomy(), len(pieces), mostGlyphs)
	stacks = groupBy(pieces, most, func(p muster.Piece) muster.Square { return p.At })
	if dotted = stacks == nil && len(pieces) > 0; dotted {
		special := slices.DeleteFunc(append(p.Solution.Reason.Pieces(), p.passenger), func(i int) bool { return i < 0 })
		stacks = slices.Collect(slices.Chunk(special, 1))
	}
	p.occupied = map[muster.Square]bool{}
	for _, stack := range stacks {
		p.occupied[pieces[stack[0]].At] = true
	}
	return stacks, dotted
}

// drawStack draws the pieces on one square as one of them, or as two if they differ, with their speed and
// their number.
func (p *picture) drawStack(stack []int) {
	pieces := slice.Map(stack, func(i int) muster.Piece { return p.Problem.Pieces[i] })
	front := pieces[max(slices.Index(stack, p.passenger), 0)]
	at, size := p.centre(front.At), p.pieceSize()
	other := slices.IndexFunc(pieces, func(q muster.Piece) bool {
		return q.Kind != front.Kind || q.Passenger != front.Passenger
	})
	if other < 0 {
		p.drawPiece(front, at, size)
	} else {
		p.drawPiece(pieces[other], at.plus(point{-0.2, 0.04}.times(size)), size*0.74)
		p.drawPiece(front, at.plus(point{0.2, 0.12}.times(size)), size*0.74)
	}

	height := min(max(size*0.34, 12), 19)
	if speeds := slices.Compact(slice.Map(pieces, muster.Piece.ExactSpeed)); len(speeds) == 1 && speeds[0] != 1 {
		meaning := either(p.Problem.Turns, "movement points", either(p.CountsMoves(), "jumps a move", "speed"))
		p.add(badge(exact(speeds[0]), at.plus(point{0.33, 0.3}.times(size)), height, ink, paper)...)
		p.addToKey(meaning, func(at point) []mark { return badge("3", at, 16, ink, paper) })
	}
	if len(stack) > 2 || len(stack) == 2 && other < 0 {
		p.add(badge("×"+number(len(stack)), at.plus(point{0.33, -0.38}.times(size)), height, paper, ink)...)
		p.addToKey("pieces on one square", func(at point) []mark { return badge("×2", at, 16, paper, ink) })
	}
}

// drawPiece draws a glyph with a white halo. The passenger's is coloured.
func (p *picture) drawPiece(piece muster.Piece, at point, size float64) {
	g, meaning, fill := GlyphOf(piece.Kind), shown(piece.Kind.String()), paper
	if piece.Passenger {
		meaning, fill = "passenger "+meaning, passengerColour
	}
	outline := parsePath(g.Outline)
	shapes := []shape{
		{path: outline, stroke: translucent(paper, 0.85), width: 2.4 * GlyphStroke},
		{path: outline, fill: fill, stroke: ink, width: GlyphStroke},
		{path: parsePath(g.Detail), stroke: ink, width: GlyphStroke},
	}
	figure := func(at point, size float64) []mark {
		return []mark{stamp{g.Outline + hex(fill), shapes, size / GlyphBox, at.minus(point{size / 2, size / 2})},
			label{g.Letter, at.minus(point{0, 0.06 * size}), centred, font{0.4 * size, true}, ink}}
	}
	if p.add(figure(at, size)...); piece.Passenger || len(p.key) < mostStyles+kindsInKey {
		p.addToKey(meaning, func(at point) []mark { return figure(at, iconSize) })
	}
}

// drawDots draws the pieces on each square, or a crowd's in each patch, as a dot whose area is in proportion
// to their weight. It returns the pieces of each dot.
func (p *picture) drawDots() [][]int {
	pieces := p.Problem.Pieces
	groups := groupBy(pieces, len(pieces), func(piece muster.Piece) image.Point {
		if at := p.centre(piece.At); len(pieces) > mostDots {
			return image.Pt(int(at.x/dotPatch), int(at.y/dotPatch))
		}
		return image.Point(piece.At)
	})
	type dot struct {
		at     point // the centre of gravity
		weight float64
	}
	total := 0.0
	dots := slice.Map(groups, func(group []int) dot {
		d := dot{at: p.centre(pieces[group[0]].At)}
		for _, i := range group {
			d.weight += p.weightOf(i)
			d.at = d.at.towards(p.centre(pieces[i].At), p.weightOf(i)/cmp.Or(d.weight, 1))
		}
		total += d.weight
		return d
	})
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(b.weight, a.weight) })
	heaviest, alike := cmp.Or(dots[0].weight, 1), dots[0].weight == dots[len(dots)-1].weight

	// However many they are, the dots cover at most a twelfth of the board.
	largest := min(either(alike, 9.0, 22), math.Sqrt(p.extent.x*p.extent.y/12*heaviest/total*4/math.Pi))
	width := func(weight float64) float64 {
		return max(math.Round(2*largest*math.Sqrt(weight/heaviest))/2, either(len(pieces) > mostDots, 0.0, 3))
	}
	for len(dots) > 0 { // those of one width make one shape
		var centres path
		w := width(dots[0].weight)
		for ; len(dots) > 0 && width(dots[0].weight) == w; dots = dots[1:] {
			centres = append(centres, []point{dots[0].at})
		}
		p.add(discs(centres, w)...)
	}
	sample := either(alike, heaviest, roundBelow(heaviest))
	meaning := either(p.weighted, "weight "+about(sample), count(int(sample), p.pieceNoun()))
	p.addToKey(either(alike, p.pieceNoun(), meaning), func(at point) []mark { return discs(path{{at}}, width(sample)) })
	return groups
}

// discs returns dark dots with a halo.
func discs(centres path, width float64) []mark {
	return []mark{
		shape{path: centres, stroke: translucent(paper, 0.8), width: min(width+1.5, 1.4*width)},
		shape{path: centres, stroke: translucent(ink, 0.8), width: width},
	}
}

// drawTags names the sites, and then labels each piece that has its square to itself, if there are few.
// The tags of the pieces keep that far from them.
func (p *picture) drawTags(stacks [][]int, gap float64) {
	stacks = either(len(stacks) > mostRows, nil, stacks)
	for _, stack := range stacks {
		p.taken = append(p.taken, boundsOf(p.centre(p.Problem.Pieces[stack[0]].At), 1.5*gap, 1.5*gap))
	}
	for i, site := range slices.Backward(p.now.Sites) { // the new ones first
		name := shown(p.SiteNames[site.At])
		if name != "" && len(p.now.Sites)-i <= 2*mostRows && !p.drawTag(name, site.At, 12, !site.Existing) && !p.meets() {
			p.notes = append(p.notes, when(!site.Existing, "New site %d is %s.", i+1-len(p.Problem.Sites.Existing), name))
		}
	}
	// On a chessboard one can count the arrows, and a raster is too full for costs.
	costs := p.now.Journeys != nil && !p.onRaster() && (p.isReport() || p.Problem.Board.HasTerrain() || p.weighted)
	for _, stack := range stacks {
		i, piece := stack[0], p.Problem.Pieces[stack[0]]
		if len(stack) > 1 || p.SiteNames[piece.At] != "" {
			continue
		}
		text := join(" ", p.name(i), when(piece.Class != 0, "(%s)", p.classOf(i)))
		if costs {
			text = join(": ", text, p.journeyText(i)) + when(p.weighted && p.weightOf(i) != 1, " × %s", p.weightText(i))
		}
		note := "By each piece is what its journey costs" + when(p.weighted, ", times its weight") + "."
		if text != "" && p.drawTag(text, piece.At, gap, false) && costs && !slices.Contains(p.notes, note) {
			p.notes = append(p.notes, note)
		}
	}
}

// drawTag writes a text beside a square, on the first side where it hides nothing, if there is one.
func (p *picture) drawTag(text string, square muster.Square, gap float64, bold bool) (drawn bool) {
	const height = 15
	f := font{11, bold}
	width := f.width(text) + 10
	for _, side := range []point{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0.9, 1}, {-0.9, 1}, {0.9, -1}, {-0.9, -1}} {
		at := p.centre(square).plus(side.scaled(point{gap + width/2, gap + height/2}))
		at.x = min(max(at.x, min(p.corner.x, 2*margin)+width/2), p.size.x-margin/2-width/2) // clear of the rows' labels
		if bounds := boundsOf(at, width, height); !slices.ContainsFunc(p.taken, bounds.Overlaps) {
			p.taken = append(p.taken, bounds)
			p.add(pill(at, width, height, translucent(paper, 0.88)), label{text, at, centred, f, ink})
			return true
		}
	}
	return false
}

func boundsOf(centre point, width, height float64) image.Rectangle {
	half := point{width / 2, height / 2}
	return image.Rectangle{pixel(centre.minus(half)), pixel(centre.plus(half))}
}
