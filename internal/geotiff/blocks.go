package geotiff

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"

	"example.com/muster/internal/diag"
)

// The values of the tags compression, predictor and sampleFormat.
const (
	bare, lzwCoded, deflated, oldDeflated, packBits, zstdCoded = 1, 5, 8, 32946, 32773, 50000
	horizontal, floatingPoint                                  = 2, 3
	natural, signed, floating                                  = 1, 2, 3
)

// maxOverhang is how far a tile may reach past the raster's edge. It limits the work wasted on values that
// are never used.
const maxOverhang = 8192

// parseBlocks reads how the cells are stored.
func (r *Raster) parseBlocks(d directory) {
	r.Width, r.Height = d.number(imageWidth, 0), d.number(imageLength, 0)
	r.blockWidth, r.blockHeight, r.offsets, r.counts = r.Width, d.number(rowsPerStrip, r.Height), d[stripOffsets], d[stripByteCounts]
	if _, tiled := d[tileWidth]; tiled {
		r.blockWidth, r.blockHeight, r.offsets, r.counts = d.number(tileWidth, 0), d.number(tileLength, 0), d[tileOffsets], d[tileByteCounts]
	}
	bits := d.number(bitsPerSample, 1)
	r.format, r.size = d.number(sampleFormat, natural), bits/8
	r.compression, r.predictor = d.number(compression, bare), d.number(predictor, 1)
	if bands := d.number(samplesPerPixel, 1); bands != 1 {
		unsupported("gdal_translate -b 1", "the raster has %d bands, and only one can be read", bands)
	}
	switch r.compression {
	case bare, packBits:
		r.predictor = 1 // these have none, whatever the tag says
	case lzwCoded, deflated, oldDeflated, zstdCoded:
	default:
		names := map[int]string{6: "JPEG", 7: "JPEG", 34887: "LERC", 34925: "LZMA", 50001: "WebP"}
		unsupported("gdal_translate -co COMPRESS=DEFLATE", "the raster is compressed with %s",
			cmp.Or(names[r.compression], fmt.Sprint("method ", r.compression)))
	}
	switch {
	case r.format < natural || r.format > floating:
		unsupported("gdal_translate -ot Float64", "the raster's values are not real numbers")
	case bits != 8 && bits != 16 && bits != 32 && bits != 64, bits == 8 && r.format == floating:
		unsupported("gdal_translate -ot Float64 -co NBITS=64", "the raster has %d-bit values, and not 8, 16, 32 or 64", bits)
	case r.predictor > floatingPoint:
		unsupported("gdal_translate", "the raster has predictor %d", r.predictor)
	case min(r.Width, r.Height, r.blockWidth, r.blockHeight) < 1 || r.blockWidth-r.Width > maxOverhang:
		damaged("it has %d by %d cells in blocks of %d by %d", r.Width, r.Height, r.blockWidth, r.blockHeight)
	}
	listed, needed := min(r.offsets.len(), r.counts.len()), int64(r.across())*int64((r.Height-1)/r.blockHeight+1)
	if int64(listed) < needed {
		damaged("it lists %d of the %d blocks that %d by %d cells need", listed, needed, r.Width, r.Height)
	}
}

func (r *Raster) across() int { return (r.Width-1)/r.blockWidth + 1 }

// Rows calls visit with each row from the top, scaled, and with NaN for no data. The slice is reused. It
// has Width values, so the caller should check Width first.
func (r *Raster) Rows(visit func(y int, values []float64)) error {
	done := 0
	if fault := diag.Catch(func() { r.rows(func(row []float64) { visit(done, row); done++ }) }); fault != nil {
		return fmt.Errorf("%w, from row %d on", fault.Err, done+1)
	}
	return nil
}

