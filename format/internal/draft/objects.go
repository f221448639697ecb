package draft

import (
	"errors"
	"fmt"
	"strings"

	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// Objects is the parser of the one case that Options.Objects names. It reads no text.
type Objects struct{ OneCase }

// Read takes the pieces from the map.
func (Objects) Read(d *Draft) *lex.Error {
	if d.Options.Map == nil {
		return d.ErrorAt(scan.Pos{}, errors.New("--objects takes the pieces from a Tiled map, given with --map"))
	}
	d.Name = d.Options.Map.Map.Name
	if err := d.UseGivenBoard(&Rules{}); err != nil {
		return err
	}
	pieces, names, err := d.Map.Pieces(d.Options.Objects)
	if err != nil {
		return d.BoardError(err)
	}
	for i, piece := range pieces {
		name := ""
		if i < len(names) {
			name = names[i]
		}
		if _, hint, err := d.Start(Place{Square: piece.At}, piece.Class); err != nil {
			return d.Misplaced(scan.Pos{}, PieceLabel(i, name), strings.TrimSuffix(hint, UseWorld), err)
		}
		if fault := d.AddPiece(piece, 0); fault != nil {
			fault.Line, fault.Column, fault.Err = 0, 0, fmt.Errorf("%s: %w", PieceLabel(i, name), fault.Err)
			return fault
		}
		d.Pieces.NameLast(name)
	}
	return nil
}
