package format

import (
	"bytes"
	"strings"

	"example.com/muster/internal/scan"
)

// csvParser reads a piece a row.
type csvParser struct {
	oneCase
	guessed bool

	separator byte
	index     [unknownColumn]int // of each column's cell, or absent
	hasHeader bool
	width     int // the cells up to the header's last title
	maxWidth  int // the cells that may hold something

	record []byte // the current one, which starts at the cursor
	cells  []scan.Cell
}

const absent = 1 << 30

func (p *csvParser) read(r *reading) *Error {
	for c := range p.index {
		p.index[c] = absent
	}
	r.current.Problem.Board = r.options.Board
	if err := p.begin(r); err != nil {
		return err
	}
	for r.Peek(0) != scan.End {
		if err := p.split(r); err != nil {
			return err
		}
		if err := p.piece(r); err != nil {
			return err
		}
		p.skipRecord(r)
	}
	return nil
}

// begin settles the separator and the columns, and moves to the first piece.
func (p *csvParser) begin(r *reading) *Error {
	if p.hasHeader = r.hasCSVHeader(); p.hasHeader {
		p.separator = r.skipToCSVHeader(r.noteTitle)
	} else {
		separators := r.skipCSVPreamble(csvSeparators)
		if r.Peek(0) == scan.End {
			return r.emptyInput()
		}
		if p.separator, _ = rowSeparator(r.Line(maxHeadLine), separators); p.separator == 0 {
			return p.badStart(r)
		}
		p.index[columnX], p.index[columnY], p.index[columnKind], p.index[columnSpeed] = 0, 1, 2, 3
		p.width, p.maxWidth = 2, 4
	}
	if r.options.Board == nil {
		return p.orDrawing(r, r.errorf(r.Offset(), "CSV has no board of its own: give one with --board WxH or --map FILE"))
	}
	if !p.hasHeader {
		return nil
	}
	return p.header(r)
}

func (p *csvParser) badStart(r *reading) *Error {
	var f Format
	hasOwnBoard := p.guessed && r.Probe(func() bool {
		r.skipTitleLines()
		if bytes.ContainsAny(r.Line(maxHeadLine), ",;") || r.SkipSpace() == scan.End {
			return false
		}
		f = r.detectWithOwnBoard()
		return f != Grid || r.rowWidth() > 0
	})
	if hasOwnBoard && r.options.Board != nil {
		return r.boardTwice(r.Offset(), f).hint("if it is CSV, start it with a header such as x,y")
	}
	err := r.errorf(r.Offset(), "expected a header with the columns x and y, or square, found %s", quoted(r.Line(maxHeadLine))).
		hint("without a header, each row is x,y[,kind[,speed]]")
	return p.orDrawing(r, err)
}

// orDrawing suggests the other readings of rows of numbers, if only their look made them CSV.
func (p *csvParser) orDrawing(r *reading, err *Error) *Error {
	if p.guessed && !p.hasHeader && r.options.Board == nil {
		err.hint("if this is a drawing, use --format grid, or --format rider if its first line is a header")
	}
	return err
}

func (p *csvParser) header(r *reading) *Error {
	if err := p.split(r); err != nil {
		return err
	}
	const mostNamed = 20
	var ignored []string
	for i, cell := range p.cells {
		title := p.record[cell.From:cell.To]
		switch c := columnCalled(title); {
		case len(title) == 0:
			continue
		case c != unknownColumn && p.index[c] != absent:
			return r.errorf(r.Offset()+int64(cell.From), "the column %s means the same as column %d", quoted(title), p.index[c]+1).
				hint("rename the one that is to be ignored")
		case c != unknownColumn:
			p.index[c] = i
		case len(ignored) < mostNamed:
			ignored = append(ignored, quoted(title))
		case len(ignored) == mostNamed:
			ignored = append(ignored, "and more")
		}
		p.width, p.maxWidth = i+1, i+1
	}
	if len(ignored) == 1 {
		r.note("ignored the column %s", ignored[0])
	} else if len(ignored) > 1 {
		r.note("ignored the columns %s", strings.Join(ignored, ", "))
	}
	p.skipRecord(r)
	return nil
}

// split finds the record at the cursor. The window doubles until it holds it all.
func (p *csvParser) split(r *reading) *Error {
	for ended := false; ; {
		text := r.Window()
		cells, end, err := scan.Split(p.cells[:0], text, p.separator)
		cut := !ended && (err == scan.ErrOpenQuote || end == len(text))
		switch {
		case end > maxValueBytes || cut && len(text) > maxValueBytes:
			return r.pastLimit(r.Offset(), maxValueBytes, "bytes in a row")
		case cut:
			ended = r.Peek(min(2*len(text), maxValueBytes)) == scan.End
		case err != nil:
			return r.errorf(r.Offset()+int64(end), "%w", err)
		default:
			p.record, p.cells = text[:end], cells
			return nil
		}
	}
}

func (p *csvParser) skipRecord(r *reading) { r.Skip(min(len(p.record)+1, len(r.Window()))) }
