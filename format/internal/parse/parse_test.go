package parse

import (
	"fmt"
	"strings"
	"testing"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// listed describes records, each as LINE:COLUMN and what was written there.
func listed(list *record.Pieces) (all []string) {
	for i := range list.Len() {
		p := list.At(i)
		words := []string{fmt.Sprintf("%d:%d %v,%v", p.At.Line, p.At.Column, p.X, p.Y), list.Squares.Get(i), list.Names.Get(i)}
		if p.Kind > 0 {
			words = append(words, list.Kinds.All[p.Kind-1].Text)
		}
		if p.Class > 0 {
			words = append(words, list.Classes.All[p.Class-1].Text)
		}
		if p.Passenger {
			words = append(words, "rides")
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return all
}

// A parser gives what was written, with its place, even where no board or rule would allow it.
func TestParsersGivePlainRecords(t *testing.T) {
	for _, c := range []struct {
		format      *Format
		text, wants string
	}{
		{&Camelot, "3 4\nA 1\n D3", `4x3 ["2:1 0,2 king rides" "3:2 3,0"] []`},
		{&IOI, "A1H8", `8x8 ["1:1 0,7 king rides" "1:3 7,0"] []`},
		{&Rider, "1 3\nK.K\n", `3x1 ["2:1 0,0 king rides" "2:3 2,0 king rides"] []`},
		{&Grid, "#.\n.N\n", `2x2 ["2:2 1,1"] []`},
		{&FEN, "1q/n1", `2x2 ["1:2 1,0 queen" "1:4 0,1"] []`},
		{&CSV, "name;x;y;kind;class;square\né;-1,5;900;dragon;boat;\n;;;;;z99\n", `["2:3 -1.5,900 é dragon boat" "3:6 NaN,0 z99"] []`},
		{&JSON, `{"pieces": [{"class": "boat", "at": [0.5, -2]}], "meetAt": ["z99"]}`, `["1:37 0.5,-2 boat"] ["1:61 NaN,0 z99"]`},
		{&Scenario, "0 a.map 1 2 3 4 5\n", `a.map ["1:9 1,2"] ["1:13 3,4"]`},
	} {
		in := &Input{Scanner: scan.New(strings.NewReader(c.text), ""), HasBoard: !c.format.Chess, MaxPieces: 10}
		err := diag.Catch(func() {
			in.Open(c.format)
			in.Read()
		})
		board := in.MapFile.Text
		if in.Board != nil {
			board = fmt.Sprintf("%dx%d", in.Board.Width(), in.Board.Height())
		}
		if got := strings.TrimSpace(fmt.Sprintf("%s %q %q", board, listed(&in.Pieces), listed(&in.MeetAt))); err != nil || got != c.wants {
			t.Errorf("%s %q:\n got %s, %v\nwant %s", c.format.Name, c.text, got, err, c.wants)
		}
	}
}
