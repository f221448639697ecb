package tiled

import (
	"cmp"
	"math"
	"slices"
)

// An Object is placed freely on a map, with all that it inherits from its template,
// its tile and its class.
type Object struct {
	Place
	Label
	Centre   Point
	Shape    Shape // what it draws; for a tile, its collision shapes, or else its picture
	Collides bool  // Shape is a tile's collision shapes
}

type template struct {
	object     *element
	properties []Property
	tilesets   tilesets
}

// object reads an object of a layer that has some offset.
func (r *reader) object(own *element, offset Point) *Object {
	e, template := r.withTemplate(own)
	sets, inherited := template.tilesets, Label{Class: cmp.Or(tidy(e.get("type")), tidy(e.get("class"))), Properties: template.properties}
	if own.get("gid") != "" {
		sets = r.tilesets
	}
	figures, middle := r.drawing(e)
	o := &Object{Place: e.Place, Shape: Shape{figures, e.stand(r.toScreen).then(move(offset))}}
	if gid := uint32(e.whole("gid", 0, math.MaxUint32)); gid&gidMask != 0 {
		t := sets.find(gid & gidMask)
		if t == nil {
			e.Fail("the object has the gid %d, which is in no tileset", gid&gidMask)
		}
		inherited = Label{Class: cmp.Or(inherited.Class, t.Class), Properties: r.merge(inherited.Properties, t.Properties)}
		box := Point{cmp.Or(e.float("width"), t.size.X), cmp.Or(e.float("height"), t.size.Y)}
		upright := r.picture(t, gid&^gidMask, box).then(move(r.corner(t.set.alignment, box))).then(r.fromScreen)
		o.Shape, o.Collides, middle = Shape{t.figures, upright.then(o.Shape.place)}, t.Collides(), Point{t.size.X / 2, t.size.Y / 2}
		if !o.Collides {
			o.Shape.figures = []figure{rectangle(t.size)}
		}
	}
	o.Label, o.Centre = r.label(own, "object", inherited), o.Shape.place.apply(middle)
	o.Name = tidy(e.get("name"))
	return o
}

// stand returns the transform that rotates an object about its position, as seen on the screen, and moves
// it there.
func (e *element) stand(toScreen transform) transform {
	return toScreen.then(turn(e.float("rotation"))).then(toScreen.inverse()).then(move(e.point("x", "y")))
}

// corner returns the top left of a tile object's box, from the object's position.
func (g *Grid) corner(alignment string, box Point) Point {
	alignments := []string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	i := slices.Index(alignments, alignment)
	if i < 0 {
		i = slices.Index(alignments, g.alignment)
	}
	return scale(float64(i%3)/-2, float64(i/3)/-2).apply(box)
}

// withTemplate returns an object with the attributes and the drawing of its template,
// where it has none of its own. Without a template, the second result is empty.
func (r *reader) withTemplate(own *element) (*element, *template) {
	if own.get("template") == "" {
		return own, &template{}
	}
	root := r.external(own, "template", "template")
	if r.templates[root] == nil {
		t := &template{object: cmp.Or(root.first("object"), &element{Place: root.Place})}
		if t.object.tag == "" || t.object.get("template") != "" {
			t.object.Fail("a template must hold its object, and name no other template")
		}
		r.templates[root] = t // first, as a tile in its tileset may use it
		t.properties, t.tilesets = r.own(t.object), r.readTilesets(root)
	}
	t := r.templates[root]
	e := &element{Place: own.Place, tag: own.tag, attributes: slices.Concat(own.attributes, t.object.attributes), children: t.object.children}
	if slices.ContainsFunc([]string{"polygon", "polyline", "ellipse", "capsule", "point"}, own.is) {
		e.children = own.children
	}
	return e, t
}
