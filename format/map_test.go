package format_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
)

var maps = map[string]string{
	"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n":            "...#/###.",
	"width 2\n\nheight 1\nmap\n\n. @\n":                            ".#",
	"..#\n...\n":                                                   "..#/...",
	"Map of the keep\n\ntype octile\nheight 1\nwidth 2\nmap\n.@\n": ".#",
	"Sample Input\n..#\n...\n":                                     "..#/...",
	". .\n. .\n":                                                   "2x2",
	"." + strings.Repeat(".##", 30):                                "." + strings.Repeat(".##", 30),
}

var badMaps = map[string]string{
	" \n":                            "map:1:1: the input is empty",
	"%PDF-1.7":                       "map:1:1: the input is a PDF",
	"..\n.\n":                        "map:2:2: row 2 has 1 square,",
	".N\n":                           "map:1:2: no cost is given",
	"..\n\n..\n":                     "map:3:1: text after a blank line",
	"height 1\nmap\n.\n":             "map:2:1: the header needs both",
	"height 1\nheight 1\n":           "map:2:1: the height is given twice",
	"height -1\n":                    "map:1:8: expected the height",
	"height 0\nwidth 1\nmap\n":       "map:3:1: bad board",
	"height 2\nwidth 1\nmap\n.\n":    "map:4:2: expected 2 rows, found 1",
	"height 1\nwidth 1\nmap\n.\n@\n": "map:5:1: text left over after 1 row",
	"height 1\nwidth 2\nmap\n.X\n":   "map:4:2: no cost is given",
	"height 2\nwidth 1\nmap\n..\n":   "map:4:2: row 1 has 2 squares, but the board is 1 wide\n  ..\n   ^\nhint: it would fit with width and height swapped\n",
	"height 9000\nwidth 9000\nmap\n" + strings.Repeat("@", 9000): "map:4:9001: past the limit of 67108864 squares",
}

func TestReadMap(t *testing.T) {
	for input, want := range maps {
		for name, save := range savings {
			if b, err := format.ReadMap(strings.NewReader(save(input)), format.Options{Name: "map"}); err != nil || sketchBoard(b) != want {
				t.Errorf("%q, %s: %v", input, name, err)
			}
		}
	}
	for input, want := range badMaps {
		if _, err := format.ReadMap(strings.NewReader(input), format.Options{Name: "map"}); !strings.HasPrefix(report(err), want) {
			t.Errorf("%q: got %s, want %s", input, report(err), want)
		}
	}
}

func TestAMapsTitleIsNoted(t *testing.T) {
	for _, body := range []string{".#\n", "type octile\nheight 1\nwidth 2\nmap\n.@\n"} {
		var notes []string
		_, err := format.ReadMap(strings.NewReader("The keep\n"+body), format.Options{Note: func(note string) { notes = append(notes, note) }})
		if err != nil || len(notes) != 1 || !strings.HasSuffix(notes[0], `skipped the title "The keep"`) {
			t.Errorf("%q: %q, %v", body, notes, err)
		}
	}
}

func TestMovingAIMaps(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "data/maps"), "*.map"))
	if len(paths) == 0 {
		t.Fatal("no maps")
	}
	asWalls := strings.NewReplacer("G", ".", "S", ".", "@", "#", "O", "#", "T", "#", "W", "#")
	for _, path := range paths {
		text := readFile(t, path)
		_, rows, _ := strings.Cut(text, "map")
		b, err := format.ReadMap(strings.NewReader(text), format.Options{Name: path})
		if err != nil || sketchBoard(b) != asWalls.Replace(strings.Join(strings.Fields(rows), "/")) {
			t.Errorf("%s is misread: %v", path, err)
		}
	}
}

func TestParseSize(t *testing.T) {
	for size, want := range map[string]string{
		"30x26": "30x26", "8X3": "8x3", " 8 × 3 ": "8x3",
		"8": "is not WIDTHxHEIGHT", "8x": "is not", "-1x8": "is not", "8x8x8": "is not", "0x8": "has no squares",
		"18446744073709551624x8": "limit of 4194304",
	} {
		b, err := format.ParseSize(size)
		if err == nil && sketchBoard(b) != want || err != nil && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, %v; want %s", size, b, err, want)
		}
	}
}
