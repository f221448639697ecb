package format_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

func TestMain(m *testing.M) {
	sharedtest.Seed(300)
	m.Run()
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func board(t testing.TB, size string) *muster.Board {
	t.Helper()
	b, err := format.ParseSize(size)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// options reads flags such as "format=grid no-ride".
func options(t testing.TB, flags string) (o format.Options) {
	t.Helper()
	for flag := range strings.FieldsSeq(flags) {
		var err error
		switch name, value, _ := strings.Cut(flag, "="); name {
		case "format":
			o.Format, err = format.ParseFormat(value)
		case "board":
			o.Board = board(t, value)
		case "map":
			o.Board, err = muster.ParseBoard(strings.Split(value, "/")...)
		case "objective":
			err = o.Rules.Set(name, value)
		case "at":
			o.MeetAt = append(o.MeetAt, value)
		case "no-ride":
			o.NoRide = true
		case "no-corner-cutting":
			o.Rules.NoCornerCutting = true
		default:
			t.Fatalf("unknown flag %q", flag)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return o
}

// collect returns the cases before the end or an error.
func collect(input io.Reader, o format.Options) (cases []format.Document, err error) {
	for r := format.NewReader(input, o); ; {
		c, err := r.Next()
		if err == io.EOF {
			return cases, nil
		} else if err != nil {
			return cases, err
		}
		cases = append(cases, *c.Clone())
	}
}

// read is collect, and checks that nothing hangs on how the text arrives. A byte
// at a time, no fast path applies, so this holds them against the general ones.
func read(t testing.TB, text string, o format.Options) ([]format.Document, error) {
	t.Helper()
	cases, err := collect(strings.NewReader(text), o)
	o.Note = nil
	slowCases, slowErr := collect(iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(text))), o)
	if a, b := sketch(cases...)+report(err), sketch(slowCases...)+report(slowErr); a != b {
		t.Fatalf("%q gives\n%s\nbut a byte at a time\n%s", text, a, b)
	}
	for i := range cases {
		if diff := sharedtest.Diff(slowCases[i].Problem, cases[i].Problem); diff != "" {
			t.Fatalf("%q differs a byte at a time: %s", text, diff)
		}
	}
	return cases, err
}

// sketch describes cases briefly, as in "rider 3x2 knight*2@0,1; rider ...". A passenger has a ^.
func sketch(cases ...format.Document) string {
	var out strings.Builder
	for i, c := range cases {
		if i > 0 {
			out.WriteString("; ")
		}
		p := c.Problem
		fmt.Fprintf(&out, "%v %s", c.Format, sketchBoard(p.Board))
		for i, piece := range p.Pieces {
			out.WriteString(" " + piece.Kind.String())
			if piece.Speed > 1 {
				fmt.Fprint(&out, "*", piece.Speed)
			}
			if piece.Weight != 0 && piece.Weight != 1 {
				fmt.Fprint(&out, "w", max(piece.Weight, 0))
			}
			if piece.Passenger {
				out.WriteString("^")
			}
			fmt.Fprintf(&out, "@%d,%d", piece.At.X, piece.At.Y)
			if c.Names != nil && c.Names[i] != "" {
				fmt.Fprintf(&out, "(%s)", c.Names[i])
			}
		}
		if p.Objective != muster.Total {
			fmt.Fprint(&out, " ", p.Objective)
		}
		if p.NoCornerCutting {
			out.WriteString(" no-cutting")
		}
		for _, s := range p.MeetAt {
			fmt.Fprintf(&out, " meet@%d,%d", s.X, s.Y)
		}
	}
	return out.String()
}

func sketchBoard(b *muster.Board) string {
	if !b.HasWalls() {
		return fmt.Sprintf("%dx%d", b.Width(), b.Height())
	}
	var out []byte
	for y := range b.Height() {
		for x := range b.Width() {
			if out = append(out, '.'); b.IsWall(muster.Square{X: x, Y: y}) {
				out[len(out)-1] = '#'
			}
		}
		out = append(out, '/')
	}
	return string(out[:len(out)-1])
}

// report is all that the command prints for an error.
func report(err error) string {
	if fault, ok := errors.AsType[*format.Error](err); ok {
		return fault.Error() + "\n" + fault.Detail()
	} else if err != nil {
		return "not a *format.Error: " + err.Error()
	}
	return ""
}

// endless repeats a text for ever.
type endless struct {
	text string
	next int
}

func forever(head, text string) io.Reader {
	return io.MultiReader(strings.NewReader(head), &endless{text: strings.Repeat(text, 1+4096/len(text))})
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.next:])
	e.next = (e.next + n) % len(e.text)
	return n, nil
}
