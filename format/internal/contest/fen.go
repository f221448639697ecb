package contest

import (
	"bytes"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// FEN is the board field of FEN, of any size, a case a line.
var FEN = draft.Format{
	Name:      "fen",
	Recognise: recogniseFEN,
	Open:      func(d *draft.Draft) (draft.Parser, *lex.Error) { return new(fenParser), d.OpenWithOwnBoard(couldBeFEN) },
}

// recogniseFEN looks at each title too, as a UCI command starts like one.
func recogniseFEN(d *draft.Draft) bool {
	for n := 0; n < lex.MaxTitles && d.AtTitle() && !isUCI(string(d.Line(lex.MaxHeadLine))); n++ {
		d.SkipLine()
	}
	return d.SkipSpace() == '[' || d.AtTitle() || d.SkipWhile(func(c int) bool { return c != '/' && c > ' ' }) == '/'
}

func isUCI(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	return len(words) > 2 && words[0] == "position" && words[1] == "fen"
}

func couldBeFEN(line string) bool {
	isRanks := func(token string) bool { return strings.Trim(token, "KQRBNPkqrbnp*/0123456789") == "" }
	return isUCI(line) || isRanks(stray.Tokens(line)[0]) || hasToken(line, func(t string) bool { return isRanks(t) && strings.Contains(t, "/") })
}

type fenParser struct {
	draft.CaseALine
	canvas drawing.Canvas
}

func (p *fenParser) Read(d *draft.Draft) *lex.Error {
	p.canvas.Reset(0, 0)
	wrapped, err := skipWrapper(d)
	if err != nil {
		return err
	}
	for ; ; d.Skip(1) {
		if err := p.readRank(d, wrapped); err != nil {
			return err
		}
		if d.Peek(0) != '/' {
			break
		}
	}
	if d.Guessed && p.canvas.Height == 1 {
		return d.Expected(`"/"`).WithHint("for a board of one rank, use --format fen")
	}
	if d.SkipBlanks(); bytes.IndexByte(d.Run(lex.MaxValueBytes, lex.IsVisible), '/') >= 0 {
		return d.Errorf(d.Offset(), "more ranks after a space: the board field has no spaces, and a case has a line of its own")
	}
	if wrapped {
		if i := bytes.Index(d.Line(lex.MaxHeadLine), []byte("moves ")); i >= 0 {
			return d.Errorf(d.Offset()+int64(i), "moves are not played").WithHint("give the position after them")
		}
	}
	d.SkipLine()
	return p.canvas.Finish(d)
}

// skipWrapper moves over the start of PGN's [FEN "…"] or UCI's position fen …, if there is one.
func skipWrapper(d *draft.Draft) (wrapped bool, err *lex.Error) {
	isTag := d.SkipSpace() == '['
	if isTag {
		d.Skip(1)
	} else if !d.SkipWord("position") {
		return false, nil
	}
	if d.SkipBlanks(); !d.SkipWord("fen") {
		return false, d.Expected("FEN").WithHint(`of a game, only the position is read: [FEN "…"], or position fen …`)
	}
	d.SkipBlanks()
	d.Skip(d.Quote())
	return true, nil
}

func (p *fenParser) readRank(d *draft.Draft, wrapped bool) *lex.Error {
	start, x := d.Offset(), 0
	for c := d.Peek(0); c != '/' && c != scan.End && !scan.IsSpace(c) && x <= muster.MaxOpenSide; c = d.Peek(0) {
		if wrapped && d.Quote() > 0 {
			break
		}
		if c == '0' || !scan.IsDigit(c) {
			if err := p.readSquare(d, c, x); err != nil {
				return err
			}
			d.Skip(1)
			x++
			continue
		}
		run := 0
		for ; scan.IsDigit(c) && run <= muster.MaxOpenSide; c = d.Peek(0) {
			run = lex.AppendDigit(run, c)
			d.Skip(1)
		}
		x += run
	}
	if err := p.canvas.EndRow(x, "rank %d from the top"); err != nil {
		return d.Errorf(start, "%w", err)
	}
	return nil
}

// readSquare draws c, which is at the cursor. What overhangs the board is dropped.
func (p *fenParser) readSquare(d *draft.Draft, c, x int) *lex.Error {
	piece := muster.Piece{At: muster.Square{X: x, Y: p.canvas.Height}, Speed: 1}
	switch c {
	case 'N', 'n', '*':
	case 'K', 'k':
		piece.Kind, piece.Passenger = muster.King, true
	case 'Q', 'q':
		piece.Kind = muster.Queen
	case 'R', 'r':
		piece.Kind = muster.Rook
	case 'B', 'b':
		piece.Kind = muster.Bishop
	case 'P', 'p':
		return d.Errorf(d.Offset(), "pawns are not supported: they cannot move back").WithHint("take the pawn off, or make it a wall with *")
	default:
		return d.Errorf(d.Offset(), "%q is not a square", d.Char()).
			WithHint("a rank of FEN is made of K, Q, R, B, N, * (a wall) and counts of empty squares")
	}
	switch {
	case p.canvas.Width > 0 && x >= p.canvas.Width:
	case c != '*':
		return d.AddPiece(piece, d.Offset())
	default:
		if err := p.canvas.AddWalls(x, 1); err != nil {
			return d.Errorf(d.Offset(), "%w", err)
		}
	}
	return nil
}
