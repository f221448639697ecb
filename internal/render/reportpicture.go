package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

const (
	journeyBands = 7   // the last has no upper end
	mostPoints   = 400 // more are gathered into a dot for each patch of the picture
	dotPatch     = 9   // pixels a side
	largestDot   = 11  // a radius, in pixels
)

var (
	outsideColour = color.NRGBA{0xdf, 0xec, 0xf6, 0xff} // of a raster's walls, which are mostly sea
	existingTint  = tint{40, 0.1}
	newSiteHues   = []float64{24, 150, 330, 215, 50, 275, 95, 0, 175, 245}
)

// drawReport lays out the picture of a planner's report.
func (p *picture) drawReport() {
	p.title = p.decision()
	p.write(reportFont, ink, p.title)
	p.write(bodyFont, ink, strings.Join(p.findings(), " "))
	p.placeBoard()

	// On a game's level, the named terrains tell more than shading by journey would, and the routes show
	// the journeys.
	var step float64
	if r := p.report; r != nil && r.catchments != nil && (p.Problem.Sites != nil || p.onRaster() || !p.terrain.varies()) {
		step = p.bandStep()
		p.drawJourneys(step)
	} else {
		p.drawBoard()
	}
	p.drawWorldCoordinates()
	p.drawRoutes()
	taken := p.drawPoints()
	for _, i := range p.Solution.Reason.Pieces() {
		p.mark("cut off", blameIcon, p.centre(p.Problem.Pieces[i].At), 24)
	}
	p.drawSites(taken)

	p.drawScaleBar()
	if step > 0 {
		p.drawBandScale(step)
	}
	p.drawKey()
	p.write(bodyFont, ink, p.rankingText())
	p.finish(append([]string{p.basis(), p.cropNote(p.Problem.Board)}, p.Notes...)...)
}

// roundBelow returns the greatest of 1, 2 and 5 times a power of ten that is at most v.
func roundBelow(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, n := range []float64{5, 2} {
		if n*power <= v {
			return n * power
		}
	}
	return power
}

// bandStep returns the round cost that each band of colour spans. It ignores a few very long journeys, and
// if it can it makes a band end at the siting's Within.
func (p *picture) bandStep() float64 {
	m := p.report.now
	step := roundBelow(p.journey(max(min(float64(m.longestCost), 3*m.mean())/3, 1)))
	if siting := p.Problem.Sites; siting != nil && siting.Within != nil && *siting.Within > 0 {
		for bands := min(math.Ceil(*siting.Within/step), journeyBands-1); bands >= 1; bands-- {
			if part := *siting.Within / bands; bands == 1 || math.Abs(math.Remainder(part/roundBelow(part/5), 1)) < 1e-9 {
				return part
			}
		}
	}
	return step
}

func bandColour(t tint, band int) color.NRGBA { return t.at(0.92 - 0.078*float64(band)) }

// siteTint returns the hue of a site's catchment. Only new sites get their own hue, unless there are none.
func (p *picture) siteTint(site int) tint {
	if siting := p.Problem.Sites; siting == nil || len(p.report.Sites) == 1 {
		return tint{newSiteHues[0], 0.62}
	} else if siting.New > 0 {
		if site -= len(siting.Existing); site < 0 {
			return existingTint
		}
	}
	return tint{newSiteHues[site%len(newSiteHues)], 0.46}
}

// drawJourneys paints each square in the hue of its site, darker the farther away it is. White lines
// separate the catchments.
func (p *picture) drawJourneys(step float64) {
	shades := make([][journeyBands]shade, len(p.report.Sites))
	for site := range shades {
		for band := range journeyBands {
			shades[site][band].colour = bandColour(p.siteTint(site), band)
		}
	}
	outside, unreached := &shade{colour: outsideColour}, &shade{colour: reachColours[2], meaning: "cut off"}
	catchments, perUnit := p.report.catchments, p.journey(1)/step
	p.drawSquares(func(at muster.Square) *shade {
		switch j, terrain := catchments.At(at), p.terrain.at(at); {
		case j.Site != muster.NoSite:
			return &shades[j.Site][int(max(0, min(math.Ceil(float64(j.Cost)*perUnit-nudge)-1, journeyBands-1)))]
		case !terrain.wall:
			return unreached
		case p.onRaster():
			return outside
		default:
			return &terrain.shade
		}
	}, unreached)

	// Borders are sampled about a pixel apart, so their number is bounded whatever the board's size.
	var borders path
	stride := int(math.Ceil(1 / p.side()))
	half := p.square.times(float64(stride) / 2)
	for y := p.window.Min.Y; y < p.window.Max.Y && len(shades) > 1 && p.layout == muster.SquareLayout; y += stride {
		for x := p.window.Min.X; x < p.window.Max.X; x += stride {
			at := muster.Square{X: x, Y: y}
			site, corner := catchments.At(at).Site, p.centre(at).plus(half)
			for i, next := range []muster.Square{{X: x + stride, Y: y}, {X: x, Y: y + stride}} {
				if other := catchments.At(next).Site; other != site && other != muster.NoSite && site != muster.NoSite {
					borders = append(borders, line(corner, corner.minus([]point{{0, 2 * half.y}, {2 * half.x, 0}}[i]))...)
				}
			}
		}
	}
	p.add(shape{path: borders, stroke: paper, width: 1})
}

