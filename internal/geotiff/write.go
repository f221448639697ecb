package geotiff

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"math"
)

const (
	writtenNoData = -9999
	stripHeight   = 16
)

// Write writes a raster of 64-bit floats, in deflated strips. It asks for each
// cell in reading order, and takes NaN for no data.
func Write(w io.Writer, g Grid, value func(x, y int) float64) error {
	order := binary.LittleEndian
	out := bytes.NewBufferString("II*\x00\x00\x00\x00\x00") // the directory's offset is filled in last
	var offsets, counts []uint32
	var strip []byte
	packer, _ := zlib.NewWriterLevel(out, zlib.BestSpeed) // neither the level nor a buffer can fail
	for top := 0; top < g.Height; top += stripHeight {
		strip = strip[:0]
		for i := range min(stripHeight, g.Height-top) * g.Width {
			v := value(i%g.Width, top+i/g.Width)
			if math.IsNaN(v) {
				v = writtenNoData
			}
			strip = order.AppendUint64(strip, math.Float64bits(v))
		}
		start := out.Len()
		packer.Reset(out)
		packer.Write(strip)
		packer.Close()
		offsets, counts = append(offsets, uint32(start)), append(counts, uint32(out.Len()-start))
	}

	// Values that do not fit their entries go before the directory, all at even offsets.
	var entries []byte
	add := func(tag, kind uint16, values any) {
		data, _ := binary.Append(nil, order, values) // each has a fixed size
		word := make([]byte, 4)
		if out.Write(make([]byte, out.Len()%2)); copy(word, data) < len(data) {
			order.PutUint32(word, uint32(out.Len()))
			out.Write(data)
		}
		if len(data) > 1 { // an empty list or text is left out
			entries = order.AppendUint16(order.AppendUint16(entries, tag), kind)
			entries = append(order.AppendUint32(entries, uint32(len(data))/uint32(typeSizes[kind])), word...)
		}
	}
	dx, dy := g.toTiepoint()
	add(imageWidth, longType, uint32(g.Width)) // the tags must rise
	add(imageLength, longType, uint32(g.Height))
	add(bitsPerSample, shortType, uint16(64))
	add(compression, shortType, uint16(deflated))
	add(photometric, shortType, uint16(1)) // grey
	add(stripOffsets, longType, offsets)
	add(rowsPerStrip, shortType, uint16(stripHeight))
	add(stripByteCounts, longType, counts)
	add(sampleFormat, shortType, uint16(floating))
	add(modelPixelScale, doubleType, []float64{g.StepX, g.StepY, 0})
	add(modelTiepoint, doubleType, []float64{0, 0, 0, g.Left + dx, g.Top + dy, 0})
	add(geoKeyDirectory, shortType, g.Keys.Directory)
	add(geoDoubleParams, doubleType, g.Keys.Doubles)
	add(geoASCIIParams, asciiType, []byte(g.Keys.Text+"\x00"))
	add(gdalNoData, asciiType, []byte("-9999\x00"))

	order.PutUint32(out.Bytes()[4:], uint32(out.Len()))
	out.Write(order.AppendUint16(nil, uint16(len(entries)/12)))
	out.Write(order.AppendUint32(entries, 0)) // no directory follows
	_, err := out.WriteTo(w)
	return err
}
