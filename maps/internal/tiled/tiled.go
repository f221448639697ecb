// Package tiled reads the files of the Tiled map editor, in XML or JSON: maps,
// tilesets and templates. It knows nothing of costs or pieces.
package tiled

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrNotMap reports a file of another kind.
var ErrNotMap = errors.New("not a map")

// A File is a name, and text in UTF-8.
type File struct {
	Name string
	Text []byte
}

// A Place is an offset in a file.
type Place struct {
	File   *File
	Offset int
}

// An Error is a fault at a place.
type Error struct {
	Place
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

func (p Place) blame(err error) error { return &Error{p, err} }

func (p Place) errorf(format string, args ...any) error { return p.blame(fmt.Errorf(format, args...)) }

// The orientations that are read.
const (
	Orthogonal = "orthogonal"
	Isometric  = "isometric"
	Hexagonal  = "hexagonal"
)

// A Map is a level. Its tiles are not decoded until they are asked for.
type Map struct {
	Place
	Orientation           string
	Infinite              bool
	Width, Height         int // in tiles, unless Infinite
	TileWidth, TileHeight int

	// For hexes:
	HexSide     int
	StaggerX    bool // columns are shifted, not rows
	StaggerEven bool

	Layers  []Layer // from the bottom up, out of their groups
	Objects []Object

	tilesets tilesets
}

// An Opener returns the file that another one names.
type Opener func(from *File, name string) (*File, error)

// A loader reads a map and the files that it names, each once.
type loader struct {
	*Map
	open      Opener
	files     map[[2]string]*element // by the naming file and the name
	templates map[*element]*template
	sets      map[*element]*tileset
}

// Read reads a map. Its error is an [*Error].
func Read(file *File, open Opener) (*Map, error) {
	root, err := parse(file)
	if err != nil {
		return nil, err
	}
	if root.tag != "map" {
		return nil, root.errorf("%w, but %s", ErrNotMap, describe(root))
	}
	l := loader{&Map{Place: root.Place}, open, map[[2]string]*element{}, map[*element]*template{}, map[*element]*tileset{}}
	if err := l.header(root); err != nil {
		return nil, err
	}
	if l.tilesets, err = l.readTilesets(root); err != nil {
		return nil, err
	}
	return l.Map, l.group(root, nesting{})
}

func describe(root *element) string {
	switch root.tag {
	case "map", "tileset", "template":
		return "a " + root.tag
	case "":
		return "other JSON"
	}
	return fmt.Sprintf("%.40q", root.tag)
}

func (l *loader) header(root *element) error {
	n := numbers{element: root}
	l.TileWidth, l.TileHeight = n.size("tilewidth"), n.size("tileheight")
	if l.Infinite = root.get("infinite") == "1" || root.get("infinite") == "true"; !l.Infinite {
		l.Width, l.Height = n.size("width"), n.size("height")
	}
	switch l.Orientation = root.get("orientation"); l.Orientation {
	case Orthogonal, Isometric:
	case Hexagonal:
		axis, index := root.get("staggeraxis"), root.get("staggerindex")
		if axis != "x" && axis != "y" || index != "odd" && index != "even" {
			return root.errorf("a hexagonal map needs a staggeraxis of x or y, and a staggerindex of odd or even")
		}
		l.HexSide, l.StaggerX, l.StaggerEven = int(n.whole("hexsidelength", 0, maxPlace)), axis == "x", index == "even"
	case "staggered":
		return root.errorf("staggered isometric maps are not read, as their diamonds do not lie in rows and columns")
	default:
		return root.errorf("the orientation %.40q is not orthogonal, isometric or hexagonal", l.Orientation)
	}
	return n.err
}

// external returns the root of the file that an attribute of e names.
func (l *loader) external(e *element, attribute, tag string) (*element, error) {
	key := [2]string{e.File.Name, e.get(attribute)}
	if l.files[key] == nil {
		file, err := l.open(e.File, key[1])
		if err != nil {
			return nil, e.blame(err)
		}
		if l.files[key], err = parse(file); err != nil {
			return nil, err
		}
	}
	root := l.files[key]
	if root.tag != tag {
		return nil, e.errorf("expected a %s in %.80q, found %s", tag, key[1], describe(root))
	}
	return root, nil
}

// nesting is what a layer has from the groups around it, and from itself.
type nesting struct {
	names            []string
	offsetX, offsetY float64
}

// group reads the layers in the map or in a group.
func (l *loader) group(parent *element, outer nesting) error {
	for _, e := range parent.children {
		n := numbers{element: e}
		inner := nesting{append(slices.Clip(outer.names), tidy(e.get("name"))), outer.offsetX + n.float("offsetx"), outer.offsetY + n.float("offsety")}
		var err error
		switch {
		case n.err != nil:
			err = n.err
		case e.tag == "group":
			err = l.group(e, inner)
		case e.tag == "layer":
			err = l.layer(e)
		case e.tag == "objectgroup":
			err = l.objects(e, inner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tidy makes a name one that can be typed, and that a spreadsheet keeps.
func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }
