package tiled

import (
	"fmt"
	"image"
	"io/fs"
	"strings"
	"testing"

	"example.com/muster/internal/diag"
)

const square = `orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10"`

func tmx(attributes string, parts ...string) string {
	return "<map " + attributes + ">" + strings.Join(parts, "") + "</map>"
}

func objects(list string) string { return "<objectgroup>" + list + "</objectgroup>" }

// tileAt is a layer of the 4x3 map with one tile, on [1, 1].
func tileAt(attributes string, gid uint32) string {
	return fmt.Sprintf(`<layer %s><data encoding="csv">0,0,0,0,0,%d,0,0,0,0,0,0</data></layer>`, attributes, gid)
}

// read takes the map's text, and then a name and a text for each other file.
func read(text string, others ...string) (m *Map, fault *diag.Error) {
	files := map[string]*File{}
	var projects []string
	for i := 0; i < len(others); i += 2 {
		if files[others[i]] = (&File{Name: others[i], Text: []byte(others[i+1])}); strings.HasSuffix(others[i], "project") {
			projects = append(projects, others[i])
		}
	}
	open := func(_, name string) (*File, error) {
		if files[name] == nil {
			return nil, fs.ErrNotExist
		}
		return files[name], nil
	}
	fault = diag.Catch(func() { m = Read(&File{Name: "m", Text: []byte(text)}, projects, open) })
	return m, fault
}

func mustRead(t *testing.T, text string, others ...string) *Map {
	t.Helper()
	m, err := read(text, others...)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return m
}

