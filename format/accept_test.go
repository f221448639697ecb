package format_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/muster/format"
)

const (
	corners = "3x3 knight@0,0 knight@2,0 knight@0,2 knight*2@2,2" // 1.1 / ... / 1.2
	court   = "8x8 king^@3,4 knight@0,5 knight@7,0"               // D4 A3 H8
	pair    = "csv 8x8 knight@1,2 king*3@7,0"
)

var accepted = []struct{ name, flags, input, want string }{
	{"rider", "", "2\n\n3 3\n1.1\n...\n1.2\n\n1 2\n.9\n", "rider " + corners + "; rider 2x1 knight*9@1,0"},
	{"rider without a count", "", "3 3\n1.1\n...\n1.2\n1 1\n.\n", "rider " + corners + "; rider 1x1"},
	{"rider of digits without a count", "", "3 3\n101\n000\n102\n", "rider " + corners},
	{"rider on one line", "", "2 3 3 1.1 ... 1.2 1 1 .", "rider " + corners + "; rider 1x1"},
	{"rider of digits on one line", "", "1 3 3 101 000 102", "rider " + corners},
	{"rider on one line without a count", "", "3 3 101 000 102", "rider " + corners},
	{"rider spaced on one line", "format=rider", "2 3 3 1 . 1 . . . 1 . 2 1 1 .", "rider " + corners + "; rider 1x1"},
	{"rider one square wide on one line", "", "2 2 1 . 5 1 1 1", "rider 1x2 knight*5@0,1; rider 1x1 knight@0,0"},
	{"rider spaced on its only line", "", "2 2 N . . 3\n", "rider 2x2 knight@0,0 knight*3@1,1"},
	{"rider spaced whose size looks like a count", "", "2 2 1 1 . .", "rider 2x2 knight@0,0 knight@1,0"},
	{"rider a token a line", "", "1\n3\n3\n1.1\n...\n1.2\n", "rider " + corners},
	{"rider a token a line without a count", "", "3\n3\n1.1\n...\n1.2\n", "rider " + corners},
	{"rider with the count beside the size", "", "1 3 3\n1.1\n...\n1.2\n", "rider " + corners},
	{"rider with the size broken", "", "1 3\n3\n1.1\n...\n1.2\n", "rider " + corners},
	{"rider spaced", "", "1\n3 3\n1 . 1\n. . .\n1 . 2\n", "rider " + corners},
	{"rider spaced without a count", "", "3 3\n1 0 1\n0 0 0\n1 0 2\n", "rider " + corners},
	{"rider with commas", "", "1\n3,3\n1,,1\n,,\n1, ., 2\n", "rider " + corners},
	{"rider from a spreadsheet", "", "1,,\n,,\n3,3,\n1,,1\n,,\n1,,2\n", "rider " + corners},
	{"rider from a spreadsheet without a count", "", "3;3;\n1;0;1\n0;0;0\n1;0;2\n", "rider " + corners},
	{"rider with blank lines between rows", "", "1\n3 3\n\n1.1\n\n...\n\n1.2\n", "rider " + corners},
	{"rider one square wide", "", "2 1\n1\n2\n", "rider 1x2 knight@0,0 knight*2@0,1"},
	{"rider with walls and a king", "", "2 3\nk#.\n..N\n", "rider .#./... king^@0,0 knight@2,1"},
	{"rider whose row looks like a square", "", "2 2\nK1\n..\n", "rider 2x2 king^@0,0 knight@1,0"},
	{"rider with a count of three digits", "", "100\n" + strings.Repeat("1 1\n.\n", 100), strings.Repeat("rider 1x1; ", 99) + "rider 1x1"},

	{"camelot", "", "8 8\nD 4\nA 3 H 8\n", "camelot " + court},
	{"camelot on one line", "", "8 8 D 4 A 3 H 8", "camelot " + court},
	{"camelot a token a line", "", "8\n8\nD\n4\nA\n3\nH\n8\n", "camelot " + court},
	{"camelot with commas", "", "8,8\nD,4\nA3, H8,\n", "camelot " + court},
	{"camelot from a spreadsheet", "", "8,8,,\nD,4,,\nA,3,H,8\n", "camelot " + court},
	{"camelot run together", "", "8 8\nD4A3H8", "camelot " + court},
	{"camelot with a king on K", "", "2 11\nK 1\n", "camelot 11x2 king^@10,1"},
	{"camelot beyond Z", "", "2 30\nAB 2\nn1\n", "camelot 30x2 king^@27,0 knight@13,1"},
	{"camelot without a ride", "no-ride", "1 1\nA 1\n", "camelot 1x1 king@0,0"},

	{"ioi", "", "D4A3H8\n", "ioi " + court},
	{"ioi a case a line", "", "D4A3H8\n\nA1\nA8B8\n", "ioi " + court + "; ioi 8x8 king^@0,7; ioi 8x8 king^@0,0 knight@1,0"},
	{"ioi separated", "", "D 4, A3 H8\n", "ioi " + court},
	{"ioi separated and named", "format=ioi", "D4 A3 H8\nA 1\n", "ioi " + court + "; ioi 8x8 king^@0,7"},

	{"grid", "", "1.1\n...\n1.2\n", "grid " + corners},
	{"grid of digits", "", "101\n000\n102\n", "grid " + corners},
	{"grid of one row of digits", "", "102", "grid 3x1 knight@0,0 knight*2@2,0"},
	{"grid two digits wide", "format=grid", "10\n02\n", "grid 2x2 knight@0,0 knight*2@1,1"},
	{"grid spaced", "", "1 0 1\n0 0 0\n1 0 2\n", "grid " + corners},
	{"grid of one spaced row", "", "1 2 . . 1", "grid 5x1 knight@0,0 knight*2@1,0 knight@4,0"},
	{"grid whose first row would be a case", "", "1 1 .\n. . .", "grid 3x2 knight@0,0 knight@1,0"},
	{"grid of one short spaced row", "", "1 1 3", "grid 3x1 knight@0,0 knight@1,0 knight*3@2,0"},
	{"grid spaced two wide", "", "1 .\n. 2\n", "grid 2x2 knight@0,0 knight*2@1,1"},
	{"grid with commas", "", "1,,1\n,,\n1,,2\n", "grid " + corners},
	{"grid that starts like a count", "", "1,,\n,,\n,1,2\n", "grid 3x3 knight@0,0 knight@1,2 knight*2@2,2"},
	{"grid that starts like a size", "", "1,2,\n,,\n", "grid 3x2 knight@0,0 knight*2@1,0"},
	{"grid with semicolons", "", "1;0;1\n;;\n1;;2\n", "grid " + corners},
	{"grid indented", "", "1.1\n  ...\n  1.2\n", "grid " + corners},
	{"grid with a word for a row", "", "NNK\n#..\n", "grid .../#.. knight@0,0 knight@1,0 king^@2,0"},
	{"grid with two kings", "no-ride", "K.k", "grid 3x1 king@0,0 king@2,0"},
	{"topcoder", "", `{"1.1", "...", "1.2"}`, "grid " + corners},
	{"topcoder of one row", "", `{"N."}`, "grid 2x1 knight@0,0"},

	{"fen", "", "7N/8/8/8/3K4/N7/8/8 w - - 0 1\n", "fen 8x8 knight@7,0 king^@3,4 knight@0,5"},
	{"fen of any size", "", "q10/10r\nb*/2\n", "fen 11x2 queen@0,0 rook@10,1; fen .#/.. bishop@0,0"},
	{"fen that starts with a word", "", "rnb/3", "fen 3x2 rook@0,0 knight@1,0 bishop@2,0"},
	{"fen that starts like a square", "", "b1/2", "fen 2x2 bishop@0,0"},
	{"fen in a tag of PGN", "", `[FEN "N1/1n w - - 0 1"]` + "\n" + `[FEN "q1/2"]`, "fen 2x2 knight@0,0 knight@1,1; fen 2x2 queen@0,0"},
	{"fen in a command of UCI", "", "position fen N1/1n w - - 0 1\nposition fen q1/2\n", "fen 2x2 knight@0,0 knight@1,1; fen 2x2 queen@0,0"},
	{"fen of one rank", "format=fen", "rnb", "fen 3x1 rook@0,0 knight@1,0 bishop@2,0"},
	{"fen on a huge board", "", "N999999" + strings.Repeat("/1000000", 4), "fen 1000000x5 knight@0,0"},

	{"csv", "board=8x8", "x,y,kind,speed\n1,2,,\n7,0,king,3\n", pair},
	{"csv without a header", "board=8x8", "1,2\n7,0,king,3\n", pair},
	{"csv in any order", "board=8x8", "speed,note,type,y,x\n1,a b,knight,2,1\n3,,king,0,7\n", pair},
	{"csv by square", "board=8x8", "square,piece,speed\nb6,,\nh 8,king,3\n", pair},
	{"csv by both", "board=8x8", "square,x,y,kind,speed\nb6,1,2,,\nh8,,,king,3\n", pair},
	{"csv with an index", "board=8x8", ",x,y,kind,speed\n0,1.0,2e0,knight,1.00\n1,+7,-0,king,3.0\n", pair},
	{"csv with semicolons", "board=8x8", "x;y;kind;speed\n1,0;2;;\n7;0;king;3,0\n", pair},
	{"csv with semicolons and no header", "board=8x8", "1,0;2,0\n7;0;king;3\n", pair},
	{"csv with tabs", "board=8x8", "\tx\ty\tkind\tspeed\n\t1\t2\t\t\n\t7\t0\tking\t3\n", pair},
	{"csv with sep", "board=8x8", "sep=|\nx|y|kind|speed\n1|2||\n7|0|king|3\n", pair},
	{"csv with empty rows", "board=8x8", ",,,\nx,y,kind,speed,,\n,,,\n1,2,,\n\n7,0,king,3,,,,\n\"\",\n", pair},
	{"csv quoted and padded", "board=8x8", `"x", "y" ,“kind”,speed` + "\n\"1\", 2 ,\"\",\n7,0,\" king \",3\n", pair},
	{"csv with units and weights", "board=8x8", "X (m),y_m,Weight [kg],height\n1,2,5,9\n3,4,0,9\n", "csv 8x8 knightw5@1,2 knightw0@3,4"},
	{"csv without pieces", "board=2x2", "x,y\n", "csv 2x2"},
	{"csv with passengers", "map=.#", "x,y,passenger\n0,0,no\n0,0,yes\n0,0,0\n0,0,false\n", "csv .# knight@0,0 knight^@0,0 knight@0,0 knight@0,0"},
	{"csv with names", "board=1x1", "name,x,y\n,0,0\n\"a, \"\"b\"\"\nc\",0,0\n,0,0\n", "csv 1x1 knight@0,0 knight@0,0(a, \"b\"\nc) knight@0,0"},
	{"csv with curly quotes across rows", "board=8x8", "x,y,name\n0,0,“hold\n7,7,go”\n", "csv 8x8 knight@0,0(“hold) knight@7,7(go”)"},
	{"csv with curly quotes in a name", "board=1x1", "name,x,y\n“Ace” of spades,0,0\n“a, b” ,0,0\n", "csv 1x1 knight@0,0(“Ace” of spades) knight@0,0(a, b)"},
	{"csv with a pair in Windows-1252", "board=1x1", "x,y,name\n0,0,a \x93JOS\xc9\x94\n", "csv 1x1 knight@0,0(a \ufffdJOS\u0254)"},
	{"csv in Windows-1252", "board=1x1", "name,x,y\nRen\xe9e,0,0\n", "csv 1x1 knight@0,0(Ren\ufffde)"},

	{"json", "", `{"width": 8, "height": 8, "pieces": [{"at": "d4", "kind": "king", "passenger": true}, {"at": [0, 5]}, {"at": "H 8"}]}`, "json " + court},
	{"json with the board last", "", `{"pieces": [{"at": "a1", "speed": 2.0}], "meetAt": ["b2", [0, 1]], "rows": ["#.", ".."]}`, "json #./.. knight*2@0,1 meet@1,0 meet@0,1"},
	{"json with settings", "", `{"width": 1, "height": 1e0, "objective": "makespan", "cornerCutting": false, "pieces": []}`, "json 1x1 makespan no-cutting"},
	{"json with a schema", "", `{"$schema": "problem.schema.json", "width": 1, "height": 1, "pieces": []}`, "json 1x1"},
	{"json with nulls", "", `{"width": 1, "height": 1, "rows": null, "pieces": [{"at": "a1", "kind": null}]}`, "json 1x1 knight@0,0"},
	{"json in an array", "board=1x1", `[{"pieces": []}, {"pieces": [{"at": "a1"}]}]`, "json 1x1; json 1x1 knight@0,0"},
	{"json a line", "board=1x1", `{"pieces": [{"at": "a1", "name": "x"}], "meetAt": ["a1"]}` + "\n" + `{"pieces": [{"at": "a1"}]}`, "json 1x1 knight@0,0(x) meet@0,0; json 1x1 knight@0,0"},
	{"json with names", "board=1x1", `{"pieces": [{"at": "a1", "name": "“a” \"b\" \u00e9\ud83d\ude00\\"}]}`, `json 1x1 knight@0,0(“a” "b" é😀\)`},
	{"json overridden", "objective=total no-ride no-corner-cutting at=1,0 at=A1", `{"width": 2, "height": 2, "objective": "makespan", "cornerCutting": true, "meetAt": ["b1"],
		"pieces": [{"at": "a1", "passenger": true}, {"at": "a1", "passenger": true}]}`, "json 2x2 knight@0,1 knight@0,1 no-cutting meet@1,0 meet@0,1"},

	{"a meeting square for each case", "at=a1", "1 1\n.\n3 1\n.\n.\n.\n", "rider 1x1 meet@0,0; rider 1x3 meet@0,2"},
}

