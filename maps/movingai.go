package maps

import (
	"bytes"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

var movingAIAlphabet = alphabet{".GgSs", "@OoTtWw", "in a Moving AI map . G and S are open, and @ O T and W are walls"}

func isMovingAIKey(key string) bool { return key == "type" || key == "width" || key == "height" }

func (r *rowReader) atMovingAIKey() bool { return isMovingAIKey(r.headerKey()) }

func (r *rowReader) headerKey() string {
	return strings.ToLower(string(r.Run(maxQuoted, scan.IsLetter)))
}

func (r *rowReader) movingAI() *Error {
	r.Format = MovingAI
	if err := r.movingAIHeader(); err != nil {
		return err
	}
	for r.Height < r.promised {
		if r.SkipSpace() == scan.End {
			return r.text.errorf(r.Offset(), "expected %s, found %d", plain.Plural(r.promised, "row"), r.Height)
		}
		if err := r.row(); err != nil {
			if r.Height == 0 && r.squares == r.promised && r.squares != r.Width {
				err.hint("it would fit with width and height swapped")
			}
			return err
		}
		r.Skip(len(r.line))
	}
	return r.expectEnd(plain.Plural(r.promised, "row"))
}

// movingAIHeader reads down to "map".
func (r *rowReader) movingAIHeader() *Error {
	sides := map[string]int{}
	for {
		r.SkipSpace()
		at, key := r.Offset(), r.headerKey()
		_, repeated := sides[key]
		switch {
		case repeated:
			return r.text.errorf(at, "the %s is given twice", key)
		case key == "type":
			if line := r.Line(maxTitle); bytes.Contains(bytes.ToLower(line), []byte("hex")) {
				r.notHexes = r.text.errorf(at, "the map is of hexes, but does not say which rows or columns are shifted").
					hint("say so with --layout odd-r, even-r, odd-q or even-q")
			}
			r.SkipLine()
		case key == "width" || key == "height":
			r.Skip(len(key))
			side, ok := r.side()
			if !ok {
				return r.expected("the " + key)
			}
			sides[key] = side
		case key != "map":
			return r.expected("type, height, width or map").hint("a map is a Moving AI .map file, or a drawing of . and #")
		case len(sides) < 2:
			return r.text.errorf(at, "the header needs both a height and a width")
		default:
			r.Skip(len(key))
			return r.promise(at, sides["width"], sides["height"])
		}
	}
}

// side reads a number of the header. All that are too large come out alike.
func (r *rowReader) side() (int, bool) {
	isGap := func(c int) bool { return scan.IsSpace(c) || c == ',' || c == ';' }
	r.SkipWhile(isGap)
	n, length := 0, len(r.Run(maxQuoted, scan.IsDigit))
	if next := r.Peek(length); length == 0 || next != scan.End && !isGap(next) {
		return 0, false
	}
	for _, c := range r.Window()[:length] {
		n = min(n*10+int(c-'0'), muster.MaxOpenSide+1)
	}
	r.Skip(length)
	return n, true
}

func (r *rowReader) promise(at int64, width, height int) *Error {
	_, err := muster.NewBoard(width, height)
	if r.searched {
		err = r.limit.check(width, height)
	}
	if err != nil {
		return r.errorAt(at, err)
	}
	if int64(width)*int64(height) > maxStreamed {
		limit := &muster.LimitError{What: "bytes in one case", Limit: maxStreamed}
		return r.text.errorf(r.Offset(), "a drawing %d wide and %d high is %w", width, height, limit)
	}
	r.Width, r.promised = width, height
	return nil
}
