// Package maps reads the maps that people have, and makes boards of them: drawings,
// Moving AI maps, tables of cells, images, Tiled levels, ROS maps, ESRI grids and GeoTIFFs.
//
// It works in two steps. [Open] gives each square of a [Map] a terrain, which is a
// name. [Map.Price] looks the terrains up under some [Rules], and the resulting
// [Legend] makes the board. A map can be priced any number of times.
//
// An error about a file is a [example.com/muster/format.Error], which has its place and hints.
package maps

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"

	"example.com/muster"
	"example.com/muster/internal/diag"
)

// A Map is a rectangle of terrains. No method changes it.
type Map struct {
	Name          string // of its file
	Format        Format
	Width, Height int

	// Plain marks a map that has only walls and open squares: a Moving AI map, or a drawing of '.' and
	// '#'. Its board has no terrain unless the rules add some, and only pieces that name no kind move on
	// it as [Walkers].
	Plain bool

	Rules  Rules            // what maps of its format mean unless told otherwise
	Frame  *Frame           // nil unless it has coordinates of its own
	Labels map[string]Label // by terrain; most have none
	Notes  []string         // what was skipped; safe to print

	cells    cells                  // an index in terrains for each square
	terrains []terrain              // for Tiled, the stacks of tiles
	places   map[string]*diag.Error // where the text first has some of the terrains
	surface  surface                // only for a raster of very many numbers, whose cells and terrains Price makes
	level    *level                 // only for Tiled
	notHexes *diag.Error            // the error for a layout of squares, if the file rules that out
	ownCosts bool                   // its numbers are never codes, and a table need not price any of them

	latest atomic.Value // the *Legend that Price made last
}

// A Label is how a terrain is shown. A table may price the terrain by this name too.
type Label struct {
	Name   string
	Colour string // as #rrggbb, or ""
}

// New returns a map whose terrains are named by a function, which it calls once for each square in reading
// order. As in a drawing, "." costs 1, "#" is a wall, and a positive number costs itself. The map has no
// rules of its own. The name is for messages.
func New(name string, width, height int, terrain func(muster.Square) string) (*Map, error) {
	if err := checkSize(width, height, muster.MaxSquares); err != nil {
		return nil, &diag.Error{File: name, Err: err}
	}
	d := newDrawing(&Map{Name: name, Format: Drawing, Width: width, Height: height, ownCosts: true})
	d.cells.narrow = make([]uint8, 0, width*height)
	for y := range height {
		for x := range width {
			d.cells.add(d.indexOf(terrain(muster.Square{X: x, Y: y})))
		}
	}
	d.Plain = d.hasOnly(".", "#")
	return d.count(), nil
}

// checkSize refuses a board that is empty, or has more squares than a limit.
func checkSize(width, height, limit int) error {
	if _, err := muster.NewBoardFunc(width, height, nil); err != nil || width*height <= limit {
		return err
	}
	return &muster.LimitError{What: "squares", Limit: int64(limit)}
}

func (m *Map) cellOf(s muster.Square) int { return s.Y*m.Width + s.X }

func (m *Map) squareOf(cell int) muster.Square {
	return muster.Square{X: cell % m.Width, Y: cell / m.Width}
}

func (m *Map) terrainAt(s muster.Square) terrain { return m.terrains[m.cells.at(m.cellOf(s))] }

func (m *Map) contains(s muster.Square) bool {
	return uint(s.X) < uint(m.Width) && uint(s.Y) < uint(m.Height)
}

func (m *Map) errorf(format string, args ...any) *diag.Error {
	return diag.Errorf(m.Name, format, args...)
}

// The steps of reading and of pricing raise their first fault, as in package format.

// catch calls do, and returns the fault that it raises. One that names no file is given this name.
func catch(name string, do func()) error {
	fault := diag.Catch(do)
	if fault != nil && fault.File == "" {
		fault.File = name
	}
	return fault.OrNil()
}

// check raises err, unless it is nil.
func check(err error) {
	switch err := err.(type) {
	case nil:
	case *diag.Error:
		diag.Raise(err)
	case *fs.PathError: // which would repeat the file's name
		check(err.Err)
	default:
		diag.Raise(&diag.Error{Err: err})
	}
}

func fail(format string, args ...any) { check(fmt.Errorf(format, args...)) }

// A set is a set of names.
type set map[string]bool

func (s set) add(names ...string) { s.appendNew(nil, names...) }

// appendNew adds names to the set, and appends those that it lacked to a list.
func (s set) appendNew(list []string, names ...string) []string {
	for _, name := range names {
		if !s[name] {
			list, s[name] = append(list, name), true
		}
	}
	return list
}

func sortedKeys[V any](m map[string]V) []string {
	if len(m) == 0 { // as is usual, and a batch of problems must not allocate
		return nil
	}
	return slices.Sorted(maps.Keys(m))
}

// memo returns a function that calls f only once for each key. Most squares are like the one before, so the
// latest key is tried first.
func memo[Key comparable, Value any](f func(Key) Value) func(Key) Value {
	known := map[Key]Value{}
	var latest Key
	var value Value
	return func(key Key) Value {
		if key != latest || len(known) == 0 {
			var ok bool
			if value, ok = known[key]; !ok {
				value = f(key)
				known[key] = value
			}
			latest = key
		}
		return value
	}
}

// with sets an entry of a map, which it makes if it is nil.
func with[Value any](m map[string]Value, key string, value Value) map[string]Value {
	if m == nil {
		m = map[string]Value{}
	}
	m[key] = value
	return m
}
