package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"example.com/muster"
)

// A Layer is a layer of tiles.
type Layer struct {
	Name string

	encoding, compression string
	chunks                []chunk // one, unless the map is infinite
}

// A chunk is a rectangle of tiles, whose gids are its element's text.
type chunk struct {
	*element
	x, y, width, height int
}

func (l *loader) layer(e *element) error {
	data := cmp.Or(e.first("data"), e)
	layer := Layer{Name: tidy(e.get("name")), encoding: data.get("encoding"), compression: data.get("compression")}
	n := numbers{element: e}
	if !l.Infinite {
		layer.chunks = []chunk{{data, 0, 0, l.Width, l.Height}}
		if width, height := n.float("width"), n.float("height"); width != 0 && (width != float64(l.Width) || height != float64(l.Height)) {
			return e.errorf("the layer %.40q is %vx%v, but the map is %dx%d", layer.Name, width, height, l.Width, l.Height)
		}
	} else if len(bytes.TrimSpace(data.text)) > 0 { // in one piece
		layer.chunks = []chunk{{data, int(n.whole("startx", -maxPlace, maxPlace)), int(n.whole("starty", -maxPlace, maxPlace)), n.size("width"), n.size("height")}}
	}
	for _, n.element = range data.all("chunk") {
		if !l.Infinite {
			return n.errorf("a layer has chunks, but the map is not infinite")
		}
		x, y := n.whole("x", -maxPlace, maxPlace), n.whole("y", -maxPlace, maxPlace)
		layer.chunks = append(layer.chunks, chunk{n.element, int(x), int(y), n.size("width"), n.size("height")})
	}
	if n.err != nil {
		return n.err
	}
	room := int64(muster.MaxSquares)
	for _, c := range layer.chunks {
		if room -= int64(c.width) * int64(c.height); room < 0 {
			return c.errorf("the layer %.40q is %w", layer.Name, &muster.LimitError{What: "squares", Limit: muster.MaxSquares})
		}
	}
	l.Layers = append(l.Layers, layer)
	return nil
}

// Tiles calls visit for each tile of a layer, with its masked gid, which is not 0.
// It decodes as it goes, and stops as soon as the data is longer than it should be.
func (m *Map) Tiles(layer Layer, visit func(x, y int, gid uint32) error) error {
	for _, c := range layer.chunks {
		if err := m.chunkTiles(layer, c, visit); err != nil {
			return err
		}
	}
	return nil
}

func (m *Map) chunkTiles(layer Layer, c chunk, visit func(x, y int, gid uint32) error) error {
	gids := gidReader{chunk: c}
	fail := func(format string, args ...any) error {
		return gids.place().errorf("the layer %.40q %w", layer.Name, fmt.Errorf(format, args...))
	}
	if err := gids.start(layer); err != nil {
		return fail("cannot be decoded: %w", err)
	}
	defer gids.close()
	for i, size := 0, c.width*c.height; ; i++ {
		gid, err := gids.next()
		switch gid &= gidMask; {
		case err == io.EOF && i == size:
			return nil
		case err == io.EOF:
			return fail("stops after %d of its %dx%d tiles", i, c.width, c.height)
		case err != nil:
			return fail("cannot be decoded: %w", err)
		case i == size:
			return fail("has more than its %dx%d tiles", c.width, c.height)
		case gid == 0:
			continue
		}
		x, y := c.x+i%c.width, c.y+i/c.width
		if len(m.tilesets) == 0 || gid < m.tilesets[0].first {
			return fail("has the gid %d at [%d, %d], which is in no tileset", gid, x, y)
		}
		if err := visit(x, y, gid); err != nil {
			return c.blame(err)
		}
	}
}

// A gidReader decodes the text of a chunk.
type gidReader struct {
	chunk
	binary   *bufio.Reader // nil for CSV
	zstd     *zstd.Decoder
	from, to int // of the latest gid in the CSV, with its comma
}

func (r *gidReader) start(layer Layer) (err error) {
	switch {
	case r.listed || layer.encoding == "csv" || layer.encoding == "":
		return nil
	case layer.encoding != "base64":
		return fmt.Errorf("the encoding %.40q is neither csv nor base64", layer.encoding)
	}
	in := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Join(bytes.Fields(r.text), nil)))
	switch layer.compression {
	case "":
	case "gzip":
		in, err = gzip.NewReader(in)
	case "zlib":
		in, err = zlib.NewReader(in)
	case "zstd":
		window := max(8*uint64(r.width*r.height), 8<<20) // twice the data, or what the format asks of every decoder
		r.zstd, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
		in = r.zstd
	default:
		err = fmt.Errorf("the compression %.40q is not gzip, zlib or zstd", layer.compression)
	}
	r.binary = bufio.NewReader(in)
	return err
}

func (r *gidReader) close() {
	if r.zstd != nil {
		r.zstd.Close()
	}
}

// next returns the next gid, or io.EOF.
func (r *gidReader) next() (uint32, error) {
	if r.binary != nil {
		word, err := r.binary.Peek(4)
		if err == io.ErrUnexpectedEOF || err == io.EOF && len(word) > 0 {
			err = errors.New("the data is cut off")
		}
		if err != nil {
			return 0, err
		}
		r.binary.Discard(4)
		return binary.LittleEndian.Uint32(word), nil
	}
	rest := bytes.TrimLeft(r.text[r.to:], " \t\r\n")
	if len(rest) == 0 {
		r.from = r.to
		return 0, io.EOF
	}
	cell, after, _ := bytes.Cut(rest, []byte{','})
	r.from, r.to = len(r.text)-len(rest), len(r.text)-len(after)
	cell = bytes.TrimSpace(cell)
	gid, err := strconv.ParseUint(string(cell), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a gid", cell)
	}
	return uint32(gid), nil
}

// place returns where the latest gid is written, or else where the chunk starts.
func (r *gidReader) place() Place {
	if r.binary != nil || r.textAt == 0 {
		return r.Place
	}
	return Place{r.File, min(r.textAt+r.from, len(r.File.Text))}
}
