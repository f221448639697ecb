package maps

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// skipPreamble skips a sep= line and the titles above a map. A line that might be a row is not skipped.
func (r *rowReader) skipPreamble() {
	if r.separator = scan.DeclaredSeparator(r.Line(scan.MaxHeadLine)); r.separator != 0 {
		r.SkipLine()
	}
	var row []byte // the first line that is no title, or else the last line
	hasHeader := r.Probe(func() bool {
		for n := 0; r.SkipSpace() != scan.End; n++ {
			if row = bytes.Clone(bytes.TrimSpace(r.Line(scan.MaxValue))); n == scan.MaxTitles || r.atMovingAIKey() || !r.AtTitle() {
				break
			}
			r.SkipLine()
		}
		return r.atMovingAIKey()
	})
	for n := 0; n < scan.MaxTitles && r.SkipSpace() != scan.End && r.AtTitle() && !r.atMovingAIKey(); n++ {
		line := bytes.Clone(bytes.TrimSpace(r.Line(scan.MaxHeadLine)))
		if !hasHeader && couldBeRow(line, row) {
			break
		}
		if r.Probe(func() bool { r.SkipLine(); return r.SkipSpace() == scan.End }) {
			r.fail(0, "expected a map, found only %s", plain.Quote(line))
		}
		r.NoteTitle()
		r.SkipLine()
	}
	if r.SkipSpace() == scan.End {
		diag.Raise(r.Empty())
	}
}

// couldBeRow reports whether a line that starts with a word could be a row, even a mistyped one, of the
// map that has the given row. For example, "water,," could be a row above one of three cells.
func couldBeRow(line, row []byte) bool {
	separator := separatorOf(row)
	own, other := scan.SplitLine(line, separator), scan.SplitLine(row, separator)
	switch {
	case separator > ' ' || separator == '\t':
		return len(own.Cells) == len(other.Cells) || own.Filled() > 1 || len(own.Cells) == 1 && bytes.ContainsAny(line, scan.Separators)
	case isPlainRow(row):
		return scan.CouldBeRow(string(line), len(row)-bytes.Count(row, []byte{' '}))
	case separator == ' ':
		return scan.LikeTitle(row) || len(own.Cells) == len(other.Cells)
	}
	word := bytes.TrimSuffix(line, []byte(":")) // these rows have no blanks, and are of one length
	capitalised := unicode.IsUpper(rune(word[0])) && len(bytes.TrimFunc(word[1:], unicode.IsLower)) == 0
	return separatorOf(line) == 0 && (!capitalised || utf8.RuneCount(line) == utf8.RuneCount(row) || bytes.IndexByte(row, word[0]) >= 0)
}

func isMovingAIKey(key string) bool { return key == "type" || key == "width" || key == "height" }

func (r *rowReader) atMovingAIKey() bool { return isMovingAIKey(r.headerKey()) }

func (r *rowReader) headerKey() string {
	return strings.ToLower(string(r.Run(plain.MaxQuoted, scan.IsLetter)))
}

func (r *rowReader) movingAI() {
	m := r.m
	r.movingAIHeader()
	for m.Height < r.promised {
		if r.SkipSpace() == scan.End {
			r.fail(0, "expected %s, found %d", plain.Plural(r.promised, "row"), m.Height)
		}
		r.row()
		r.Skip(len(r.line))
	}
	diag.Raise(r.ExpectEnd(plain.Plural(r.promised, "row")))
}

func (r *rowReader) movingAIHeader() {
	for sides := map[string]int{}; ; {
		r.SkipSpace()
		key := r.headerKey()
		switch _, repeated := sides[key]; {
		case repeated:
			r.fail(0, "the %s is given twice", key)
		case key == "type":
			if bytes.Contains(bytes.ToLower(r.Line(scan.MaxHeadLine)), []byte("hex")) {
				r.m.notHexes = r.blame(0, "the map is of hexes, but does not say which rows or columns are shifted").
					Suggest("say whether that is odd-r, even-r, odd-q or even-q, with", "layout")
			}
			r.SkipLine()
		case key == "width" || key == "height":
			r.Skip(len(key))
			side, ok := r.Number()
			r.Expect(ok, "the "+key)
			sides[key] = side
		case key != "map":
			r.Expect(false, "type, height, width or map")
		case len(sides) < 2:
			r.fail(0, "the header needs both a height and a width")
		default:
			r.m.Width, r.promised = sides["width"], sides["height"]
			r.checkSize(r.m.Width, r.promised)
			r.Skip(len(key))
			return
		}
	}
}
