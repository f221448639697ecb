package format

import (
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

// openRaster reports whether the input is a raster of people, and if so reads it.
func (r *Reader) openRaster() (bool, *Error) {
	o, name := &r.options, r.in.Name
	head, _ := r.raster.Peek(len("ncols"))
	if !geotiff.Is(head) && !slices.Contains([]string{"ncols", "nrows"}, strings.ToLower(string(head))) {
		return false, nil
	} else if o.Weight != "" {
		return true, diag.Errorf(name, "a raster has no columns: its values are the weights").Suggest("leave out", "weight")
	}
	m, err := maps.Read(r.raster, name, maps.WithMaxSquares(o.MaxSquares))
	if err != nil {
		return true, err.(*Error)
	}
	o.Format, r.parser = Raster, people{raster: m, onto: o.Map}
	r.builder.blame = func(_ diag.Pos, err error) *Error { return &Error{File: name, Err: err} }
	return true, nil
}

// people is the parser of a raster's one case. It reads no text.
type people struct {
	syntax.OneCase
	raster, onto *maps.Map
}

func (p people) Read(in *syntax.Input) *Error {
	in.Pieces.Raster = true
	return p.raster.People(&in.Pieces, p.onto, func(piece record.Piece) *Error {
		if in.Pieces.Len() == in.MaxPieces {
			return diag.Errorf(in.Name, "%w", &muster.LimitError{What: "pieces", Limit: int64(in.MaxPieces)}).Hint("add up its cells into larger ones, with gdalwarp -r sum -tr")
		}
		in.Pieces.Add(piece)
		return nil
	})
}
