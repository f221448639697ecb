package maps

import (
	"errors"
	"image"
	"io/fs"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
	"example.com/muster/maps/internal/tiled"
)

// maxStacks limits the different stacks of tiles on a map.
const maxStacks = 1 << 22

// A level is what a Tiled map has beside its squares. Which tile of a square
// decides its cost depends on the table, so a square's terrain is its whole stack.
type level struct {
	tiles   []tile
	stacks  []stack // as Map.terrains; the first is empty
	layers  int     // of tiles
	objects []tiled.Object
}

// A stack is a tile on top of an earlier stack.
type stack struct{ below, tile uint32 }

// A tile is a gid as it is used in one layer.
type tile struct {
	tiled.Tile
	gid   uint32
	layer string
}

func readTiled(t *scan.Scanner, fsys fs.FS, limit sizeLimit) (*Map, *diag.Error) {
	source, fault := t.All(maxHeld)
	if fault != nil {
		return nil, fault
	}
	file, err := tiled.Read(&tiled.File{Name: t.Name, Text: source}, func(from *tiled.File, name string) (*tiled.File, error) {
		return readBeside(fsys, from.Name, name)
	})
	m := &Map{Name: t.Name, Format: Tiled, Rules: Walkers()}
	if err == nil {
		err = m.stackLayers(file, limit)
	}
	if err == nil {
		return m.count(), nil
	}
	if inner, ok := errors.AsType[*diag.Error](err); ok { // in reading a file that the map names
		return nil, inner
	}
	if placed, ok := errors.AsType[*tiled.Error](err); ok {
		return nil, errorInTiled(placed.Place, placed.Err)
	}
	return nil, &diag.Error{File: t.Name, Err: err}
}

func readBeside(fsys fs.FS, from, name string) (*tiled.File, error) {
	file, name, err := openBeside(fsys, from, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in, _, fault := unpack(file, name)
	if fault != nil {
		return nil, fault
	}
	source, fault := scan.New(in, name).All(maxHeld)
	return result(&tiled.File{Name: name, Text: source}, fault)
}

func errorInTiled(at tiled.Place, err error) *diag.Error {
	s := scan.Held(at.File.Text, at.File.Name, 1)
	return s.ErrorAt(s.Pos(int64(at.Offset)), err)
}

// stackLayers decodes the layers twice: to check them and find the board, and only
// then to fill it.
func (m *Map) stackLayers(file *tiled.Map, limit sizeLimit) error {
	bounds, err := boundsOf(file, limit)
	if err != nil {
		return err
	}
	m.Width, m.Height = bounds.Dx(), bounds.Dy()
	m.placeTiles(file, bounds.Min)
	m.cells.narrow = make([]uint8, m.Width*m.Height)
	m.level = &level{stacks: []stack{{}}, layers: len(file.Layers), objects: file.Objects}
	for _, layer := range file.Layers {
		tiles, stacks := map[uint32]uint32{}, map[stack]uint32{}
		err := file.Tiles(layer, func(x, y int, gid uint32) error {
			index, known := tiles[gid]
			if !known {
				index, tiles[gid] = uint32(len(m.level.tiles)), uint32(len(m.level.tiles))
				m.level.tiles = append(m.level.tiles, tile{file.Tile(gid), gid, layer.Name})
			}
			cell := m.cellOf(muster.Square{X: x - bounds.Min.X, Y: y - bounds.Min.Y})
			s := stack{m.cells.at(cell), index}
			if stacks[s] == 0 {
				if len(m.level.stacks) == maxStacks {
					return &muster.LimitError{What: "different stacks of tiles", Limit: maxStacks}
				}
				stacks[s], m.level.stacks = uint32(len(m.level.stacks)), append(m.level.stacks, s)
			}
			m.cells.set(cell, stacks[s])
			return nil
		})
		if err != nil {
			return err
		}
	}
	m.terrains = make([]terrain, len(m.level.stacks))
	return nil
}

// boundsOf returns the board, in tiles. An infinite map's is the least that holds them all.
func boundsOf(file *tiled.Map, limit sizeLimit) (image.Rectangle, error) {
	bounds, tiles := image.Rect(0, 0, file.Width, file.Height), 0
	if !file.Infinite {
		if err := limit.check(file.Width, file.Height); err != nil {
			return bounds, &tiled.Error{Place: file.Place, Err: err}
		}
	}
	for _, layer := range file.Layers {
		err := file.Tiles(layer, func(x, y int, _ uint32) error {
			if tiles++; image.Pt(x, y).In(bounds) {
				return nil
			}
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			return limit.check(bounds.Dx(), bounds.Dy())
		})
		if err != nil {
			return bounds, err
		}
	}
	if tiles == 0 {
		return bounds, &tiled.Error{Place: file.Place, Err: errors.New("the map has no tiles")}
	}
	return bounds, nil
}

// placeTiles gives the map its layout and frame, given the tile at its top left.
func (m *Map) placeTiles(file *tiled.Map, corner image.Point) {
	f := &Frame{StepX: float64(file.TileWidth), StepY: float64(file.TileHeight), Unit: "pixels"}
	// Hexes overlap along the axis of the stagger, and Tiled keeps them on whole pixels.
	width, height := max(file.TileWidth&^1, 2), max(file.TileHeight&^1, 2)
	switch {
	case file.Orientation == tiled.Isometric:
		f.StepX = f.StepY
	case file.Orientation == tiled.Hexagonal && file.StaggerX:
		f.StepX, f.StepY = float64((width-file.HexSide)/2+file.HexSide), float64(height)
		f.X = (float64(width) - f.StepX) / 2
		m.Rules = Rules{Kind: muster.Wazir, Layout: muster.OddQ}
		if file.StaggerEven != (corner.X&1 == 1) { // cropping an odd number of columns flips the stagger
			m.Rules.Layout = muster.EvenQ
		}
	case file.Orientation == tiled.Hexagonal:
		f.StepX, f.StepY = float64(width), float64((height-file.HexSide)/2+file.HexSide)
		f.Y = (float64(height) - f.StepY) / 2
		m.Rules = Rules{Kind: muster.Wazir, Layout: muster.OddR}
		if file.StaggerEven != (corner.Y&1 == 1) {
			m.Rules.Layout = muster.EvenR
		}
	}
	f.X += float64(corner.X) * f.StepX
	f.Y += float64(corner.Y) * f.StepY
	m.Frame = f
}
