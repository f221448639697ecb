package render

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"example.com/muster"
)

func TestOutputStaysSmall(t *testing.T) {
	for _, test := range []struct {
		width, height, pieces int
		walls                 bool
		images                int
		says                  string
	}{
		{1024, 1024, 3, true, 1, "Moves to meet on a square"},
		{2100, 40, 2, true, 1, "route"},
		{8, 8, 50_000, false, 0, "A sample of 256 of the 50,000 routes is drawn."},
		{50, 50, 3000, false, 0, "5 pieces"},
		{700, 700, 50_000, false, 0, "10 pieces"},
		{1, 60_000, 2, false, 1, "The board is drawn broader than it is."},
	} {
		t.Run(fmt.Sprintf("%dx%d", test.width, test.height), func(t *testing.T) {
			p := knights(t, test.width, test.height, "")
			if test.walls {
				p.Board, _ = muster.NewBoardFunc(test.width, test.height, func(at muster.Square) bool { return at.X%97 == 50 && at.Y%9 > 0 })
			}
			for random := rand.New(rand.NewPCG(1, 2)); len(p.Pieces) < test.pieces; {
				if at := (muster.Square{X: random.IntN(test.width), Y: random.IntN(test.height)}); !p.Board.IsWall(at) {
					p.Pieces = append(p.Pieces, muster.Piece{At: at, Kind: muster.King})
				}
			}
			checkSmall(t, scene(t, p, extras{}), test.images, test.says)
		})
	}
}

func TestHugeOpenBoardTakesNoMemoryASquare(t *testing.T) {
	p := knights(t, muster.MaxOpenSide, muster.MaxOpenSide, "a1 abc9000 zzz20")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s := scene(t, p, extras{})
	checkSmall(t, s, 0, "The heat map and the ties are left out: the board has more than 16,777,216 squares.")
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; s.Plan == nil || taken > 256<<20 {
		t.Errorf("took %d bytes; notes %q", taken, s.Notes)
	}
}

func TestPlanPastTheLimitIsLeftOut(t *testing.T) {
	p := knights(t, muster.MaxOpenSide, 5, "")
	for i := range 20 {
		p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: i % 2 * (muster.MaxOpenSide - 1)}})
	}
	p.MeetAt = []muster.Square{{X: 1000}}
	s := scene(t, p, extras{})
	checkSmall(t, s, 0, "The routes are left out: they are past the limit of 10,000,000 jumps in a plan.")

	var file struct {
		Note     string
		Features []struct{ Properties properties }
	}
	must(t, json.Unmarshal([]byte(written(t, func(w io.Writer) error { return GeoJSON(t.Context(), w, query(p, extras{})) })), &file))
	want := properties{Role: "meeting", Rank: 1, Cost: json.Number(fmt.Sprint(s.Solution.Cost)), X: 1000}
	if len(file.Features) != 1 || file.Features[0].Properties != want || file.Note != s.Notes[0] {
		t.Errorf("the GeoJSON is %+v", file)
	}
}

func checkSmall(t *testing.T, s *Scene, images int, says string) {
	t.Helper()
	if text := textOf(t, s, false); len(text) > 5000 {
		t.Errorf("the text has %d bytes", len(text))
	}
	svg := written(t, s.SVG)
	words, elements := parseSVG(t, svg)
	if len(svg) > 1<<20 || elements["image"] != images || !strings.Contains(words, says) {
		t.Errorf("the SVG has %d bytes and %v, and says: %s", len(svg), elements, words)
	}
	if size := pixel(s.draw().size); max(size.X, size.Y) > 3600 {
		t.Errorf("the PNG is %v", size)
	}
}
