package maps

import (
	"bytes"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

func isMovingAIKey(key string) bool { return key == "type" || key == "width" || key == "height" }

func (r *rowReader) atMovingAIKey() bool { return isMovingAIKey(r.headerKey()) }

func (r *rowReader) headerKey() string {
	return strings.ToLower(string(r.Run(plain.MaxQuoted, scan.IsLetter)))
}

func (r *rowReader) movingAI() *diag.Error {
	m := r.m
	m.Format = MovingAI
	if err := r.movingAIHeader(); err != nil {
		return err
	}
	for m.Height < r.promised {
		if r.SkipSpace() == scan.End {
			return r.blame(0, "expected %s, found %d", plain.Plural(r.promised, "row"), m.Height)
		}
		if err := r.row(); err != nil {
			if m.Height == 0 && r.squares == r.promised && r.squares != m.Width {
				err.Hint("it would fit with width and height swapped")
			}
			return err
		}
		r.Skip(len(r.line))
	}
	return r.ExpectEnd(plain.Plural(r.promised, "row"))
}

func (r *rowReader) movingAIHeader() *diag.Error {
	for sides := map[string]int{}; ; {
		r.SkipSpace()
		key := r.headerKey()
		switch _, repeated := sides[key]; {
		case repeated:
			return r.blame(0, "the %s is given twice", key)
		case key == "type":
			if bytes.Contains(bytes.ToLower(r.Line(scan.MaxHeadLine)), []byte("hex")) {
				r.m.notHexes = r.blame(0, "the map is of hexes, but does not say which rows or columns are shifted").
					Suggest("say whether that is odd-r, even-r, odd-q or even-q, with", "layout")
			}
			r.SkipLine()
		case key == "width" || key == "height":
			r.Skip(len(key))
			side, ok := r.Number()
			if sides[key] = side; !ok {
				return r.Expected("the " + key)
			}
		case key != "map":
			return r.Expected("type, height, width or map")
		case len(sides) < 2:
			return r.blame(0, "the header needs both a height and a width")
		default:
			r.m.Width, r.promised = sides["width"], sides["height"]
			err := r.checkSize(r.m.Width, r.promised)
			r.Skip(len(key))
			return err
		}
	}
}
