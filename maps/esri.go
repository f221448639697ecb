package maps

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// esriKeys may start the lines of a grid's header. GDAL adds dx and dy.
var esriKeys = []string{"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

func isESRIKey(word string) bool { return slices.Contains(esriKeys, word) }

// noData is the other name of the terrain that marks missing values.
const noData = "nodata"

// An esriReader reads an ESRI ASCII grid: a header, then a number a square.
type esriReader struct {
	*text
	m       *Map
	marker  float64            // stands for no data; may be NaN
	indexes map[float64]uint32 // in m.terrains. The marker's key is +Inf.
	placed  int                // how many terrains remember their place
}

func readESRI(t *text) (*Map, *Error) {
	m := &Map{Name: t.name, Format: ESRI, Rules: Rules{Kind: muster.King, Diagonal: math.Sqrt2, Charge: muster.ChargeMean}}
	r := esriReader{text: t, m: m, indexes: map[float64]uint32{}}
	if err := r.header(); err != nil {
		return nil, err
	}
	if err := r.values(); err != nil {
		return nil, err
	}
	if m.surface == nil {
		return m.count(), nil
	}
	for value, index := range r.indexes {
		if !costsItself(value) {
			m.surface.other[value] = m.terrains[index]
		}
	}
	m.terrains = nil
	return m, nil
}

func (r *esriReader) header() *Error {
	values := map[string]float64{}
	for scan.IsLetter(r.SkipSpace()) && !isNaN(r.token()) {
		key := strings.ToLower(string(r.token()))
		if _, repeated := values[key]; repeated {
			return r.errorf(r.Offset(), "%s is given twice", key)
		}
		if !isESRIKey(key) {
			return r.expected("a number, or a key of the header").hint("the keys are ncols, nrows, xllcorner, yllcorner, cellsize and nodata_value")
		}
		r.Skip(len(key))
		r.SkipSpace()
		value, err := r.headerValue(key)
		if err != nil {
			return err
		}
		values[key] = value
		r.Skip(len(r.token()))
	}
	return r.place(values)
}

func (r *esriReader) headerValue(key string) (float64, *Error) {
	value, ok := parseNumber(string(r.token()))
	switch key {
	case "ncols", "nrows":
		if !ok || value < 1 || value != math.Trunc(value) {
			return 0, r.expected("a whole number of 1 or more for " + key)
		}
		return min(value, muster.MaxSide+1), nil
	case "cellsize", "dx", "dy":
		if !ok || value <= 0 {
			return 0, r.expected("a positive number for " + key)
		}
	case "nodata_value":
		if isNaN(r.token()) {
			return math.NaN(), nil
		}
	}
	if !ok {
		return 0, r.expected("a number for " + key)
	}
	return value, nil
}

// place gives the map the size and the frame that its header states.
func (r *esriReader) place(header map[string]float64) *Error {
	size := header["cellsize"]
	if size == 0 && header["dx"] != header["dy"] {
		return r.m.errorf("the cells are not square: dx is %v and dy is %v", header["dx"], header["dy"]).
			hint("resample the grid first, as with gdalwarp -tr SIZE SIZE")
	}
	if size == 0 {
		size, header["cellsize"] = header["dx"], header["dx"]
	}
	for _, key := range []string{"ncols", "nrows", "cellsize"} {
		if header[key] == 0 {
			return r.errorf(r.Offset(), "the header has no %s", key)
		}
	}
	var origin [2]float64
	for i, axis := range []string{"x", "y"} {
		corner, hasCorner := header[axis+"llcorner"]
		centre, hasCentre := header[axis+"llcenter"]
		if hasCorner == hasCentre {
			return r.errorf(r.Offset(), "the header needs one of %sllcorner and %sllcenter", axis, axis)
		}
		if origin[i] = corner; hasCentre {
			origin[i] = centre - size/2
		}
	}
	r.m.Width, r.m.Height, r.m.Rules.Scale = int(header["ncols"]), int(header["nrows"]), size
	r.m.Frame = &Frame{X: origin[0], Y: origin[1], StepX: size, StepY: size, YUp: true, Unit: "map units"}
	if err := r.limit.check(r.m.Width, r.m.Height); err != nil {
		return &Error{File: r.name, Err: err}
	}
	marker, given := header["nodata_value"]
	if r.marker = marker; !given {
		r.marker = -9999
	}
	return nil
}

// values reads the squares. A value is looked up only if it is not spelled as the
// one before it, which in most grids it is.
func (r *esriReader) values() *Error {
	var last []byte
	var value float64
	var index uint32
	for cell, total := 0, r.m.Width*r.m.Height; cell < total; cell++ {
		if r.SkipSpace() == scan.End {
			return r.errorf(r.Offset(), "the grid stops in row %d, after %s of %d", cell/r.m.Width+1, plain.Plural(cell, "value"), total)
		}
		if rest := r.Window(); len(rest) <= len(last) || !scan.IsSpace(int(rest[len(last)])) || !bytes.HasPrefix(rest, last) {
			last = append(last[:0], r.token()...)
			var ok bool
			if value, ok = r.value(last); !ok {
				return r.expected("a number")
			}
			if r.m.surface == nil || !costsItself(value) {
				index = r.terrain(value)
			}
		}
		if r.m.surface != nil {
			r.m.surface.add(value, r.m.Width)
		} else if r.m.cells.add(index); len(r.m.terrains) > maxNumbers {
			r.startSurface()
		}
		r.Skip(len(last))
	}
	return r.expectEnd(plain.Plural(r.m.Height, "row") + " of " + plain.Plural(r.m.Width, "value"))
}

// startSurface moves the squares so far from the cells to a surface.
func (r *esriReader) startSurface() {
	values := make([]float64, len(r.m.terrains))
	for value, index := range r.indexes {
		values[index] = value
	}
	r.m.surface = &surface{other: map[float64]terrain{}}
	for cell := range r.m.cells.len() {
		r.m.surface.add(values[r.m.cells.at(cell)], r.m.Width)
	}
	r.m.cells = cells{}
}

// value reads a square's number, which is +Inf for no data.
func (r *esriReader) value(token []byte) (float64, bool) {
	whole, ok := scan.Digits(token)
	value := float64(whole)
	if !ok {
		value, ok = parseNumber(string(token))
		ok = ok && len(token) <= maxQuoted*4 // or else it is only the start of a token
	}
	if ok && r.isMarker(value) || math.IsNaN(r.marker) && isNaN(token) {
		return wall, true
	}
	return value, ok
}

// terrain returns the index of the value at the cursor.
func (r *esriReader) terrain(value float64) uint32 {
	index, known := r.indexes[value]
	if known {
		return index
	}
	if value == wall {
		index = r.m.addTerrain(strings.ToLower(numberName(r.marker)), wall)
	} else {
		index = r.m.addTerrain(numberName(value), ownCost(value))
	}
	if r.indexes[value] = index; value <= 0 && r.placed < maxPlaces {
		r.placed++
		r.m.terrains[index].place = r.errorAt(r.Offset(), nil)
	}
	return index
}

// isMarker allows for the extremes of a float, which tools print to more digits
// in the header than in the grid.
func (r *esriReader) isMarker(value float64) bool {
	return value == r.marker || math.Abs(r.marker) > 1e38 && math.Abs(value/r.marker-1) < 1e-5
}

func isNaN(token []byte) bool {
	return bytes.EqualFold(bytes.TrimPrefix(token, []byte("-")), []byte("nan"))
}
