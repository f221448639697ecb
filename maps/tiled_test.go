package maps_test

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

// tiles has a plain tile, then one of each way to have a name or a price.
const tiles = `<tileset firstgid="1" tilewidth="16" tileheight="16">
<tile id="1" type="forest"><properties><property name="cost" type="int" value="3"/><property name="hoof" value="5"/></properties></tile>
<tile id="2"><properties><property name="Collides" type="bool" value="true"/><property name="name" value="door"/></properties></tile>
<tile id="3"><properties><property name="name" value="=1+1"/><property name="solid" type="bool" value="false"/><property name="depth" value="2"/></properties></tile>
</tileset>`

const square3x2 = `orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16"`

func tmx(attributes string, parts ...string) string {
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map " + attributes + ">\n" + strings.Join(parts, "\n") + "\n</map>\n"
}

func layer(name, gids string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + gids + `</data></layer>`
}

func packed(gids ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, gids)
	return string(data)
}

func in64(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }

var twoLayers = tmx(square3x2, tiles, layer("ground", "1,2,2,3,4,0"), `<group visible="0">`+layer("top", "0,4026531843,1,0,0,0")+`</group>`)

func TestTilePrices(t *testing.T) {
	m := mustOpen(t, twoLayers)
	for entries, want := range map[string]string{
		"":                   "1 # 3/# 1 #",
		"forest=7":           "1 # 7/# 1 #",
		"2=8 forest=7":       "1 # 8/# 1 #",
		"top=2":              "1 # 2/# 1 #",
		"ground=2":           "2 # 2/# 2 #",
		"door=4":             "1 4 3/4 1 #",
		"door=4 Collides=6":  "1 6 3/6 1 #",
		"=1+1=9 boat:door=1": "1 # 3/# 9 #",
	} {
		equal(t, entries, costs(price(t, m, strings.Fields(entries)...), 0), want)
	}
	l := priceBy(t, m, maps.Rules{CostProperties: map[string]string{"horse": "hoof", "mule": "depth"}, MaxCost: 4})
	equal(t, "horse", costs(l, 1), "1 # #/# 1 #")
	equal(t, "mule", costs(l, 2), "1 # 3/# 2 #")
	equal(t, "names", terrains(l), "ground Collides forest/Collides =1+1 (no tile)")
	equal(t, "notes", strings.Join(l.Notes, "\n"),
		`m: tiles called "Collides" are walls, as nothing gives them a price`)
	_, err := m.Price(maps.Rules{CostProperties: map[string]string{"mule": "hof"}})
	refused(t, "a slip", err, `m: nothing on the map has the property "hof"…nearest name is "hoof"`)
}

func TestAWallToOneClassIsNoName(t *testing.T) {
	for property, rules := range map[string]maps.Rules{"hoofCost": {}, "hoof": {CostProperties: map[string]string{"horse": "hoof"}}} {
		l := priceBy(t, mustOpen(t, strings.Replace(twoLayers, `"hoof" value="5"`, `"`+property+`" value="wall"`, 1)), rules)
		equal(t, property, costs(l, 0), "1 # 3/# 1 #")
		if len(l.Classes) > 1 {
			equal(t, property, costs(l, 1), "1 # #/# 1 #")
		}
	}
}

func TestALevelWithoutPrices(t *testing.T) {
	_, err := price(t, mustOpen(t, tmx(square3x2, tiles, layer("ground", "1,1,4,1,1,1")))).Board()
	if unpriced, ok := errors.AsType[*maps.UnpricedError](err); !ok || fmt.Sprint(unpriced.Terrains) != "[1 ground =1+1]" {
		t.Errorf("got %v", err)
	}
}

func TestABadCostPropertyCanBeOverruled(t *testing.T) {
	m := mustOpen(t, strings.Replace(twoLayers, `value="3"`, `value="0"`, 1))
	_, err := m.Price(m.Rules)
	refused(t, "cost 0", err, `m:4:40: the property "cost": "0" is not a cost…--cost forest=1`)
	equal(t, "overruled", costs(price(t, m, "2=wall"), 0), "1 # #/# 1 #")
}

const jsonHead = `{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,` + "\n"

