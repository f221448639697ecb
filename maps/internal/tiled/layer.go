package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"example.com/muster"
)

// A Layer holds tiles or objects.
type Layer struct {
	Labels  []Label // its own, then those of the groups round it, from the inside out
	Objects []*Object

	offset                Point // in pixels, with those of its groups
	encoding, compression string
	chunks                []chunk // one for a layer of tiles, unless the map is infinite
}

// A chunk is a rectangle of tiles, whose gids are its element's text.
type chunk struct {
	*element
	x, y, width, height int
}

// group reads the layers in the map or in a group. They inherit the labels and offset of outer.
func (r *reader) group(parent *element, outer *Layer) {
	for _, e := range parent.children {
		if e.tag != "layer" && e.tag != "objectgroup" && e.tag != "group" {
			continue
		}
		r.afford(len(outer.Labels))
		layer := &Layer{
			Labels: append([]Label{r.label(e, "layer", Label{})}, outer.Labels...),
			offset: outer.offset.plus(r.fromScreen.apply(e.point("offsetx", "offsety"))),
		}
		switch r.Labels = append(r.Labels, layer.Labels[0]); e.tag {
		case "group":
			r.group(e, layer)
			continue
		case "layer":
			r.chunks(e, layer)
		}
		for _, object := range e.all("object") {
			layer.Objects = append(layer.Objects, r.object(object, layer.offset))
		}
		r.Layers = append(r.Layers, layer)
	}
}

func (r *reader) chunks(e *element, layer *Layer) {
	data, name := cmp.Or(e.first("data"), e), layer.Labels[0].Name
	layer.encoding, layer.compression = data.get("encoding"), data.get("compression")
	if !r.Infinite {
		layer.chunks = []chunk{{data, 0, 0, r.Width, r.Height}}
		if size := e.point("width", "height"); size.X != 0 && size != (Point{float64(r.Width), float64(r.Height)}) {
			e.Fail("the layer %.40q is %.0fx%.0f, but the map is %dx%d", name, size.X, size.Y, r.Width, r.Height)
		}
	} else if len(bytes.TrimSpace(data.text)) > 0 { // in one piece
		layer.chunks = []chunk{{data, e.place("startx"), e.place("starty"), e.size("width"), e.size("height")}}
	}
	for _, c := range data.all("chunk") {
		if !r.Infinite {
			c.Fail("a layer has chunks, but the map is not infinite")
		}
		layer.chunks = append(layer.chunks, chunk{c, c.place("x"), c.place("y"), c.size("width"), c.size("height")})
	}
	room := int64(muster.MaxSquares)
	for _, c := range layer.chunks {
		if room -= int64(c.width) * int64(c.height); room < 0 {
			c.Fail("the layer %.40q is %w", name, &muster.LimitError{What: "squares", Limit: muster.MaxSquares})
		}
	}
}

// A Cell is a tile as it lies in a layer.
type Cell struct {
	Place              // of its chunk
	Square image.Point // the square under its centre, after the layer's offset
	GID    uint32      // Tiled's global tile id, without the bits that flip it; never 0

	flips   uint32
	written image.Point // its square before the offset
	layer   *Layer
}

// Cells calls visit for each tile of a layer. It decodes as it goes, and stops as
// soon as the data is longer than it should be.
func (m *Map) Cells(layer *Layer, visit func(Cell)) {
	for _, c := range layer.chunks {
		at, i, size := c.Place, 0, c.width*c.height
		fail := func(format string, args ...any) {
			at.Fail("the layer %.40q %w", layer.Labels[0].Name, fmt.Errorf(format, args...))
		}
		err := c.decode(layer, &at, func(gid uint32) {
			square := image.Pt(c.x+i%c.width, c.y+i/c.width)
			cell := Cell{c.Place, square, gid & gidMask, gid &^ gidMask, square, layer}
			switch i++; {
			case i > size:
				fail("has more than its %dx%d tiles", c.width, c.height)
			case cell.GID == 0:
				return
			case len(m.tilesets) == 0 || cell.GID < m.tilesets[0].first:
				fail("has the gid %d at [%d, %d], which is in no tileset", cell.GID, square.X, square.Y)
			case layer.offset != Point{}:
				cell.Square = m.square(m.centre(square).plus(layer.offset))
			}
			visit(cell)
		})
		switch {
		case err == io.ErrUnexpectedEOF:
			fail("cannot be decoded: the data is cut off")
		case err != io.EOF:
			fail("cannot be decoded: %w", err)
		case i < size:
			fail("stops after %d of its %dx%d tiles", i, c.width, c.height)
		}
	}
}

// decode calls visit with each gid of a chunk, and returns io.EOF if all is well.
func (c chunk) decode(layer *Layer, at *Place, visit func(gid uint32)) (err error) {
	if c.listed || layer.encoding == "csv" || layer.encoding == "" {
		return c.decodeCSV(at, visit)
	}
	in := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Join(bytes.Fields(c.text), nil)))
	switch {
	case layer.encoding != "base64":
		err = fmt.Errorf("the encoding %.40q is neither csv nor base64", layer.encoding)
	case layer.compression == "gzip":
		in, err = gzip.NewReader(in)
	case layer.compression == "zlib":
		in, err = zlib.NewReader(in)
	case layer.compression == "zstd": // with one thread, the decoder needs no closing
		window := max(8*uint64(c.width*c.height), 8<<20) // twice the data, or what the format asks of every decoder
		in, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
	case layer.compression != "":
		err = fmt.Errorf("the compression %.40q is not gzip, zlib or zstd", layer.compression)
	}
	for buffered, word := bufio.NewReader(in), make([]byte, 4); err == nil; {
		if _, err = io.ReadFull(buffered, word); err == nil {
			visit(binary.LittleEndian.Uint32(word))
		}
	}
	return err
}

// decodeCSV is decode for CSV. It also moves the place at to each gid, for error messages.
func (c chunk) decodeCSV(at *Place, visit func(gid uint32)) error {
	for rest := c.text; ; {
		if rest = bytes.TrimLeft(rest, " \t\r\n"); len(rest) == 0 {
			return io.EOF
		} else if c.textAt > 0 {
			at.Offset = c.textAt + len(c.text) - len(rest)
		}
		text, after, _ := bytes.Cut(rest, []byte{','})
		gid, err := strconv.ParseUint(string(bytes.TrimSpace(text)), 10, 32)
		if rest = after; err != nil {
			return fmt.Errorf("%.40q is not a gid", bytes.TrimSpace(text))
		}
		visit(uint32(gid))
	}
}
