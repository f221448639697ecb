package maps

import (
	"fmt"
	"io/fs"

	"example.com/muster/internal/plain"
	"example.com/muster/maps/internal/tiled"
)

// ErrNotMap is wrapped by the error for XML or JSON that holds something other
// than a map, such as a Tiled tileset or template.
var ErrNotMap = tiled.ErrNotMap

// A MissingError reports that a file which a map names is not there.
type MissingError struct {
	Name string // as the map has it, with forward slashes
}

func (e *MissingError) Error() string { return fmt.Sprintf("cannot find the file %q", e.Name) }

// Unwrap returns [fs.ErrNotExist].
func (e *MissingError) Unwrap() error { return fs.ErrNotExist }

// An UnpricedError lists the terrains that neither the table nor the map prices. On a Tiled map where
// nothing has a price, it lists the names that could be given one.
type UnpricedError struct {
	Terrains []string
	Legend   *Legend
}

func (e *UnpricedError) Error() string { return "no cost is given for " + plain.List(e.Terrains) }
