package parse

import (
	"bytes"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// FEN is the board field of FEN, of any size, a case a line.
var FEN = Format{Name: "fen", Chess: true, Open: opener(couldBeFEN), Read: (*Input).readFEN, More: (*Input).hasText}

// isFEN checks each line that looks like a title too, since a UCI command looks like one.
func (in *Input) isFEN() bool {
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
	for i, token := range scan.Tokens(line) {
		if strings.Trim(token, "KQRBNPkqrbnp*/0123456789") == "" && (i == 0 || strings.Contains(token, "/")) {
			return true
		}
	}
	return isUCI(line)
}

func (in *Input) readFEN() {
	isTag := in.SkipSpace() == '['
	if isTag {
		in.Skip(1)
	}
	wrapped := isTag || in.SkipWord("position") // in PGN's [FEN "…"], or UCI's position fen …
	if wrapped {
		if in.SkipBlanks(); !in.SkipWord("fen") {
			diag.Raise(in.Expected("FEN").Hint(`of a game, only the position is read: [FEN "…"], or position fen …`))
		}
		in.SkipBlanks()
		in.SkipQuote()
	}
	d := drawing{Input: in}
	for d.rank(wrapped); in.Peek(0) == '/'; d.rank(wrapped) {
		in.Skip(1)
	}
	if in.Guessed && d.height == 1 {
		diag.Raise(in.Expected(`"/"`).Suggest("for a board of one rank, use", "format", "fen"))
	}
	if in.SkipBlanks(); bytes.IndexByte(in.Run(scan.MaxValue, scan.IsVisible), '/') >= 0 {
		in.Fail(in.Offset(), "more ranks after a space: the board field has no spaces, and a case has a line of its own")
	}
	if i := bytes.Index(in.Line(scan.MaxHeadLine), []byte("moves ")); wrapped && i >= 0 {
		diag.Raise(in.Errorf(in.Offset()+int64(i), "moves are not played").Hint("give the position after them"))
	}
	in.SkipLine()
	d.finish()
}

// rank reads a row as FEN writes it. If the position is wrapped, a quote may end it.
func (d *drawing) rank(wrapped bool) {
	start := d.Offset()
	ends := func(c int) bool { return c == '/' || c == scan.End || scan.IsSpace(c) || wrapped && d.Quote() > 0 }
	for c := d.Peek(0); !ends(c) && d.hasRoom(); c = d.Peek(0) {
		switch {
		case scan.IsDigit(c) && c != '0':
			count := d.Run(plain.MaxQuoted, scan.IsDigit)
			d.x += scan.Side(count)
			d.Skip(len(count))
		case c == 'P' || c == 'p':
			diag.Raise(d.Errorf(d.Offset(), "pawns are not supported: they cannot move back").
				Hint("take the pawn off, or make it a wall with *"))
		case strings.IndexByte("KQRBNkqrbn*", byte(c)) < 0:
			diag.Raise(d.Errorf(d.Offset(), "%q is not a square", d.Char()).
				Hint("a rank of FEN is made of K, Q, R, B, N, * (a wall) and counts of empty squares"))
		default:
			d.draw(byte(c))
		}
	}
	d.Check(start, d.endRow("rank %d from the top"))
}
