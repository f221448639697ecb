// Package tiled reads the files of the Tiled map editor, in XML or JSON: maps,
// tilesets, templates and projects. It says how each tile and object is labelled,
// and on which squares it lies. It knows nothing of costs or pieces.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// ErrNotMap reports a file of another kind.
var ErrNotMap = errors.New("not a map")

type File struct {
	Name string
	Text []byte
}

// A Place is an offset in a file.
type Place struct {
	File   *File
	Offset int
}

// Errorf returns an error at the place. It takes a pass over the file.
func (p Place) Errorf(format string, args ...any) *diag.Error {
	s := scan.Held(p.File.Text, p.File.Name, 1)
	return s.ErrorAt(s.Pos(int64(p.Offset)), fmt.Errorf(format, args...))
}

// A Map is a level. Its tiles are not decoded until they are asked for.
type Map struct {
	Place
	Grid
	Infinite      bool
	Width, Height int      // in tiles, unless Infinite
	Layers        []*Layer // from the bottom up, out of their groups
	Labels        []Label  // of every layer and of every tile in its tilesets, used or not

	tilesets tilesets
	tests    int // how many [Map.Cover] has made
}

// An Opener returns a file that is named in the file called from.
type Opener func(from, name string) (*File, error)

// A reader reads a map and the files that it names, each once. It keeps the first
// fault and carries on with zero values, so that its methods return no errors.
type reader struct {
	*Map
	err       *diag.Error
	open      Opener
	files     map[[2]string]*element // by the naming file and the name
	sets      map[*element]*tileset
	templates map[*element]*template
	classes   map[string]*class
	made      int // see afford
}

// Read reads a map, and the projects of those names, which define its classes.
func Read(file *File, projects []string, open Opener) (*Map, *diag.Error) {
	root, err := parse(file)
	if err != nil {
		return nil, err
	}
	if root.tag != "map" {
		return nil, root.Errorf("%w, but %s", ErrNotMap, describe(root))
	}
	r := reader{
		Map: &Map{Place: root.Place}, open: open, files: map[[2]string]*element{},
		sets: map[*element]*tileset{}, templates: map[*element]*template{}, classes: map[string]*class{},
	}
	r.Grid = r.grid(root)
	if r.Infinite = root.get("infinite") == "1" || root.is("infinite"); !r.Infinite {
		r.Width, r.Height = r.size(root, "width"), r.size(root, "height")
	}
	for _, project := range projects {
		r.project(r.file(root, project))
	}
	r.tilesets = r.readTilesets(root)
	r.group(root, &Layer{})
	return r.Map, r.err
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

func (r *reader) fail(e *element, format string, args ...any) {
	if r.err == nil {
		r.err = e.Errorf(format, args...)
	}
}

// afford counts n more properties, corners or labels against a limit, and reports whether reading can go
// on. Through inheritance, a short file could otherwise make very many.
func (r *reader) afford(n int) bool {
	const most = 1 << 23
	if r.made += n; r.made > most && r.err == nil {
		r.err = r.Errorf("%w", &muster.LimitError{What: "properties and corners", Limit: most})
	}
	return r.err == nil
}

// file returns the root of a file that e names, or after a fault an empty element.
func (r *reader) file(e *element, name string) *element {
	key := [2]string{e.File.Name, name}
	if r.files[key] == nil && r.err == nil {
		if file, err := r.open(e.File.Name, name); err != nil {
			r.fail(e, "%w", err)
		} else {
			r.files[key], r.err = parse(file)
		}
	}
	return cmp.Or(r.files[key], &element{Place: e.Place})
}

// external returns the tileset or the template that an attribute of e names.
func (r *reader) external(e *element, attribute, tag string) *element {
	root := r.file(e, e.get(attribute))
	if root.tag != tag {
		r.fail(e, "expected a %s in %.80q, found %s", tag, e.get(attribute), describe(root))
	}
	return root
}

// maxPlace bounds sizes and places, so that their sums fit 32 bits.
const maxPlace = 1 << 29

// number reads some text of an element, which is called name in the message.
func (r *reader) number(e *element, name, text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(value) < 1e15) {
		r.fail(e, "%s is %.40q, which is not a number", name, text)
		return 0
	}
	return value
}

// float returns an attribute, or 0 if there is none.
func (r *reader) float(e *element, name string) float64 {
	if text, given := e.lookUp(name); given {
		return r.number(e, name, text)
	}
	return 0
}

func (r *reader) point(e *element, x, y string) Point { return Point{r.float(e, x), r.float(e, y)} }

// whole returns an attribute that must lie between two bounds.
func (r *reader) whole(e *element, name string, least, most int64) int64 {
	value := r.float(e, name)
	if value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		r.fail(e, "the %s's %s must be a whole number from %d to %d", e.tag, name, least, most)
	}
	return int64(value)
}

func (r *reader) size(e *element, name string) int { return int(r.whole(e, name, 1, maxPlace)) }

func (r *reader) place(e *element, name string) int {
	return int(r.whole(e, name, -maxPlace, maxPlace))
}
