// Package csv reads a list of pieces, one a row, as spreadsheets save it.
package csv

import (
	"bytes"
	"errors"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// Format is a piece a row, on a board that the options give. It has its own rule for titles.
var Format = draft.Format{
	Name:      "csv",
	Recognise: recognise,
	Open:      func(*draft.Draft) (draft.Parser, *lex.Error) { return new(parser), nil },
}

// ErrNoHeader is wrapped by the error for an input that does not start as CSV does.
var ErrNoHeader = errors.New("expected a header with the columns x and y, or square")

// recognise knows CSV by its header, by its having a board given, or by rows of x,y.
func recognise(d *draft.Draft) bool {
	if !d.Ahead(startsStream) && hasHeader(&d.Lexer) {
		return true
	}
	if c := d.SkipPossibleTitles(); c == '{' || c == '[' {
		return false
	}
	return d.HasBoard() || !d.Ahead(startsStream) && isBare(&d.Lexer)
}

// startsStream reports whether the line is plainly not CSV, so that we need not
// wait for its end, which may be many cases away.
func startsStream(l *lex.Lexer) bool {
	c := l.SkipSpace()
	return c == '{' || c == '[' || scan.IsDigit(c) && l.SkipNumber() && l.Peek(0) == ' ' && !lex.IsComma(l.SkipBlanks())
}

// isBare knows rows of x,y that lack their --board, lest they pass for a drawing.
func isBare(l *lex.Lexer) bool {
	separators := skipPreamble(l, ",;")
	if len(separators) == 1 {
		return true
	}
	for range 2 {
		l.SkipEmptyLines()
		line := l.Line(lex.MaxHeadLine)
		separator, rest := rowSeparator(line, separators)
		if separator == 0 {
			return false
		}
		if len(rest) > 0 {
			_, err := muster.ParseKind(rest[0].Unquote(line))
			return err == nil
		}
		l.SkipLine()
	}
	return true
}

type parser struct {
	draft.OneCase

	separator byte
	index     [unknownColumn]int // of each column's cell, or absent
	hasHeader bool
	width     int // the cells up to the header's last title
	maxWidth  int // the cells that may hold something

	record []byte // the current one, which starts at the cursor
	cells  []scan.Cell
}

const absent = 1 << 30

func (p *parser) Read(d *draft.Draft) *lex.Error {
	for c := range p.index {
		p.index[c] = absent
	}
	if err := p.begin(d); err != nil {
		return err
	}
	for d.Peek(0) != scan.End {
		if err := p.split(d); err != nil {
			return err
		}
		if err := p.piece(d); err != nil {
			return err
		}
		p.skipRecord(d)
	}
	return nil
}

// begin settles the separator and the columns, and moves to the first piece.
func (p *parser) begin(d *draft.Draft) *lex.Error {
	if p.hasHeader = hasHeader(&d.Lexer); p.hasHeader {
		p.separator = skipToHeader(&d.Lexer, d.NoteTitle)
	} else {
		separators := skipPreamble(&d.Lexer, allSeparators)
		if d.Peek(0) == scan.End {
			return d.Empty()
		}
		if p.separator, _ = rowSeparator(d.Line(lex.MaxHeadLine), separators); p.separator == 0 {
			return p.badStart(d)
		}
		p.index[columnX], p.index[columnY], p.index[columnKind], p.index[columnSpeed] = 0, 1, 2, 3
		p.width, p.maxWidth = 2, 4
	}
	if !d.HasBoard() {
		return p.orDrawing(d, d.Errorf(d.Offset(), "CSV %w of its own: give one with --board WxH or --map FILE", draft.ErrNoBoard))
	}
	if err := d.UseGivenBoard(&draft.Rules{}); err != nil {
		return err
	}
	if p.hasHeader {
		return p.readHeader(d)
	}
	if d.Options.Weight != "" {
		return d.Errorf(d.Offset(), "there is no header to name the column %s", lex.Quoted(d.Options.Weight))
	}
	return nil
}

func (p *parser) badStart(d *draft.Draft) *lex.Error {
	err := d.Errorf(d.Offset(), "%w, found %s", ErrNoHeader, lex.Quoted(d.Line(lex.MaxHeadLine))).
		WithHint("without a header, each row is x,y[,kind[,speed]]")
	if d.Options.World {
		err.WithHint("call the columns of eastings and northings x and y; they must be in the map's projection")
	}
	return p.orDrawing(d, err)
}

// orDrawing suggests the other readings of rows of numbers, if only their look made them CSV.
func (p *parser) orDrawing(d *draft.Draft, err *lex.Error) *lex.Error {
	if d.Guessed && !p.hasHeader && !d.HasBoard() {
		err.WithHint("if this is a drawing, use --format grid, or --format rider if its first line is a header")
	}
	return err
}

// split finds the record at the cursor. The window doubles until it holds it all.
func (p *parser) split(d *draft.Draft) *lex.Error {
	for ended := false; ; {
		text := d.Window()
		cells, end, err := scan.Split(p.cells[:0], text, p.separator)
		cut := !ended && (err == scan.ErrOpenQuote || end == len(text) || err != nil && bytes.IndexByte(text[end:], '\n') < 0)
		switch {
		case end > lex.MaxValueBytes || cut && len(text) > lex.MaxValueBytes:
			return d.PastLimit(d.Offset(), lex.MaxValueBytes, "bytes in a row")
		case cut:
			ended = d.Peek(min(2*len(text), lex.MaxValueBytes)) == scan.End
		case err != nil:
			return d.Errorf(d.Offset()+int64(end), "%w", err)
		default:
			p.record, p.cells = text[:end], cells
			return nil
		}
	}
}

func (p *parser) skipRecord(d *draft.Draft) { d.Skip(min(len(p.record)+1, len(d.Window()))) }
