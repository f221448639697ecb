package geotiff

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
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

// blocks are a raster's strips or tiles. A strip is a tile as wide as the raster.
type blocks struct {
	*file
	width, height           int // of the raster
	blockWidth, blockHeight int
	offsets, counts         field // of each block's bytes, in reading order
	compression, predictor  int
	format, size            int     // of a value; size is in bytes
	unwritten               float64 // the value throughout a block that a sparse file leaves out
}

func (b *blocks) parse(f *file, d directory, width, height int) error {
	bits := d.number(bitsPerSample, 1)
	*b = blocks{file: f, width: width, height: height, blockWidth: width, blockHeight: d.number(rowsPerStrip, height),
		offsets: d[stripOffsets], counts: d[stripByteCounts], compression: d.number(compression, bare),
		predictor: d.number(predictor, 1), format: d.number(sampleFormat, natural), size: bits / 8}
	if _, tiled := d[tileWidth]; tiled {
		b.blockWidth, b.blockHeight, b.offsets, b.counts = d.number(tileWidth, 0), d.number(tileLength, 0), d[tileOffsets], d[tileByteCounts]
	}
	if bands := d.number(samplesPerPixel, 1); bands != 1 {
		return unsupported("gdal_translate -b 1", "the raster has %d bands, and only one can be read", bands)
	}
	switch b.compression {
	case bare, packBits:
		b.predictor = 1 // these have none, whatever the tag says
	case lzwCoded, deflated, oldDeflated, zstdCoded:
	default:
		names := map[int]string{6: "JPEG", 7: "JPEG", 34887: "LERC", 34925: "LZMA", 50001: "WebP"}
		return unsupported("gdal_translate -co COMPRESS=DEFLATE", "the raster is compressed with %s",
			cmp.Or(names[b.compression], fmt.Sprint("method ", b.compression)))
	}
	switch {
	case b.format < natural || b.format > floating:
		return unsupported("gdal_translate -ot Float64", "the raster's values are not real numbers")
	case bits != 8 && bits != 16 && bits != 32 && bits != 64, bits == 8 && b.format == floating:
		return unsupported("gdal_translate -ot Float64 -co NBITS=64", "the raster has %d-bit values, and not 8, 16, 32 or 64", bits)
	case b.predictor > floatingPoint:
		return unsupported("gdal_translate", "the raster has predictor %d", b.predictor)
	case min(width, height, b.blockWidth, b.blockHeight) < 1 || b.blockWidth-width > maxOverhang:
		return fmt.Errorf("the file is damaged: it has %d by %d cells in blocks of %d by %d", width, height, b.blockWidth, b.blockHeight)
	}
	listed, needed := min(b.offsets.len(), b.counts.len()), int64(b.across())*int64((height-1)/b.blockHeight+1)
	if int64(listed) < needed {
		return fmt.Errorf("the file is damaged: it lists %d of the %d blocks that %d by %d cells need", listed, needed, width, height)
	}
	return nil
}

func (b *blocks) across() int { return (b.width-1)/b.blockWidth + 1 }

// rows calls visit with each row's stored values. It holds one row of blocks at a
// time, in buffers that grow only as bytes are unpacked into them.
func (b *blocks) rows(visit func(y int, values []float64)) error {
	band, values := make([]bytes.Buffer, b.across()), make([]float64, b.width)
	rowSize, scratch := b.blockWidth*b.size, make([]byte, b.blockWidth*b.size)
	var u unpacker
	defer u.close()
	for y := range b.height {
		for i := range band {
			if y%b.blockHeight == 0 {
				size := int64(min(b.blockHeight, b.height-y)) * int64(rowSize)
				if err := b.unpack(&u, &band[i], y/b.blockHeight*len(band)+i, size); err != nil {
					return fmt.Errorf("%w, from row %d on", err, y+1)
				}
			}
			b.decode(values[i*b.blockWidth:min((i+1)*b.blockWidth, b.width)], band[i].Next(rowSize), scratch)
		}
		visit(y, values)
	}
	return nil
}

// unpack puts the first size bytes of a block in out, or none if it was never written.
func (b *blocks) unpack(u *unpacker, out *bytes.Buffer, block int, size int64) error {
	packed, err := b.slice(b.offsets.whole(block), b.counts.whole(block), 1)
	if err != nil || len(packed) == 0 {
		return err
	}
	in, err := u.open(b.compression, packed)
	if err == nil {
		_, err = io.CopyN(out, in, size)
	}
	if err == nil { // a checksum is tested only when reading reaches it
		if _, err = io.CopyN(io.Discard, in, 1); err == io.EOF || b.compression == lzwCoded {
			return nil // some writers leave out LZW's last code
		}
	}
	if err != nil {
		return errors.New("the file is damaged: its cells cannot be unpacked")
	}
	return nil
}

// An unpacker reuses the zstd decoder, which is slow to create.
type unpacker struct{ zstd *zstd.Decoder }

func (u *unpacker) open(compression int, packed []byte) (r io.Reader, err error) {
	in := bytes.NewReader(packed)
	switch compression {
	case lzwCoded:
		return lzw.NewReader(in, lzw.MSB, 8), nil
	case deflated, oldDeflated:
		return zlib.NewReader(in)
	case packBits:
		return bytes.NewReader(unpackBits(packed)), nil
	case zstdCoded:
		if u.zstd != nil {
			return u.zstd, u.zstd.Reset(in)
		}
		u.zstd, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)) // level 22's window
		return u.zstd, err
	}
	return in, nil
}

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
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
func (b *blocks) decode(values []float64, row, scratch []byte) {
	if len(row) == 0 {
		for x := range values {
			values[x] = b.unwritten
		}
		return
	}
	order := b.order
	if b.predictor == floatingPoint {
		// The row holds every value's highest byte, then every value's next byte, and so on. Each byte is
		// stored as its difference from the one before.
		var sum byte
		for plane := range b.size {
			for x, difference := range row[plane*b.blockWidth:][:b.blockWidth] {
				sum += difference
				scratch[x*b.size+plane] = sum
			}
		}
		row, order = scratch, binary.BigEndian
	}
	var bits uint64
	for x := range values {
		if b.predictor != horizontal {
			bits = 0
		}
		bits += unsigned(order, row[x*b.size:][:b.size])
		values[x] = b.number(bits)
	}
}

// number returns the value that the low bytes of bits hold.
func (b *blocks) number(bits uint64) float64 {
	switch spare := 64 - 8*b.size; {
	case b.format == natural:
		return float64(bits << spare >> spare)
	case b.format == signed:
		return float64(int64(bits) << spare >> spare)
	case b.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case b.size == 8:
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
