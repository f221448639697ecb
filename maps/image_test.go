package maps_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"example.com/muster/maps"
)

var netpbms = map[string]string{
	"P1\n# a comment\n3 1\n010":             "#ffffff #000000 #ffffff",
	"P2 2#c\n1 15\n15 0\n":                  "#ffffff #000000",
	"P3 1 1 255 1 2 3":                      "#010203",
	"P4 9 2\n\x80\x80\x00\x00":              "#000000" + strings.Repeat(" #ffffff", 7) + " #000000/#ffffff" + strings.Repeat(" #ffffff", 8),
	"P5 2 1 255\n\n#":                       "#0a0a0a #232323",
	"P5 2 1 65535\n\xff\xff\x80\x00":        "#ffffff #808080",
	"P6 1 1 255 \xff\x00\x80P6 1 1 255 abc": "#ff0080",
}

func TestNetpbm(t *testing.T) {
	for text, want := range netpbms {
		equal(t, text, terrains(price(t, mustOpen(t, text))), want)
	}
	for text, want := range map[string]string{
		"P5 2 2 255\nabc":   "m: the image is cut off at pixel [1, 1] of 2x2",
		"P5 2 1 255\r\nab":  "m: data left over",
		"P2 2 1 9 1 10":     "m: pixel [1, 0]: 10 is above the header's greatest value, 9",
		"P1 2 1 02":         "m: pixel [1, 0]: 2 is above",
		"P2 2 x":            "m: in the header: expected a digit",
		"P2 2 1":            "m: the image is cut off in its header",
		"P2 1 1 0 0":        "m: the header's greatest value must be",
		"P1 0 1":            "m: bad board",
		"P4 99999999999 1 ": "m: past the limit",
	} {
		_, err := open(text)
		refused(t, text, err, want)
	}
}

func encoded(encode func(io.Writer, image.Image) error, pixels ...color.Color) string {
	m := image.NewNRGBA(image.Rect(0, 0, len(pixels), 1))
	for x, c := range pixels {
		m.Set(x, 0, c)
	}
	var out bytes.Buffer
	encode(&out, m)
	return out.String()
}

func TestImages(t *testing.T) {
	green := color.NRGBA{0x10, 0xab, 0x30, 0xff}
	for name, encode := range map[string]func(io.Writer, image.Image) error{"PNG": png.Encode, "BMP": bmp.Encode} {
		file := encoded(encode, color.White, color.Black, green, green)
		equal(t, name, costs(price(t, mustOpen(t, gzipped(file))), 0), "1 # ? ?")
		equal(t, name, costs(price(t, mustOpen(t, file), "#10AB30=2"), 0), "1 # 2 2")
		for length := 18; length < len(file); length++ {
			_, err := open(file[:length])
			refused(t, name, err, "m: the image is cut off")
		}
	}
	equal(t, "alpha", terrains(price(t, mustOpen(t, encoded(png.Encode, color.Transparent, color.NRGBA{1, 2, 3, 4})))), "transparent #010203")
}

const rosYAML = "image: m.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"

func TestROS(t *testing.T) {
	const pgm = "P2 7 1 255  255 204 203 103 102 100 0" // 204 and 102 are exactly on the thresholds
	for yaml, want := range map[string]string{
		rosYAML:                   "free free unknown unknown occupied occupied occupied",
		rosYAML + "mode: scale\n": "free free partial partial occupied occupied occupied",
		rosYAML + "mode: raw\n":   "unknown unknown unknown unknown unknown occupied free",
		strings.Replace(rosYAML, "negate: 0", "negate: true", 1): "occupied occupied occupied unknown unknown unknown free",
	} {
		for name, save := range savings {
			m := mustOpen(t, save(yaml), "m.pgm", pgm)
			equal(t, name+": "+yaml, terrains(price(t, m)), want)
			equal(t, "notes", len(m.Notes), 0)
		}
	}
	translucent := encoded(png.Encode, color.White, color.NRGBA{255, 255, 255, 254})
	equal(t, "alpha", terrains(price(t, mustOpen(t, rosYAML, "m.pgm", translucent))), "free unknown")
	loose := strings.Replace(rosYAML, "free_thresh: 0.2", "free_thresh: 0.25", 1)
	equal(t, "the savers' grey", terrains(price(t, mustOpen(t, loose, "m.pgm", "P2 3 1 255 206 205 204"))), "free unknown free")
	equal(t, "luma", terrains(price(t, mustOpen(t, rosYAML, "m.pgm", "P3 2 1 255 255 150 255 150 255 150"))), "unknown free")
	for _, elsewhere := range []string{"/robot/maps/m.pgm", `C:\maps\m.pgm`, "maps/m.pgm"} {
		equal(t, elsewhere, mustOpen(t, strings.Replace(rosYAML, "m.pgm", elsewhere, 1), "m.pgm", pgm).Width, 7)
	}
}

func TestBadROS(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"0.6", "65"}:             "m:5:18: occupied_thresh must be a number from 0 to 1",
		{"0.6", ""}:               "m:5:…occupied_thresh must be",
		{"0.2", "0.7"}:            "m:6:14: free_thresh must be a number from 0 to occupied_thresh",
		{"0.2", ".nan"}:           "m:6:14: free_thresh must be",
		{"0.05", "0,05"}:          "m:2:13: resolution must be a positive number",
		{", 0]", "]"}:             "m:3:9: origin must be three numbers",
		{"negate: 0", "mode: x"}:  "m:4:7: mode must be trinary, scale or raw",
		{"negate", "resolution"}:  `m: bad YAML: …line 4: mapping key "resolution" already`,
		{"negate: 0", "\tnegate"}: "m: bad YAML: line 4",
		{"free_", "fee_"}:         "m: a ROS map needs free_thresh",
		{"m.pgm", "../n.pgm"}:     `m:1:8: cannot find the file "../n.pgm"`,
		{"m.pgm", "m"}:            "m: the image is not PNG, BMP or Netpbm",
	} {
		_, err := open(strings.Replace(rosYAML, change[0], change[1], 1), "m.pgm", "P1 1 1 0")
		refused(t, change[1], err, want)
	}
	_, err := maps.Read(strings.NewReader(rosYAML), "m")
	if missing, ok := errors.AsType[*maps.MissingError](err); !ok || missing.Name != "m.pgm" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