// drawBandScale is the key to the bands, in the hue of the first site.
func (p *picture) drawBandScale(step float64) {
	const width, height = 46, 12
	title := "Journey to the nearest site"
	if p.Problem.Sites == nil {
		title = "Journey to the meeting place"
	}
	if p.unit() != "" {
		title += ", in " + p.unit()
	}
	if p.piecesDiffer() {
		title += ", for " + p.who(0)
	}
	p.write(smallFont, ink, title)
	for band := range journeyBands {
		corner := point{margin + width*float64(band), p.bottom + 2}
		p.add(shape{path: rectangle(corner, point{width, height}), fill: bandColour(p.siteTint(0), band), stroke: paper, width: 1},
			label{withCommas(plain.Number(step * float64(band))), corner.plus(point{0, height + 10}), centred, smallFont, ink})
	}
	p.bottom += height + 32
}

// drawScaleBar draws a round length. On a map in degrees it is true across the middle.
func (p *picture) drawScaleBar() {
	size, unit := p.squareSize()
	length := roundBelow(min(140, p.extent().x) / p.square.x * size.x)
	text := withCommas(plain.Number(length)) + " " + strings.Replace(unit, "metres", "m", 1)
	if unit == "metres" && length >= 1000 {
		text = withCommas(plain.Number(length/1000)) + " km"
	}
	from := point{margin, p.bottom + 4}
	to, tick := from.plus(point{length / size.x * p.square.x, 0}), point{0, -5}
	p.add(shape{path: line(from.plus(tick), from, to, to.plus(tick)), stroke: ink, width: 1.5}, label{text, to.plus(point{8, -2}), fromLeft, smallFont, ink})
	p.bottom += 20
}

// drawWorldCoordinates labels round values of the map's own x and y, unless it is turned.
func (p *picture) drawWorldCoordinates() {
	if !p.hasWorld() {
		p.drawCoordinates()
		return
	} else if p.Map.Map.Frame.Yaw != 0 {
		return
	}
	first, last := muster.Square{X: p.window.Min.X, Y: p.window.Min.Y}, muster.Square{X: p.window.Max.X - 1, Y: p.window.Max.Y - 1}
	x0, y0 := p.Map.Map.Centre(first)
	x1, y1 := p.Map.Map.Centre(last)
	from, to := p.centre(first), p.centre(last)
	ticks := func(v0, v1, at0, at1 float64, put func(text string, at float64)) {
		if v0 == v1 {
			return
		}
		step := roundBelow(math.Abs((v1 - v0) / (at1 - at0) * 200))
		for n := math.Ceil(min(v0, v1) / step); n*step <= max(v0, v1); n++ {
			put(plain.Rounded(n*step+0, step), at0+(n*step-v0)/(v1-v0)*(at1-at0))
		}
	}
	ticks(x0, x1, from.x, to.x, func(text string, x float64) {
		p.add(label{text, point{x, p.corner.y + p.extent().y + 13}, centred, tagFont, grey})
	})
	ticks(y0, y1, from.y, to.y, func(text string, y float64) { p.add(label{text, point{p.corner.x - 6, y}, toRight, tagFont, grey}) })
}

// A dot stands for a piece, or for all those in a patch. Its area is in proportion to its weight.
type dot struct {
	at     point
	weight float64
	piece  int // the first
}

