package scan

import (
	"encoding/csv"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/muster/internal/diag"
)

func readAll(s *Scanner) string {
	var text []byte
	for c := s.Peek(0); c != End; c = s.Peek(0) {
		text = append(text, byte(c))
		s.Skip(1)
	}
	return string(text)
}

func TestDecoding(t *testing.T) {
	for input, want := range map[string]string{
		"":                                  "",
		"1":                                 "1",
		"a\r\nb\rc\r\r\nd\n\n\r":            "a\nb\nc\n\nd\n\n\n",
		"\ufeffa\u00a0b\u2003\u200bc\ufeff": "a b c",
		"“é😀”":                              "“é😀”",
		"\xff\xfea\x00\r\x00\n\x00\x3d\xd8\x00\xde": "a\n😀",
		"\xfe\xff\x00a\x00\xa0":                     "a ",
		"\xe9 \xc3\xa9\xe2":                         "\ufffd é\ufffd",
		"a\r\n\x1a":                                 "a\n",
		"a\x1a\x1a\r\n":                             "a",
		"a\x1a\nb":                                  "a\x1a\nb",
		"\xff\xfe":                                  "",
		"\x00\x00\x00\x00":                          "\x00\x00\x00\x00",
	} {
		for _, r := range []io.Reader{strings.NewReader(input), iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(input)))} {
			s := New(r, "")
			if got := readAll(s); got != want || s.Err() != nil {
				t.Errorf("%q: got %q, %v; want %q", input, got, s.Err(), want)
			}
		}
	}
}

func TestPositionsAcrossBuffers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var text []byte
	var want []mark
	for at := (mark{Pos: diag.Pos{Line: 1, Column: 1}}); len(text) < 3*history; {
		if at.offset = int64(len(text)); random.IntN(20_000) == 0 {
			want = append(want, at)
		}
		if at.Column++; random.IntN(50_000) == 0 {
			text, at.Line, at.Column = append(text, '\n'), at.Line+1, 1
		} else {
			text = append(text, []string{"a", "é", "😀"}[random.IntN(3)]...)
		}
	}
	s := New(strings.NewReader(string(text)), "")
	for i, at := range want {
		for s.Offset() < at.offset && s.Peek(0) != End {
			s.Skip(1)
		}
		for _, at := range []mark{at, want[max(i-1, 0)]} {
			if got := s.Pos(at.offset); got != at.Pos {
				t.Fatalf("got %v, want %v", got, at)
			}
		}
	}
}

func TestUnitsTakeConstantMemory(t *testing.T) {
	s := New(strings.NewReader(strings.Repeat("word ", 1<<20)), "")
	for s.SkipSpace() != End {
		s.StartUnit()
		s.Skip(len(s.Run(10, IsLetter)))
	}
	if s.Offset() != 5<<20 || cap(s.buf) > usualBuffer {
		t.Errorf("read %d bytes with a buffer of %d", s.Offset(), cap(s.buf))
	}
}

func TestLimitIsExact(t *testing.T) {
	for length, want := range map[int]error{9999: nil, 10_000: nil, 10_001: errTooLong, 1 << 20: errTooLong} {
		s := New(strings.NewReader(strings.Repeat(" ", length)), "")
		s.limit = 10_000
		if s.SkipSpace(); s.Err() != want || s.Offset() > 10_000+usualBuffer {
			t.Errorf("%d bytes: got %v after %d", length, s.Err(), s.Offset())
		}
	}
}

func TestProbeComesBack(t *testing.T) {
	s := New(strings.NewReader("a"+strings.Repeat(" ", 3*horizon)+"b"), "")
	skip := func() int { s.Skip(1); return s.SkipSpace() }
	s.Peek(0)
	if !s.Probe(func() bool { return skip() == End }) || s.Peek(0) != 'a' || skip() != 'b' || s.Err() != nil {
		t.Errorf("at %d, with %v", s.Offset(), s.Err())
	}
}

func TestFailureCountsOnceItIsMet(t *testing.T) {
	s := New(io.MultiReader(strings.NewReader("ab\nc"), iotest.ErrReader(io.ErrNoProgress)), "")
	if line := string(s.Line(10)); line != "ab" || s.Err() != nil {
		t.Errorf("got %q, %v", line, s.Err())
	}
	if text := readAll(s); text != "ab\nc" || s.Err() != io.ErrNoProgress {
		t.Errorf("got %q, %v", text, s.Err())
	}
}

func TestCaretCountsColumnsOfATerminal(t *testing.T) {
	s := New(strings.NewReader("one\n馬\te\u0301\x07!\ntwo"), "")
	s.SkipWhile(func(c int) bool { return c != '!' })
	if got, want := s.excerpt(s.Pos(s.Offset())), "馬 e\u0301\\a!\n      ^"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhole(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "007": 7, "-3": -3, "+3.00": 3, "3.": 3, "1.5e3": 1500, "1200E-2": 12, "-0.0": 0, "0e99": 0, "0.05e2": 5} {
		if got, err := Whole([]byte(text)); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for want, texts := range map[error]string{
		ErrNotWhole: "|-|.|.0|3.5|3.00000000000000000001|1e-1|1e|e1|1.0.0|0x10|1_0|1 0|--1|NaN|1e99999",
		ErrTooLarge: "1e30|18446744073709551617|-9223372036854775809",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got, err := Whole([]byte(text)); !errors.Is(err, want) {
				t.Errorf("%q: got %d, %v", text, got, err)
			}
		}
	}
}

func TestTyped(t *testing.T) {
	for text, want := range map[string]any{
		"12": 12.0, "1.5": 1.5, "1,5": 1.5, "−2e1": -20.0, "0,125": 0.125, "1234,567": 1234.567, "1.250": 1.25,
		"1,250": ErrGrouped, "-12,000": ErrGrouped, "1,2,3": ErrNotNumber, "": ErrNotNumber, "NaN": ErrNotNumber, "0x10": ErrNotNumber, "1e999": ErrNotNumber,
	} {
		if n, err := Typed([]byte(text), '.'); err == nil && any(n) != want || err != nil && any(err) != want {
			t.Errorf("%q: got %v, %v; want %v", text, n, err, want)
		}
	}
}

func TestSplitAgreesWithEncodingCSV(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(2, 2)), 0
	for range 20_000 {
		text := []byte("a,")
		for range random.IntN(10) {
			text = append(text, "ab,,\"\"\"\n"[random.IntN(8)])
		}
		want, err := csv.NewReader(strings.NewReader(string(text))).Read()
		if errors.Is(err, csv.ErrBareQuote) {
			continue // we take it as text
		}
		cells, _, ourErr := Split(nil, text, ',')
		same := func(c Cell, want string) bool { return (&Row{text, []Cell{c}}).String(0) == strings.TrimSpace(want) }
		if (err == nil) != (ourErr == nil) || err == nil && !slices.EqualFunc(cells, want, same) {
			t.Fatalf("%q: got %v, %v; want %q, %v", text, cells, ourErr, want, err)
		}
		compared++
	}
	if compared < 10_000 {
		t.Errorf("compared only %d", compared)
	}
}

func TestSplitLimitsCells(t *testing.T) {
	if _, _, err := Split(nil, []byte(strings.Repeat(",", maxCells)), ','); err != ErrManyCells {
		t.Errorf("got %v", err)
	}
}
