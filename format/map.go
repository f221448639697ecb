package format

import (
	"cmp"
	"io"

	"example.com/muster"
	"example.com/muster/maps"
)

// ReadMap reads all of r as a board: a Moving AI map, or a drawing of '.' and '#'.
// It takes memory for the rows that it has seen, not for those that a header
// claims. Of the options it uses Name, Note and Rules. Its error is an [*Error].
// Package maps reads every other kind of map.
func ReadMap(r io.Reader, o Options) (*muster.Board, error) {
	m, err := maps.ReadPlain(r, cmp.Or(o.Name, "input"))
	if err != nil {
		return nil, FromMapError(err)
	}
	legend, err := o.Price(m)
	if err != nil {
		return nil, err
	}
	board, err := legend.Board()
	return board, FromMapError(err)
}