// sameLevels all cost 1, 3 and a wall, given the file "sets/a.tsj".
var sameLevels = []string{
	tmx(row3, tiles, `<layer><data><tile gid="1"/> <tile gid="2"/> <tile/></data></layer>`),
	tmx(row3, tiles, `<layer><data encoding="base64">`+"\n  "+in64(packed(1, 2, 3))+"\n</data></layer>"),
	tmx(row3, `<tileset firstgid="9" source="sets\a.tsj"/>`, tiles, layer("", "8,10,3")),
	tmx(row3+` infinite="1"`, tiles, `<layer><data encoding="csv"><chunk x="0" y="-2" width="2" height="2">0,0,3,0</chunk><chunk x="-2" y="-2" width="2" height="2">0,0,1,2</chunk></data></layer>`),
	jsonHead + `"layers": [{"type": "group", "layers": [{"data": [1, 2, 0], "type": "tilelayer"}]}], "tilesets": [{"firstgid": 1, "source": "sets/a.tsj"}]}`,
	jsonHead + `"layers": [{"type": "tilelayer", "encoding": "base64", "compression": "gzip", "data": "` + strings.ReplaceAll(in64(gzipped(packed(1, 2, 3))), "/", `\/`) + `"}],
		"tilesets": [{"firstgid": 1, "tiles": {"2": {"type": "wall"}}, "tileproperties": {"1": {"cost": 3}}}]}`,
}

const (
	row3        = `orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16"`
	jsonTileset = `{"type": "tileset", "tiles": [{"id": 1, "properties": [{"name": "cost", "type": "float", "value": 3.0}]}]}`
)

func TestEncodings(t *testing.T) {
	for _, text := range sameLevels {
		for name, save := range savings {
			equal(t, name+": "+text, costs(price(t, mustOpen(t, save(text), "sets/a.tsj", save(jsonTileset))), 0), "1 3 #")
		}
	}
}

var badLevels = map[string]string{
	tmx(row3, tiles, layer("a", "1,\n1")):                                      `m:9:1: the layer "a" stops after 2 of its 3x1 tiles`,
	tmx(row3, tiles, layer("a", "1,1,1,\n1")):                                  `m:9:1: the layer "a" has more than its 3x1 tiles`,
	tmx(row3, tiles, layer("a", "1,\nx,1")):                                    `m:9:1: the layer "a" cannot be decoded: "x" is not a gid`,
	tmx(row3, `<tileset firstgid="5"/>`, layer("a", "5,\n4,5")):                `m:5:1: the layer "a" has the gid 4 at [1, 0], which is in no tileset`,
	tmx(row3, tiles, `<layer><data encoding="base64">AQAAAAE=</data></layer>`): `m:8:8: the layer "" cannot be decoded: the data is cut off`,
	tmx(row3, `<layer><data encoding="base64" compression="xz"/></layer>`):     `m:3:8: …the compression "xz"`,
	tmx(row3, `<layer width="1" height="3"/>`):                                 `m:3:1: the layer "" is 1x3, but the map is 3x1`,
	tmx(row3, `<tileset firstgid="1" source="gone.tsx"/>`):                     `m:3:1: cannot find the file "gone.tsx"`,
	tmx(row3, `<tileset firstgid="1" source="m"/>`):                            `m:3:1: expected a tileset in "m", found a map`,
	tmx(row3, `<tileset firstgid="1" source="self.tsx"/>`):                     `self.tsx:1:1: a tileset's file must hold the tileset, but this one includes "self.tsx"`,
	tmx(row3, `<objectgroup><object template="self.tx"/></objectgroup>`):       `self.tx:1:11: a template must hold its object`,
	tmx(row3, `<objectgroup><object x="1,5"/></objectgroup>`):                  `m:3:14: x is "1,5", which is not a number`,
	tmx(row3, `<objectgroup><object gid="1"/></objectgroup>`):                  `m:3:14: the object has the gid 1, which is in no tileset`,
	tmx(row3, strings.Repeat("<group>", 200)):                                  "m:3:…past the limit of 100 levels",
	tmx(row3):            "m:2:1: the map has no tiles",
	tmx(row3, "<layer>"): "m:4:…bad XML",
	tmx(strings.Replace(row3, "orthogonal", "staggered", 1)):          "m:2:1: staggered isometric maps are not read",
	tmx(strings.Replace(row3, `"3"`, `"-3"`, 1)):                      "m:2:1: the map's width must be a whole number",
	jsonHead + `"layers": [}`:                                         "m:2:12: bad JSON",
	jsonHead + `"layers": [{"type": "tilelayer", "data": [0, 1.5]}]}`: `m:2:46: …"1.5" is not a gid`,
	tiles:                        "m:1:1: not a map, but a tileset",
	`{"width": 8, "pieces": []}`: "m:1:1: not a map, but other JSON",
	tmx(row3+` infinite="1"`, tiles, `<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>`+"\n"+
		`<chunk x="9000" y="9000" width="1" height="1">1</chunk></data></layer>`): "m:9:1: past the limit of 67108864 squares",
}