func equal(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func cells(t *testing.T, m *Map) (all []Cell) {
	t.Helper()
	for _, layer := range m.Layers {
		m.Cells(layer, func(c Cell) { all = append(all, c) })
	}
	return all
}

// covered returns the squares under all of a map's shapes, and whether each is beside a border.
func covered(t *testing.T, m *Map) map[image.Point]bool {
	t.Helper()
	var shapes []Shape
	for _, c := range cells(t, m) {
		shapes = append(shapes, m.Collision(c))
	}
	for _, layer := range m.Layers {
		for _, o := range layer.Objects {
			shapes = append(shapes, o.Shape)
		}
	}
	squares := map[image.Point]bool{}
	for _, s := range shapes {
		m.Cover(s, image.Rect(0, 0, m.Width, m.Height), func(s image.Point, border bool) { squares[s] = border })
	}
	return squares
}

// drawn draws what is covered, with a slash between rows.
func drawn(t *testing.T, m *Map) string {
	t.Helper()
	rows := make([][]byte, m.Height)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", m.Width))
	}
	for s, border := range covered(t, m) {
		rows[s.Y][s.X] = map[bool]byte{false: '#', true: 'b'}[border]
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%s", rows), "[]"), " ", "/")
}

func TestShapes(t *testing.T) {
	for object, want := range map[string]string{
		`<object x="10" width="10" height="20"/>`:                            ".#../.#../....",
		`<object x="6" y="6" width="8" height="30"/>`:                        "..../..../....",
		`<object x="5" y="5" width="10" height="1"/>`:                        "##../..../....",
		`<object x="-1e14" y="20" width="9e14" height="9e14"/>`:              "..../..../####",
		`<object x="30" width="30" height="10" rotation="90"/>`:              "..#./..#./..#.",
		`<object width="40" height="30"><ellipse/></object>`:                 ".##./####/.##.",
		`<object x="2" y="2" width="36" height="26"><capsule/></object>`:     ".##./####/.##.",
		`<object width="40" height="30"><capsule/></object>`:                 "####/####/####",
		`<object><polygon points="0,0 30,0 0,30"/></object>`:                 "###./##../#...",
		`<object><polygon points="0,0 40,0 40,30 30,30 30,9 0,9"/></object>`: "####/...#/...#",
		`<object><polyline points="2,2 38,2 38,28"/></object>`:               "####/...#/...#",
		`<object><polyline points="0,0 30,30"/></object>`:                    "#.../.#../..#.",
		`<object y="10"><polyline points="0,0 20,0"/></object>`:              "bb../bb../....",
		`<object x="12" height="30"/>`:                                       ".#../.#../.#..",
		`<object x="5" y="5"><point/></object><object x="15" y="5"/>`:        "..../..../....",
		`<object width="40" height="30"><text>wall</text></object>`:          "..../..../....",
		`<object template="t" x="10"/>`:                                      ".##./.#../....",
		`<object template="t"><polygon points="0,0 12,0 0,12"/></object>`:    "#.../..../....",
	} {
		const template = `<template><object><polygon points="0,0 22,0 0,22"/></object></template>`
		equal(t, object, drawn(t, mustRead(t, tmx(square, objects(object)), "t", template)), want)
	}
}

// hook is a tileset with a tile two squares wide and high, whose shape covers the top left one.
func hook(attributes, children string) string {
	return `<tileset firstgid="1" tilewidth="20" tileheight="20" ` + attributes + `>` + children + `<tile id="0">` +
		objects(`<object width="10" height="10"/>`) + `</tile></tileset>`
}

func TestCollisionShapes(t *testing.T) {
	for _, c := range [][3]string{
		{hook("", ""), tileAt("", 1), ".#../..../...."},
		{hook("", ""), tileAt("", 1|flipX), "..#./..../...."},
		{hook("", ""), tileAt("", 1|flipY|turn120), "..../.#../...."},
		{hook("", ""), tileAt("", 1|flipDiagonal|flipX|flipY), "..../..#./...."},
		{hook("", ""), tileAt(`offsetx="-10" offsety="20"`, 1), "..../..../#..."},
		{hook("", `<tileoffset x="20" y="10"/>`), tileAt("", 1), "..../...#/...."},
		{hook(`tilerendersize="grid"`, `<tileoffset x="4" y="4"/>`), tileAt("", 1), "..../.#../...."},
		{hook("", ""), objects(`<object gid="1" y="20" width="40" height="20"/>`), "##../..../...."},
		{hook(`fillmode="preserve-aspect-fit"`, ""), objects(`<object gid="1" y="20" width="40" height="20"/>`), ".#../..../...."},
		{hook(`objectalignment="center"`, ""), objects(`<object gid="1" x="20" y="20" rotation="180"/>`), "..../..../..#."},
		{hook("", ""), objects(`<object gid="2" y="30"/>`), "..../##../##.."},
	} {
		equal(t, c[0]+c[1], drawn(t, mustRead(t, tmx(square, c[0], c[1]))), c[2])
	}
}

func TestSlantedMaps(t *testing.T) {
	const (
		isometric = `orientation="isometric" width="4" height="3" tilewidth="20" tileheight="10"`
		oblique   = `orientation="oblique" skewx="10" width="4" height="3" tilewidth="10" tileheight="10"`
	)
	onDiamond := `<tileset firstgid="1" tilewidth="20" tileheight="40"><grid orientation="isometric" width="20" height="10"/><tile id="0">` +
		objects(`<object width="20" height="10"/>`) + `</tile></tileset>`
	for _, c := range [][3]string{
		{isometric, onDiamond + tileAt("", 1), "..../.##./...."},
		{oblique, objects(`<object x="10" width="10" height="30"/>`), ".#../.#../.#.."},
		{oblique, `<objectgroup offsety="10"><object x="10" width="10" height="10"/></objectgroup>`, "..../#.../...."},
		{oblique, hook("", `<tileoffset x="-2"/>`) + tileAt("", 1), "..#./..../...."}, // a picture stands upright
	} {
		equal(t, c[1], drawn(t, mustRead(t, tmx(c[0], c[1]))), c[2])
	}
}

func TestOffsetsMoveTiles(t *testing.T) {
	const hexes = `orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8" width="4" height="3" tilewidth="16" tileheight="16"`
	for _, c := range [][3]string{
		{square, `offsetx="4.9" offsety="-4.9"`, "(1,1)"},
		{square, `offsetx="5" offsety="-5"`, "(2,1)"},
		{square, `offsetx="-30"`, "(-2,1)"},
		{`orientation="isometric" width="4" height="3" tilewidth="20" tileheight="10"`, `offsety="-10"`, "(0,0)"},
		{hexes, `offsetx="8" offsety="12"`, "(2,2)"},
		{hexes, `offsetx="-8" offsety="-12"`, "(1,0)"},
	} {
		m := mustRead(t, tmx(c[0], hook("", ""), "<group "+c[1]+">"+tileAt("", 1)+"</group>"))
		equal(t, c[1], cells(t, m)[0].Square.String(), c[2])
	}
}

func TestATileObjectsCentre(t *testing.T) {
	m := mustRead(t, tmx(square, hook("", `<tileoffset x="3" y="-5"/>`), objects(`<object gid="1" x="100" y="100" width="40" height="20"/>`)))
	equal(t, "centre", fmt.Sprint(m.Layers[0].Objects[0].Centre), "{126 85}")
}

const project = `{"propertyTypes": [
	{"name": "Body", "type": "class", "members": [{"name": "solid", "type": "bool", "value": false}, {"name": "mass", "type": "int", "value": 1}]},
	{"name": "Bog", "type": "class", "useAs": ["tile", "layer"], "members": [
		{"name": "cost", "type": "int", "value": 9}, {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 2}}]},
	{"name": "Loop", "type": "class", "members": [{"name": "next", "type": "class", "propertyType": "Loop"}, {"name": "a", "value": 1}]}]}`

func (l Label) String() string {
	text := l.Name + ":" + l.Class
	for _, p := range l.Properties {
		text += " " + p.Name + "=" + p.Value
	}
	return text
}

func TestLabels(t *testing.T) {
	for tile, want := range map[string]string{
		`<tile id="0" type="Bog"/>`:   ":Bog cost=9 body.mass=2 body.solid=false",
		`<tile id="0" class="Loop"/>`: ":Loop a=1",
		`<tile id="0" type="Bog"><properties><property name="cost">3</property><property name="body" type="class" propertytype="Body">
			<properties><property name="mass" value="7"/></properties></property></properties></tile>`: ":Bog cost=3 body.mass=7 body.solid=false",
		`{"tiles": [{"id": 0, "properties": [{"name": "b", "type": "class", "propertytype": "Body", "value": {"solid": true, "c": {"d": 4}}}]}]`: ": b.solid=true b.c.d=4 b.mass=1",
		`{"tiles": {"0": {"type": "Bog"}}, "tileproperties": {"0": {"cost": 3}}`:                                                                 ":Bog cost=3 body.mass=2 body.solid=false",
	} {
		set := "<tileset>" + tile + "</tileset>"
		if tile[0] == '{' {
			set = tile + `, "type": "tileset"}`
		}
		m := mustRead(t, tmx(square, `<tileset firstgid="1" source="s"/>`, tileAt("", 1)), "s", set, "project", project)
		equal(t, tile, m.Tile(cells(t, m)[0].GID).Label.String(), want)
	}
}

func TestJSONIsAsXML(t *testing.T) {
	for _, text := range []string{
		tmx(square, `<group name="g" class="Body"><objectgroup name="o" offsetx="10"><properties><property name="p" value="q"/></properties>
			<object name="n" type="Bog"><polygon points="0,0 22,0 0,22"/></object><object x="20" y="20" width="9" height="9"><ellipse/></object></objectgroup></group>`),
		`{"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": [{"type": "group", "name": "g", "class": "Body", "layers": [
			{"type": "objectgroup", "name": "o", "offsetx": 10, "properties": [{"name": "p", "value": "q"}], "objects": [
				{"name": "n", "type": "Bog", "polygon": [{"x": 0, "y": 0}, {"x": 22, "y": 0}, {"x": 0, "y": 22}]},
				{"x": 20, "y": 20, "width": 9, "height": 9, "ellipse": true}]}]}]}`,
	} {
		m := mustRead(t, text, "project", project)
		equal(t, text, fmt.Sprint(m.Layers[0].Labels, m.Layers[0].Objects[0].Label), "[o: p=q g:Body solid=false mass=1] n:Bog") // Bog is not for objects
		equal(t, text, drawn(t, m), ".##./.#../...#")
	}
}

func TestFaults(t *testing.T) {
	doubling := `{"propertyTypes": [{"name": "0", "members": [{"name": "a", "value": 1}]}`
	for i := range 40 {
		member := fmt.Sprintf(`", "type": "class", "propertyType": "%d"}`, i)
		doubling += fmt.Sprintf(`, {"name": "%d", "members": [{"name": "%s%s, {"name": "b%[3]s]}`, i+1, strings.Repeat("a", 80), member)
	}
	for want, files := range map[string][]string{
		`y is "", which is not a number`: {tmx(square, objects(`<object><polygon points="0,0 1"/></object>`))},
		"tiles have no area":             {tmx(`orientation="oblique" skewx="4" skewy="1" width="1" height="1" tilewidth="2" tileheight="2"`)},
		"bad JSON":                       {tmx(square), "project", "{"},
		`"a.project" defines "Body" too`: {tmx(square), "a.project", project, "b.project", project},
		"8388608 properties":             {tmx(square, objects(`<object type="40"/>`)), "project", doubling + "]}"},
		"must hold its object":           {tmx(square, objects(`<object template="t"/>`)), "t", "<template/>"},
		"file does not exist":            {tmx(square, objects(`<object template="t"/>`))},
	} {
		if _, err := read(files[0], files[1:]...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheWorkOnShapesIsLimited(t *testing.T) {
	m := mustRead(t, tmx(square, objects(`<object><polygon points="`+strings.Repeat("0,0 1e6,0 0,1e6 ", 9)+`"/></object>`)))
	err := diag.Catch(func() { m.Cover(m.Layers[0].Objects[0].Shape, image.Rect(0, 0, 8192, 8192), nil) })
	equal(t, "error", fmt.Sprint(err), "m:1:96: past the limit of 1073741824 tests of a square against a shape")
}
