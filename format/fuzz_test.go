package format_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/muster"
	"example.com/muster/format"
)

func FuzzAuto(f *testing.F)    { fuzzReader(f, "") }
func FuzzRider(f *testing.F)   { fuzzReader(f, "format=rider") }
func FuzzCamelot(f *testing.F) { fuzzReader(f, "format=camelot") }
func FuzzIOI(f *testing.F)     { fuzzReader(f, "format=ioi") }
func FuzzGrid(f *testing.F)    { fuzzReader(f, "format=grid") }
func FuzzFEN(f *testing.F)     { fuzzReader(f, "format=fen") }
func FuzzJSON(f *testing.F)    { fuzzReader(f, "format=json") }
func FuzzCSV(f *testing.F)     { fuzzReader(f, "map="+strings.Repeat("......../", 7)+"..##....") }

func fuzzReader(f *testing.F, flags string) {
	for _, c := range accepted {
		f.Add(c.input)
	}
	for _, c := range refused {
		f.Add(c.input)
	}
	f.Add(savings["UTF-16LE"](accepted[0].input))
	o := options(f, flags)
	f.Fuzz(func(t *testing.T, input string) {
		cases, err := read(t, input, o)
		if checkError(t, err); err == nil && len(cases) == 0 {
			t.Fatal("neither a case nor an error")
		}
		for _, c := range cases {
			checkRoundTrips(t, c)
		}
	})
}

func checkError(t *testing.T, err error) {
	if err == nil {
		return
	}
	fault, ok := errors.AsType[*format.Error](err)
	if !ok || fault.Line < 1 || fault.Column < 1 {
		t.Fatalf("an error without a position: %v", err)
	}
	unsafe := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }
	if text := report(err); strings.ContainsFunc(text, unsafe) || strings.Contains(fault.Error(), "\n") || len(text) > 4000 {
		t.Fatalf("unfit for a terminal: %q", text)
	}
}

// checkRoundTrips writes c in every format that holds it, and reads it again.
func checkRoundTrips(t *testing.T, c format.Document) {
	for _, f := range []format.Format{format.JSON, format.Rider, format.Camelot, format.IOI} {
		if b := c.Problem.Board; f == format.Rider && b.Width() > 10_000/b.Height() {
			continue // a few bytes of input can name a board that takes long to draw
		}
		var text bytes.Buffer
		err := format.Write(&text, f, c)
		if errors.Is(err, format.ErrCannotHold) && f != format.JSON {
			continue
		}
		got, readErr := collect(bytes.NewReader(text.Bytes()), format.Options{})
		if want := asWritten(c, f); err != nil || readErr != nil || sketch(got...) != sketch(want) {
			t.Fatalf("wrote %q (%v), and read %s (%v), not %s", &text, err, sketch(got...), readErr, sketch(want))
		}
	}
}

// asWritten returns what a format keeps of c.
func asWritten(c format.Document, f format.Format) format.Document {
	c = *c.Clone()
	if c.Format = f; f == format.JSON {
		return c
	}
	c.Names, c.Problem.NoCornerCutting = nil, false
	place := func(p muster.Piece) int {
		switch {
		case f == format.Rider:
			return p.At.Y*c.Problem.Board.Width() + p.At.X
		case p.Passenger:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c.Problem.Pieces, func(a, b muster.Piece) int { return place(a) - place(b) })
	return c
}

func FuzzMap(f *testing.F) {
	for _, inputs := range []map[string]string{maps, badMaps} {
		for input := range inputs {
			f.Add(input)
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		b, err := format.ReadMap(strings.NewReader(input), format.Options{Name: "map"})
		slow, slowErr := format.ReadMap(iotest.OneByteReader(strings.NewReader(input)), format.Options{Name: "map"})
		if report(err) != report(slowErr) || err == nil && sketchBoard(b) != sketchBoard(slow) {
			t.Fatalf("got %v, but a byte at a time %v", err, slowErr)
		}
		if checkError(t, err); err == nil {
			checkRoundTrips(t, format.Document{Problem: muster.Problem{Board: b}})
		}
	})
}

func FuzzPlan(f *testing.F) {
	f.Add(ridingPlan)
	for input := range badPlans {
		f.Add(input)
	}
	c := mustRead(f, "3 3 A1 A1 C2")[0]
	f.Fuzz(func(t *testing.T, input string) {
		all, err := results(strings.NewReader(input))
		checkError(t, err)
		for _, result := range all {
			plan := result.Plan
			if cost, err := muster.Replay(c.Problem, plan); err == nil && cost < 1 {
				t.Fatalf("a legal plan costs %d", cost)
			}
			line := format.AppendResult(nil, &c, format.Answer{Solution: muster.Solution{Feasible: result.Feasible, Cost: plan.Cost, Meet: plan.Meet}, Plan: &plan})
			again, err := results(bytes.NewReader(line))
			if err != nil || again[0].Feasible != result.Feasible || !cmp.Equal(again[0].Plan, plan, cmpopts.EquateEmpty()) {
				t.Fatalf("%s does not read back: %v", line, err)
			}
		}
	})
}