func TestBadLevels(t *testing.T) {
	for text, want := range badLevels {
		_, err := open(text, "self.tsx", `<tileset source="self.tsx"/>`, "self.tx", `<template><object template="self.tx"/></template>`)
		refused(t, text[max(len(text)-80, 0):], err, want)
		equal(t, want, errors.Is(err, maps.ErrNotMap), strings.Contains(want, "not a map"))
	}
}

func TestCroppingFlipsTheStagger(t *testing.T) {
	for _, c := range []struct {
		axis, index string
		x, y        int
		want        string
	}{
		{"y", "odd", 1, 2, "odd-r (24, 32)"}, {"y", "odd", 0, -1, "even-r (16, -4)"}, {"y", "even", 0, 1, "odd-r (8, 20)"},
		{"x", "even", 2, 1, "even-q (32, 32)"}, {"x", "odd", 1, 0, "even-q (20, 16)"},
	} {
		m := mustOpen(t, tmx(fmt.Sprintf(`orientation="hexagonal" infinite="1" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis=%q staggerindex=%q`, c.axis, c.index),
			tiles, fmt.Sprintf(`<layer><data encoding="csv"><chunk x="%d" y="%d" width="1" height="1">1</chunk></data></layer>`, c.x, c.y)))
		x, y := m.Centre(muster.Square{})
		equal(t, fmt.Sprint(c), fmt.Sprintf("%v (%v, %v)", m.Rules.Layout, x, y), c.want)
	}
}

func piecesOf(t *testing.T, orientation, objects, name string) (string, error) {
	const template = `<template><tileset firstgid="7" source="../units.tsx"/><object name="rider" gid="7" width="16" height="16">
		<properties><property name="speed" value="3"/><property name="weight" value="9"/></properties></object></template>`
	const units = `<tileset tilewidth="16" tileheight="16" objectalignment="center"><tile id="0" type="unit">
		<properties><property name="class" value="Horse"/><property name="speed" value="1"/></properties></tile></tileset>`
	text := tmx(`orientation="`+orientation+`" width="4" height="4" tilewidth="32" tileheight="16"`, tiles, layer("", strings.Repeat("1,", 15)+"3"), objects)
	pieces, names, err := price(t, mustOpen(t, text, "t/rider.tx", template, "units.tsx", units), "horse:forest=2").Pieces(name)
	var out []string
	for i, p := range pieces {
		out = append(out, fmt.Sprintf("%s%v %v %d %d %d %v", names[i], p.At, p.Kind, p.Speed, p.Class, p.Weight, p.Passenger))
	}
	return strings.Join(out, "; "), err
}

