package maps_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"example.com/muster"
	"example.com/muster/maps"
)

func TestClaimsAndSwellingTakeNoMemory(t *testing.T) {
	tallPNG, tallBMP := []byte(encoded(png.Encode, color.White)), []byte(encoded(bmp.Encode, color.White))
	for _, side := range []int{0, 4} {
		binary.BigEndian.PutUint32(tallPNG[16+side:], 8192)
		binary.LittleEndian.PutUint32(tallBMP[18+side:], 8192)
	}
	binary.BigEndian.PutUint32(tallPNG[29:], crc32.ChecksumIEEE(tallPNG[12:29]))
	const large = `orientation="orthogonal" width="8192" height="8192" tilewidth="1" tileheight="1"`
	zeros := in64(gzipped(strings.Repeat("\x00", 20<<20)))
	for text, want := range map[string]string{
		string(tallPNG):                   "…cut off",
		string(tallBMP):                   "…cut off",
		"P6 8192 8192 65535 a":            "…cut off",
		"height 8192\nwidth 8192\nmap\n@": "…row 1 has 1 square",
		"ncols 8192 nrows 8192 xllcorner 0 yllcorner 0 cellsize 1 1":                                   "…the grid stops",
		tmx(large, tiles, layer("", "1")):                                                              "…stops after 1",
		tmx(row3, tiles, `<layer><data encoding="base64" compression="gzip">`+zeros+`</data></layer>`): "…has more than",
		gzipped(esriHeader + strings.Repeat("1 ", 10<<20)):                                             "…text left over",
		gzipped("P5 1 1 255 " + strings.Repeat("1", 20<<20)):                                           "…data left over",
	} {
		var err error
		taken := megabytes(func() { _, err = open(text) })
		if refused(t, text, err, want); taken > 2 {
			t.Errorf("%.40q took %.1f MB", text, taken)
		}
	}
}

func TestWithMaxSquares(t *testing.T) {
	for _, text := range []string{
		"...\n...\n", "1,2,3\n4,5,6\n", "height 2\nwidth 3\nmap\n...\n...\n", esriHeader + "1 1 1 1 1 1", twoLayers, rosYAML,
		encoded(png.Encode, color.White, color.White, color.White, color.White, color.White, color.White),
	} {
		fsys := fstest.MapFS{"m": {Data: []byte(text)}, "m.pgm": {Data: []byte("P1 3 2 000000")}}
		if _, err := maps.Open(fsys, "m", maps.WithMaxSquares(6)); err != nil {
			t.Errorf("%.40q: %v", text, err)
		}
		_, err := maps.Open(fsys, "m", maps.WithMaxSquares(5))
		if limit, ok := errors.AsType[*muster.LimitError](err); !ok || limit.Limit != 5 {
			t.Errorf("%.40q: got %v", text, err)
		}
	}
}
