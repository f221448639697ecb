package maps_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/muster"
	"example.com/muster/maps"
)

const esriHeader = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n"

// textMaps gives each text's terrains, and then their costs.
var textMaps = map[string][2]string{
	"..#\n...\n":                  {". . #/. . .", "1 1 #/1 1 1"},
	". . #\n.,,.\n":               {". . #/. . .", "1 1 #/1 1 1"},
	"The keep\n.#\n":              {". #", "1 #"},
	"19f\n#0≈\n":                  {"1 9 f/# 0 ≈", "1 9 ?/# ? ?"},
	"fffg\ngggf\n":                {"f f f g/g g g f", "? ? ? ?/? ? ? ?"},
	"Level one\nfff.\n12.#\n":     {"f f f ./1 2 . #", "? ? ? 1/1 2 1 #"},
	"1,2.50,3.0\n3,#,-1\n":        {"1 2.5 3/3 # -1", "1 2.5 3/3 # ?"},
	"sep=;\n1,5;2\n1000;3\n":      {"1.5 2/1000 3", "1.5 2/1000 3"},
	"1.250,2,\n3,4,\n,,\n":        {"1.25 2/3 4", "1.25 2/3 4"},
	" 1  20\n30   4\n":            {"1 20/30 4", "1 20/30 4"},
	"1\t20\n30\t4\n":              {"1 20/30 4", "1 20/30 4"},
	"1,,2\n":                      {"1 empty 2", "1 ? 2"},
	"grass,road\nroad,road\n":     {"grass road/road road", "? ?/? ?"},
	"Our level\ngrass,\"a, b\"\n": {"grass a, b", "? ?"},
	"water,,\n1,2,3\n":            {"water empty empty/1 2 3", "? ? ?/1 2 3"},
	",,\n1,2,3\n":                 {"empty empty empty/1 2 3", "? ? ?/1 2 3"},
	"#,,\n,,\n":                   {"# . ./. . .", "# 1 1/1 1 1"},
	".,#,\n,.,\n":                 {". #/. .", "1 #/1 1"},
	esriHeader + "nodata_value 999.9\n999.90002441406250 nan inf null -inf 999\n": {"nodata nodata nodata/nodata nodata 999", "# # #/# # 999"},
	"grass road\nroad road\n":                     {"grass road/road road", "? ?/? ?"},
	"Gg, 1 Kh\nWw, Gg^Fp\n":                       {"Gg 1 Kh/Ww Gg^Fp", "? ?/? ?"},
	"type octile\nheight 1\nwidth 4\nmap\n.GWX\n": {". G W X", "1 1 # ?"},

	esriHeader + "1 2.0 -9999\n0 2 1e1\n":                         {"1 2 nodata/0 2 10", "1 2 #/? 2 10"},
	esriHeader + "NODATA_value 0\n1\n11 1 0\n1,5 -9999\n":         {"1 11 1/nodata 1.5 -9999", "1 11 1/# 1.5 ?"},
	esriHeader + "nodata_value nan\nnan 1 1 1 1 -NaN\n":           {"nodata 1 1/1 1 nodata", "# 1 1/1 1 #"},
	esriHeader + "nodata_value -3.4e38\n1 1 1 1 1 -3.400001e38\n": {"1 1 1/1 1 nodata", "1 1 1/1 1 #"},
}

func TestTextMaps(t *testing.T) {
	for text, want := range textMaps {
		for name, save := range savings {
			for _, saved := range []string{save(text), gzipped(save(text))} {
				l := price(t, mustOpen(t, saved))
				equal(t, name+": "+text, [2]string{terrains(l), costs(l, 0)}, want)
			}
		}
	}
}

var badTextMaps = map[string]string{
	"2;1,200\n":                     "m:1:3: 1,200 may have a thousands",
	"2;1.200\n":                     "m:1:3: 1.200 may have a thousands",
	"2,5\t1.200\n":                  "m:1:5: 1.200 may have",
	"":                              "m:1:1: the input is empty",
	"PK\x03\x04":                    "m:1:1: the input is a workbook",
	"12\n1\n":                       "m:2:2: row 2 has 1 square, but the board is 2 wide",
	"1,2\n1,2,3\n":                  "m:2:4: row 2 has 3 squares",
	"grass,road\ngrass,road,road\n": "m:2:11: row 2 has 3 squares",
	"####\n#  #\n":                  "m:2:5: row 2 has 2 squares…' ' separates cells",
	"####\n#,.#\n":                  "m:2:5: row 2 has 2 squares…',' separates cells",
	"fff\n1111\n":                   "m:2:4: row 2 has 4 squares",
	"1,\"2\n":                       "m:1:3: this quote is never closed",
	"12\n\n12\n":                    "m:3:1: text after a blank line",
	"1…\n":                          "m:1:2: row 1 has",
	"\t1\t2\n1\t2\n":                "m:2:1: row 2 is not in line",
	"II*\x00\x08":                   "m: the file is cut off",
	"\xff\xd8\xff\xe0":              "m: JPEG is not read",
	gzipped("..\n..\n")[:20]:        "m: the compressed file is cut off",
	esriHeader + "1 2 3\n4\n":       "m:7:2: the grid stops in row 2, after 4 values of 6",
	esriHeader + "1 2 3\n4 5 6 7\n": "m:7:7: text left over after 2 rows of 3 values",
	esriHeader + "1 2 3\n4 4x 6\n":  `m:7:3: expected a number, found "4x"`,
	"north: 2\nsouth: 0\neast: 2\nwest: 0\nrows: 1\ncols: 1\n1\n": "m: a GRASS ASCII grid is not read",
	".,#\n,\n.,.\n":                  "m:2:1: this may be a gap, or a row",
	"1\xe9\n":                        "m:1:2: row 1 has…UTF-8",
	esriHeader + "1 2 3\n4 0x1 6\n":  "m:7:3: expected a number",
	esriHeader + "1 2 3\n4 1,000 6":  "m:7:3: expected a number",
	esriHeader + "ncols 3\n":         "m:6:1: ncols is given twice",
	esriHeader + "xllcenter 3\n1\n":  "m:7:1: the header needs one of xllcorner and xllcenter",
	"ncols 2.5\n":                    "m:1:7: expected a whole number",
	"ncols 1\nnrows 1\ncellsize 0\n": "m:3:10: expected a positive number",
	"ncols 1\nnrows 1\n1\n":          "m:3:1: the header has no cellsize",
	"ncols 1\nnrows 1\ndx 1\n":       "…the header has no cellsize",
	"ncols 9000\nnrows 9000\nxllcorner 0\nyllcorner 0\ncellsize 1\n": "m: past the limit of 67108864 squares",
}