func TestObjects(t *testing.T) {
	in := func(object string) string { return `<objectgroup name="unit">` + object + `</objectgroup>` }
	with := func(name, value string) string {
		return in(`<object><properties><property name="` + name + `" value="` + value + `"/></properties></object>`)
	}
	for _, c := range [][3]string{
		{"orthogonal", in(`<object x="20" y="10" width="40" height="20"/><object name="a" x="32" y="15.9"/>`), "{1 1} king 1 0 0 false; a{1 0} king 1 0 0 false"},
		{"orthogonal", in(`<object gid="2147483649" x="32" y="32"/>`), "{1 1} king 1 0 0 false"},
		{"orthogonal", in(`<object x="64" y="0" width="80" height="10" rotation="90"/>`), "{1 2} king 1 0 0 false"},
		{"orthogonal", in(`<object x="0" y="0"><polygon points="0,0 140,0 0,40"/></object>`), "{2 1} king 1 0 0 false"},
		{"orthogonal", `<group offsetx="32"><objectgroup offsety="16"><object class="unit" x="1" y="1"/><object/></objectgroup></group>`, "{1 1} king 1 0 0 false"},
		{"orthogonal", `<objectgroup><object template="t/rider.tx" x="30" y="17"><properties><property name="weight" value="2"/></properties></object></objectgroup>`, "rider{0 1} king 3 1 2 false"},
		{"orthogonal", in(`<object type="Horse"/><object type="Mage"/>`), "{0 0} king 1 1 0 false; {0 0} king 1 0 0 false"},
		{"orthogonal", strings.Replace(with("class", "default"), "<object>", `<object type="Horse">`, 1), "{0 0} king 1 0 0 false"},
		{"orthogonal", with("kind", "rook"), "{0 0} rook 1 0 0 false"},
		{"orthogonal", with("passenger", "true"), "{0 0} king 1 0 0 true"},
		{"isometric", in(`<object x="32" y="16" width="16" height="16"/><object gid="1" x="48" y="32"/>`), "{2 1} king 1 0 0 false; {2 1} king 1 0 0 false"},

		{"orthogonal", with("speed", "fast"), `m:9:46: …"fast"`},
		{"orthogonal", with("class", "hors"), `m:9:46: …"hors"…"horse"`},
		{"orthogonal", in(`<object x="-1"/>`), "m:9:26: piece 0: (-1, 0) is off the board"},
		{"orthogonal", in(`<object x="100" y="50"/>`), `m:9:26: piece 0: …[3, 3] is a wall…"Collides"; the nearest open square is [3, 2]`},
		{"orthogonal", "", `m: no object has the layer or class "unit"…as CSV`},
		{"orthogonal", `<objectgroup name="Units"><object type="spawn"/></objectgroup>`, `m: no object has the layer or class "unit"…"Units" and "spawn"`},
	} {
		if got, err := piecesOf(t, c[0], c[1], "unit"); err != nil {
			refused(t, c[1], err, c[2])
		} else {
			equal(t, c[1], got, c[2])
		}
	}
}

// TestTiledsOwnFiles has the editor save our example again, in each encoding.
func TestTiledsOwnFiles(t *testing.T) {
	if _, err := exec.LookPath("tiled"); err != nil {
		t.Skip("needs the Tiled editor")
	}
	describe := func(path string) string {
		m, err := maps.Open(maps.Disk, path)
		if err != nil {
			t.Fatal(err)
		}
		l := priceBy(t, m, maps.Rules{CostProperties: map[string]string{"horse": "horseCost"}})
		pieces, names, err := l.Pieces("unit")
		return fmt.Sprint(terrains(l), costs(l, 0), costs(l, 1), pieces, names, err)
	}
	const example = "../examples/skirmish.tmx"
	source, _ := os.ReadFile(example)
	picture, _ := os.ReadFile("../examples/skirmish.png")
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "skirmish.png"), picture, 0o666)
	for format, mark := range map[string]string{
		"":                                     "<tile gid=",
		`encoding="csv"`:                       `"csv"`,
		`encoding="base64"`:                    `"base64"`,
		`encoding="base64" compression="gzip"`: `"gzip"`,
		`encoding="base64" compression="zlib"`: `"zlib"`,
		`encoding="base64" compression="zstd"`: `"zstd"`,
	} {
		// The editor saves every layer as the last was stored, so one without data decides.
		chooser := `<layer name="none" width="16" height="12"><data ` + format + `/></layer></map>`
		os.WriteFile(filepath.Join(dir, "in.tmx"), []byte(strings.Replace(string(source), "</map>", chooser, 1)), 0o666)
		for _, as := range []string{"tmx", "json"} {
			cmd := exec.CommandContext(t.Context(), "tiled", "--export-map", as, "in.tmx", "out."+as)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_RUNTIME_DIR="+dir)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v: %s", format, err, out)
			}
			equal(t, as+" "+format, describe(filepath.Join(dir, "out."+as)), describe(example))
		}
		if saved, _ := os.ReadFile(filepath.Join(dir, "out.tmx")); !strings.Contains(string(saved), mark) {
			t.Errorf("the editor did not use %s", mark)
		}
	}
}
