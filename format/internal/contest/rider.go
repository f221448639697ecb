package contest

import (
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Rider is LightOJ 1046, with or without its case count.
var Rider = draft.Format{
	Name:      "rider",
	Recognise: belowTitles(isRider),
	Open: func(d *draft.Draft) (draft.Parser, *lex.Error) {
		return new(riderParser), d.OpenWithOwnBoard(lex.HasBrace)
	},
	Writer: &draft.Writer{Counted: true, Misfit: riderMisfit, Write: writeRider},
}

type riderParser struct {
	count  int // 0 if there is none
	canvas drawing.Canvas
}

func (p *riderParser) More(d *draft.Draft) (bool, *lex.Error) {
	ended := d.SkipSpace() == scan.End
	switch {
	case d.Case == p.count && !ended:
		return false, leftOver(d)
	case d.Case < p.count && ended:
		return false, orGrid(d, d.Errorf(d.Offset(), "expected %s, found %d", plain.Plural(p.count, "case"), d.Case))
	}
	return !ended, nil
}

func leftOver(d *draft.Draft) *lex.Error {
	return orGrid(d, d.Errorf(d.Offset(), "text left over after case %d: %s", d.Case, d.Found()).
		WithHint("check the case count at the top, and the size of this case"))
}

// orGrid suggests the other reading of a first line of digits, while that is in doubt.
func orGrid(d *draft.Draft, err *lex.Error) *lex.Error {
	if err != nil && d.Guessed && d.Case <= 2 {
		err.WithHint("the first line was read as a header: if it is a row, use --format grid")
	}
	return err
}

func (p *riderParser) Read(d *draft.Draft) *lex.Error { return orGrid(d, p.readCase(d)) }

func (p *riderParser) readCase(d *draft.Draft) *lex.Error {
	if d.Case == 1 && d.Ahead(hasCaseCount) {
		d.SkipSpace()
		at := d.Offset()
		switch p.count, _ = d.Number(); p.count {
		case 0:
			return d.Errorf(at, "the case count is 0")
		case lex.HugeNumber:
			return d.Errorf(at, "the case count is too large")
		}
		d.SkipGap()
	}
	if err := readSize(d); err != nil {
		return err
	}
	board := d.Problem.Board
	if !readPlainRows(d, board.Width(), board.Height()) {
		if err := p.readRows(d, board.Width(), board.Height()); err != nil {
			return err
		}
	}
	// More on the last row's line can only be the next case. If it is not, the
	// row is too long, and this case must not be answered.
	if !scan.EndsLine(d.SkipBlanks()) && (d.Case == p.count || !d.Ahead(skipSize)) {
		return leftOver(d)
	}
	return nil
}

// readRows reads the rows below a header, however they are laid out.
func (p *riderParser) readRows(d *draft.Draft, width, height int) *lex.Error {
	rows, end := drawing.NewRowParser(d, &p.canvas), drawing.EndsFull
	if err := rows.Expect(width, height); err != nil {
		return err
	}
	d.SkipWhile(lex.IsGapInLine)
	for p.canvas.Height < height {
		if d.SkipBlanks() == '\n' {
			end = drawing.EndsToken // rows have lines of their own, so a long one must not spill over
		}
		if d.SkipSpace() == scan.End {
			return d.Errorf(d.Offset(), "case %d: expected %s, found %d", d.Case, plain.Plural(height, "row"), p.canvas.Height)
		}
		if err := rows.Row(end); err != nil {
			if p.canvas.Height == 0 && rows.Squares == height && height != width {
				err.WithHint(`the header is ROWS COLS: swapped, "%d %d" would fit`, width, height)
			}
			return err
		}
	}
	return p.canvas.Finish(d)
}
