package geotiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
)

// The tags that are read or written, by their names in TIFF 6.0, GeoTIFF 1.1 and GDAL.
const (
	newSubfileType      = 254
	imageWidth          = 256
	imageLength         = 257
	bitsPerSample       = 258
	compression         = 259
	photometric         = 262
	stripOffsets        = 273
	samplesPerPixel     = 277
	rowsPerStrip        = 278
	stripByteCounts     = 279
	predictor           = 317
	tileWidth           = 322
	tileLength          = 323
	tileOffsets         = 324
	tileByteCounts      = 325
	sampleFormat        = 339
	modelPixelScale     = 33550
	modelTiepoint       = 33922
	modelTransformation = 34264
	geoKeyDirectory     = 34735
	geoDoubleParams     = 34736
	geoASCIIParams      = 34737
	gdalMetadata        = 42112
	gdalNoData          = 42113
)

// The types of a field's values. No tag above has another.
const (
	byteType   = 1
	asciiType  = 2
	shortType  = 3
	longType   = 4
	doubleType = 12
	long8Type  = 16
)

var typeSizes = [...]uint64{byteType: 1, asciiType: 1, shortType: 2, longType: 4, doubleType: 8, long8Type: 8}

var errCutOff = errors.New("the file is cut off: it refers to bytes past its end")

// A file is the bytes of a TIFF, with their order.
type file struct {
	data  []byte
	order binary.ByteOrder
	word  uint64 // the size of an offset: 4, or 8 in a BigTIFF
}

// slice returns count values of a size, if the file has them.
func (f *file) slice(offset, count, size uint64) ([]byte, error) {
	if length := uint64(len(f.data)); offset > length || count > (length-offset)/size {
		return nil, errCutOff
	}
	return f.data[offset : offset+count*size], nil
}

// unsigned reads a number of 1, 2, 4 or 8 bytes.
func unsigned(order binary.ByteOrder, b []byte) uint64 {
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(order.Uint16(b))
	case 4:
		return uint64(order.Uint32(b))
	}
	return order.Uint64(b)
}

// A directory has the fields of one image, by tag.
type directory map[uint64]field

// A field refers to its values in the file, so a false count cannot take any memory.
type field struct {
	kind  uint64
	data  []byte
	order binary.ByteOrder
}

func (f field) len() int { return len(f.data) / int(max(typeSizes[f.kind], 1)) }

func (f field) whole(i int) uint64 {
	size := int(typeSizes[f.kind])
	return unsigned(f.order, f.data[i*size:][:size])
}

func (f field) floats() (values []float64) {
	for i := 0; i < f.len() && f.kind == doubleType; i++ {
		values = append(values, math.Float64frombits(f.whole(i)))
	}
	return values
}

func (f field) text() string { return strings.TrimRight(string(f.data), "\x00") }

// number returns a tag's first value, or absent if it has none.
func (d directory) number(tag uint64, absent int) int {
	if d[tag].len() == 0 {
		return absent
	}
	return int(min(d[tag].whole(0), math.MaxInt32))
}

// maxImages is far more than an image, its overviews and their masks.
const maxImages = 64

// directories returns the first image's directory, and those chained to it.
func (f *file) directories() (all []directory, err error) {
	first, err := f.slice(f.word, 1, f.word)
	if err != nil {
		return nil, err
	}
	seen := map[uint64]bool{}
	for offset := unsigned(f.order, first); offset != 0 && len(all) < maxImages; {
		if seen[offset] {
			return nil, fmt.Errorf("the file is damaged: its list of images loops back to byte %d", offset)
		}
		seen[offset] = true
		d := directory{}
		if offset, err = f.readDirectory(d, offset); err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	if all == nil {
		return nil, errors.New("the file holds no image")
	}
	return all, nil
}

// readDirectory fills d, and returns the offset of the next directory. An entry
// is a tag, a type, a count, and the values if they fit a word or else their offset.
func (f *file) readDirectory(d directory, offset uint64) (next uint64, err error) {
	countSize, entrySize := uint64(2), 4+2*f.word
	if f.word == 8 {
		countSize = 8
	}
	count, err := f.slice(offset, 1, countSize)
	if err != nil {
		return 0, err
	}
	entries, err := f.slice(offset+countSize, unsigned(f.order, count), entrySize)
	if err != nil {
		return 0, err
	}
	link, err := f.slice(offset+countSize+uint64(len(entries)), 1, f.word)
	if err != nil {
		return 0, err
	}
	for ; len(entries) > 0; entries = entries[entrySize:] {
		tag, kind := unsigned(f.order, entries[:2]), unsigned(f.order, entries[2:4])
		if kind >= uint64(len(typeSizes)) || typeSizes[kind] == 0 {
			continue
		}
		n, size, data := unsigned(f.order, entries[4:4+f.word]), typeSizes[kind], entries[4+f.word:entrySize]
		if n <= f.word/size {
			data = data[:n*size]
		} else if data, err = f.slice(unsigned(f.order, data), n, size); err != nil {
			return 0, err
		}
		d[tag] = field{kind, data, f.order}
	}
	return unsigned(f.order, link), nil
}