// drawPoints draws the pieces as dots, and returns those that are few enough to be named.
func (p *picture) drawPoints() []dot {
	var dots []dot
	crowd, index, heaviest := len(p.Problem.Pieces) > mostPoints, map[image.Point]int{}, 0.0
	for i, piece := range p.Problem.Pieces {
		at, weight, patch := p.centre(piece.At), p.weight(float64(record.WeightOf(piece))), image.Point(piece.At)
		if crowd {
			patch = image.Pt(int(at.x/dotPatch), int(at.y/dotPatch))
		}
		k, seen := index[patch]
		if !seen {
			k, index[patch], dots = len(dots), len(dots), append(dots, dot{at, 0, i})
		}
		d := &dots[k]
		if d.weight += weight; weight > 0 {
			d.at, heaviest = d.at.towards(at, weight/d.weight), max(heaviest, d.weight)
		}
	}
	alike := !slices.ContainsFunc(dots, func(d dot) bool { return d.weight != heaviest })
	radius := func(weight float64) float64 {
		if alike {
			return 4.5
		} else if crowd {
			return largestDot * math.Sqrt(weight/heaviest)
		}
		return max(largestDot*math.Sqrt(weight/heaviest), 1.5)
	}
	disc := func(weight float64) icon {
		return func(at point, _ float64) []mark {
			r := radius(weight)
			return []mark{shape{path: circle(at, r), fill: translucent(ink, 0.72), stroke: translucent(paper, min(r/4, 0.9)), width: min(r/4, 1)}}
		}
	}
	for _, d := range slices.SortedStableFunc(slices.Values(dots), func(a, b dot) int { return cmp.Compare(b.weight, a.weight) }) {
		if radius(d.weight) > 0.4 { // a smaller one cannot be seen
			p.add(disc(d.weight)(d.at, 0)...)
		}
	}
	switch sample := roundBelow(heaviest); {
	case dots == nil:
	case alike:
		p.addToKey(p.pieceNoun(), disc(1))
	case !p.weighted():
		p.addToKey(count(int(sample), p.pieceNoun()), disc(sample))
	default:
		p.addToKey("weight "+about(sample), disc(sample))
		p.addToKey(about(sample/10), disc(sample/10))
	}
	if len(dots) > mostRows {
		return nil
	}
	return dots
}

// drawSites marks the sites, and then names them and the dots where there is room.
func (p *picture) drawSites(dots []dot) {
	var sites []muster.Site
	if p.report != nil {
		sites = p.report.Sites
	}
	existing := func(at point, _ float64) []mark {
		return []mark{shape{path: box(at, 9), fill: paper, stroke: ink, width: 1.8}}
	}
	added := 0
	var taken []image.Rectangle
	for _, site := range sites {
		at := p.centre(site.At)
		taken = append(taken, boundsOf(at, 14, 14))
		if site.Existing {
			p.mark("existing site", existing, at, 0)
		} else if added++; p.Problem.Sites != nil {
			p.mark("new site", func(at point, _ float64) []mark { return badge(number(added), at, 17, gold, ink) }, at, 0)
			p.key[len(p.key)-1].icon = func(at point, _ float64) []mark { return badge("1", at, 17, gold, ink) }
		}
	}
	p.drawStars()
	for _, d := range dots {
		taken = append(taken, boundsOf(d.at, 8, 8))
	}

	name := func(text string, at point, f font) (placed bool) {
		width := f.width(text) + 8
		across := width/2 + 10
		for _, offset := range []point{{across, 0}, {-across, 0}, {0, 17}, {0, -17}, {across - 4, 14}, {4 - across, 14}, {across - 4, -14}, {4 - across, -14}, {4 - across/2, -17}, {4 - across/2, 17}} {
			centre := at.plus(offset)
			bounds := boundsOf(centre, width, tagHeight-1)
			if text != "" && centre.x > width/2+margin/2 && centre.x < p.size.x-width/2-margin/2 && !slices.ContainsFunc(taken, bounds.Overlaps) {
				taken = append(taken, bounds)
				p.add(pill(centre, width, tagHeight-1, translucent(paper, 0.8)), label{text, centre, centred, f, ink})
				return true
			}
		}
		return false
	}
	for i, site := range slices.Backward(sites) { // the new ones first
		if len(sites)-i > 2*mostRows || p.SiteNames[site.At] == "" {
			continue
		}
		if !name(p.siteName(i), p.centre(site.At), font{tagFont.size, !site.Existing}) && !site.Existing && p.Problem.Sites != nil {
			p.notes = append(p.notes, fmt.Sprintf("New site %d is %s.", i+1-len(p.Problem.Sites.Existing), p.siteName(i)))
		}
	}
	for _, d := range dots {
		text := p.name(d.piece)
		if text != "" && p.report != nil && len(dots) == len(p.Problem.Pieces) && !p.onRaster() && p.report.Journeys[d.piece].Site != muster.NoSite {
			text += ": " + about(p.journey(float64(p.report.Journeys[d.piece].Cost)))
		}
		if p.SiteNames[p.Problem.Pieces[d.piece].At] == "" {
			name(text, d.at, tagFont)
		}
	}
}