func TestBadTextMaps(t *testing.T) {
	for text, want := range badTextMaps {
		_, err := open(text)
		refused(t, text, err, want)
	}
}

func TestAPrjThatCannotBeReadIsNotIgnored(t *testing.T) {
	_, err := open(esriHeader+"1 1 1 1 1 1", "m.prj/folder", "")
	refused(t, "a folder", err, "m: the .prj file beside the grid cannot be used: m.prj: ")
}

func TestEachFormatsRules(t *testing.T) {
	for text, want := range map[string]string{
		"..#\n":                       "a drawing true knight false 0 entered 0",
		"height 1\nwidth 1\nmap\n.\n": "a Moving AI map true knight false 0 entered 0",
		".1#\n":                       "a drawing false king true 1.414 entered 0",
		"10,1\n":                      "a table of cells false king true 1.414 entered 0",
		"P1 1 1 0":                    "an image false king true 1.414 entered 0",
		esriHeader + "1 1 1 1 1 1":    "an ESRI ASCII grid false king false 1.414 mean 10",
	} {
		m := mustOpen(t, text)
		r := m.Rules
		equal(t, text, fmt.Sprintf("%s %v %v %v %.4g %v %v", m.Format, m.Plain, r.Kind, r.NoCornerCutting, r.Diagonal, r.Charge, r.Scale), want)
	}
}

func TestHexTypeNeedsALayout(t *testing.T) {
	m := mustOpen(t, "type hex\nheight 1\nwidth 2\nmap\n..\n")
	_, err := m.Price(m.Rules)
	refused(t, "type hex", err, "m:1:1: the map is of hexes…--layout")
	l := priceBy(t, m, maps.Rules{Layout: muster.OddQ})
	equal(t, "kind", l.Rules.Kind, muster.Wazir)
}

func TestManyTerrains(t *testing.T) {
	var cells []string
	for n := range 600 {
		cells = append(cells, fmt.Sprint(n%300+1))
	}
	l := price(t, mustOpen(t, strings.Join(cells, ",")))
	equal(t, "costs", costs(l, 0), strings.Join(cells, " "))
	equal(t, "count", l.Terrains[299].Count, 2)
}

func TestAnOpenDrawingMayPassTheLimitOnSearching(t *testing.T) {
	rows := strings.Repeat(strings.Repeat(".", muster.MaxSide+1)+"\n", 5)
	board, err := price(t, mustOpen(t, rows)).Board()
	if err != nil || board.Width() != muster.MaxSide+1 || board.Height() != 5 {
		t.Errorf("got %v", err)
	}
	_, err = open(rows + strings.Repeat("#", muster.MaxSide+1))
	refused(t, "with a wall", err, "m:6:…past the limit")
}

func TestAFailedReadIsNotAnEnd(t *testing.T) {
	broken := errors.New("broken")
	for _, text := range []string{"12\n12\n", strings.Repeat("12\n", 5000), esriHeader + "1 2 3 4 5 6", "P1 1 1 0" + strings.Repeat(" ", 5000)} {
		if _, err := maps.Read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)), "m"); !errors.Is(err, broken) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]maps.Format{
		"type octile\nheight 1\nwidth 1\nmap\n":       maps.MovingAI,
		"NCOLS 3\nNROWS 3\n":                          maps.ESRI,
		"<?xml version=\"1.0\"?>\n<map version=\"1\"": maps.Tiled,
		`{ "height":40, "infinite" : false`:           maps.Tiled,
		"# saved\nimage: a.pgm\nresolution: 0.05\n":   maps.ROS,
		"P5\n# a comment\n":                           maps.Image,
		"\x89PNG\r\n":                                 maps.Image,
		"":                                            0,
		"type,x,y\nking,1,2\n":                        0,
		"..#\n":                                       0,
		`{"width": 8, "height": 8, "pieces": [{"at": "a1", "name": "layers"}]}`: 0,
		`{"rows": ["."], "costs": {"layers": 2, "infinite": 3}, "pieces": []}`:  0,
		"name,x,y,note\nimage: a,1,2,origin: b\n":                               0,
		"type\tx\ty\theight\tmap\nking\t1\t2\t3\ta\n":                           0,
		"dx\tncols\tx\ty\n1\t2\t3\t4\n":                                         0,
	} {
		got, ok := maps.Detect([]byte(head))
		equal(t, head, got, want)
		equal(t, head, ok, want != 0)
	}
}
