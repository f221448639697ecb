package contest

import (
	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Rider is LightOJ 1046, with or without its case count.
var Rider = syntax.Format{
	Name:      "rider",
	Chess:     true,
	Recognise: belowTitles(isRider),
	Open: func(in *syntax.Input) (syntax.Parser, *diag.Error) {
		return new(riderParser), openChess(in, "rider", scan.HasBrace)
	},
	Writer: &syntax.Writer{Counted: true, Misfit: riderMisfit, Write: writeRider},
}

type riderParser struct {
	count  int // 0 if there is none
	canvas canvas

	// These are for readPlainRows: the buffer of pieces, fresh knights to reset it from, and how many
	// pieces the last case used.
	pieces, knights []muster.Piece
	used            int
}

func (p *riderParser) More(in *syntax.Input) (bool, *diag.Error) {
	ended := in.SkipSpace() == scan.End
	switch {
	case in.Case == p.count && !ended:
		return false, leftOver(in)
	case in.Case < p.count && ended:
		return false, orGrid(in, in.Errorf(in.Offset(), "expected %s, found %d", plain.Plural(p.count, "case"), in.Case))
	}
	return !ended, nil
}

func leftOver(in *syntax.Input) *diag.Error {
	return orGrid(in, in.Errorf(in.Offset(), "text left over after case %d: %s", in.Case, in.Found()).
		Hint("check the case count at the top, and the size of this case"))
}

// orGrid adds a hint that the first line of digits might be a row and not a header, if the format was
// guessed.
func orGrid(in *syntax.Input, err *diag.Error) *diag.Error {
	if err != nil && in.Guessed && in.Case <= 2 {
		err.Suggest("the first line was read as a header: if it is a row, use", "format", "grid")
	}
	return err
}

func (p *riderParser) Read(in *syntax.Input) *diag.Error { return orGrid(in, p.readCase(in)) }

func (p *riderParser) readCase(in *syntax.Input) *diag.Error {
	if in.Case == 1 && in.Ahead(hasCaseCount) {
		in.SkipSpace()
		at := in.Offset()
		switch p.count, _ = in.Number(); p.count {
		case 0:
			return in.Errorf(at, "the case count is 0")
		case scan.HugeNumber:
			return in.Errorf(at, "the case count is too large")
		}
		in.SkipGap()
	}
	if err := readSize(in); err != nil {
		return err
	}
	board := in.Board
	if !p.readPlainRows(in, board.Width(), board.Height()) {
		if err := p.readRows(in, board.Width(), board.Height()); err != nil {
			return err
		}
	}
	// Any more text on the last row's line must be the next case. Otherwise the row is too long, and this
	// case must not be answered.
	if !scan.EndsLine(in.SkipBlanks()) && (in.Case == p.count || !in.Ahead(skipSize)) {
		return leftOver(in)
	}
	return nil
}

// readRows reads the rows below a header, however they are laid out.
func (p *riderParser) readRows(in *syntax.Input, width, height int) *diag.Error {
	rows, end := newRowParser(in, &p.canvas), endsFull
	if err := rows.Expect(width, height); err != nil {
		return err
	}
	in.SkipWhile(scan.IsGapInLine)
	for p.canvas.Height < height {
		if in.SkipBlanks() == '\n' {
			end = endsToken // rows have lines of their own, so a long one must not spill over
		}
		if in.SkipSpace() == scan.End {
			return in.Errorf(in.Offset(), "case %d: expected %s, found %d", in.Case, plain.Plural(height, "row"), p.canvas.Height)
		}
		if err := rows.Row(end); err != nil {
			if p.canvas.Height == 0 && rows.Squares == height && height != width {
				err.Hint(`the header is ROWS COLS: swapped, "%d %d" would fit`, width, height)
			}
			return err
		}
	}
	return p.canvas.Finish(in)
}
