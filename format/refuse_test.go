package format_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
)

const small = `{"width": 3, "height": 2, `

// In want, the position and the start of the message come first; each further
// part, after a |, is somewhere in the message or the hint.
var refused = []struct {
	flags, input, want string
	before             int // the cases that stand
}{
	{"", "", "1:1: the input is empty", 0},
	{"format=csv", "\ufeff \n,,\n", "1:1: the input is empty", 0},
	{"", "Sample Input\n", `1:1: expected a problem, found only "Sample Input"`, 0},
	{"", "\x00\x01\x02", `1:1: row 1 has '\x00'`, 0},

	{"", "```json\n{}\n```\n", "1:1: a Markdown code fence", 0},
	{"", "// exported today\n{}", "1:1: comments are not allowed", 0},
	{"board=8x8", "# Exported today\nx,y\n", "1:1: comments are not allowed", 0},
	{"board=8x8", "n/a,0,king\n", "1:1: expected a header", 0},
	{"board=8x8", "Units,,\n,,\n0,0,king\n", "1:1: expected a header", 0},

	{"board=8x8", "PK\x03\x04\x14\x00", "1:1: the input is a workbook|as CSV", 0},
	{"board=8x8", "\xd0\xcf\x11\xe0\xa1\xb1", "1:1: the input is an Excel", 0},
	{"", "\x1f\x8b\x08\x00", "1:1: the input is compressed", 0},
	{"", `{\rtf1\ansi 8 8`, "1:1: the input is rich text", 0},
	{"", "type octile\nheight 1\nwidth 1\nmap\n.\n", "1:1: the input is a map|--map", 0},

	{"", "2,,\n1,2,\n1,1,\n,,\n1,3,\n1,0,1\n", "3:4: row 1 has 3 squares|--format grid", 0},
	{"", "Units,,\n,,\n1,0,1\n", "2:1: this may be a gap below the title, or a row", 0},
	{"", `{"width":NaN,"height":8}`, `1:10: expected a whole number, found "NaN"`, 0},

	{"", "2\n1 1\n1\n", "3:2: expected 2 cases, found 1|--format grid", 1},
	{"", "1\n1 1\n1\n\n1 1\n2\n", `5:1: text left over after case 1: "1"`, 1},
	{"", "0\n", "1:1: the case count is 0", 0},
	{"", "99999999999999999999999\n1 1\n.", "1:1: the case count is too large", 0},
	{"", "1\n", "1:2: expected the board's size|--format grid", 0},
	{"", "1\n1 5\n", "2:4: case 1: expected 1 row, found 0", 0},
	{"", "1\n3 -3\n", `2:3: expected the number of columns, found "-3"`, 0},
	{"", "1\n0 3\n", "2:1: bad board: 3x0 has no squares", 0},
	{"", "1\n3 3\n1.1\n..\n1.2\n", "4:3: row 2 has 2 squares, but the board is 3 wide", 0},
	{"", "1\n3 3\n1.1\n....\n1.2\n", "4:4: row 2 has 4 squares", 0},
	{"", "1\n2 3\n1 . 1 .\n. 2\n", "3:6: row 1 has 4 squares", 0},
	{"", "1\n1 3\n1.1 2\n", `3:5: text left over after case 1: "2"`, 0},
	{"", "1 3\n1.1 x\n", `2:5: text left over after case 1: "x"`, 0},
	{"", "1\n2 3\n1.\n..\n.1\n", `3:3: row 1 has 2 squares|"3 2" would fit`, 0},
	{"", "1\n1 3\n1x1\n", "3:2: row 1 has 'x', which is not a square|N (a knight)", 0},
	{"", "1\n1 3\n…\n", "3:1: row 1 has '…'|three dots", 0},
	{"", "1\n1 3\n1 10 .\n", `3:3: row 1 has "10" between separators`, 0},
	{"", "1 1\n.\n1 2\n.\n", "4:2: row 1 has 1 square,", 1},
	{"", "12\n34\n", "2:3: expected the number of columns|--format grid", 0},
	{"", "1 1\n1 1\n", "2:3: text left over|--format grid", 0},
	{"", "1\n1\n.\n", "3:1: expected the number of columns|--format grid", 0},
	{"", "101\n000\n10\n", "2:1: bad board|--format grid", 0},
	{"", "1 2\nKK", "2:2: a second king|--no-ride", 0},

	{"", "8 8\nI 4\nA 3\n", "2:1: I 4 is off the board, which is 8 wide and 8 high", 0},
	{"", "8 5\nA 1\nh1\n", `3:1: h 1 is off the board|"5 8" would fit`, 0},
	{"", "8 8\nD 0\n", "2:1: D 0 is off the board", 0},
	{"", "8 8\nD 18446744073709551620\n", "2:1: D 18446744073709551620 is off", 0},
	{"", "8 8\nD 4\nA 3 H\n", "3:5: expected a number after the column H, found the end of the input", 0},
	{"", "8 8\nD 4\nA 3 5\n", `3:5: expected a square such as D 4, found "5"`, 0},
	{"", "8 8\nD 4.5\n", `2:4: expected a square such as D 4, found ".5"`, 0},
	{"", "8 8\nD 4\n8 8\nD 4\n", "3:1: a second header", 0},
	{"", "8 8\nD 4\nSample Output\n0\n", `3:1: expected a square such as D 4, found "Sample"`, 0},
	{"", "2 2\nK 1\nN 2\n", "2:1: K 1 is off the board|--format rider", 0},
	{"", "1 11\nK 1 0 0 0 0 0 0 0 0 0\n", "2:5: a second header|--format rider", 0},
	{"format=camelot", "8 8\n", "1:4: expected the king's square", 0},

	{"", "D4A9", "1:3: A9 is off the board", 0},
	{"", "D4A3\nD4A\n", "2:3: expected a number after the column A, found the end of the line", 1},
	{"", "D 4\nA 3 A 8\n", "1:1: squares on several lines|ROWS COLS|--format ioi", 0},
	{"", "D4\nA3, A8\n", "1:1: squares on several lines", 0},
	{"", "D4A3\nA3 A8\n", "2:1: squares on several lines", 1},

	{"", "1.1\n..\n", "2:3: row 2 has 2 squares", 0},
	{"", "1 1 2\n1 .\n", "2:4: row 2 has 2 squares", 0},
	{"", "1.1\n\n1.1\n", "3:1: text after a blank line", 0},
	{"", "1.1 2\n", "1:4: row 1 has a separator after 3 squares", 0},
	{"", "K..\n..k\n", "2:3: a second king|--no-ride", 0},
	{"", ".\t\t1\n.\t\t1\n", "1:4: row 1 has nothing between two tabs", 0},
	{"", "N  \n  N\n", "2:3: row 2 is not in line|write .", 0},
	{"", `{"1.1", ".."}`, "1:12: row 2 has 2 squares", 0},
	{"", `{"1.1" "..."}`, `1:8: expected "," or "}"`, 0},
	{"", `{"1.1", "...`, "1:13: expected a closing quote", 0},
	{"", "{\"1.1\"}\nReturns: 2", "2:1: text left over after the closing brace", 0},

	// Not titles.
	{"", "speed 2\n1.1\n", `1:1: "speed 2" is a setting|--map`, 0},
	{"", "Rows 2\nCols 4\n1..1\n1..1\n", `1:1: "Rows 2" is a setting`, 0},
	{"", "Sample Input\ncellsize = 0.5\n8 8\nD 4\n", `2:1: "cellsize = 0.5" is a setting`, 0},
	{"", "NNx\n1.1\n", "1:3: row 1 has 'x'", 0},
	{"", "abc\n1.1\n", "1:1: row 1 has 'a'", 0},
	{"", "oooo\n1.1\n", "1:1: row 1 has 'o'", 0},
	{"", "xyz..\n1.1\n", "1:1: row 1 has 'x'", 0},
	{"", "Input: 1.1\n...\n", "1:1: row 1 has 'I'", 0},
	{"", "Input: 8 8\nD 4\n", "1:1: expected a number after the column Input", 0},
	{"", "Input: D4A3\nD4A4\n", "1:1: expected a number after the column Input", 0},
	{"", "Input: N1/1N\nN1/N1\n", "1:1: 'I' is not a square", 0},
	{"", "In\n8 8\nD 4\n", "1:1: row 1 has 'I'", 0},
	{"", "col,row,speed\n1,2,3\n4,5,6\n", "1:1: row 1 has 'c'", 0},
	{"", "row,col\n1,2\n3,4\n", "1:1: expected a header with the columns x and y", 0},
	{"board=8x8", "row,col\n1,2\n", `1:1: expected a header with the columns x and y, lon and lat, or square, found "row,col"`, 0},
	{"board=8x8", "Units\n1,2\n", "1:1: expected a header", 0},
	{"board=8x8", "scout,1,2\nname,x,y\n", "1:1: expected a header", 0},

	{"", "8/7/N6N", "1:3: rank 2 from the top has 7 squares, but the board is 8 wide", 0},
	{"", "2/N1N*", "1:3: rank 2 from the top has 4 squares", 0},
	{"", "2/2/", "1:5: rank 3 from the top is empty", 0},
	{"", "position fen N1/2 w - - 0 1 moves a2b1", "1:29: moves are not played", 0},
	{"", `[Event "Hastings"]`, `1:2: expected FEN, found "Event"|only the position`, 0},
	{"", "2/P1", "1:3: pawns are not supported", 0},
	{"", "2/02", "1:3: '0' is not a square", 0},
	{"", "k1/1K", "1:5: a second king|--no-ride", 0},
	{"", "2/2 2/2", "1:5: more ranks after a space", 0},
	{"", "2/2\n10\n", `2:3: expected "/"|--format fen`, 1},

	{"", "x,y\n1,2\n", "1:1: CSV has no board|--board", 0},
	{"", "1,2\n3,4\n", "1:1: CSV has no board|--format grid", 0},
	{"", "Input\n1,2\n3,4\n", "1:1: expected a header|--format grid", 0},
	{"", "0,0,king\n", "1:1: CSV has no board", 0},
	{"board=8x4", "x,y\n1,5\n", "2:1: piece 0: [1, 5] is off the board|[5, 1] would fit", 0},
	{"board=8x8", "y,x,name\n1,8,Kay\n", `2:3: piece 0 ("Kay"): [8, 1] is off the board|count from 0`, 0},
	{"board=8x4", "square\na5\n", "2:1: piece 0: a5 is off the board|swapped", 0},
	{"map=.#", "0,0\n1,0\n", "2:1: piece 1: b1 [1, 0] is a wall", 0},
	{"board=8x8", "x,y,square\n0,0,a1\n", "2:1: piece 0: x and y say a8, but the square is a1", 0},
	{"board=8x8", "x,y\n1,\n", "2:3: y is empty", 0},
	{"board=8x8", "x,y\n1.5,2\n", `2:1: x: "1.5" is not a whole number`, 0},
	{"board=8x8", "x,y\n1,18446744073709551617\n", `2:3: y: "18446744073709551617" is too large`, 0},
	{"board=2000x8", "x;y\n1.000;2\n", `2:1: x: "1.000" may have a thousands separator`, 0},
	{"board=8x8", "x,y,speed\n1,2\n", "2:4: the row has 2 cells, but the header has 3", 0},
	{"board=8x8", "x,y\n1,2,3\n", "2:5: the row has 3 cells, but the header has 2", 0},
	{"board=8x8", "1,2,king,1,yes\n", "1:12: the row has 5 cells, but without a header", 0},
	{"board=8x8", "1,2,3\n", `1:5: unknown kind "3"`, 0},
	{"board=8x8", "1,2,king,0\n", "1:10: the speed is 0", 0},
	{"board=8x8", "1,2,king,-1\n", "1:10: the speed is -1", 0},
	{"board=8x8", "x,y,passenger\n1,2,maybe\n", `2:5: passenger: "maybe" is none of`, 0},
	{"board=8x8", "x,y,passenger\n1,2,1\n1,2,1\n", "3:1: only one piece may be the passenger|--no-ride", 0},
	{"board=8x8", "x,y,kind,passenger\n1,2,rook,1\n1,2,king,1\n", "3:1: only one piece may be the passenger", 0},
	{"board=8x8", "x,y,Speed (km/h)\n", `1:5: the column "Speed (km/h)" has a unit`, 0},
	{"board=8x8", "x,y,sped\n", `1:5: the column "sped" is not understood: did you mean "speed"?`, 0},
	{"board=8x8", "x,y,Weights\n", `1:5: the column "Weights" is not understood`, 0},
	{"board=8x8", "x,y,weight\n0,0,2\n1,1,\n", "3:5: the weight is empty", 0},
	{"board=8x8", "x,y,weight\n0,0,0\n", "2:1: bad weight: every piece's weight is 0", 0},
	{"board=8x8", "x,y\n1,\xa02\n", "2:3: y: |save the file as UTF-8", 0},
	{"", "8\x00 \x008\x00", "1:2: |save the file as UTF-8", 0},
	{"board=8x8", "x,y,kind,piece\n", `1:10: the column "piece" means the same as column 3`, 0},
	{"board=8x8", "x,y,name\n1,2,\"Kay\n3,4,Bors\n", "2:5: this quote is never closed", 0},
	{"board=8x8", "x,y\n\"1\"2,3\n", "2:4: text follows the closing quote", 0},

	{"", "{}", `1:2: a problem needs "pieces"`, 0},
	{"", "[]", "1:1: the array is empty", 0},
	{"", `{"pieces": []}`, "1:14: the problem has no board|--board", 0},
	{"", `{"width": 3, "pieces": []}`, `1:26: a problem needs "height"`, 0},
	{"", `{"widht": 3}`, `1:2: unknown key "widht": did you mean "width"?`, 0},
	{"", `{"width": 3, "width": 3}`, `1:14: "width" is given twice`, 0},
	{"", `{"width": "3"}`, "1:11: expected a whole number", 0},
	{"", `{"width": 0}`, "1:11: bad board: the width is 0", 0},
	{"", `{"width": 3.5}`, `1:11: "3.5" is not a whole number`, 0},
	{"", `{"width": 3,}`, `1:12: JSON allows no comma before "}"`, 0},
	{"", `{width: 3}`, "1:2: expected a key in quotes", 0},
	{"", `{"width": 1, "rows": ["."]}`, "1:22: the board is given twice", 0},
	{"", `{"rows": ["."], "width": 1}`, "1:26: the board is given twice", 0},
	{"", `{"rows": ["..", "."]}`, "1:19: row 2 has 1 square,", 0},
	{"", `{"rows": [".N"], "pieces": []}`, `1:13: no cost is given for "N"`, 0},
	{"", `{"rows": []}`, "1:12: bad board", 0},
	{"", `{"objective": "sum"}`, `1:15: unknown objective "sum"`, 0},
	{"", `{"cornerCutting": 0}`, "1:19: expected true or false", 0},
	{"", `{"meetAt": []}`, `1:12: "meetAt" allows no square`, 0},
	{"", small + `"pieces": [], "meetAt": ["d1"]}`, "1:52: the meeting square: d1 is off the board", 0},
	{"", small + `"pieces": [{}]}`, `1:39: a piece needs "at"`, 0},
	{"", small + `"pieces": [{"at": [1, 2]}]}`, "1:45: piece 0: [1, 2] is off the board|[2, 1] would fit", 0},
	{"", small + `"pieces": [{"at": [1, 1, 1]}]}`, `1:50: expected the "]" of a square`, 0},
	{"", small + `"pieces": [{"at": ""}]}`, `1:45: piece 0: "" is not a square`, 0},
	{"", small + `"pieces": [{"at": "a1", "name": "\q"}]}`, "1:59: this string has a bad escape", 0},
	{"", small + `"pieces": [{"at": "a1"}`, `1:50: expected "," or "]", found the end of the input`, 0},
	{"", small + `"pieces": []} x`, "1:41: text left over", 1},
	{"", "[" + small + `"pieces": []}`, `1:41: expected "," or "]"`, 1},
	{"", "{\"pieces\": [\n{\"at\": [1, 0]},\n{\"name\": \"é\", \"at\": [0, 0]}],\n\"rows\": [\"#.\"]}", `3:21: piece 1 ("é"): a1 [0, 0] is a wall`, 0},

	{"board=8x8", small + `"pieces": []}`, "1:11: the board is given twice", 0},
	{"board=8x8", "8 8\nD 4\n", "1:1: the board is given twice: this camelot input", 0},
	{"board=8x8", "1.1\n", "1:1: the board is given twice: this grid input", 0},
	{"board=8x8 format=ioi", "D4", "1:1: the board is given twice", 0},
	{"at=b1", "1 2\n..\n1 1\n.\n", " case 2: the meeting square: b1 is off the board", 1},
	{"at=0,1", "..", " case 1: the meeting square: [0, 1] is off the board|[1, 0] would fit", 0},
	{"at=0,0", "#.", " case 1: the meeting square: a1 [0, 0] is a wall", 0},
	{"at=1,x", "..", ` case 1: the meeting square: "1,x" is not a square`, 0},
}

