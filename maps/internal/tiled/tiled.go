// Package tiled reads the files of the Tiled map editor, in XML or JSON: maps,
// tilesets, templates and projects. It says how each tile and object is labelled,
// and on which squares it lies. It knows nothing of costs or pieces.
//
// Its functions raise their faults, and so must be called under [diag.Catch].
package tiled

import (
	"errors"
	"fmt"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

var ErrNotMap = errors.New("not a map")

type File struct {
	Name string
	Text []byte

	elements int // how many have been parsed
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

func (p Place) Fail(format string, args ...any) { diag.Raise(p.Errorf(format, args...)) }

func (p Place) Check(err error) {
	if err != nil {
		p.Fail("%w", err)
	}
}

// Limit raises an error if a count of something is more than the most allowed.
func (p Place) Limit(count, most int, what string) {
	if count > most {
		p.Fail("%w", &muster.LimitError{What: what, Limit: int64(most)})
	}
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

// A reader reads a map and the files that it names, each once.
type reader struct {
	*Map
	open      Opener
	files     map[[2]string]*element // by the naming file and the name
	sets      map[*element]*tileset
	templates map[*element]*template
	classes   map[string]*class
	made      int // see afford
}

// Read reads a map, and the projects of those names, which define its classes.
func Read(file *File, projects []string, open Opener) *Map {
	root := file.parse()
	if root.tag != "map" {
		root.Fail("%w, but %s", ErrNotMap, describe(root))
	}
	r := reader{
		Map: &Map{Place: root.Place, Grid: readGrid(root)}, open: open, files: map[[2]string]*element{},
		sets: map[*element]*tileset{}, templates: map[*element]*template{}, classes: map[string]*class{},
	}
	if r.Infinite = root.get("infinite") == "1" || root.is("infinite"); !r.Infinite {
		r.Width, r.Height = root.size("width"), root.size("height")
	}
	for _, project := range projects {
		r.project(r.file(root, project))
	}
	r.tilesets = r.readTilesets(root)
	r.group(root, &Layer{})
	return r.Map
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

// afford counts n more properties, corners or labels against a limit. Through inheritance, a short file
// could otherwise make very many.
func (r *reader) afford(n int) {
	r.made += n
	r.Limit(r.made, 1<<23, "properties and corners")
}

// file returns the root of a file that e names.
func (r *reader) file(e *element, name string) *element {
	key := [2]string{e.File.Name, name}
	if r.files[key] == nil {
		file, err := r.open(e.File.Name, name)
		e.Check(err)
		r.files[key] = file.parse()
	}
	return r.files[key]
}

// external returns the tileset or the template that an attribute of e names.
func (r *reader) external(e *element, attribute, tag string) *element {
	root := r.file(e, e.get(attribute))
	if root.tag != tag {
		e.Fail("expected a %s in %.80q, found %s", tag, e.get(attribute), describe(root))
	}
	return root
}
