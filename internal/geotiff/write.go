package geotiff

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"maps"
	"math"
	"slices"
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

	dx, dy := g.toTiepoint()
	d := directory{
		imageWidth:      newField(longType, uint32(g.Width)),
		imageLength:     newField(longType, uint32(g.Height)),
		bitsPerSample:   newField[uint16](shortType, 64),
		compression:     newField[uint16](shortType, deflated),
		photometric:     newField[uint16](shortType, 1), // grey
		stripOffsets:    newField(longType, offsets...),
		rowsPerStrip:    newField[uint16](shortType, stripHeight),
		stripByteCounts: newField(longType, counts...),
		sampleFormat:    newField[uint16](shortType, floating),
		modelPixelScale: newField(doubleType, g.StepX, g.StepY, 0),
		modelTiepoint:   newField(doubleType, 0, 0, 0, g.Left+dx, g.Top+dy, 0),
		geoKeyDirectory: newField(shortType, g.Keys.Directory...),
		geoDoubleParams: newField(doubleType, g.Keys.Doubles...),
		geoASCIIParams:  {kind: asciiType, data: []byte(g.Keys.Text + "\x00")},
		gdalNoData:      {kind: asciiType, data: []byte("-9999\x00")},
	}
	maps.DeleteFunc(d, func(_ uint64, f field) bool { return f.text() == "" && f.len() <= 1 })

	// Values that do not fit their entries go before the directory, all at even offsets.
	entries := order.AppendUint16(nil, uint16(len(d)))
	for _, tag := range slices.Sorted(maps.Keys(d)) {
		f, word := d[tag], make([]byte, 4)
		out.Write(make([]byte, out.Len()%2))
		if copy(word, f.data) < len(f.data) {
			order.PutUint32(word, uint32(out.Len()))
			out.Write(f.data)
		}
		entries = order.AppendUint16(order.AppendUint16(entries, uint16(tag)), uint16(f.kind))
		entries = append(order.AppendUint32(entries, uint32(f.len())), word...)
	}
	out.Write(make([]byte, out.Len()%2))
	order.PutUint32(out.Bytes()[4:], uint32(out.Len()))
	out.Write(order.AppendUint32(entries, 0)) // no directory follows
	_, err := out.WriteTo(w)
	return err
}

func newField[T uint16 | uint32 | float64](kind uint64, values ...T) field {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // these types have a fixed size
	return field{kind: kind, data: data}
}