// rows holds one row of blocks at a time, in buffers that grow only as bytes are unpacked into them.
func (r *Raster) rows(visit func(values []float64)) {
	var slack float64
	if far := math.Abs(r.noData); far > 1e38 && !math.IsInf(far, 0) { // files often give a float's extreme with too few digits
		slack = far * 1e-5
	}
	// A zstd decoder is slow to make, so one serves every block. It has level 22's window, and with one
	// thread it needs no closing.
	unzstd, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	band, values := make([]bytes.Buffer, r.across()), make([]float64, r.Width)
	rowSize, scratch := r.blockWidth*r.size, make([]byte, r.blockWidth*r.size)
	for y := range r.Height {
		size := int64(min(r.blockHeight, r.Height-y)) * int64(rowSize)
		for i := range band {
			if y%r.blockHeight == 0 && !r.unpack(&band[i], y/r.blockHeight*len(band)+i, size, unzstd) {
				damaged("its cells cannot be unpacked")
			}
			r.decode(values[i*r.blockWidth:min((i+1)*r.blockWidth, r.Width)], band[i].Next(rowSize), scratch)
		}
		for x, value := range values {
			if values[x] = float64(value*r.scale) + r.offset; value == r.noData || math.Abs(value-r.noData) <= slack {
				values[x] = math.NaN()
			}
		}
		visit(values)
	}
}

// unpack puts the first size bytes of a block in out, or none if it was never written. It reports false if
// the block is damaged.
func (r *Raster) unpack(out *bytes.Buffer, block int, size int64, unzstd *zstd.Decoder) bool {
	packed := r.slice(r.offsets.whole(block), r.counts.whole(block), 1)
	if len(packed) == 0 {
		return true
	}
	var in io.Reader = bytes.NewReader(packed)
	var err error
	switch r.compression {
	case lzwCoded:
		in = lzw.NewReader(in, lzw.MSB, 8)
	case deflated, oldDeflated:
		in, err = zlib.NewReader(in)
	case packBits:
		in = bytes.NewReader(unpackBits(packed))
	case zstdCoded:
		in, err = unzstd, unzstd.Reset(in)
	}
	if err == nil {
		_, err = io.CopyN(out, in, size)
	}
	if err != nil {
		return false
	}
	_, err = io.CopyN(io.Discard, in, 1)                            // a checksum is tested only when reading reaches it
	return err == nil || err == io.EOF || r.compression == lzwCoded // some writers leave out LZW's last code
}

// unpackBits undoes PackBits: a count n from 0 up is followed by n+1 bytes, and
// one from -1 to -127 by a byte that stands 1-n times.
func unpackBits(in []byte) (out []byte) {
	for len(in) > 1 {
		n := int(int8(in[0]))
		switch in = in[1:]; {
		case n >= 0:
			n = min(n+1, len(in))
			out, in = append(out, in[:n]...), in[n:]
		case n > -128:
			out, in = append(out, bytes.Repeat(in[:1], 1-n)...), in[1:]
		}
	}
	return out
}

// decode turns one row of a block into values.
func (r *Raster) decode(values []float64, row, scratch []byte) {
	if len(row) == 0 {
		for x := range values {
			values[x] = r.unwritten
		}
		return
	}
	order := r.order
	if r.predictor == floatingPoint {
		// The row holds every value's highest byte, then every value's next byte, and so on. Each byte is
		// stored as its difference from the one before.
		var sum byte
		for plane := range r.size {
			for x, difference := range row[plane*r.blockWidth:][:r.blockWidth] {
				sum += difference
				scratch[x*r.size+plane] = sum
			}
		}
		row, order = scratch, binary.BigEndian
	}
	var bits uint64
	for x := range values {
		if r.predictor != horizontal {
			bits = 0
		}
		bits += unsigned(order, row[x*r.size:][:r.size])
		values[x] = r.number(bits)
	}
}

// number returns the value that the low bytes of bits hold.
func (r *Raster) number(bits uint64) float64 {
	switch spare := 64 - 8*r.size; {
	case r.format == natural:
		return float64(bits << spare >> spare)
	case r.format == signed:
		return float64(int64(bits) << spare >> spare)
	case r.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case r.size == 8:
		return math.Float64frombits(bits)
	}
	// This is a 16-bit float. Shifted into the fields of a 32-bit one, it differs only in the exponent's
	// bias.
	single := uint32(bits&0x8000)<<16 | uint32(bits&0x7fff)<<13
	if bits&0x7c00 == 0x7c00 { // infinite, or not a number
		single |= 0x7f800000
	}
	return float64(math.Float32frombits(single)) * 0x1p112
}
