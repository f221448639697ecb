package geotiff

import (
	"encoding/binary"
	"math"
	"slices"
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

// A file is the bytes of a TIFF, with their order.
type file struct {
	data  []byte
	order binary.ByteOrder
}

// slice returns count values of a size.
func (f *file) slice(offset, count, size uint64) []byte {
	if length := uint64(len(f.data)); offset > length || count > (length-offset)/size {
		fail("the file is cut off: it refers to bytes past its end")
	}
	return f.data[offset : offset+count*size]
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

// directories returns the first image's directory, and those chained to it. A directory is a count, that
// many entries, and the offset of the next. An entry is a tag, a type, a count, and the values if they fit
// a word or else their offset.
func (f *file) directories() (all []directory) {
	word, countSize := uint64(4), uint64(2)
	if f.order.Uint16(f.data[2:]) == '+' { // BigTIFF
		word, countSize = 8, 8
	}
	at := func(offset, size uint64) uint64 { return unsigned(f.order, f.slice(offset, 1, size)) }
	seen := map[uint64]bool{}
	for offset := at(word, word); offset != 0 && len(all) < maxImages; {
		if seen[offset] {
			damaged("its list of images loops back to byte %d", offset)
		}
		d, entries := directory{}, f.slice(offset+countSize, at(offset, countSize), 4+2*word)
		for entry := range slices.Chunk(entries, int(4+2*word)) {
			tag, kind, count := unsigned(f.order, entry[:2]), unsigned(f.order, entry[2:4]), unsigned(f.order, entry[4:4+word])
			switch value := entry[4+word:]; {
			case kind >= uint64(len(typeSizes)) || typeSizes[kind] == 0:
			case count <= word/typeSizes[kind]:
				d[tag] = field{kind, value[:count*typeSizes[kind]], f.order}
			default:
				d[tag] = field{kind, f.slice(unsigned(f.order, value), count, typeSizes[kind]), f.order}
			}
		}
		all, seen[offset] = append(all, d), true
		offset = at(offset+countSize+uint64(len(entries)), word)
	}
	if all == nil {
		fail("the file holds no image")
	}
	return all
}