func TestAccepted(t *testing.T) {
	for _, c := range accepted {
		t.Run(c.name, func(t *testing.T) {
			o := options(t, c.flags)
			cases, err := read(t, c.input, o)
			if got := sketch(cases...); err != nil || got != c.want {
				t.Fatalf("got  %s\nwant %s\n%s", got, c.want, report(err))
			}
			o.Format = cases[0].Format
			if cases, err = read(t, c.input, o); err != nil || sketch(cases...) != c.want {
				t.Errorf("with the format named, got %s\n%s", sketch(cases...), report(err))
			}
		})
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func inUTF16(order binary.AppendByteOrder, mark string) func(string) string {
	return func(text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(mark + text)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
}

// savings are the ways in which text gets saved and pasted, and still means the same.
var savings = map[string]func(string) string{
	"CRLF":               replacing("\n", "\r\n"),
	"CR":                 replacing("\n", "\r"),
	"byte-order mark":    func(text string) string { return "\ufeff" + text },
	"UTF-16LE":           inUTF16(binary.LittleEndian, "\ufeff"),
	"UTF-16BE":           inUTF16(binary.BigEndian, "\ufeff"),
	"no-break spaces":    replacing(" ", "\u00a0"),
	"narrow spaces":      replacing(" ", "\u202f\u200b"),
	"curly quotes":       replacing(`{"`, "{“", ` "`, " “", `["`, "[“", `"`, "”"),
	"tabs":               replacing(" ", "\t"),
	"trailing spaces":    replacing("\n", "  \n"),
	"blank lines around": func(text string) string { return "\n \n" + text + "\n\t\n\n" },
	"no last newline":    func(text string) string { return strings.TrimSuffix(text, "\n") },
	"Ctrl-Z":             func(text string) string { return text + "\x1a" },
	"upper case":         strings.ToUpper,
	"lower case":         strings.ToLower,
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	for _, c := range accepted {
		if strings.Contains(c.want, "(") || strings.Contains(c.input, `""`) {
			continue // a name keeps its own letters and quotes
		}
		for name, save := range savings {
			if cases, err := read(t, save(c.input), options(t, c.flags)); err != nil || sketch(cases...) != c.want {
				t.Errorf("%s, %s: got %s\n%s", c.name, name, sketch(cases...), report(err))
			}
		}
	}
}

func TestTitlesAreSkippedAndNoted(t *testing.T) {
	for _, title := range []string{"Sample Input", "SAMPLE INPUT (file camelot.in)", "Input:", "Example 2", "Board", "Пример", "Units, March"} {
		for _, c := range accepted {
			if strings.HasPrefix(c.want, "csv") && !strings.Contains(c.input, "x") || strings.Contains(c.input, "sep=") {
				continue // only above a header
			}
			if title == "Units, March" && strings.HasPrefix(c.want, "grid") {
				continue // it might name the columns
			}
			o, notes := options(t, c.flags), []string(nil)
			o.Note = func(note string) { notes = append(notes, note) }
			cases, err := read(t, "\n"+title+"\n\n"+c.input, o)
			if err != nil || sketch(cases...) != c.want || len(notes) == 0 || notes[0] != fmt.Sprintf("input:2: skipped the title %q", title) {
				t.Errorf("%q above %s: got %s, notes %q\n%s", title, c.name, sketch(cases...), notes, report(err))
			}
		}
	}
}

func TestNotes(t *testing.T) {
	for input, want := range map[string][]string{
		"x,y,kind\n":                      nil,
		",x,y,\n":                         nil,
		"x,y,team\n":                      {`u\a.csv:1: ignored the column "team"`},
		"Army\x1b[2J,,\nDay 3\nx,id,y,hp": {`u\a.csv:1: skipped the title "Army\x1b[2J"`, `u\a.csv:2: skipped the title "Day 3"`, `u\a.csv:3: ignored the columns "id" and "hp"`},
	} {
		var notes []string
		o := format.Options{Name: "u\a.csv", Board: board(t, "1x1"), Note: func(note string) { notes = append(notes, note) }}
		if _, err := read(t, input, o); err != nil || !slices.Equal(notes, want) {
			t.Errorf("%q: got %q, %v; want %q", input, notes, err, want)
		}
	}
}
