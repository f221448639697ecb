package render

import (
	"fmt"
	"strings"

	"example.com/muster"
)

// A Glyph is the picture of a kind of piece, as SVG path data that fits a box
// of [GlyphBox] units a side. Both paths are stroked [GlyphStroke] wide, with
// round ends and joins.
type Glyph struct {
	Outline string `json:"outline"`          // filled too
	Detail  string `json:"detail"`           // lines within the outline
	Letter  string `json:"letter,omitempty"` // on the token that stands for any kind not in chess: centred on (50, 44), 40 high
}

// The measures of a [Glyph].
const (
	GlyphBox    = 100
	GlyphStroke = 3.6
)

// GlyphOf returns the picture of a kind.
func GlyphOf(k muster.Kind) Glyph {
	const plinth = "M 26 79 L 26 89 L 74 89 L 74 79 "
	switch k {
	case muster.Knight:
		return Glyph{
			Outline: "M 26 79 L 26 89 L 80 89 L 80 79 L 76 79 C 81 50 75 24 51 19 L 45 9 L 40 20 C 34 22 31 27 29 32 L 16 52 " +
				"C 14 56 17 61 21 62 C 25 64 28 62 30 59 C 34 55 42 55 47 48 C 47 60 33 64 32 79 Z",
			Detail: "M 32 79 L 76 79 M 38 32 L 36.5 34.5 M 56 29 C 66 36 69 52 68 70",
		}
	case muster.King:
		return Glyph{
			Outline: plinth + "L 70 79 L 70 71 C 78 62 86 55 84 45 C 82 34 66 32 57 42 C 58 36 56 32 54 30 L 54 24 L 61 24 L 61 16 " +
				"L 54 16 L 54 9 L 46 9 L 46 16 L 39 16 L 39 24 L 46 24 L 46 30 C 44 32 42 36 43 42 C 34 32 18 34 16 45 " +
				"C 14 55 22 62 30 71 L 30 79 Z",
			Detail: "M 30 79 L 70 79 M 30 71 C 42 66 58 66 70 71 M 43 42 C 47 48 50 56 50 67 C 50 56 53 48 57 42",
		}
	case muster.Queen:
		return Glyph{
			Outline: plinth + "L 70 79 L 72 69 L 87 27 L 69 49 L 69 17 L 57 46 L 50 10 L 43 46 L 31 17 L 31 49 L 13 27 L 28 69 L 30 79 Z",
			Detail:  "M 30 79 L 70 79 M 28 69 C 42 63 58 63 72 69",
		}
	case muster.Rook:
		return Glyph{
			Outline: plinth + "L 69 79 L 65 41 L 73 33 L 73 14 L 63 14 L 63 23 L 55 23 L 55 14 L 45 14 L 45 23 L 37 23 L 37 14 " +
				"L 27 14 L 27 33 L 35 41 L 31 79 Z",
			Detail: "M 31 79 L 69 79 M 35 41 L 65 41",
		}
	case muster.Bishop:
		return Glyph{
			Outline: plinth + "L 63 79 L 61 68 C 75 57 69 36 53 22 C 58 17 56 9 50 9 C 44 9 42 17 47 22 C 31 36 25 57 39 68 L 37 79 Z",
			Detail:  "M 37 79 L 63 79 M 39 68 L 61 68 M 60 31 L 49 49",
		}
	}
	return Glyph{
		Outline: plinth + "L 64 79 L 61 71 C 72 66 79 56 79 44 C 79 28 66 15 50 15 C 34 15 21 28 21 44 C 21 56 28 66 39 71 L 36 79 Z",
		Detail:  "M 36 79 L 64 79",
		Letter:  letter(k),
	}
}

// letter is N for a knight, X for a compound, and else the kind's initial.
func letter(k muster.Kind) string {
	name := k.String()
	switch {
	case k == muster.Knight:
		return "N"
	case strings.Contains(name, "+"):
		return "X"
	}
	return strings.ToUpper(name[:1])
}

// parsePath reads a glyph's SVG path data, and cuts its curves into straight parts.
// The data has only the verbs M, L, C and Z, and a space after every verb and number.
func parsePath(data string) path {
	const curveParts = 8
	var p path
	words := strings.NewReader(data)
	next := func() (at point) {
		fmt.Fscan(words, &at.x, &at.y)
		return at
	}
	for verb := ""; words.Len() > 0; {
		if fmt.Fscan(words, &verb); verb == "M" {
			p = append(p, nil)
		}
		switch points := &p[len(p)-1]; verb {
		case "M", "L":
			*points = append(*points, next())
		case "Z":
			*points = append(*points, (*points)[0])
		case "C":
			a, b, c, d := (*points)[len(*points)-1], next(), next(), next()
			for i := range curveParts { // by de Casteljau's rule
				t := float64(i+1) / curveParts
				ab, bc, cd := a.towards(b, t), b.towards(c, t), c.towards(d, t)
				*points = append(*points, ab.towards(bc, t).towards(bc.towards(cd, t), t))
			}
		}
	}
	return p
}
