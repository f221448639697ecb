package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
)

const (
	heatLevels     = 25 // few enough that their edges read as contours
	journeyBands   = 7  // the last has no upper end
	mostStars      = 16 // for ties, among squares too small for them
	numberedSquare = 36 // pixels; from this size up a square shows its cost
)

// A shade is a colour for squares, and what it means. The key lists those that were used and have a meaning.
type shade struct {
	colour  color.NRGBA
	meaning string
	used    bool
}

// A shading gives a square its shade, or nil to show its terrain.
type shading func(muster.Square) *shade

func (p *sheet) newShade(c color.NRGBA, meaning string) *shade {
	p.shades = append(p.shades, &shade{colour: c, meaning: meaning})
	return p.shades[len(p.shades)-1]
}

// drawSquares paints the board, and enters its shades in the key.
func (p *sheet) drawSquares(shadeAt shading) {
	colourAt := func(at muster.Square) color.NRGBA {
		s := shadeAt(at)
		if s == nil {
			s = &p.terrain.at(at).shade
		}
		s.used = true
		return s.colour
	}
	if p.side() >= outlinedSquare {
		p.drawOutlined(colourAt)
	} else {
		p.add(raster{p.rasterize(colourAt), p.corner, p.extent})
	}
	if p.layout == muster.SquareLayout {
		p.add(shape{path: rectangle(p.corner, p.extent), stroke: wallColour, width: 1})
	}
	for _, s := range append(p.shades, slice.Map(p.terrain.styles, func(t *terrainStyle) *shade { return &t.shade })...) {
		if s.used && s.meaning != "" {
			p.key = append(p.key, keyEntry{s.meaning, func(at point) []mark {
				return []mark{shape{path: box(at, 15), fill: s.colour, stroke: grey, width: 0.75}}
			}})
		}
	}
}

// drawOutlined draws the squares as one shape for each colour, with darker edges.
func (p *sheet) drawOutlined(colourAt func(muster.Square) color.NRGBA) {
	shapes := map[color.NRGBA]*shape{}
	for at := range SquaresIn(p.window) {
		c := colourAt(at)
		if shapes[c] == nil {
			shapes[c] = &shape{fill: c, stroke: gradient(0.12, c, ink), width: 1}
			p.add(shapes[c])
		}
		shapes[c].path = append(shapes[c].path, p.outline(at)...)
	}
}

// rasterize gives each patch of squares a pixel of their mean colour.
func (p *sheet) rasterize(colourAt func(muster.Square) color.NRGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, ceilDiv(p.window.Dx(), p.patch), ceilDiv(p.window.Dy(), p.patch)))
	for pixel := range SquaresIn(img.Rect) {
		patch := image.Rect(0, 0, p.patch, p.patch).Add(p.window.Min.Add(image.Point(pixel).Mul(p.patch)))
		var r, g, b, n int
		for at := range SquaresIn(patch.Intersect(p.window)) {
			c := colourAt(at)
			r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
		}
		img.SetRGBA(pixel.X, pixel.Y, color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 0xff})
	}
	return img
}

// drawBoard shades the squares by the journey from them, the cost of meeting on them, or who can reach them,
// or else by their terrain. The routes go on top, and then any costs.
func (p *picture) drawBoard() {
	// On a game's level the named terrains tell more than the journeys, which the routes show.
	journeys := p.catchments != nil && (p.Problem.Sites != nil || p.onRaster() || !p.terrain.varies)
	heat := p.Costs != nil && !p.terrain.varies && !p.isReport()
	base := terrainShading
	switch {
	case journeys:
		base = p.journeyShading()
	case heat:
		base = p.heatShading()
	case p.reach != nil:
		base = p.reachShading()
	case p.chess != nil && p.side() >= outlinedSquare:
		squares := [2]*shade{nil, p.newShade(darkSquare, "")}
		base = p.open(func(at muster.Square) *shade { return squares[(at.X+p.rowNumber(at.Y))%2] }) // a1 is dark
	case len(p.terrain.styles) == 1 && p.side() < outlinedSquare && p.Costs == nil:
		base = nil // the board is bare, and may be far too large to draw square by square
	}
	if base == nil {
		p.add(shape{path: rectangle(p.corner, p.extent), fill: lightSquare, stroke: wallColour, width: 1})
	} else {
		p.drawSquares(p.withTies(base))
	}
	if journeys && len(p.now.Sites) > 1 {
		p.drawBorders()
	}
	p.drawRoutes()
	if heat && p.side() >= numberedSquare {
		p.drawCosts(base)
	}
}

