package format_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

var anyProblem = sharedtest.Problems(sharedtest.Scope{Widths: rapid.IntRange(1, 40), Heights: rapid.IntRange(1, 12), Pieces: rapid.IntRange(0, 5)})

func mustRead(t testing.TB, input string) []format.Document {
	t.Helper()
	cases, err := collect(strings.NewReader(input), format.Options{})
	if err != nil {
		t.Fatal(report(err))
	}
	return cases
}

func TestWrite(t *testing.T) {
	const kingLast = `{"width": 8, "height": 8, "pieces": [{"at": "a3"}, {"at": "h8"}, {"at": "d4", "kind": "king", "passenger": true}]}`
	const everything = `{"rows": [".#"], "objective": "makespan", "cornerCutting": false, "meetAt": [[0, 0], [0, 0]], "pieces": ` +
		`[{"at": [0, 0], "kind": "knight+bishop", "speed": 2, "passenger": true, "name": "é\u001b\u00a0\""}, {"at": [0, 0]}]}` + "\n"
	for _, c := range []struct {
		to          format.Format
		input, want string
	}{
		{format.Rider, "1 3 1.9 2 1 . 2", "2\n\n1 3\n1.9\n\n2 1\n.\n2\n"},
		{format.Rider, small + `"pieces": [{"at": "c1"}, {"at": "a2", "speed": 2}]}`, "1\n\n2 3\n2..\n..1\n"},
		{format.Camelot, kingLast, "8 8\nD 4\nA 3 H 8\n"},
		{format.Camelot, "10 27 aa10", "10 27\nAA 10\n"},
		{format.Camelot, "2 2 a1" + strings.Repeat("b2", 11), "2 2\nA 1\n" + strings.Repeat("B 2 ", 9) + "B 2\nB 2\n"},
		{format.IOI, kingLast + kingLast, "D4A3H8\nD4A3H8\n"},
		{format.JSON, everything, everything},
	} {
		var out strings.Builder
		if err := format.Write(&out, c.to, mustRead(t, c.input)...); err != nil || out.String() != c.want {
			t.Errorf("%q as %v: got %q, %v; want %q", c.input, c.to, &out, err, c.want)
		}
	}
}

func TestWriteRefuses(t *testing.T) {
	for _, c := range []struct {
		to          format.Format
		input, want string
	}{
		{format.Rider, "1 1 . 1 2 .#", "case 2: rider cannot hold walls"},
		{format.Rider, "K.", "the kind king"},
		{format.Rider, small + `"pieces": [{"at": "a1", "passenger": true}]}`, "a passenger"},
		{format.Rider, small + `"pieces": [{"at": "a1", "speed": 10}]}`, "a speed above 9"},
		{format.Rider, small + `"pieces": [{"at": "a1"}, {"at": "b1"}, {"at": "a1"}]}`, "two pieces on a1"},
		{format.Rider, small + `"pieces": [], "objective": "makespan"}`, "the objective makespan"},
		{format.Rider, small + `"pieces": [], "meetAt": ["a1"]}`, "meeting squares"},
		{format.Rider, `{"width": 1e6, "height": 1e6, "pieces": []}`, "so large a board"},
		{format.Camelot, "N.", "without a king"},
		{format.Camelot, "K.2", "a speed above 1"},
		{format.Camelot, "Kq/2", "the kind queen"},
		{format.Camelot, small + `"pieces": [{"at": "a1", "passenger": true}]}`, "not a king"},
		{format.Camelot, "D4\nD4", "2 cases"},
		{format.IOI, "K.", "other than 8x8"},
	} {
		var out strings.Builder
		err := format.Write(&out, c.to, mustRead(t, c.input)...)
		if !errors.Is(err, format.ErrCannotHold) || !strings.Contains(err.Error(), c.want) || out.Len() > 0 {
			t.Errorf("%q as %v: got %q, %v; want %s", c.input, c.to, &out, err, c.want)
		}
	}
	if err := format.Write(io.Discard, format.FEN, mustRead(t, "N.")...); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("fen: got %v", err)
	}
	if err := format.Write(io.Discard, format.JSON, format.Document{}); !errors.Is(err, muster.ErrBadBoard) {
		t.Errorf("no board: got %v", err)
	}
	closed, w := io.Pipe()
	closed.Close()
	if err := format.Write(w, format.JSON, mustRead(t, "N.")...); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe: got %v", err)
	}
}

func TestJSONHoldsEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := format.Document{Format: format.JSON, Problem: anyProblem.Draw(t, "problem")}
		c.Names = rapid.SliceOfN(rapid.String(), len(c.Problem.Pieces), len(c.Problem.Pieces)).Draw(t, "names")
		var text bytes.Buffer
		if err := format.Write(&text, format.JSON, c); err != nil || !json.Valid(text.Bytes()) {
			t.Fatalf("wrote %s, %v", &text, err)
		}
		if got, err := collect(&text, format.Options{}); err != nil || sharedtest.Diff(got[0].Problem, c.Problem) != "" || sketch(got...) != sketch(c) {
			t.Fatalf("got %s, %v; want %s", sketch(got...), err, sketch(c))
		}
	})
}
