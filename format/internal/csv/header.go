package csv

import (
	"bytes"
	"strings"

	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
	"example.com/muster/internal/stray"
)

// A column is what a CSV column can mean.
type column int

const (
	columnX column = iota
	columnY
	columnKind
	columnSpeed
	columnSquare
	columnPassenger
	columnName
	columnClass  // only on a board with classes
	columnWeight // only the column that the options name
	unknownColumn
)

func columnCalled(title []byte) column {
	switch strings.ToLower(string(title[:min(len(title), lex.MaxQuoted)])) {
	case "x":
		return columnX
	case "y":
		return columnY
	case "kind", "type", "piece":
		return columnKind
	case "speed":
		return columnSpeed
	case "square":
		return columnSquare
	case "passenger":
		return columnPassenger
	case "name":
		return columnName
	case "class":
		return columnClass
	}
	return unknownColumn
}

// allSeparators has the comma last, as it may be a decimal comma beside the others.
const allSeparators = ";\t,"

// headerSeparator returns the separator, of those given, under which line is a
// header that says where the pieces are, or 0.
func headerSeparator(line []byte, separators string) (best byte) {
	most := 0
	for _, separator := range []byte(separators) {
		cells, _, _ := scan.Split(nil, line, separator)
		var has [unknownColumn + 1]bool
		for _, c := range cells {
			has[columnCalled(line[c.From:c.To])] = true
		}
		if (has[columnSquare] || has[columnX] && has[columnY]) && len(cells) >= most {
			best, most = separator, len(cells)
		}
	}
	return best
}

// rowSeparator returns the separator, of those given, under which line starts
// with two numbers, and the cells that follow them; or 0.
func rowSeparator(line []byte, separators string) (byte, []scan.Cell) {
	for _, separator := range []byte(separators) {
		cells, _, _ := scan.Split(nil, line, separator)
		if len(cells) >= 2 && isNumber(line, cells[0]) && isNumber(line, cells[1]) {
			return separator, cells[2:]
		}
	}
	return 0, nil
}

func isNumber(line []byte, c scan.Cell) bool {
	_, ok := lex.Real(bytes.Replace(line[c.From:c.To], []byte{','}, []byte{'.'}, 1))
	return ok || isWhole(line, c)
}

func isWhole(line []byte, c scan.Cell) bool {
	_, err := parseWhole(line[c.From:c.To])
	return err != scan.ErrNotWhole
}

// skipPreamble moves over a sep= line and empty rows, and returns the separators
// that the input may then have.
func skipPreamble(l *lex.Lexer, separators string) string {
	for l.SkipEmptyLines() != scan.End {
		line := l.Line(lex.MaxHeadLine)
		switch bare := bytes.Trim(line, ` "`); {
		case len(bare) > len("sep=") && strings.EqualFold(string(bare[:4]), "sep=") && bare[4] < 0x80 && len(bytes.Trim(bare[5:], ",;\t ")) == 0:
			separators = string(bare[4:5])
		case len(line) == lex.MaxHeadLine || len(bytes.Trim(line, `" `+separators)) > 0:
			return separators
		}
		l.SkipLine()
	}
	return separators
}

// skipToHeader moves over what may stand above a header, and returns the
// header's separator, or 0 if there is none. It calls onTitle at each title.
func skipToHeader(l *lex.Lexer, onTitle func()) byte {
	separators := allSeparators
	for range lex.MaxTitles + 1 {
		separators = skipPreamble(l, separators)
		line := l.Line(lex.MaxHeadLine)
		if separator := headerSeparator(line, separators); separator != 0 {
			return separator
		}
		if !isTitle(line, separators) {
			break
		}
		onTitle()
		l.SkipLine()
	}
	return 0
}

func hasHeader(l *lex.Lexer) bool {
	return l.Probe(func() bool { return skipToHeader(l, func() {}) != 0 })
}

// isTitle refuses a line with cells that could place a piece.
func isTitle(line []byte, separators string) bool {
	for _, separator := range []byte(separators) {
		cells, _, _ := scan.Split(nil, line, separator)
		numbers := 0
		for _, c := range cells {
			if text := line[c.From:c.To]; isWhole(line, c) {
				numbers++
			} else if len(text) <= 3 && lex.LikeSquares(string(text)) {
				return false
			}
		}
		if numbers >= 2 {
			return false
		}
	}
	return stray.StartsWithWord(bytes.TrimLeft(line, `"“ `+separators))
}

// readHeader finds the columns, and notes those that it ignores.
func (p *parser) readHeader(d *draft.Draft) *lex.Error {
	if err := p.split(d); err != nil {
		return err
	}
	var spare []string
	weight, hasClasses := strings.TrimSpace(d.Options.Weight), len(d.Board.Spec().Classes) > 1
	for i, cell := range p.cells {
		title := p.record[cell.From:cell.To]
		c := columnCalled(title)
		if weight != "" && strings.EqualFold(cell.Unquote(p.record), weight) && (c == unknownColumn || c == columnClass) {
			c = columnWeight
		} else if c == columnClass && !hasClasses {
			c = unknownColumn
		}
		switch {
		case len(title) == 0:
			continue
		case c != unknownColumn && p.index[c] != absent:
			return d.Errorf(d.Offset()+int64(cell.From), "the column %s means the same as column %d", lex.Quoted(title), p.index[c]+1).
				WithHint("rename the one that is to be ignored")
		case c != unknownColumn:
			p.index[c] = i
		default:
			spare = append(spare, string(title))
		}
		p.width, p.maxWidth = i+1, i+1
	}
	if weight != "" && p.index[columnWeight] == absent {
		err := d.Errorf(d.Offset(), "there is no column %s for the weights", lex.Quoted(weight))
		if meant, ok := spell.Likely(weight, spare); ok {
			err.WithHint("did you mean %s?", lex.Quoted(meant))
		}
		return err
	}
	noteIgnored(d, spare)
	p.skipRecord(d)
	return nil
}

func noteIgnored(d *draft.Draft, titles []string) {
	const mostNamed = 20
	var named []string
	for _, title := range titles[:min(len(titles), mostNamed)] {
		named = append(named, lex.Quoted(title))
	}
	if len(titles) > mostNamed {
		named = append(named, "and more")
	}
	if len(named) == 1 {
		d.Note("ignored the column %s", named[0])
	} else if len(named) > 1 {
		d.Note("ignored the columns %s", strings.Join(named, ", "))
	}
}
