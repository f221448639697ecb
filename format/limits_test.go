package format_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

// megabytes returns all that run allocates, freed or not.
func megabytes(run func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / (1 << 20)
}

func checkRefusal(t *testing.T, limit int64, mostMegabytes float64, read func() error) {
	t.Helper()
	if sharedtest.Racing() {
		t.Skip("the race detector changes what is allocated, and nothing here is concurrent")
	}
	var err error
	taken := megabytes(func() { err = read() })
	if past, ok := errors.AsType[*muster.LimitError](err); !ok || past.Limit != limit {
		t.Errorf("got %v, want the limit of %d", err, limit)
	}
	if taken > mostMegabytes {
		t.Errorf("took %.1f MB", taken)
	}
}

// Each input goes on for ever, so only a refusal as soon as it is known passes.
func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name, flags, head, rest string
		limit                   int64
		megabytes               float64
	}{
		{"rider side", "", "1\n5 4194305\n", ".", muster.MaxOpenSide, 1},
		{"rider narrow", "", "1\n4 65537\n", ".", muster.MaxSide, 1},
		{"rider text", "", "1\n100000 100000\n", ".", format.MaxCaseBytes, 1},
		{"rider row", "", "1\n5 5\n", ".", muster.MaxOpenSide, 10},
		{"rider wall", "", "1\n5 70000\n#", ".", muster.MaxSide, 1},
		{"rider tall with a wall", "", "1\n9000 9000\n#", ".", muster.MaxSquares, 1},
		{"camelot wraps round", "", "18446744073709551624 8\nA 1", " B 2", muster.MaxOpenSide, 1},
		{"grid wide", "format=grid", "", ".", muster.MaxOpenSide, 10},
		{"grid wide with walls", "format=grid", "", "#", muster.MaxSide, 1},
		{"grid tall", "", "", "..\n", muster.MaxSide, 1},
		{"fen run", "", "1/", "9", muster.MaxOpenSide, 1},
		{"fen with a wall", "", "*8191", "/8192", muster.MaxSquares, 1},
		{"fen tall", "", "", "5/", muster.MaxOpenSide, 10},
		{"csv speed", "board=8x8", "0,0,rook,1000001\n", "0,0\n", muster.MaxTerrainSpeed, 1},
		{"csv row", "board=8x8", "x,y,name\n0,0,", "z", 16 << 20, 80},
		{"json side", "", `{"width": 4194305`, " ", muster.MaxOpenSide, 1},
		{"json string", "", `{"pieces": [{"name": "`, "z", 16 << 20, 130},
		{"pieces", "", "3200 3200\n", strings.Repeat("1", 3200) + "\n", muster.MaxPieces, 480}, // a record.Piece has 48 bytes
	} {
		t.Run(c.name, func(t *testing.T) {
			o := options(t, c.flags)
			checkRefusal(t, c.limit, c.megabytes, func() error {
				_, err := collect(forever(c.head, c.rest), o)
				return err
			})
		})
	}
}

func TestPiecesForWhichTheBoardIsTooLarge(t *testing.T) {
	for input, flags := range map[string]string{
		"8193 8192\nA 1 B 2": "", "0,0,rook\n": "board=9000x9000", `{"pieces": [{"at": "a1", "passenger": true}]}`: "board=9000x9000",
	} {
		o := options(t, flags)
		checkRefusal(t, muster.MaxSquares, 1, func() error {
			_, err := collect(strings.NewReader(input), o)
			return err
		})
	}
}

func TestLimitOnText(t *testing.T) {
	sharedtest.Long(t, "reads a gigabyte")
	checkRefusal(t, format.MaxCaseBytes, 10, func() error {
		_, err := collect(forever("8 8\nD 4\n", " \n"), format.Options{})
		return err
	})
}

// A record takes 48 bytes until its case ends, and none is copied.
func TestLimitOnPiecesThatWait(t *testing.T) {
	sharedtest.Long(t, "reads thirty million squares")
	for _, c := range []struct {
		flags, head, rest string
		megabytes         float64
	}{
		{"", `{"pieces": [`, `{"at": [1, 2]},`, 480},
		{"", `{"meetAt": [`, `[1, 2],`, 480},
		{"board=8x8", "x,y,name\n", "1,2,Kay\n", 700},
	} {
		checkRefusal(t, muster.MaxPieces, c.megabytes, func() error {
			_, err := collect(forever(c.head, c.rest), options(t, c.flags))
			return err
		})
	}
}

func TestLimitOnJumps(t *testing.T) {
	sharedtest.Long(t, "reads ten million jumps")
	for head, rest := range map[string]string{
		`{"routes": [`:   "[],",
		`{"routes": [[`:  "[[1,2]],",
		`{"routes": [[[`: "[1,2],",
	} {
		checkRefusal(t, muster.MaxPlanJumps, 130, func() error { // as many as MaxPieces
			_, err := results(forever(head, rest))
			return err
		})
	}
}

func TestClaimsTakeNoMemory(t *testing.T) {
	for input, readIt := range map[string]func(io.Reader) error{
		"1000000000000\n8192 8192\n":      func(r io.Reader) error { _, err := collect(r, format.Options{}); return err },
		"height 8192\nwidth 8192\nmap\n@": func(r io.Reader) error { _, err := format.ReadMap(r, format.Options{Name: "map"}); return err },
	} {
		var err error
		if taken := megabytes(func() { err = readIt(strings.NewReader(input)) }); err == nil || taken > 0.1 {
			t.Errorf("%q: got %v in %.1f MB", input, err, taken)
		}
	}
}

func TestLargestBoardsAreRead(t *testing.T) {
	for input, want := range map[string]string{
		`{"width": 4194304, "height": 4194304, "pieces": [{"at": "a1", "kind": "wazir"}]}`: "json 4194304x4194304 wazir@0,4194303",
		"8192 8192 A 1":             "camelot 8192x8192 king^@0,8191",
		strings.Repeat(".", 65_536): "grid 65536x1",
		strings.Repeat(strings.Repeat(".", muster.MaxOpenSide)+"\n", 5): "grid 4194304x5",
	} {
		if cases, err := collect(strings.NewReader(input), format.Options{}); err != nil || sketch(cases...) != want {
			t.Errorf("got %s and %v, want %s", sketch(cases...), err, want)
		}
	}
}
