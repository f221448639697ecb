package parse

import (
	"bytes"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Rider is LightOJ 1046, with or without its case count.
var Rider = Format{
	Name: "rider", Chess: true, Open: opener(hasBrace),
	Read: func(in *Input) { in.orGrid(diag.Catch(in.readRider)) }, More: (*Input).moreRiders,
}

type riderState struct {
	count int // of the cases; 0 if there is none

	// These are for readPlainRows: the buffer of pieces, fresh knights to reset it from, and how many
	// pieces the last case used.
	pieces, knights []muster.Piece
	used            int
}

// orGrid raises any fault. If the format was guessed, it first adds that the header might be a row.
func (in *Input) orGrid(fault *diag.Error) {
	if fault != nil && in.Guessed && in.Case <= 2 {
		fault.Suggest("the first line was read as a header: if it is a row, use", "format", "grid")
	}
	diag.Raise(fault)
}

func (in *Input) moreRiders() bool {
	more, count := in.hasText(), in.rider.count
	if more && in.Case == count {
		in.orGrid(in.leftOver())
	} else if !more && in.Case < count {
		in.orGrid(in.Errorf(in.Offset(), "expected %s, found %d", plain.Plural(count, "case"), in.Case))
	}
	return more
}

func (in *Input) leftOver() *diag.Error {
	return in.Errorf(in.Offset(), "text left over after case %d: %s", in.Case, in.Found()).
		Hint("check the case count at the top, and the size of this case")
}

func (in *Input) readRider() {
	if in.Case == 1 && in.Probe(in.hasCaseCount) {
		in.SkipSpace()
		at := in.Offset()
		switch in.rider.count, _ = in.Number(); in.rider.count {
		case 0:
			in.Fail(at, "the case count is 0")
		case scan.HugeNumber:
			in.Fail(at, "the case count is too large")
		}
		in.SkipGap()
	}
	in.readSize()
	if width, height := in.Board.Width(), in.Board.Height(); !in.readPlainRows(width, height) {
		in.readRows(width, height)
	}
	// Any more text on the last row's line must be the next case. Otherwise the row is too long, and this
	// case must not be answered.
	if !scan.EndsLine(in.SkipBlanks()) && (in.Case == in.rider.count || !in.Probe(in.skipSize)) {
		diag.Raise(in.leftOver())
	}
}

// readRows reads the rows below a header, however they are laid out.
func (in *Input) readRows(width, height int) {
	if int64(width)*int64(height) > scan.MaxUnit {
		limit := &muster.LimitError{What: "bytes in one case", Limit: scan.MaxUnit}
		in.Fail(in.Offset(), "a drawing %d wide and %d high is %w", width, height, limit)
	}
	d, end := drawing{Input: in, width: width, promised: height}, endsFull
	for in.SkipWhile(scan.IsGapInLine); d.height < height; d.row(end) {
		if in.SkipBlanks() == '\n' {
			end = endsToken // rows have lines of their own, so a long one must not spill over
		}
		if !in.hasText() {
			in.Fail(in.Offset(), "case %d: expected %s, found %d", in.Case, plain.Plural(height, "row"), d.height)
		}
	}
	d.finish()
}

// maxPlainSquares limits the boards of readPlainRows, which needs room for a piece on every square.
const maxPlainSquares = 1 << 12

// readPlainRows is a fast path for what the judge sends: a small board of empty squares and riders,
// without separators. Such pieces need no checks, so it builds them directly and skips the records. For
// any other text it reports false and leaves the cursor where it was.
func (in *Input) readPlainRows(width, height int) bool {
	r, squares := &in.rider, int64(width)*int64(height)
	if !in.AllowRiders || squares > maxPlainSquares || squares >= int64(in.MaxPieces) {
		return false
	}
	if len(r.knights) <= int(squares) {
		r.knights = slices.Repeat([]muster.Piece{{Kind: muster.Knight}}, int(squares)+1)
		r.pieces = slices.Clone(r.knights)
	}
	copy(r.pieces[:r.used], r.knights) // the caller may have changed the last case's
	n, read := 0, 0
	for y := range height {
		for scan.IsSpace(in.Peek(read)) && read < scan.MaxHeadLine {
			read++
		}
		fits := scan.IsSpace(in.Peek(read + width))
		if fits {
			n, fits = scatterRiders(r.pieces, n, in.Window()[read:][:width], y)
		}
		if read += width; !fits {
			return false
		}
	}
	in.Skip(read)
	in.Riders, r.used = r.pieces[:n:n], n
	return true
}

// scatterRiders adds a row's riders to pieces. It writes every square to pieces[n], and advances n only
// after a rider, which avoids a branch that would often be mispredicted. If it were inlined, its loop
// would run out of registers.
//
//go:noinline
func scatterRiders(pieces []muster.Piece, n int, row []byte, y int) (_ int, ok bool) {
	seen := 0
	for x, c := range row {
		code := int(riderCodes[c]) - 1
		piece := &pieces[n]
		piece.At.X, piece.At.Y, piece.Speed = x, y, code>>1
		n += code & 1
		seen |= code
	}
	return n, seen >= 0
}

// riderCodes[c] - 1 is 0 for an empty square, twice the speed plus 1 for a rider, and -1 for anything else.
var riderCodes = [256]uint8{'.': 1, '0': 1, '1': 4, '2': 6, '3': 8, '4': 10, '5': 12, '6': 14, '7': 16, '8': 18, '9': 20}

// isRider looks for a header.
func (in *Input) isRider() bool {
	if in.Probe(in.isSpacedRow) {
		return in.Probe(in.isCountAndSize) || in.addsUp(true) || in.addsUp(false)
	}
	digits := len(in.Run(plain.MaxQuoted, scan.IsDigit))
	if digits == 0 || !in.skipNumber() {
		return false
	}
	if !in.atLineEnd() {
		return in.skipNumber()
	}
	for rows := 1; digits >= 3 && rows < muster.MaxSide && in.hasText(); rows++ {
		if in.rowWidth() != digits {
			return true
		}
	}
	return digits < 3
}

// isCountAndSize reports whether a line such as 1 3 4 is COUNT ROWS COLS and not a row. It is if the next
// line has COLS squares with no separators.
func (in *Input) isCountAndSize() bool {
	sized := in.skipSize()
	columns, ok := in.Number()
	if !sized || !ok || in.SkipBlanks() != '\n' {
		return false
	}
	in.SkipSpace()
	return len(in.Run(columns, isSquare)) == columns && in.rowWidth() == columns
}

// hasCaseCount reports whether the input starts with COUNT ROWS COLS, and not with ROWS COLS and a row of
// digits. It goes by the line breaks if they are where the judge puts them, and otherwise by which reading
// fits.
func (in *Input) hasCaseCount() bool {
	if in.Probe(in.isSpacedRow) {
		if counted := in.addsUp(true); counted || in.addsUp(false) {
			return counted
		}
	}
	if !in.skipNumber() {
		return false
	}
	nextIsRow := func(width int) bool {
		in.SkipSpace()
		return len(in.Run(width+1, scan.IsVisible)) == width
	}
	firstAlone := in.atLineEnd()
	second, ok := in.Number()
	if !ok {
		return firstAlone
	}
	pairAlone := in.atLineEnd() && !firstAlone
	thirdIsRow := nextIsRow(second)
	switch third, ok := in.Number(); {
	case !ok:
		return firstAlone && (!thirdIsRow || second == 1) // at a width of 1, a drawing without a header is likelier
	case firstAlone:
		return true
	case pairAlone && (thirdIsRow || !in.atLineEnd()):
		return false
	default:
		return nextIsRow(third) || !pairAlone && !thirdIsRow
	}
}

// addsUp reports whether the rest of the input is one line, such as 1 2 1 . 5, that reads exactly as
// headers and their boards, after a count if counted is set. A leading 1 is never taken for ROWS, since
// 1 1 3 is more likely a row than a board of one square.
func (in *Input) addsUp(counted bool) bool {
	var numbers []int // 0 for a word that is none
	for word := range bytes.FieldsSeq(in.Line(scan.MaxHeadLine)) {
		n, _ := scan.Digits(word)
		numbers = append(numbers, n)
	}
	cases, i := 0, 0
	if counted {
		i = 1
	}
	for ; i+2 < len(numbers) && numbers[i]*numbers[i+1] > 0; cases++ {
		i += 2 + numbers[i]*numbers[i+1]
	}
	fits := cases > 0 && i == len(numbers) && (counted && cases == numbers[0] || !counted && numbers[0] > 1)
	return fits && in.Probe(func() bool { in.SkipLine(); return !in.hasText() })
}
