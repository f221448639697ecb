package maps

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// maxColours keeps a photograph from being taken for a map.
const maxColours = 1 << 16

// transparent is the terrain of a pixel that shows no colour.
const transparent = "transparent"

const opaque = 0xffff

// A pixel has its samples as the file has them, so that no scaling rounds them.
type pixel struct {
	color.NRGBA64
	white uint16 // the greatest that a sample of colour can be
}

func (p pixel) toByte(sample uint16) uint8 {
	return uint8((uint32(sample)*255 + uint32(p.white)/2) / uint32(p.white))
}

func (l *loader) readImage(in *bufio.Reader) error {
	l.Format, l.Rules = Image, Walkers()
	indexOf := memo(func(c color.NRGBA) uint32 {
		name := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		if c.A == 0 {
			name = transparent
		}
		return l.addTerrain(name)
	})
	err := l.paint(in, func(p pixel) uint32 {
		if p.A == 0 || len(l.terrains) > maxColours {
			return indexOf(color.NRGBA{})
		}
		return indexOf(color.NRGBA{p.toByte(p.R), p.toByte(p.G), p.toByte(p.B), 0xff})
	})
	if len(l.terrains) > maxColours {
		return l.errorf("%w", &muster.LimitError{What: "colours", Limit: maxColours}).Hint("a map has a flat colour for each terrain")
	}
	return err
}

// paint gives the map the size of an image, and each square the terrain of its pixel.
func (l *loader) paint(in *bufio.Reader, terrainOf func(pixel) uint32) error {
	var last pixel
	var index uint32
	add := func(p pixel) {
		if p != last {
			last, index = p, terrainOf(p)
		}
		l.cells.add(index)
	}
	head, _ := in.Peek(headSize)
	kind := imageKind(head)
	switch kind {
	case "":
		return errors.New("the image is not PNG, BMP or Netpbm")
	case "JPEG", "GIF":
		return errors.New(kind + " is not read: save the image as PNG")
	case "Netpbm":
		return readNetpbm(in, l.setSize, add)
	}
	decoded, err := l.decode(in, kind)
	switch err {
	case nil:
		at := pixelsOf(decoded)
		for y := range l.Height {
			for x := range l.Width {
				add(pixel{at(x, y), 0xffff})
			}
		}
		_, err = io.Copy(io.Discard, in) // gzip has its checksum at the end
	case io.EOF, io.ErrUnexpectedEOF, png.FormatError("not enough pixel data"), png.FormatError(io.ErrUnexpectedEOF.Error()):
		return errors.New("the image is cut off")
	}
	return err
}

// decode decodes a PNG or a BMP. It first checks that the file is long enough for the size in its header,
// since the decoders allocate all that the header claims.
func (l *loader) decode(in io.Reader, kind string) (image.Image, error) {
	// The header has the bits in a sample at depthAt, and Deflate packs at most 1,032 bytes into one.
	configure, decode, depthAt, packing := png.DecodeConfig, png.Decode, 24, int64(1032)
	if kind == "BMP" {
		configure, decode, depthAt, packing = bmp.DecodeConfig, bmp.Decode, 28, 1
	}
	var start bytes.Buffer
	config, err := configure(io.TeeReader(io.LimitReader(in, scan.MaxValue), &start))
	if err = cmp.Or(err, l.setSize(config.Width, config.Height)); err != nil {
		return nil, err
	}
	least := int64(l.Width*l.Height) * int64(start.Bytes()[depthAt]) / 8 / packing
	if _, err := io.CopyN(&start, in, max(least-int64(start.Len()), 0)); err != nil {
		return nil, err
	}
	return decode(io.MultiReader(&start, in))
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
	other := m.(image.RGBA64Image)
	return func(x, y int) color.NRGBA64 { return color.NRGBA64(other.RGBA64At(x, y)) }
}
