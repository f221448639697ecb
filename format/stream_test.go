package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

var errBroken = errors.New("broken disk")

func brokenAfter(text string) io.Reader {
	return io.MultiReader(strings.NewReader(text), iotest.ErrReader(errBroken))
}

// A reader that asked for more would meet the failure, and report it.
func TestCaseComesBeforeLaterInput(t *testing.T) {
	for input, want := range map[string]int{
		"9\n\n1 3\n1.1\n":                  1,
		"100\n\n1 3\n1.1\n\n1 1\n1\n":      2,
		"100\r\n1 3\r\n1 . 1\r":            1,
		"1 1\n5\n":                         1,
		"1 2\n1 1\n":                       1,
		"Sample Input\n2\n1 1\n1\n":        1,
		"9 1 3 1.1 1 3 ":                   1,
		"D4A3\nD4\n":                       2,
		"N1/1N w\n":                        1,
		small + `"pieces": []}`:            1,
		"[" + small + `"pieces": []}`:      1,
		savings["UTF-16LE"]("2\n1 1\n1\n"): 1,
	} {
		if cases, err := collect(brokenAfter(input), format.Options{}); len(cases) != want || !errors.Is(err, errBroken) {
			t.Errorf("%q: got %d cases and %v, want %d", input, len(cases), err, want)
		}
	}
}

func TestFailedReadIsNeverTheEnd(t *testing.T) {
	for _, c := range accepted {
		for _, input := range []string{c.input, savings["UTF-16BE"](strings.ToValidUTF8(c.input, ""))} {
			whole, _ := collect(strings.NewReader(input), options(t, c.flags))
			for cut := range min(len(input), 300) + 1 {
				cases, err := collect(brokenAfter(input[:cut]), options(t, c.flags))
				if !errors.Is(err, errBroken) || len(cases) > len(whole) || sketch(cases...) != sketch(whole[:len(cases)]...) {
					t.Fatalf("%q: got %s and %v", input[:cut], sketch(cases...), err)
				}
			}
		}
	}
	if _, err := format.ReadMap(brokenAfter("..\n..\n"), format.Options{Name: "map"}); !errors.Is(err, errBroken) {
		t.Errorf("a map: got %v", err)
	}
	if _, err := results(brokenAfter(`{"feasible": false}`)); !errors.Is(err, errBroken) {
		t.Errorf("a plan: got %v", err)
	}
}

func TestErrorIsFinal(t *testing.T) {
	r := format.NewReader(strings.NewReader("Z9\nD4\n"), format.Options{})
	_, first := r.Next()
	if c, second := r.Next(); first == nil || second != first || c != nil {
		t.Errorf("got %v, then %v and %v", first, c, second)
	}
}

func TestBatchAllocatesNothing(t *testing.T) {
	if sharedtest.Racing() {
		t.Skip("the race detector empties pools at random")
	}
	for _, text := range []string{
		"3 3\n1.1\n...\n1.2\n2 4\n9..1\n....\n", "3 3 1.1 ... 1.2 ", "1 3\r\nK . N\r\n", "D4A3A8\n", "N1/1q\n",
		small + `"pieces": [{"at": [0, 1], "kind": "king"}, {"at": [0, 1], "kind": "rook"}]}`,
	} {
		r := format.NewReader(forever("", text), format.Options{})
		allocations := testing.AllocsPerRun(1, func() {
			for range 20_000 {
				if _, err := r.Next(); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations > 0 {
			t.Errorf("%q: %v allocations", text, allocations)
		}
	}
}

func TestCallerMayChangeTheCase(t *testing.T) {
	r := format.NewReader(strings.NewReader("1 2\n1.\n1 2\n22\n"), format.Options{})
	c, _ := r.Next()
	spoilt := muster.Piece{Kind: muster.Queen, Passenger: true}
	c.Problem.Pieces[0], c.Number, c.Problem.Objective = spoilt, 7, muster.Makespan
	c.Problem.Pieces = append(c.Problem.Pieces, spoilt)
	if c, _ = r.Next(); c.Number != 2 || sketch(*c) != "rider 2x1 knight*2@0,0 knight*2@1,0" {
		t.Errorf("got case %d: %s", c.Number, sketch(*c))
	}
}

func TestBatchAcrossBuffers(t *testing.T) {
	text := riderBatch(1500)
	cases, err := read(t, string(text), format.Options{})
	var written bytes.Buffer
	if err = errors.Join(err, format.Write(&written, format.Rider, cases...)); err != nil || !bytes.Equal(written.Bytes(), text) {
		t.Errorf("the batch has changed: %v", err)
	}
}

func TestCrowd(t *testing.T) {
	const count = 40_000
	kinds := []muster.Kind{muster.Knight, muster.Knight, muster.Queen, muster.Camel}
	want := format.Document{Format: format.CSV, Problem: muster.Problem{Board: board(t, "1000x1000")}}
	text := []byte("x,y,kind,speed,passenger,name\n")
	for i := range count {
		p := muster.Piece{At: muster.Square{X: i % 1000, Y: i % 997}, Kind: kinds[i/3%4], Speed: 1 + i%64, Passenger: i == 100}
		name := ""
		if i%10_000 == 5 {
			name = fmt.Sprint("no. ", i)
		}
		text = fmt.Appendf(text, "%d,%d,%v,%d,%v,%q\n", p.At.X, p.At.Y, p.Kind, p.Speed, p.Passenger, name)
		want.Problem.Pieces, want.Names = append(want.Problem.Pieces, p), append(want.Names, name)
	}
	if got, err := read(t, string(text), format.Options{Board: want.Problem.Board}); err != nil || sketch(got...) != sketch(want) {
		t.Errorf("the crowd has changed: %v", err)
	}
}

func TestCrowdBeforeItsBoard(t *testing.T) {
	var pieces, squares []string
	for i := range 40_000 {
		at := []string{fmt.Sprintf("[%d, %d]", i%1000, i%997), fmt.Sprintf(`"c%d"`, 1+i%1000)}[i%2]
		pieces, squares = append(pieces, `{"at": `+at+"}"), append(squares, at)
	}
	const size = `"width": 1000, "height": 1000`
	lists := `"pieces": [` + strings.Join(pieces, ",") + `], "meetAt": [` + strings.Join(squares, ",") + "]"
	first, last := mustRead(t, "{"+size+", "+lists+"}")[0].Problem, mustRead(t, "{"+lists+", "+size+"}")[0].Problem
	if !slices.Equal(last.Pieces, first.Pieces) ||
		!slices.EqualFunc(last.MeetAt, first.Pieces, func(s muster.Square, p muster.Piece) bool { return s == p.At }) {
		t.Error("the squares have changed")
	}
}
