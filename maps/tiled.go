package maps

import (
	"image"
	"io/fs"
	"path"
	"path/filepath"

	"example.com/muster"
	"example.com/muster/internal/diag"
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

func (l *loader) readTiled(s *scan.Scanner) *diag.Error {
	text, err := s.All(maxHeld)
	if err != nil {
		return err
	}
	file, err := tiled.Read(&tiled.File{Name: l.Name, Text: text}, l.projects(), func(from, name string) (*tiled.File, error) {
		text, full, err := l.textBeside(from, name, maxHeld)
		return &tiled.File{Name: full, Text: text}, err
	})
	if err != nil {
		return err
	}
	bounds, err := boundsOf(file, l.limit)
	if err != nil {
		return err
	}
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
		if err := l.paintLayer(layer, bounds); err != nil {
			return err
		}
	}
	l.terrains = make([]terrain, len(l.level.stacks))
	return nil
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

// boundsOf returns the board's rectangle in tiles, and checks the layers before the board takes any
// memory. For an infinite map it is the smallest rectangle that holds every tile.
func boundsOf(file *tiled.Map, limit int) (image.Rectangle, *diag.Error) {
	bounds, tiles := image.Rect(0, 0, file.Width, file.Height), 0
	if err := checkSize(file.Width, file.Height, limit); err != nil && !file.Infinite {
		return bounds, file.Errorf("%w", err)
	}
	for _, layer := range file.Layers {
		err := file.Cells(layer, func(c tiled.Cell) error {
			if tiles++; !file.Infinite || c.Square.In(bounds) {
				return nil
			}
			bounds = bounds.Union(image.Rectangle{c.Square, c.Square.Add(image.Pt(1, 1))})
			return checkSize(bounds.Dx(), bounds.Dy(), limit)
		})
		if err != nil {
			return bounds, err
		}
	}
	if tiles == 0 {
		return bounds, file.Errorf("the map has no tiles")
	}
	return bounds, nil
}

// paintLayer stacks marks on the squares, which lie within bounds: a layer's tiles, then their collision
// shapes, then its objects.
func (m *Map) paintLayer(layer *tiled.Layer, bounds image.Rectangle) *diag.Error {
	v := m.level
	markIndex := memo(func(top mark) uint32 {
		v.marks = append(v.marks, top)
		return uint32(len(v.marks) - 1)
	})
	stackIndex := memo(func(s stack) uint32 {
		v.stacks = append(v.stacks, s)
		return uint32(len(v.stacks) - 1)
	})
	put := func(mark uint32, square image.Point) error {
		if square.In(bounds) { // or else the layer's offset has moved it off the map
			cell := m.cellOf(muster.Square(square.Sub(bounds.Min)))
			m.cells.set(cell, stackIndex(stack{m.cells.at(cell), mark}))
		}
		if len(v.stacks) > maxStacks {
			return &muster.LimitError{What: "different stacks of tiles", Limit: maxStacks}
		}
		return nil
	}
	cover := func(top mark, shape tiled.Shape) error {
		return v.Cover(shape, bounds, func(square image.Point, border bool) error {
			top.border = border
			return put(markIndex(top), square)
		})
	}

	marks, collides := len(v.marks), false
	tileIndex := memo(func(gid uint32) uint32 { // which is quicker than to look up a whole mark
		collides = collides || v.Tile(gid).Collides()
		return markIndex(mark{Label: &v.Tile(gid).Label, layer: layer, gid: gid})
	})
	err := v.Cells(layer, func(c tiled.Cell) error { return put(tileIndex(c.GID), c.Square) })
	if len(v.marks) > marks {
		v.tileLayers++
	}
	if err == nil && collides {
		shapes := mark{Label: &tiled.Label{Class: collisionName}, layer: &tiled.Layer{}}
		err = v.Cells(layer, func(c tiled.Cell) error { return cover(shapes, v.Collision(c)) })
	}
	for _, o := range layer.Objects {
		if err != nil {
			break
		} else if fault := cover(mark{Label: &o.Label, layer: layer, collides: o.Collides}, o.Shape); fault != nil {
			err = o.Errorf("%w", fault)
		}
	}
	return err
}
