package maps

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps/internal/netpbm"
)

// maxColours keeps a photograph from being taken for a map.
const maxColours = 1 << 16

// transparent is the terrain of a pixel that shows no colour.
const transparent = "transparent"

// A picture is a decoded image whose samples run from 0 to white.
type picture struct {
	width, height int
	white         uint16
	at            func(x, y int) color.NRGBA64
}

func readImage(in *bufio.Reader, name string, limit sizeLimit) (*Map, *diag.Error) {
	p, err := decodeImage(in, name, limit)
	if err != nil {
		return nil, err
	}
	m := &Map{Name: name, Format: Image, Width: p.width, Height: p.height, Rules: Walkers()}
	d := newDrawing(m)
	ok := p.paint(m, func(c color.NRGBA64) uint32 {
		colour := transparent
		if c.A != 0 {
			colour = fmt.Sprintf("#%02x%02x%02x", p.toByte(int(c.R)), p.toByte(int(c.G)), p.toByte(int(c.B)))
		}
		return d.indexOf(colour)
	})
	if !ok {
		return nil, m.errorf("%w", &muster.LimitError{What: "colours", Limit: maxColours}).Hint("a map has a flat colour for each terrain")
	}
	return m.count(), nil
}

func (p *picture) toByte(sample int) int { return (sample*255 + int(p.white)/2) / int(p.white) }

// paint gives each square of m the terrain of its pixel's colour. It stops, and
// reports false, if that makes too many terrains.
func (p *picture) paint(m *Map, terrainOf func(color.NRGBA64) uint32) bool {
	indexes := map[color.NRGBA64]uint32{}
	var last color.NRGBA64
	var index uint32
	for y := range p.height {
		for x := range p.width {
			if c := p.at(x, y); c != last || x+y == 0 {
				var known bool
				if index, known = indexes[c]; !known {
					if index = terrainOf(c); len(indexes) < maxColours {
						indexes[c] = index
					}
				}
				last = c
			}
			m.cells.add(index)
		}
		if len(m.terrains) > maxColours {
			return false
		}
	}
	return true
}

func decodeImage(in *bufio.Reader, name string, limit sizeLimit) (p *picture, fault *diag.Error) {
	head, _ := in.Peek(headSize)
	var err error
	switch kind := foreignImage(head); {
	case netpbm.Is(head):
		p, err = decodeNetpbm(in, limit)
	case isPNG(head) && len(head) > 24:
		const bestDeflate = 1032
		p, err = codec{png.DecodeConfig, png.Decode, float64(head[24]) / bestDeflate}.read(in, limit)
	case isBMP(head) && len(head) > 28:
		p, err = codec{bmp.DecodeConfig, bmp.Decode, float64(head[28])}.read(in, limit)
	case isPNG(head) || isBMP(head):
		err = cutOff(len(head))
	case kind != "":
		return nil, (&diag.Error{File: name, Err: fmt.Errorf("%s is not read", kind)}).Hint("save the image as PNG")
	default:
		err = errors.New("the image is not PNG, BMP or Netpbm")
	}
	if err != nil {
		return nil, &diag.Error{File: name, Err: err}
	}
	return p, nil
}

func decodeNetpbm(in *bufio.Reader, limit sizeLimit) (*picture, error) {
	limited := &io.LimitedReader{R: in, N: scan.MaxUnit}
	m, err := netpbm.Decode(bufio.NewReader(limited), limit.check)
	if limited.N == 0 {
		err = &muster.LimitError{What: "bytes in one case", Limit: scan.MaxUnit}
	}
	if err != nil {
		return nil, err
	}
	return &picture{m.Width, m.Height, uint16(m.Max), func(x, y int) color.NRGBA64 {
		r, g, b := m.RGB(y*m.Width + x)
		return color.NRGBA64{R: r, G: g, B: b, A: 0xffff}
	}}, nil
}

// A codec is a library's decoder of one kind of image.
type codec struct {
	configure func(io.Reader) (image.Config, error)
	decode    func(io.Reader) (image.Image, error)
	leastBits float64 // that a pixel takes in the file
}

// read first checks that the file is long enough for the size in its header, since the decoder allocates
// all that the header claims.
func (c codec) read(in io.Reader, limit sizeLimit) (*picture, error) {
	var start bytes.Buffer
	config, err := c.configure(io.TeeReader(io.LimitReader(in, scan.MaxValue), &start))
	if err == nil {
		err = limit.check(config.Width, config.Height)
	}
	if err == nil {
		least := int64(float64(config.Width*config.Height) * c.leastBits / 8)
		_, err = io.CopyN(&start, in, max(least-int64(start.Len()), 0))
	}
	length, rest := start.Len(), &io.LimitedReader{R: in, N: scan.MaxUnit}
	var m image.Image
	if err == nil {
		m, err = c.decode(io.MultiReader(&start, rest))
	}
	if err == nil {
		_, err = io.Copy(io.Discard, rest) // gzip has its checksum at the end
	} else if _, more := rest.Read(make([]byte, 1)); more == io.EOF && isCutOff(err) {
		err = cutOff(length + int(scan.MaxUnit-rest.N))
	}
	if err != nil {
		return nil, err
	}
	return &picture{config.Width, config.Height, 0xffff, pixelsOf(m)}, nil
}

func isCutOff(err error) bool {
	return err == io.EOF || err == io.ErrUnexpectedEOF ||
		err == png.FormatError("not enough pixel data") || err == png.FormatError(io.ErrUnexpectedEOF.Error())
}

func cutOff(length int) error {
	return fmt.Errorf("the image is cut off after %s", plain.Plural(length, "byte"))
}

// pixelsOf returns a function that reads the image's pixels. Unlike the image's At, it does not allocate,
// and does not round the colour of a translucent pixel.
func pixelsOf(m image.Image) func(x, y int) color.NRGBA64 {
	widen := func(c color.NRGBA) color.NRGBA64 {
		return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
	}
	switch m := m.(type) {
	case *image.NRGBA64:
		return m.NRGBA64At
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 { return widen(m.NRGBAAt(x, y)) }
	case *image.Paletted:
		var palette [256]color.NRGBA64
		for i, c := range m.Palette {
			palette[i] = widen(color.NRGBAModel.Convert(c).(color.NRGBA))
		}
		return func(x, y int) color.NRGBA64 { return palette[m.ColorIndexAt(x, y)] }
	}
	opaque := m.(image.RGBA64Image)
	return func(x, y int) color.NRGBA64 { return color.NRGBA64(opaque.RGBA64At(x, y)) }
}
