// Package geotiff reads and writes rasters of one band as GeoTIFF, with GDAL's
// no-data value, scale and offset.
package geotiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
)

// A Grid says where a raster's cells lie. Its first row is the northernmost.
type Grid struct {
	Width, Height int
	Left, Top     float64 // the outer corner of the first cell
	StepX, StepY  float64 // the size of a cell; both are positive
	Keys          geo.Keys
}

// A Raster is a GeoTIFF whose header has been read.
type Raster struct {
	Grid
	file

	// The cells are stored in blocks, which are strips or tiles. A strip is a tile as wide as the raster.
	blockWidth, blockHeight int
	offsets, counts         field // of each block's bytes, in reading order
	compression, predictor  int
	format, size            int // of a value; size is in bytes

	noData        float64 // as it is stored, or NaN
	unwritten     float64 // the value throughout a block that a sparse file leaves out
	scale, offset float64
}

// An UnsupportedError reports a valid file in a form that this package does not read.
type UnsupportedError struct {
	What    string
	Command string // a GDAL command that converts the file to a form that can be read
}

func (e *UnsupportedError) Error() string { return e.What }

func unsupported(command, format string, args ...any) {
	diag.Raise(&diag.Error{Err: &UnsupportedError{fmt.Sprintf(format, args...), command}})
}

func fail(format string, args ...any)    { diag.Raise(diag.Errorf("", format, args...)) }
func damaged(format string, args ...any) { fail("the file is damaged: "+format, args...) }

// Is reports whether a file that starts with head is a TIFF.
func Is(head []byte) bool {
	return len(head) >= 4 && slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(head[:4]))
}

// Parse reads a file's header. The raster keeps a reference to data, and takes no memory for the cells.
func Parse(data []byte) (*Raster, error) {
	r := &Raster{file: file{data, binary.LittleEndian}}
	return r, diag.Catch(r.parse).OrNil()
}

func (r *Raster) parse() {
	if !Is(r.data) {
		fail("the file is not a TIFF")
	} else if r.data[0] == 'M' {
		r.order = binary.BigEndian
	}
	const maskBit = 4
	images := r.directories()
	r.parseBlocks(images[0])
	if slices.ContainsFunc(images, func(d directory) bool { return d.number(newSubfileType, 0)&maskBit != 0 }) {
		unsupported("gdalwarp -ot Float64 -dstnodata -9999", "the raster marks its missing cells with a mask, and not with a value")
	}
	r.place(images[0])
	r.parseMeaning(images[0])
}

func (g *Grid) place(d directory) {
	scale, tie, matrix := d[modelPixelScale].floats(), d[modelTiepoint].floats(), d[modelTransformation].floats()
	switch {
	case len(scale) >= 2 && len(tie) >= 6: // like GDAL, ignore the sign of the scale in y
		g.StepX, g.StepY = scale[0], math.Abs(scale[1])
		g.Left, g.Top = tie[3]-tie[0]*g.StepX, tie[4]+tie[1]*g.StepY
	case len(matrix) == 16 && (matrix[1] != 0 || matrix[4] != 0):
		unsupported("gdalwarp", "the raster is rotated")
	case len(matrix) == 16:
		g.StepX, g.StepY, g.Left, g.Top = matrix[0], -matrix[5], matrix[3], matrix[7]
	case len(tie) > 0:
		unsupported("gdalwarp", "the raster is placed by control points")
	default:
		unsupported("gdal_translate -a_ullr LEFT TOP RIGHT BOTTOM", "the TIFF has no coordinates in it")
	}
	if g.StepX < 0 || g.StepY < 0 {
		unsupported("gdalwarp", "the raster is mirrored: its first cell is not at the top left")
	}
	if far := g.Left + g.Top + g.StepX*float64(g.Width) + g.StepY*float64(g.Height); g.StepX == 0 || g.StepY == 0 || math.IsNaN(far-far) {
		damaged("its cells are %g by %g, from (%g, %g)", g.StepX, g.StepY, g.Left, g.Top)
	}

	g.Keys = geo.Keys{Doubles: d[geoDoubleParams].floats(), Text: d[geoASCIIParams].text()}
	for i := range d[geoKeyDirectory].len() {
		g.Keys.Directory = append(g.Keys.Directory, uint16(d[geoKeyDirectory].whole(i)))
	}
	dx, dy := g.toTiepoint()
	g.Left, g.Top = g.Left-dx, g.Top-dy
}

// toTiepoint returns the offset from a cell's corner to the point whose coordinates the file gives.
func (g *Grid) toTiepoint() (dx, dy float64) {
	if g.Keys.PixelIsPoint() {
		return g.StepX / 2, -g.StepY / 2
	}
	return 0, 0
}

// parseMeaning reads what GDAL adds: the value for no data, and the scale and offset.
func (r *Raster) parseMeaning(d directory) {
	number := func(what, text string, absent float64) float64 {
		n, fault := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if text == "" || strings.HasSuffix(strings.ToLower(text), "nan") {
			return absent
		} else if errors.Is(fault, strconv.ErrSyntax) {
			damaged("its %s is %.40q", what, text)
		}
		return n
	}
	item := func(role string) string {
		_, rest, _ := strings.Cut(d[gdalMetadata].text(), `role="`+role+`">`)
		text, _, _ := strings.Cut(rest, "<")
		return text
	}
	r.noData = number("no-data value", d[gdalNoData].text(), math.NaN())
	r.scale, r.offset = number("scale", item("scale"), 1), number("offset", item("offset"), 0)
	if r.format == floating && r.size <= 4 {
		r.noData = float64(float32(r.noData))
	}
	if d[gdalNoData].text() != "" {
		r.unwritten = r.noData
	}
}
