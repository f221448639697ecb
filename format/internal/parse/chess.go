package parse

import (
	"slices"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// recogniseChess is Recognise among the formats that bring their own board.
func (in *Input) recogniseChess() *Format {
	belowTitles := func(is func() bool) bool {
		return in.Probe(func() bool {
			in.SkipPossibleTitles()
			in.SkipSpace()
			return is()
		})
	}
	switch {
	case belowTitles(in.isCamelot):
		return &Camelot
	case belowTitles(in.isRider):
		return &Rider
	case in.Probe(in.isFEN):
		return &FEN
	case belowTitles(in.isIOI):
		return &IOI
	}
	return &Grid
}

// opener returns the Open of a format that has its own board. Its argument is as for skipTitles.
func opener(couldBeData func(line string) bool) func(*Input) {
	return func(in *Input) {
		if in.skipTitles(couldBeData); in.HasBoard {
			diag.Raise(in.boardTwice(in.Format.Name))
		}
	}
}

// skipTitles skips lines of title, with a note for each. It stops at a line that could be mistyped data, or
// a label with data after it, so that the parser refuses that line.
func (in *Input) skipTitles(couldBeData func(line string) bool) {
	for n := 0; n < scan.MaxTitles && in.AtTitle(); n++ {
		line, next := string(in.Line(scan.MaxHeadLine)), ""
		if couldBeData(line) {
			return
		}
		if !in.Probe(func() bool {
			if in.SkipLine(); in.AtTitle() {
				next = string(in.Line(scan.MaxHeadLine))
			}
			return in.hasText()
		}) {
			in.Fail(in.Offset(), "expected a problem, found only %s", plain.Quote(line))
		}
		// A word and a number is a setting, such as "ncols 3". Only a lone heading such as "Example 2" is not.
		word := wordBeforeNumber(line)
		isHeading := word != strings.ToLower(word) || slices.Contains(headings, word)
		if word != "" && (!isHeading || wordBeforeNumber(next) != "") {
			diag.Raise(in.Errorf(in.Offset(), "%s is a setting that this format does not have", plain.Quote(line)).
				Hint("if it is only a title, delete it").Suggest("if the input is a map, give it with", "map"))
		}
		in.NoteTitle()
		in.SkipLine()
	}
}

var headings = []string{"case", "example", "input", "problem", "sample", "test"}

// wordBeforeNumber returns the word of a line that is a word and a number, or else "".
func wordBeforeNumber(line string) string {
	if tokens := scan.Tokens(strings.ReplaceAll(line, "=", " ")); len(tokens) == 2 && scan.StartsWithWord([]byte(tokens[0])) {
		if _, ok := scan.Real([]byte(tokens[1])); ok {
			return tokens[0]
		}
	}
	return ""
}

func hasBrace(line string) bool {
	return slices.ContainsFunc(scan.Tokens(line), func(token string) bool { return token[0] == '{' })
}

// kinds are the pieces' letters in lower case. A knight's record needs no kind.
var kinds = [256]string{'k': "king", 'q': "queen", 'r': "rook", 'b': "bishop"}

// addPiece adds the piece of a letter, or the rider of a digit, that is written at a recent offset. A king is
// the passenger.
func (in *Input) addPiece(x, y int, c byte, at int64) {
	piece := record.Piece{X: float64(x), Y: float64(y), At: in.Pos(at), Speed: 1000, Passenger: c|0x20 == 'k'}
	if scan.IsDigit(int(c)) {
		piece.Speed *= uint32(c - '0')
	} else if kind := kinds[c|0x20]; kind != "" {
		piece.Kind = in.Pieces.Kinds.Number([]byte(kind), func() diag.Pos { return piece.At })
	}
	in.add(&in.Pieces, "pieces", piece)
}

const swappedHeader = `the header is ROWS COLS: swapped, "%d %d" would fit`

// readSize reads the judges' ROWS COLS, and gives the case that board without walls.
func (in *Input) readSize() {
	in.Expect(scan.IsDigit(in.SkipSpace()), "the board's size as ROWS COLS")
	at := in.Offset()
	rows, ok := in.Number()
	in.Expect(ok, "the number of rows")
	columns, ok := in.Number()
	in.Expect(ok, "the number of columns")
	in.setOpenBoard(columns, rows, at)
}

func (in *Input) skipNumber() bool {
	_, ok := in.Number()
	return ok
}

func (in *Input) skipSize() bool {
	hasRows := in.skipNumber()
	return hasRows && in.skipNumber()
}

// atLineEnd moves over blanks and commas, and reports whether the line then ends.
func (in *Input) atLineEnd() bool { return scan.EndsLine(in.SkipWhile(scan.IsGapInLine)) }

// isSpacedRow reports whether the line is three or more separated squares.
func (in *Input) isSpacedRow() bool {
	return scan.IsGapInLine(in.Peek(1)) && !in.Probe(in.isPaddedHeader) && in.rowWidth() >= 3
}

// isPaddedHeader recognises a header that a spreadsheet has padded with commas. A line such as "3,3,"
// could also be a row, so it checks what follows: Camelot's king, or a row of that width.
func (in *Input) isPaddedHeader() bool {
	if !scan.IsDigit(in.Peek(0)) || !in.skipNumber() || !scan.IsComma(in.Peek(0)) {
		return false
	}
	counted := false
	for in.skipPadding() {
		counted = true
	}
	if counted && (!scan.IsDigit(in.Peek(0)) || !in.skipNumber()) || !scan.IsComma(in.Peek(0)) || !scan.IsDigit(in.Peek(1)) {
		return false
	}
	columns, ok := in.Number()
	if !ok || !in.skipPadding() {
		return false
	}
	if c := in.Peek(0); scan.IsLetter(c) && !isSquare(c) {
		return !counted
	}
	width := in.rowWidth()
	return columns == width || counted && 0 < columns && columns < width // a later case may be the widest
}

// skipPadding moves to the next line if this one has only commas and blanks left.
func (in *Input) skipPadding() bool {
	n := len(in.Run(scan.MaxHeadLine, scan.IsGapInLine))
	if in.Peek(n) != '\n' {
		return false
	}
	in.Skip(n + 1)
	return true
}
