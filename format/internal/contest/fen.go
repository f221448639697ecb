package contest

import (
	"bytes"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// FEN is the board field of FEN, of any size, a case a line.
var FEN = syntax.Format{
	Name:      "fen",
	Chess:     true,
	Recognise: recogniseFEN,
	Open: func(in *syntax.Input) (syntax.Parser, *diag.Error) {
		return new(fenParser), openChess(in, "fen", couldBeFEN)
	},
}

// recogniseFEN checks each line that looks like a title too, since a UCI command looks like one.
func recogniseFEN(in *syntax.Input) bool {
	for n := 0; n < scan.MaxTitles && in.AtTitle() && !isUCI(string(in.Line(scan.MaxHeadLine))); n++ {
		in.SkipLine()
	}
	return in.SkipSpace() == '[' || in.AtTitle() || in.SkipWhile(func(c int) bool { return c != '/' && c > ' ' }) == '/'
}

func isUCI(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	return len(words) > 2 && words[0] == "position" && words[1] == "fen"
}

func couldBeFEN(line string) bool {
	isRanks := func(token string) bool { return strings.Trim(token, "KQRBNPkqrbnp*/0123456789") == "" }
	return isUCI(line) || isRanks(scan.Tokens(line)[0]) || hasToken(line, func(t string) bool { return isRanks(t) && strings.Contains(t, "/") })
}

type fenParser struct {
	syntax.CaseALine
	canvas canvas
}

func (p *fenParser) Read(in *syntax.Input) *diag.Error {
	p.canvas.Reset(0, 0)
	wrapped, err := skipWrapper(in)
	if err != nil {
		return err
	}
	for ; ; in.Skip(1) {
		if err := p.readRank(in, wrapped); err != nil {
			return err
		}
		if in.Peek(0) != '/' {
			break
		}
	}
	if in.Guessed && p.canvas.Height == 1 {
		return in.Expected(`"/"`).Suggest("for a board of one rank, use", "format", "fen")
	}
	if in.SkipBlanks(); bytes.IndexByte(in.Run(scan.MaxValue, scan.IsVisible), '/') >= 0 {
		return in.Errorf(in.Offset(), "more ranks after a space: the board field has no spaces, and a case has a line of its own")
	}
	if wrapped {
		if i := bytes.Index(in.Line(scan.MaxHeadLine), []byte("moves ")); i >= 0 {
			return in.Errorf(in.Offset()+int64(i), "moves are not played").Hint("give the position after them")
		}
	}
	in.SkipLine()
	return p.canvas.Finish(in)
}

// skipWrapper moves over the start of PGN's [FEN "…"] or UCI's position fen …, if there is one.
func skipWrapper(in *syntax.Input) (wrapped bool, err *diag.Error) {
	isTag := in.SkipSpace() == '['
	if isTag {
		in.Skip(1)
	} else if !in.SkipWord("position") {
		return false, nil
	}
	if in.SkipBlanks(); !in.SkipWord("fen") {
		return false, in.Expected("FEN").Hint(`of a game, only the position is read: [FEN "…"], or position fen …`)
	}
	in.SkipBlanks()
	in.Skip(in.Quote())
	return true, nil
}

func (p *fenParser) readRank(in *syntax.Input, wrapped bool) *diag.Error {
	start, x := in.Offset(), 0
	for c := in.Peek(0); c != '/' && c != scan.End && !scan.IsSpace(c) && x <= muster.MaxOpenSide; c = in.Peek(0) {
		if wrapped && in.Quote() > 0 {
			break
		}
		if c == '0' || !scan.IsDigit(c) {
			if err := p.readSquare(in, c, x); err != nil {
				return err
			}
			in.Skip(1)
			x++
			continue
		}
		run := 0
		for ; scan.IsDigit(c) && run <= muster.MaxOpenSide; c = in.Peek(0) {
			run = scan.AppendDigit(run, c)
			in.Skip(1)
		}
		x += run
	}
	if err := p.canvas.EndRow(x, "rank %d from the top"); err != nil {
		return in.Errorf(start, "%w", err)
	}
	return nil
}

// readSquare draws c, which is at the cursor. Squares beyond the board's width are dropped.
func (p *fenParser) readSquare(in *syntax.Input, c, x int) *diag.Error {
	kind := ""
	switch c {
	case 'N', 'n', '*':
	case 'K', 'k':
		kind = "king"
	case 'Q', 'q':
		kind = "queen"
	case 'R', 'r':
		kind = "rook"
	case 'B', 'b':
		kind = "bishop"
	case 'P', 'p':
		return in.Errorf(in.Offset(), "pawns are not supported: they cannot move back").Hint("take the pawn off, or make it a wall with *")
	default:
		return in.Errorf(in.Offset(), "%q is not a square", in.Char()).
			Hint("a rank of FEN is made of K, Q, R, B, N, * (a wall) and counts of empty squares")
	}
	switch {
	case p.canvas.Width > 0 && x >= p.canvas.Width:
	case c != '*':
		return addPiece(in, x, p.canvas.Height, kind, 1, in.Offset())
	default:
		if err := p.canvas.AddWalls(x, 1); err != nil {
			return in.Errorf(in.Offset(), "%w", err)
		}
	}
	return nil
}
