package contest

import (
	"bytes"
	"errors"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// Camelot is USACO's Camelot: ROWS COLS, the king's square, then the knights'.
var Camelot = draft.Format{
	Name:      "camelot",
	Recognise: belowTitles(isCamelot),
	Open: func(d *draft.Draft) (draft.Parser, *lex.Error) {
		return camelotParser{}, d.OpenWithOwnBoard(lex.HasBrace)
	},
	Writer: &draft.Writer{OneCase: true, Misfit: camelotMisfit, Write: writeCamelot},
}

// isCamelot looks for ROWS COLS and a square. K and N can start a row as well.
func isCamelot(l *lex.Lexer) bool {
	if l.Ahead(isSpacedRow) || !scan.IsDigit(l.Peek(0)) || !l.SkipNumber() {
		return false
	}
	columns, ok := l.Number()
	if !ok || !scan.IsLetter(l.SkipGap()) {
		return false
	}
	if bytes.ContainsAny(l.Run(lex.MaxQuoted, lex.IsVisible), ".#") {
		return false
	}
	letters := l.Run(lex.MaxQuoted, scan.IsLetter)
	length := len(letters)
	if len(bytes.Trim(letters, "KNkn")) > 0 {
		return true
	}
	onBoard := length == 1 && int(letters[0]|0x20-'a') < columns || length > 1 && columns > 26
	hasRank := l.Probe(func() bool { l.Skip(length); return scan.IsDigit(l.SkipGap()) })
	line := l.Line(lex.MaxHeadLine)
	if !hasRank || bytes.ContainsAny(line, ".#") {
		return false
	}
	spacedPair := columns == 2 && scan.IsBlank(l.Peek(1))
	return onBoard || spacedPair || drawing.RowWidth(l) != columns
}

type camelotParser struct{ draft.OneCase }

func (camelotParser) Read(d *draft.Draft) *lex.Error {
	mayBeRow := d.Guessed && d.Probe(func() bool { return skipSize(&d.Lexer) && drawing.IsSquare(d.SkipGap()) })
	err := readCamelot(d)
	if err == nil || !d.Guessed {
		return err
	}
	if mayBeRow && d.Pieces.Len() <= 1 || d.Pieces.Len() == 0 && !errors.Is(err.Err, muster.ErrOffBoard) {
		err.WithHint("if this is a drawing, use --format rider, or --format grid if the first line is a row")
	}
	return err
}

func readCamelot(d *draft.Draft) *lex.Error {
	if err := readSize(d); err != nil {
		return err
	}
	if d.SkipGap() == scan.End {
		return d.Expected("the king's square, such as D 4")
	}
	for c := d.Peek(0); c != scan.End; c = d.SkipGap() {
		if scan.IsDigit(c) && d.Pieces.Len() > 0 && d.Ahead(skipSize) {
			return d.Errorf(d.Offset(), "a second header, but a camelot input holds one case").WithHint("give each case a file of its own")
		}
		if err := readPiece(d, lex.IsGap, " "); err != nil {
			return err
		}
	}
	return nil
}

// readPiece reads a square such as D4 or D 4, and puts the king on it if it is
// the first, or else a knight. The two parts may have a gap between them; errors put space there.
func readPiece(d *draft.Draft, gap func(int) bool, space string) *lex.Error {
	const mostLetters = 5 // enough for the widest board
	board, start := d.Problem.Board, d.Offset()
	var letters [mostLetters]byte
	length, column, rank := 0, 0, 0
	for c := d.Peek(0); scan.IsLetter(c); c = d.Peek(length) {
		if length == mostLetters {
			return d.Expected("a square such as D 4")
		}
		letters[length], column = byte(c), column*26+(c|0x20)-'a'+1
		length++
	}
	if length == 0 {
		return d.Expected("a square such as D 4")
	}
	d.Skip(length)
	c := d.SkipWhile(gap)
	if !scan.IsDigit(c) {
		return d.Errorf(start, "expected a number after the column %s, found %s", string(letters[:length]), d.Found())
	}
	digits := d.Run(lex.MaxQuoted, scan.IsDigit)
	for _, c := range digits {
		rank = lex.AppendDigit(rank, int(c))
	}
	piece := muster.Piece{At: muster.Square{X: column - 1, Y: board.Height() - rank}, Speed: 1}
	if !board.Contains(piece.At) {
		name := string(letters[:length]) + space + string(digits)
		err := d.ErrorAt(d.Pos(start), draft.OffBoard(name, board))
		if column <= board.Height() && 1 <= rank && rank <= board.Width() {
			err.WithHint(`the header is ROWS COLS: swapped, "%d %d" would fit`, board.Width(), board.Height())
		}
		return err
	}
	d.Skip(len(digits))
	if d.Pieces.Len() == 0 {
		piece.Kind, piece.Passenger = muster.King, true
	}
	return d.AddPiece(piece, start)
}
