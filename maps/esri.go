package maps

import (
	"bytes"
	"cmp"
	"errors"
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

func (l *loader) readESRI(s *scan.Scanner) {
	if isGRASS(string(s.Window())) {
		diag.Raise(l.errorf("a GRASS ASCII grid is not read").Hint("convert it: gdal_translate %s grid.tif", diag.ShellWord(l.Name)))
	}
	r := esriReader{s}
	header := r.header()
	stepX, stepY := cmp.Or(header["cellsize"], header["dx"]), cmp.Or(header["cellsize"], header["dy"])
	header["cellsize"] = min(stepX, stepY)
	for _, key := range []string{"ncols", "nrows", "cellsize"} {
		if header[key] == 0 {
			r.Fail(r.Offset(), "the header has no %s", key)
		}
	}
	l.Frame = &Frame{X: r.corner(header, "x", stepX), Y: r.corner(header, "y", stepY), StepX: stepX, StepY: stepY, YUp: true}
	l.setSize(int(min(header["ncols"], muster.MaxSide+1)), int(min(header["nrows"], muster.MaxSide+1)))
	l.setSystem(l.projectionBeside())
	marker, given := header["nodata_value"]
	if !given {
		marker = -9999
	}
	r.values(l.Map, marker)
}

// projectionBeside reads the .prj file that a GIS keeps beside a grid. It returns nil if there is none.
func (l *loader) projectionBeside() *geo.System {
	stem := strings.TrimSuffix(baseName(l.Name), ".gz")
	text, _, err := l.textBeside(l.Name, strings.TrimSuffix(stem, path.Ext(stem))+".prj", 1<<20)
	var system *geo.System
	if err == nil {
		system, err = geo.FromPrj(string(text))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fail("the .prj file beside the grid cannot be used: %w", err)
	}
	return system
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

func (r esriReader) header() map[string]float64 {
	header := map[string]float64{}
	for scan.IsLetter(r.SkipSpace()) {
		key := strings.ToLower(string(r.token()))
		if _, isValue := r.number(); isValue {
			break
		} else if _, repeated := header[key]; repeated {
			r.Fail(r.Offset(), "%s is given twice", key)
		} else if !isESRIKey(key) {
			diag.Raise(r.Expected("a number, or a key of the header").Hint("the keys are ncols, nrows, xllcorner, yllcorner, cellsize and nodata_value"))
		}
		r.Skip(len(key))
		r.SkipSpace()
		value, ok := r.number()
		switch key {
		case "ncols", "nrows":
			r.Expect(value >= 1 && value == math.Trunc(value), "a whole number of 1 or more for "+key)
		case "cellsize", "dx", "dy":
			r.Expect(value > 0, "a positive number for "+key)
		}
		r.Expect(ok && (!math.IsNaN(value) || key == "nodata_value"), "a number for "+key)
		header[key] = value
		r.Skip(len(r.token()))
	}
	return header
}

// corner returns where the grid starts along an axis.
func (r esriReader) corner(header map[string]float64, axis string, step float64) float64 {
	corner, hasCorner := header[axis+"llcorner"]
	centre, hasCentre := header[axis+"llcenter"]
	if hasCorner == hasCentre {
		r.Fail(r.Offset(), "the header needs one of %sllcorner and %sllcenter", axis, axis)
	} else if hasCentre {
		return centre - step/2
	}
	return corner
}

// values reads the squares. In most grids a value usually repeats the one before, and then it is not
// parsed again.
func (r esriReader) values(grid *Map, marker float64) {
	add, finish := grid.startRaster(marker, r.Scanner)
	var last []byte
	var value float64
	for cell, total := 0, grid.Width*grid.Height; cell < total; cell++ {
		if r.SkipSpace() == scan.End {
			r.Fail(r.Offset(), "the grid stops in row %d, after %s of %d", cell/grid.Width+1, plain.Plural(cell, "value"), total)
		}
		if rest := r.Window(); len(rest) <= len(last) || !scan.IsSpace(int(rest[len(last)])) || !bytes.HasPrefix(rest, last) {
			var ok bool
			if value, ok = r.number(); isMarker(value, marker) {
				value = math.NaN()
			}
			r.Expect(ok, "a number")
			last = append(last[:0], r.token()...)
		}
		add(value)
		r.Skip(len(last))
	}
	diag.Raise(r.ExpectEnd(plain.Plural(grid.Height, "row") + " of " + plain.Plural(grid.Width, "value")))
	finish()
}

// isMarker reports whether n means no data. It allows for tools that store the cells in 32 bits and the
// marker in 64, and for those that print an extreme marker with too few digits.
func isMarker(n, marker float64) bool {
	return n == marker || float32(n) == float32(marker) && (n != math.Trunc(n) || float64(float32(n)) == n) ||
		math.Abs(marker) > 1e38 && math.Abs(n/marker-1) < 1e-5
}
