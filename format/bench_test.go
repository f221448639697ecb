package format_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
)

// riderBatch returns random 10x10 boards of every density.
func riderBatch(boards int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	text := fmt.Appendf(nil, "%d\n", boards)
	for range boards {
		text = append(text, "\n10 10\n"...)
		for cell, density := 0, 1+random.IntN(100); cell < 100; cell++ {
			square := byte('.')
			if random.IntN(100) < density {
				square = byte('1' + random.IntN(9))
			}
			if text = append(text, square); cell%10 == 9 {
				text = append(text, '\n')
			}
		}
	}
	return text
}

// crowd returns pieces on a board a million a side, each printed from its x, y and speed.
func crowd(pieces int, head, each, tail string) []byte {
	random, text := rand.New(rand.NewPCG(2, 2)), []byte(head)
	for range pieces {
		text = fmt.Appendf(text, each, random.IntN(1e6), random.IntN(1e6), 1+random.IntN(9))
	}
	return append(text, tail...)
}

func readAll(t testing.TB, input io.Reader, o format.Options) (cases int) {
	for r := format.NewReader(input, o); ; cases++ {
		if _, err := r.Next(); err == io.EOF {
			return cases
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

func benchmarkReading(b *testing.B, text []byte, o format.Options, items int, unit string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		readAll(b, bytes.NewReader(text), o)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*items), "ns/"+unit)
}

// The time for an item should be the same at both sizes, and on one line.
func BenchmarkRider(b *testing.B) {
	for _, boards := range []int{20_000, 200_000} {
		for _, layout := range [][2]string{{"judge", "\n"}, {"one-line", " "}, {"crlf", "\r\n"}, {"trailing-space", " \n"}} {
			b.Run(fmt.Sprint(layout[0], "/", boards), func(b *testing.B) {
				text := bytes.ReplaceAll(riderBatch(boards), []byte("\n"), []byte(layout[1]))
				benchmarkReading(b, text, format.Options{}, boards, "board")
			})
		}
	}
}

func BenchmarkCSV(b *testing.B) {
	for _, pieces := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			text := crowd(pieces, "x,y,kind,speed\n", "%d,%d,knight,%d\n", "")
			benchmarkReading(b, text, format.Options{Board: board(b, "1000000x1000000")}, pieces, "piece")
		})
	}
}

func BenchmarkJSON(b *testing.B) {
	const size, each, last = `"width": 1000000, "height": 1000000`, `{"at": [%d, %d], "speed": %d}, `, `{"at": "a1"}]`
	for _, pieces := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("board-first/", pieces), func(b *testing.B) {
			benchmarkReading(b, crowd(pieces, "{"+size+`, "pieces": [`, each, last+"}"), format.Options{}, pieces, "piece")
		})
		b.Run(fmt.Sprint("board-last/", pieces), func(b *testing.B) {
			benchmarkReading(b, crowd(pieces, `{"pieces": [`, each, last+", "+size+"}"), format.Options{}, pieces, "piece")
		})
	}
}

func BenchmarkDrawing(b *testing.B) {
	random, text := rand.New(rand.NewPCG(4, 4)), []byte(nil)
	for range 1024 {
		for range 128 {
			text = append(text, []string{"........", "...#....", "######.."}[random.IntN(3)]...)
		}
		text = append(text, '\n')
	}
	benchmarkReading(b, text, format.Options{}, 1024*1024, "square")
}

func BenchmarkMap(b *testing.B) {
	random, text := rand.New(rand.NewPCG(3, 3)), []byte("type octile\nheight 1024\nwidth 1024\nmap\n")
	for range 1024 {
		for start := len(text); len(text)-start < 1024; {
			run := min(1+random.IntN(20), 1024-(len(text)-start))
			text = append(text, strings.Repeat([]string{".", "@"}[random.IntN(2)], run)...)
		}
		text = append(text, '\n')
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := format.ReadMap(bytes.NewReader(text), format.Options{Name: "map"}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	c := &format.Document{Number: 12345, Format: format.Rider, Problem: muster.Problem{Board: board(b, "10x10"), Pieces: make([]muster.Piece, 1)}}
	solution, line := muster.Solution{Feasible: true, Cost: 67}, []byte(nil)
	b.Run("answer", func(b *testing.B) {
		for b.Loop() {
			line = format.AppendAnswer(line[:0], c, solution)
		}
	})
	b.Run("result", func(b *testing.B) {
		for b.Loop() {
			line = format.AppendResult(line[:0], c, format.Answer{Solution: solution})
		}
	})
}
