package maps_test

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"example.com/muster/internal/diag"
	"example.com/muster/maps"
)

// checkMap holds any input to this: it gives a safe error, or a map whose legend
// covers it and whose table reads back.
func checkMap(t *testing.T, text string) {
	fsys := fstest.MapFS{"m": {Data: []byte(text)}, "sets/a.tsj": {Data: []byte(jsonTileset)}, "m.pgm": {Data: []byte("P2 2 1 255 0 205")}}
	m, err := maps.Open(fsys, "m", maps.WithMaxSquares(1<<12))
	if checkError(t, err); err != nil {
		return
	}
	rules := m.Rules
	rules.Radius = float64(len(text) % 3)
	l, err := m.Price(rules)
	if checkError(t, err); err != nil {
		return
	}
	squares := 0
	for i, terrain := range l.Terrains {
		squares += terrain.Count
		equal(t, "first square", l.At(terrain.First), i)
	}
	equal(t, "squares", squares, m.Width*m.Height)
	_, err = l.Board()
	checkError(t, err)
	_, _, err = l.Pieces("unit")
	checkError(t, err)

	var table strings.Builder
	l.WriteTable(&table, nil, "")
	if _, err = rules.ReadCosts(strings.NewReader(table.String()), "t"); err != nil {
		t.Fatalf("%q: %v", table.String(), err)
	}
	equal(t, "costs", costs(priceBy(t, m, rules), 0), costs(l, 0))
}

func checkError(t *testing.T, err error) {
	if err == nil {
		return
	}
	e, ok := errors.AsType[*diag.Error](err)
	if !ok || strings.ContainsFunc(e.Error()+strings.Join(e.Advice(diag.Command), "")+e.Excerpt, func(c rune) bool { return c != '\n' && !strconv.IsGraphic(c) }) {
		t.Fatalf("unsafe error %q", report(err))
	}
}

func seed[T any](f *testing.F, inputs map[string]T) {
	for input := range inputs {
		f.Add(input)
	}
}

func FuzzText(f *testing.F) {
	seed(f, textMaps)
	seed(f, badTextMaps)
	f.Add(rosYAML)
	f.Fuzz(func(t *testing.T, text string) {
		checkMap(t, text)
		read := func(r io.Reader) string {
			m, err := maps.Read(r, "m")
			if err != nil {
				return report(err)
			}
			return sketchOf(m)
		}
		equal(t, "a byte at a time", read(iotest.OneByteReader(strings.NewReader(text))), read(strings.NewReader(text)))
	})
}

func sketchOf(m *maps.Map) string {
	l, err := m.Price(m.Rules)
	if err != nil {
		return report(err)
	}
	return terrains(l)
}

func FuzzNetpbm(f *testing.F) {
	seed(f, netpbms)
	f.Fuzz(checkMap)
}

func FuzzTiled(f *testing.F) {
	seed(f, badLevels)
	f.Add(tmx(row3, marked, `<group offsetx="8">`, layer("a", "2,3221225477,3"), `<objectgroup name="walls"><object gid="5" rotation="30"/>
		<object width="9" height="30"><ellipse/></object><object><polyline points="0,0 40,9"/></object></objectgroup></group>`))
	for _, text := range sameLevels {
		f.Add(text)
	}
	f.Add(tmx(square3x2, tiles, layer("a", "1,2,3,4,1,1"), `<objectgroup name="unit"><object gid="2" x="1" y="16"><polygon points="0,0 1,1"/></object></objectgroup>`))
	f.Fuzz(checkMap)
}

func FuzzTable(f *testing.F) {
	seed(f, tables)
	f.Fuzz(func(t *testing.T, text string) {
		rules, _, err := readCosts(text)
		checkError(t, err)
		for terrain, byClass := range rules.Costs {
			for class, cost := range byClass {
				if terrain == "" || class == "" || !(cost > 0) {
					t.Errorf("%q costs %v for %q", terrain, cost, class)
				}
			}
		}
	})
}
