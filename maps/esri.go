package maps

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// esriKeys may start the lines of a grid's header. GDAL adds dx and dy.
var esriKeys = []string{"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

func isESRIKey(word string) bool { return slices.Contains(esriKeys, word) }

// An esriReader reads an ESRI ASCII grid: a header, then a number a square.
type esriReader struct{ *scan.Scanner }

func (l *loader) readESRI(s *scan.Scanner) *diag.Error {
	if isGRASS(string(s.Window())) {
		return l.errorf("a GRASS ASCII grid is not read").Hint("convert it: gdal_translate %s grid.tif", diag.ShellWord(l.Name))
	}
	r, header := esriReader{s}, map[string]float64{}
	if err := r.header(header); err != nil {
		return err
	} else if err := l.placeGrid(header); err != nil {
		return r.Errorf(r.Offset(), "%w", err)
	} else if err := checkSize(l.Width, l.Height, l.limit); err != nil {
		return l.errorf("%w", err)
	}
	system, err := l.projectionBeside()
	if err != nil {
		return l.errorf("the .prj file beside the grid cannot be used: %w", err)
	} else if err := l.setSystem(system); err != nil {
		return err
	}
	marker, given := header["nodata_value"]
	if !given {
		marker = -9999
	}
	return r.values(newRaster(l.Map, marker, s))
}

// projectionBeside reads the .prj file that a GIS keeps beside a grid. It returns nil if there is none.
func (l *loader) projectionBeside() (*geo.System, error) {
	stem := strings.TrimSuffix(baseName(l.Name), ".gz")
	text, _, err := l.textBeside(l.Name, strings.TrimSuffix(stem, path.Ext(stem))+".prj", 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return geo.FromPrj(string(text))
}

// token returns the text up to the next white space, or enough of it to show that it is too long for a number.
func (r esriReader) token() []byte { return r.Run(maxToken+1, scan.IsVisible) }

const maxToken = 400 // any float64, written out

// number reads the token at the cursor. It returns NaN for words such as "nan" and "null", which GDAL
// takes as no data whatever the header says.
func (r esriReader) number() (float64, bool) {
	token := r.token()
	if n, err := scan.Typed(token, '.'); err == nil {
		return n, len(token) <= maxToken
	}
	return math.NaN(), slices.Contains([]string{"nan", "inf", "infinity", "null"}, strings.ToLower(strings.TrimLeft(string(token), "+-")))
}

func (r esriReader) header(header map[string]float64) *diag.Error {
	for scan.IsLetter(r.SkipSpace()) {
		key := strings.ToLower(string(r.token()))
		if _, isValue := r.number(); isValue {
			break
		}
		if _, repeated := header[key]; repeated {
			return r.Errorf(r.Offset(), "%s is given twice", key)
		}
		if !isESRIKey(key) {
			return r.Expected("a number, or a key of the header").Hint("the keys are ncols, nrows, xllcorner, yllcorner, cellsize and nodata_value")
		}
		r.Skip(len(key))
		r.SkipSpace()
		switch value, ok := r.number(); {
		case (key == "ncols" || key == "nrows") && !(value >= 1 && value == math.Trunc(value)):
			return r.Expected("a whole number of 1 or more for " + key)
		case (key == "cellsize" || key == "dx" || key == "dy") && !(value > 0):
			return r.Expected("a positive number for " + key)
		case !ok || math.IsNaN(value) && key != "nodata_value":
			return r.Expected("a number for " + key)
		default:
			header[key] = value
		}
		r.Skip(len(r.token()))
	}
	return nil
}

// placeGrid gives the map the size and the frame that its header states.
func (m *Map) placeGrid(header map[string]float64) error {
	step := [2]float64{cmp.Or(header["cellsize"], header["dx"]), cmp.Or(header["cellsize"], header["dy"])}
	header["cellsize"] = min(step[0], step[1])
	for _, key := range []string{"ncols", "nrows", "cellsize"} {
		if header[key] == 0 {
			return fmt.Errorf("the header has no %s", key)
		}
	}
	var origin [2]float64
	for i, axis := range []string{"x", "y"} {
		corner, hasCorner := header[axis+"llcorner"]
		centre, hasCentre := header[axis+"llcenter"]
		if hasCorner == hasCentre {
			return fmt.Errorf("the header needs one of %sllcorner and %sllcenter", axis, axis)
		}
		if origin[i] = corner; hasCentre {
			origin[i] = centre - step[i]/2
		}
	}
	m.Width, m.Height = int(min(header["ncols"], muster.MaxSide+1)), int(min(header["nrows"], muster.MaxSide+1))
	m.Frame = &Frame{X: origin[0], Y: origin[1], StepX: step[0], StepY: step[1], YUp: true}
	return nil
}

// values reads the squares. In most grids a value usually repeats the one before, and then it is not
// parsed again.
func (r esriReader) values(grid *raster) *diag.Error {
	var last []byte
	var value float64
	for cell, total := 0, grid.Width*grid.Height; cell < total; cell++ {
		if r.SkipSpace() == scan.End {
			return r.Errorf(r.Offset(), "the grid stops in row %d, after %s of %d", cell/grid.Width+1, plain.Plural(cell, "value"), total)
		}
		if rest := r.Window(); len(rest) <= len(last) || !scan.IsSpace(int(rest[len(last)])) || !bytes.HasPrefix(rest, last) {
			var ok bool
			if value, ok = r.number(); !ok {
				return r.Expected("a number")
			}
			last = append(last[:0], r.token()...)
		}
		grid.add(value)
		r.Skip(len(last))
	}
	return r.ExpectEnd(plain.Plural(grid.Height, "row") + " of " + plain.Plural(grid.Width, "value"))
}
