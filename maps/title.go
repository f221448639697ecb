package maps

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

const (
	maxTitles = 10       // lines
	maxTitle  = 32 << 10 // bytes
)

// skipPreamble moves over a sep= line and the titles above a map. A line in doubt
// stays, to be read as a row.
func (r *rowReader) skipPreamble() *Error {
	if !r.wallsOnly && declaredSeparator(r.nextLine()) != 0 {
		r.separator = declaredSeparator(r.nextLine())
		r.SkipLine()
	}
	titles, header := 0, false
	var row []byte // the first line that is no title, or else the last line
	r.Probe(func() bool {
		for ; r.SkipSpace() != scan.End; titles++ {
			row, header = bytes.Clone(bytes.TrimSpace(r.Line(maxLine))), r.atMovingAIKey()
			if titles == maxTitles || header || !likeTitle(row) {
				break
			}
			r.SkipLine()
		}
		return true
	})
	for range titles {
		line := bytes.Clone(r.nextLine())
		if !header && !r.isTitle(line, row) {
			break
		}
		if r.Probe(func() bool { r.SkipLine(); return r.SkipSpace() == scan.End }) {
			return r.text.errorf(r.Offset(), "expected a map, found only %s", quoted(string(line)))
		}
		title := quoted(strings.Trim(string(line), gaps+`"`))
		r.Notes = append(r.Notes, plain.Text(fmt.Sprintf("%s:%d: skipped the title %s", r.Name, r.Pos(r.Offset()).Line, title)))
		r.SkipLine()
		if !header && bytes.ContainsAny(line, ",;") && r.atPadding() {
			return r.text.errorf(r.Offset(), "this may be a gap below the title, or a row of empty squares").hint("delete it, or %s", writeEmpties)
		}
	}
	return nil
}

// atPadding reports whether the line is a spreadsheet's empty row, and not the last.
func (r *rowReader) atPadding() bool {
	line := r.Line(maxLine)
	return bytes.IndexAny(line, ",;") == 0 && len(bytes.Trim(line, gaps)) == 0 && r.Peek(len(line)) == '\n'
}

// nextLine moves to the next text, and returns the rest of its line.
func (r *rowReader) nextLine() []byte {
	r.SkipSpace()
	return bytes.TrimSpace(r.Line(maxTitle))
}

func likeTitle(line []byte) bool { return len(line) < maxTitle && stray.LikeTitle(line) }

// isTitle reports whether a line that starts with a word cannot be a row, even a
// mistyped one, of the map that has the given row.
func (r *rowReader) isTitle(line, row []byte) bool {
	if r.wallsOnly || isPlainRow(row) {
		return !stray.CouldBeRow(string(line), plainWidth(row))
	}
	if indexGap(row) < 0 { // rows have no blanks and are of one length
		word := string(bytes.TrimSuffix(line, []byte(":")))
		capitalised := unicode.IsUpper(rune(word[0])) && strings.TrimFunc(word[1:], unicode.IsLower) == ""
		return indexGap(line) >= 0 || capitalised && utf8.RuneCount(line) != utf8.RuneCount(row) && !bytes.ContainsAny(row, word[:1])
	}
	separator := separatorOf(row)
	cells, _, _ := splitRow(line, separator)
	cells = slices.DeleteFunc(cells, func(c scan.Cell) bool { return c.From == c.To })
	if separator != ' ' {
		return len(cells) == 1 && (bytes.IndexByte(line, separator) >= 0 || !bytes.ContainsAny(line, ",;\t"))
	}
	return !likeTitle(row) && len(cells) != len(bytes.Fields(row))
}

// plainWidth returns the squares in a row of '.' and '#', or 0 if it is not one.
func plainWidth(row []byte) int {
	r := rowReader{text: newText(bytes.NewReader(row), ""), draft: newDraft(new(Map)), wallsOnly: true}
	if len(row) == 0 || r.row() != nil {
		return 0
	}
	return r.Width
}
