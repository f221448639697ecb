package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Object is placed freely on a map, with all that it inherits from its template and its tile.
type Object struct {
	Place
	Name, Class string
	Layers      []string   // the names of its layer and of the groups around that
	Properties  []Property // its own first, then those that they may override
	X, Y        float64    // its centre, in the pixels in which objects are placed
}

type template struct {
	object   *element
	tilesets tilesets
}

func (l *loader) objects(layer *element, in nesting) error {
	for _, e := range layer.all("object") {
		o, err := l.object(e)
		if err != nil {
			return err
		}
		dx, dy := l.fromScreen(in.offsetX, in.offsetY)
		o.X, o.Y, o.Layers = o.X+dx, o.Y+dy, in.names
		l.Objects = append(l.Objects, o)
	}
	return nil
}

func (l *loader) object(own *element) (Object, error) {
	e, sets, properties := own, l.tilesets, propertiesOf(own)
	if own.get("template") != "" {
		t, err := l.template(own)
		if err != nil {
			return Object{}, err
		}
		e = &element{Place: own.Place, tag: own.tag, attributes: slices.Concat(own.attributes, t.object.attributes), children: own.children}
		if verticesOf(own) == nil {
			e.children = t.object.children
		}
		if own.get("gid") == "" {
			sets = t.tilesets
		}
		properties = append(properties, propertiesOf(t.object)...)
	}
	n := numbers{element: e}
	o := Object{Place: e.Place, Name: tidy(e.get("name")), Class: cmp.Or(classOf(own), classOf(e)), Properties: properties, X: n.float("x"), Y: n.float("y")}
	width, height := n.float("width"), n.float("height")
	sin, cos := math.Sincos(n.float("rotation") * math.Pi / 180)

	// The centre, from the anchor:
	dx, dy, onScreen := width/2, height/2, l.Orientation != Isometric || sin != 0 || cos != 1
	if vertices := verticesOf(e); vertices != nil {
		dx, dy = middle(vertices)
	}
	if gid := uint32(n.whole("gid", 0, math.MaxUint32)) & gidMask; gid != 0 && n.err == nil {
		tile, set := sets.find(gid)
		if set == nil {
			return o, e.errorf("the object has the gid %d, which is in no tileset", gid)
		}
		o.Class, o.Properties = cmp.Or(o.Class, tile.Class), slices.Concat(o.Properties, tile.Properties)
		left, top := l.anchor(set.alignment)
		dx, dy, onScreen = (0.5-left)*cmp.Or(width, tile.width, set.width), (0.5-top)*cmp.Or(height, tile.height, set.height), true
	} else if onScreen {
		dx, dy = l.toScreen(dx, dy)
	}
	if onScreen { // where objects turn, and tiles stand upright
		dx, dy = l.fromScreen(dx*cos-dy*sin, dx*sin+dy*cos)
	}
	o.X, o.Y = o.X+dx, o.Y+dy
	return o, n.err
}

func (l *loader) template(user *element) (*template, error) {
	root, err := l.external(user, "template", "template")
	if err != nil || l.templates[root] != nil {
		return l.templates[root], err
	}
	t := &template{object: root.first("object")}
	switch {
	case t.object == nil:
		return nil, root.errorf("the template has no object")
	case t.object.get("template") != "":
		return nil, t.object.errorf("a template must hold its object, but this one includes %.80q", t.object.get("template"))
	}
	t.tilesets, err = l.readTilesets(root)
	l.templates[root] = t
	return t, err
}

// anchor returns where a tile object's position is in its picture, as shares of
// the width from the left and of the height from the top.
func (m *Map) anchor(alignment string) (left, top float64) {
	if alignment == "" || alignment == "unspecified" {
		if alignment = "bottomleft"; m.Orientation == Isometric {
			alignment = "bottom"
		}
	}
	share := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return 1
		}
		return 0.5
	}
	return share("left", "right"), share("top", "bottom")
}

// fromScreen turns a distance on the screen into the pixels of objects, which on
// an isometric map run along its two axes, TileHeight to a tile.
func (m *Map) fromScreen(x, y float64) (float64, float64) {
	if m.Orientation != Isometric {
		return x, y
	}
	x *= float64(m.TileHeight) / float64(m.TileWidth)
	return y + x, y - x
}

func (m *Map) toScreen(x, y float64) (float64, float64) {
	if m.Orientation != Isometric {
		return x, y
	}
	return (x - y) / 2 * float64(m.TileWidth) / float64(m.TileHeight), (x + y) / 2
}

// verticesOf returns the corners of a polygon or polyline, or nil. One that is
// not a pair of numbers is NaN, and so is on no square.
func verticesOf(e *element) (vertices [][2]float64) {
	add := func(x, y string) {
		u, errX := strconv.ParseFloat(x, 64)
		v, errY := strconv.ParseFloat(y, 64)
		if errX != nil || errY != nil {
			u = math.NaN()
		}
		vertices = append(vertices, [2]float64{u, v})
	}
	for _, child := range e.children {
		switch child.tag {
		case "vertex":
			add(child.get("x"), child.get("y"))
		case "polygon", "polyline":
			for pair := range strings.FieldsSeq(child.get("points")) {
				x, y, _ := strings.Cut(pair, ",")
				add(x, y)
			}
		}
	}
	return vertices
}

// middle returns the centre of the least rectangle round some points.
func middle(points [][2]float64) (x, y float64) {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = [2]float64{min(low[0], p[0]), min(low[1], p[1])}, [2]float64{max(high[0], p[0]), max(high[1], p[1])}
	}
	return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
}
