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
	marks      []mark
	stacks     []stack // indexed like Map.terrains; the first is empty
	tileLayers int     // how many layers hold a tile
	labels     []tiled.Label
	objects    []object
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

func readTiled(s *scan.Scanner, fsys fs.FS, limit sizeLimit) (*Map, *diag.Error) {
	text, err := s.All(maxHeld)
	if err != nil {
		return nil, err
	}
	source := &tiled.File{Name: s.Name, Text: text}
	file, err := tiled.Read(source, projectsOf(fsys, s.Name), func(at tiled.Place, name string) (*tiled.File, *diag.Error) {
		return readBeside(fsys, at, name)
	})
	if err != nil {
		return nil, err
	}
	bounds, err := boundsOf(file, limit)
	if err != nil {
		return nil, err
	}
	p := painter{Map: emptyLevel(file, bounds), file: file, bounds: bounds}
	for i := range file.Layers {
		if err := p.paint(&file.Layers[i]); err != nil {
			return nil, err
		}
	}
	p.terrains = make([]terrain, len(p.level.stacks))
	return p.count(), nil
}

// projectsOf returns the paths of the Tiled projects in the nearest folder, at or above the map's, that
// has any. They are relative to the map.
func projectsOf(fsys fs.FS, name string) (projects []string) {
	for up, i := ".", 0; fsys != nil && projects == nil && i < maxFolders; up, i = path.Join(up, ".."), i+1 {
		entries, _ := fs.ReadDir(fsys, path.Join(path.Dir(filepath.ToSlash(name)), up)) // one that cannot be listed has none
		for _, e := range entries {
			if path.Ext(e.Name()) == ".tiled-project" && e.Name()[0] != '.' { // macOS adds hidden ._ copies
				projects = append(projects, path.Join(up, e.Name()))
			}
		}
	}
	return projects
}

func readBeside(fsys fs.FS, at tiled.Place, name string) (*tiled.File, *diag.Error) {
	file, name, err := openBeside(fsys, at.File.Name, name)
	if err != nil {
		return nil, at.Errorf("%w", err)
	}
	defer file.Close()
	in, _, fault := unpack(file, name)
	if fault != nil {
		return nil, fault
	}
	text, fault := scan.New(in, name).All(maxHeld)
	return &tiled.File{Name: name, Text: text}, fault
}

// boundsOf returns the board's rectangle in tiles, and checks the layers before the board takes any
// memory. For an infinite map it is the smallest rectangle that holds every tile.
func boundsOf(file *tiled.Map, limit sizeLimit) (image.Rectangle, *diag.Error) {
	bounds, tiles := image.Rect(0, 0, file.Width, file.Height), 0
	if err := limit.check(file.Width, file.Height); err != nil && !file.Infinite {
		return bounds, file.Errorf("%w", err)
	}
	for i := range file.Layers {
		err := file.Cells(&file.Layers[i], func(c tiled.Cell) error {
			if tiles++; !file.Infinite || c.Square.In(bounds) {
				return nil
			}
			bounds = bounds.Union(image.Rectangle{c.Square, c.Square.Add(image.Pt(1, 1))})
			return limit.check(bounds.Dx(), bounds.Dy())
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

// emptyLevel returns a map with its layout and frame, and nothing on its squares.
func emptyLevel(file *tiled.Map, bounds image.Rectangle) *Map {
	m := &Map{Name: file.File.Name, Format: Tiled, Width: bounds.Dx(), Height: bounds.Dy(), Rules: Walkers()}
	m.cells.narrow, m.level = make([]uint8, m.Width*m.Height), &level{stacks: []stack{{}}, labels: file.Labels}
	m.Frame = &Frame{
		X: file.Origin.X + float64(bounds.Min.X)*file.Step.X, StepX: file.Step.X,
		Y: file.Origin.Y + float64(bounds.Min.Y)*file.Step.Y, StepY: file.Step.Y, Unit: "pixels",
	}
	if file.Hexes {
		odd, even, cropped := muster.OddR, muster.EvenR, bounds.Min.Y
		if file.StaggerX {
			odd, even, cropped = muster.OddQ, muster.EvenQ, bounds.Min.X
		}
		if m.Rules = (Rules{Kind: muster.Wazir, Layout: odd}); file.StaggerEven != (cropped&1 == 1) { // an odd number flips the stagger
			m.Rules.Layout = even
		}
	}
	return m
}

// A painter stacks marks on the squares of a map.
type painter struct {
	*Map
	file   *tiled.Map
	bounds image.Rectangle
	marks  map[mark]uint32 // the indexes of this layer's marks
	stacks map[stack]uint32
}

// paint puts down a layer's tiles, then their collision shapes, then its objects.
func (p *painter) paint(layer *tiled.Layer) *diag.Error {
	p.marks, p.stacks = map[mark]uint32{}, map[stack]uint32{}
	tiles, collides := map[uint32]uint32{}, false
	err := p.file.Cells(layer, func(c tiled.Cell) error {
		index, known := tiles[c.GID] // which is quicker than to look up a whole mark
		if !known {
			tile := p.file.Tile(c)
			index, collides = p.indexOf(mark{Label: &tile.Label, layer: layer, gid: c.GID}), collides || tile.Collides()
			tiles[c.GID] = index
		}
		return p.put(index, c.Square)
	})
	if len(tiles) > 0 {
		p.level.tileLayers++
	}
	if err == nil && collides {
		shapes := mark{Label: &tiled.Label{Class: collisionName}, layer: &tiled.Layer{}}
		err = p.file.Cells(layer, func(c tiled.Cell) error { return p.cover(shapes, p.file.Collision(c)) })
	}
	for i := 0; err == nil && i < len(layer.Objects); i++ {
		o := &layer.Objects[i]
		p.level.objects = append(p.level.objects, object{o, layer})
		if fault := p.cover(mark{Label: &o.Label, layer: layer, collides: o.Collides}, o.Shape); fault != nil {
			err = o.Errorf("%w", fault)
		}
	}
	return err
}

func (p *painter) cover(m mark, shape tiled.Shape) error {
	return p.file.Cover(shape, p.bounds, func(square image.Point, border bool) error {
		m.border = border
		return p.put(p.indexOf(m), square)
	})
}

func (p *painter) indexOf(m mark) uint32 {
	index, known := p.marks[m]
	if !known {
		index = uint32(len(p.level.marks))
		p.marks[m], p.level.marks = index, append(p.level.marks, m)
	}
	return index
}

func (p *painter) put(mark uint32, square image.Point) error {
	if !square.In(p.bounds) { // a layer's offset has moved it off the map
		return nil
	}
	cell := p.cellOf(muster.Square(square.Sub(p.bounds.Min)))
	s := stack{p.cells.at(cell), mark}
	if p.stacks[s] == 0 {
		if len(p.level.stacks) == maxStacks {
			return &muster.LimitError{What: "different stacks of tiles", Limit: maxStacks}
		}
		p.stacks[s], p.level.stacks = uint32(len(p.level.stacks)), append(p.level.stacks, s)
	}
	p.cells.set(cell, p.stacks[s])
	return nil
}
