package maps

import (
	"image"
	"io/fs"
	"path"
	"path/filepath"

	"example.com/muster"
	"example.com/muster/internal/scan"
	"example.com/muster/maps/internal/tiled"
)

const (
	maxStacks  = 1 << 22 // different stacks of marks on a map
	maxFolders = 32      // in which a map's project is looked for
)

// A level holds what is particular to a Tiled map. A square may have several marks, and which of them
// decides its cost depends on the rules. So a square's terrain is its whole stack of marks.
type level struct {
	*tiled.Map
	marks      []mark
	stacks     []stack // indexed like Map.terrains; the first is empty
	tileLayers int     // how many layers hold a tile
}

// A mark is something in a layer that lies on squares: a tile, or else a shape.
type mark struct {
	*tiled.Label
	layer    *tiled.Layer
	gid      uint32 // of a tile, and 0 for a shape
	collides bool   // it is the collision shapes of a tile that is placed as an object
	border   bool   // it is a line between two squares, and lies on both
}

// A stack is a mark on top of an earlier stack.
type stack struct{ below, mark uint32 }

func (l *loader) readTiled(s *scan.Scanner) {
	source := &tiled.File{Name: l.Name, Text: wholeText(s, maxHeld)}
	file := tiled.Read(source, l.projects(), func(from, name string) (*tiled.File, error) {
		text, full, err := l.textBeside(from, name, maxHeld)
		return &tiled.File{Name: full, Text: text}, err
	})
	bounds := l.boundsOf(file)
	l.Width, l.Height, l.Rules = bounds.Dx(), bounds.Dy(), Walkers()
	l.Frame = &Frame{
		X: file.Origin.X + float64(bounds.Min.X)*file.Step.X, StepX: file.Step.X,
		Y: file.Origin.Y + float64(bounds.Min.Y)*file.Step.Y, StepY: file.Step.Y, Unit: "pixels",
	}
	if file.Hexes {
		odd, even, cropped := muster.OddR, muster.EvenR, bounds.Min.Y
		if file.StaggerX {
			odd, even, cropped = muster.OddQ, muster.EvenQ, bounds.Min.X
		}
		if l.Rules = (Rules{Kind: muster.Wazir, Layout: odd}); file.StaggerEven != (cropped&1 == 1) { // an odd number flips the stagger
			l.Rules.Layout = even
		}
	}
	l.level, l.cells.narrow = &level{Map: file, stacks: []stack{{}}}, make([]uint8, l.Width*l.Height)
	for _, layer := range file.Layers {
		l.paintLayer(layer, bounds)
	}
	l.terrains = make([]terrain, len(l.level.stacks))
}

// projects returns the paths of the Tiled projects in the nearest folder, at or above the map's, that
// has any. They are relative to the map.
func (l *loader) projects() (projects []string) {
	for up, i := ".", 0; l.fsys != nil && projects == nil && i < maxFolders; up, i = path.Join(up, ".."), i+1 {
		entries, _ := fs.ReadDir(l.fsys, path.Join(path.Dir(filepath.ToSlash(l.Name)), up)) // one that cannot be listed has none
		for _, e := range entries {
			if path.Ext(e.Name()) == ".tiled-project" && e.Name()[0] != '.' { // macOS adds hidden ._ copies
				projects = append(projects, path.Join(up, e.Name()))
			}
		}
	}
	return projects
}

// boundsOf returns the map's rectangle in tiles, and checks the layers before the squares take any
// memory. For an infinite map it is the smallest rectangle that holds every tile.
func (l *loader) boundsOf(file *tiled.Map) image.Rectangle {
	bounds, tiles := image.Rect(0, 0, file.Width, file.Height), 0
	if !file.Infinite {
		file.Check(checkSize(file.Width, file.Height, l.limit))
	}
	for _, layer := range file.Layers {
		file.Cells(layer, func(c tiled.Cell) {
			if tiles++; file.Infinite && !c.Square.In(bounds) {
				bounds = bounds.Union(image.Rectangle{c.Square, c.Square.Add(image.Pt(1, 1))})
				c.Check(checkSize(bounds.Dx(), bounds.Dy(), l.limit))
			}
		})
	}
	if tiles == 0 {
		file.Fail("the map has no tiles")
	}
	return bounds
}

// paintLayer stacks marks on the squares, which lie within bounds: a layer's tiles, then their collision
// shapes, then its objects.
func (m *Map) paintLayer(layer *tiled.Layer, bounds image.Rectangle) {
	v := m.level
	markIndex := memo(func(top mark) uint32 {
		v.marks = append(v.marks, top)
		return uint32(len(v.marks) - 1)
	})
	stackIndex := memo(func(s stack) uint32 {
		v.stacks = append(v.stacks, s)
		v.Limit(len(v.stacks), maxStacks, "different stacks of tiles")
		return uint32(len(v.stacks) - 1)
	})
	put := func(mark uint32, square image.Point) {
		if square.In(bounds) { // or else the layer's offset has moved it off the map
			cell := m.cellOf(muster.Square(square.Sub(bounds.Min)))
			m.cells.set(cell, stackIndex(stack{m.cells.at(cell), mark}))
		}
	}
	cover := func(top mark, shape tiled.Shape) {
		v.Cover(shape, bounds, func(square image.Point, border bool) {
			top.border = border
			put(markIndex(top), square)
		})
	}

	marks, collides := len(v.marks), false
	tileIndex := memo(func(gid uint32) uint32 { // which is quicker than to look up a whole mark
		collides = collides || v.Tile(gid).Collides()
		return markIndex(mark{Label: &v.Tile(gid).Label, layer: layer, gid: gid})
	})
	v.Cells(layer, func(c tiled.Cell) { put(tileIndex(c.GID), c.Square) })
	if len(v.marks) > marks {
		v.tileLayers++
	}
	if collides {
		shapes := mark{Label: &tiled.Label{Class: collisionName}, layer: &tiled.Layer{}}
		v.Cells(layer, func(c tiled.Cell) { cover(shapes, v.Collision(c)) })
	}
	for _, o := range layer.Objects {
		cover(mark{Label: &o.Label, layer: layer, collides: o.Collides}, o.Shape)
	}
}
