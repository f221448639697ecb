package maps

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// tableRow reads a row of cells, which may be names or numbers of any length.
func (r *rowReader) tableRow() *Error {
	r.separator = cmp.Or(r.separator, separatorOf(r.line))
	r.tabbed = r.separator == '\t'
	cells, at, err := splitRow(r.line, r.separator)
	if err != nil {
		return r.blame(at, err)
	}
	for _, c := range cells {
		name := cmp.Or(c.Unquote(r.line), emptyCell)
		if len(name) > 1 {
			r.Format = Cells
		}
		if err := checkMarks(name, r.line, r.separator); err != nil {
			return r.blame(int(c.From), err).hint(writeNoMark)
		}
		if err := r.put(name, int(c.From), int(c.To)); err != nil {
			return err
		}
	}
	return nil
}

// dropPadding leaves out the empty columns at the right and the empty rows at the
// bottom, which spreadsheets and trailing separators add. No square moves.
func (r *rowReader) dropPadding() {
	empty, hasEmpty := r.indexes[emptyCell]
	width, height := 0, 0
	for cell := 0; hasEmpty && cell < r.cells.len(); cell++ {
		if s := r.squareOf(cell); r.cells.at(cell) != empty {
			width, height = max(width, s.X+1), s.Y+1
		}
	}
	if width == 0 || width == r.Width && height == r.Height {
		return
	}
	var kept cells
	for cell := range width * height {
		kept.add(r.cells.at(cell/width*r.Width + cell%width))
	}
	r.cells, r.Width, r.Height = kept, width, height
	r.Notes = append(r.Notes, plain.Text(fmt.Sprintf("%s: left out the empty cells beyond %dx%d", r.Name, width, height)))
}

// separatorOf prefers the others to the comma, which may be a decimal comma beside them.
func separatorOf(line []byte) byte {
	switch has := func(text string) bool { return bytes.Contains(line, []byte(text)) }; {
	case has(";"):
		return ';'
	case has("\t") && !has(",\t"):
		return '\t'
	case has(","):
		return ','
	}
	return ' '
}

// splitRow is scan.Split, but any run of spaces is one separator.
func splitRow(line []byte, separator byte) (cells []scan.Cell, end int, err error) {
	if separator != ' ' {
		return scan.Split(nil, line, separator)
	}
	for word := range bytes.FieldsSeq(line) {
		from := end + bytes.Index(line[end:], word)
		end = from + len(word)
		cells = append(cells, scan.Cell{From: int32(from), To: int32(end)})
	}
	return cells, end, nil
}

// declaredSeparator returns what a spreadsheet's "sep=;" line declares, or 0.
func declaredSeparator(line []byte) byte {
	bare := strings.Trim(string(line), ` "`)
	if len(bare) < len("sep=;") || !strings.EqualFold(bare[:4], "sep=") || bare[4] >= 0x80 || strings.Trim(bare[5:], gaps+`"`) != "" {
		return 0
	}
	return bare[4]
}