func terrainShading(muster.Square) *shade { return nil }

// paintsTies reports whether the ties are too many for stars, and are painted gold instead.
func (p *picture) paintsTies() bool { return !p.roomy() && len(p.Ties) > mostStars }

func (p *picture) withTies(shadeAt shading) shading {
	tie, painted := p.newShade(gold, tieMeaning), either(p.paintsTies(), p.Ties, nil)
	return func(at muster.Square) *shade {
		_, tied := slices.BinarySearchFunc(painted, at, func(a, b muster.Square) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		return either(tied, tie, shadeAt(at))
	}
}

// open keeps a shading off the walls.
func (p *picture) open(shadeAt shading) shading {
	return func(at muster.Square) *shade { return either(p.terrain.at(at).wall, nil, shadeAt(at)) }
}

// reachShading shows which of the pieces at fault can reach each square.
func (p *picture) reachShading() shading {
	// The index has a bit for each piece that reaches the square.
	shades := [4]*shade{0: p.newShade(lightSquare, ""), 3: p.newShade(reachColours[2], "reach of both")}
	for i, piece := range p.Solution.Reason.Pieces() {
		shades[1<<i] = p.newShade(reachColours[i], "reach of "+p.who(piece))
	}
	return p.open(func(at muster.Square) *shade {
		reached := 0
		for i, reach := range p.reach {
			if _, ok := reach.At(at); ok {
				reached |= 1 << i
			}
		}
		return shades[reached]
	})
}

// heatShading shows the cost of meeting on each square, and draws its scale.
func (p *picture) heatShading() shading {
	least, most, _ := p.Costs.Range()
	// A short range has a level for each cost.
	levels := make([]*shade, min(most-least, heatLevels-1)+1)
	for i := range levels {
		levels[i] = &shade{colour: gradient(float64(i)/float64(max(len(levels)-1, 1)), heatStops...)}
	}
	title := "Cost of meeting"
	if objective, _ := p.Objectives(); p.CountsMoves() && objective == muster.Makespan {
		title = "Turns to meet"
	} else if p.CountsMoves() && !p.weighted {
		title = "Moves to meet"
	}
	p.drawScale(title+" on a square", levels, p.cost(least), p.cost(most))
	none := p.newShade(darkSquare, "no meeting here")
	return p.open(func(at muster.Square) *shade {
		cost, ok := p.Costs.At(at)
		if !ok {
			return none
		}
		// Rounding up keeps the first level for the best squares.
		level := math.Ceil(float64(cost-least) * float64(len(levels)-1) / float64(max(most-least, 1)))
		return levels[min(int(level), len(levels)-1)]
	})
}

// drawCosts writes its cost in the corner of each square, on a patch of the
// square's colour, so that routes pass under it. A hex has it near the top.
func (p *picture) drawCosts(shadeAt shading) {
	f := font{size: min(12, p.side()/4)}
	var marks []mark
	for square := range SquaresIn(p.window) {
		cost, ok := p.Costs.At(square)
		if !ok {
			continue
		}
		text := p.Problem.FormatCost(cost)
		at := p.centre(square).minus(p.square.times(0.5)).plus(point{0.4, 0.8}.times(f.size))
		width, room := f.width(text), p.side()-8
		if p.layout != muster.SquareLayout {
			at.x, room = p.centre(square).x-width/2, p.side()/2
		}
		if width > room {
			return
		}
		patch := rectangle(at.minus(point{1, f.size / 2}), point{width + 2, f.size})
		marks = append(marks, shape{path: patch, fill: shadeAt(square).colour},
			label{text, at, fromLeft, f, translucent(ink, 0.85)})
	}
	p.add(marks...)
}

// journeyShading paints each square in the hue of its site, darker the farther away that is, and draws the scale.
// Only the new sites get a hue each, unless there are none.
func (p *picture) journeyShading() shading {
	sites, step := p.now.Sites, p.bandStep()
	firstNew := max(slices.IndexFunc(sites, func(site muster.Site) bool { return !site.Existing }), 0)
	bands := make([][journeyBands]*shade, len(sites))
	for site := range sites {
		t := either(site < firstNew, tint{40, 0.1}, nthTint(site-firstNew, 0.4+0.2/float64(len(sites))))
		for band := range journeyBands {
			bands[site][band] = &shade{colour: t.at(0.92 - 0.078*float64(band))}
		}
	}
	title := "Journey to the " + either(p.meets(), "meeting place", "nearest site") +
		when(p.unit() != "", ", in %s", p.unit()) + when(p.piecesDiffer(), ", for %s", p.who(0))
	var edges [journeyBands + 1]string
	for i := range journeyBands {
		edges[i] = withCommas(plain.Number(step * float64(i)))
	}
	p.drawScale(title, bands[0][:], edges[:]...)

	sea, cutOff := p.newShade(seaColour, ""), p.newShade(reachColours[2], "cut off")
	perUnit := p.lengthOf(muster.Journey{Cost: 1}) / step
	return func(at muster.Square) *shade {
		switch j := p.catchments.At(at); {
		case j.Site != muster.NoSite:
			return bands[j.Site][int(max(0, min(math.Ceil(float64(j.Cost)*perUnit-nudge)-1, journeyBands-1)))]
		case !p.terrain.at(at).wall:
			return cutOff
		case p.onRaster(): // whose walls are mostly that
			return sea
		}
		return nil
	}
}

// bandStep returns the round cost that each band of colour spans. It ignores a few very long journeys, and
// if it can it makes a band end at the siting's Within.
func (s *Scene) bandStep() float64 {
	step := roundBelow(max(min(s.now.all.longest/3, s.now.all.mean()), s.lengthOf(muster.Journey{Cost: 1})))
	if siting := s.Problem.Sites; siting != nil && siting.Within != nil && *siting.Within > 0 {
		for bands := min(math.Ceil(*siting.Within/step), journeyBands-1); bands >= 1; bands-- {
			if part := *siting.Within / bands; bands == 1 || math.Abs(math.Remainder(part/roundBelow(part/5), 1)) < 1e-9 {
				return part
			}
		}
	}
	return step
}

// drawBorders parts the catchments with white lines. It looks at squares about a pixel apart, so the lines
// are bounded whatever the board's size.
func (p *picture) drawBorders() {
	var borders path
	stride := int(math.Ceil(1 / p.side()))
	step := p.square.times(float64(stride))
	for y := p.window.Min.Y; y < p.window.Max.Y && p.layout == muster.SquareLayout; y += stride {
		for x := p.window.Min.X; x < p.window.Max.X; x += stride {
			at := muster.Square{X: x, Y: y}
			site, corner := p.catchments.At(at).Site, p.centre(at).plus(step.times(0.5))
			for i, next := range []muster.Square{{X: x + stride, Y: y}, {X: x, Y: y + stride}} {
				if other := p.catchments.At(next).Site; other != site && other != muster.NoSite && site != muster.NoSite {
					borders = append(borders, []point{corner, corner.minus([]point{{0, step.y}, {step.x, 0}}[i])})
				}
			}
		}
	}
	p.add(shape{path: borders, stroke: paper, width: 1})
}

// drawScale draws a title, a bar of shades, and labels evenly spaced from its one end to the other.
func (p *sheet) drawScale(title string, shades []*shade, labels ...string) {
	p.write(smallFont, ink, title)
	corner, size := point{margin, p.bottom + 2}, point{322, 12}
	for i, s := range shades {
		start := point{math.Round(size.x * float64(i) / float64(len(shades))), 0}
		p.add(shape{path: rectangle(corner.plus(start), size.minus(start)), fill: s.colour})
	}
	for i, text := range labels {
		at := corner.plus(point{size.x * float64(i) / float64(len(labels)-1), size.y + 10})
		p.add(label{text, at, either(i == 0, fromLeft, centred), smallFont, ink})
	}
	p.add(shape{path: rectangle(corner, size), stroke: grey, width: 0.75})
	p.bottom += size.y + 30
}
