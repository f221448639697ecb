package render

import (
	"sync"

	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A font is a size and weight of the Go typeface, which is built in.
type font struct {
	size float64
	bold bool
}

// capitalHeight is that of the Go typeface, and close to its stand-ins', in ems.
const capitalHeight = 0.72

// Not sync.OnceValue, whose initialiser would link the fonts into every program.
var (
	parseFaces            sync.Once
	regularFace, boldFace *sfnt.Font
)

func (f font) face() *sfnt.Font {
	parseFaces.Do(func() { // the files are built in, and the tests set text in both
		regularFace, _ = sfnt.Parse(goregular.TTF)
		boldFace, _ = sfnt.Parse(gobold.TTF)
	})
	if f.bold {
		return boldFace
	}
	return regularFace
}

// em is the size at which glyphs are loaded, before they are scaled.
const em = 1024 << 6

// set calls place for each glyph of text with its distance from the left, and
// returns the whole width. A character that the typeface lacks gets its box.
func (f font) set(text string, place func(*sfnt.Font, sfnt.GlyphIndex, float64)) float64 {
	face, x := f.face(), 0.0
	var buffer sfnt.Buffer
	for _, r := range text {
		glyph, _ := face.GlyphIndex(&buffer, r)
		place(face, glyph, x)
		advance, _ := face.GlyphAdvance(&buffer, glyph, em, imagefont.HintingNone)
		x += float64(advance) * f.size / em
	}
	return x
}

// baseline returns the height on which the label's letters stand.
func (l label) baseline() float64 { return l.at.y + l.size*capitalHeight/2 }

// outline returns the label as a shape, which needs no font to be seen.
func (l label) outline() shape {
	var p path
	left := l.at.x - float64(l.anchor)*l.width(l.text)
	l.set(l.text, func(face *sfnt.Font, glyph sfnt.GlyphIndex, x float64) {
		scaled := func(at fixed.Point26_6) point {
			return point{float64(at.X), float64(at.Y)}.times(l.size / em).plus(point{left + x, l.baseline()})
		}
		segments, _ := face.LoadGlyph(nil, glyph, em, nil)
		var pen point
		for _, s := range segments {
			switch to := scaled(s.Args[0]); s.Op {
			case sfnt.SegmentOpMoveTo:
				p, pen = append(p, step{'M', []point{to}}), to
			case sfnt.SegmentOpLineTo:
				p, pen = append(p, step{'L', []point{to}}), to
			default: // TrueType's only curve is the quadratic
				end := scaled(s.Args[1])
				p, pen = append(p, step{'C', []point{pen.towards(to, 2./3), end.towards(to, 2./3), end}}), end
			}
		}
	})
	return shape{path: p, fill: l.colour}
}