func TestRefused(t *testing.T) {
	for _, c := range refused {
		cases, err := read(t, c.input, options(t, c.flags))
		got, want := report(err), strings.Split(c.want, "|")
		ok := strings.HasPrefix(got, "input:"+want[0]) && len(cases) == c.before
		for _, part := range want[1:] {
			ok = ok && strings.Contains(got, part)
		}
		if !ok {
			t.Errorf("%q: got %d cases and\n%swant %d and %s", c.input, len(cases), got, c.before, c.want)
		}
	}
}

func TestPlainFaultGetsNoHint(t *testing.T) {
	if _, err := read(t, "8 8\nI 4\nA 3\n", format.Options{}); err == nil || strings.Contains(report(err), "hint") {
		t.Errorf("got %s", report(err))
	}
}

func TestAHintIsGivenOnce(t *testing.T) {
	if _, err := read(t, "1 2 32 3", format.Options{}); strings.Count(report(err), "--format grid") != 1 {
		t.Errorf("got %s", report(err))
	}
}

func TestErrorsWrapTheLibrarys(t *testing.T) {
	for input, want := range map[string]error{
		"8 8 Z 1":            muster.ErrOffBoard,
		"0 0":                muster.ErrBadBoard,
		"KK":                 muster.ErrTwoPassengers,
		`{"objective": "x"}`: muster.ErrBadObjective,
		small + `"pieces": [{"at": "a1", "kind": "x"}]}`: muster.ErrBadKind,
		small + `"pieces": [{"at": "x"}]}`:               muster.ErrBadSquare,
		`{"rows": ["#"], "pieces": [{"at":"a1"}]}`:       muster.ErrOnWall,
	} {
		if _, err := read(t, input, format.Options{}); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", input, err, want)
		}
	}
}

func TestReportIsClippedAndEscaped(t *testing.T) {
	input := "8 8" + strings.Repeat(" D 4", 100_000) + "\t\x1b[2J\u202e" + strings.Repeat("z", 100)
	_, err := collect(strings.NewReader(input), format.Options{Name: "a\nb"})
	want := `a\nb:1:400005: expected a square such as D 4, found "\x1b[2J\u202e` + strings.Repeat("z", 34) + "…\"\n" +
		"  …" + strings.Repeat("D 4 ", 12) + `\x1b[2J\u202e` + strings.Repeat("z", 42) + "…\n" +
		strings.Repeat(" ", 51) + "^\n"
	if got := report(err); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEarlyPieceKeepsItsPosition(t *testing.T) {
	input := "{\"pieces\": [\n  {\"at\": [9, 9]}" + strings.Repeat(",\n  {\"at\": [0, 0]}", 300_000) + `], "width": 1, "height": 1}`
	_, err := collect(strings.NewReader(input), format.Options{})
	if want := "input:2:10: piece 0: [9, 9] is off the board"; !strings.HasPrefix(report(err), want) {
		t.Errorf("got %s, want %s", report(err), want)
	}
}
