package maps

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"example.com/muster"
	"example.com/muster/internal/diag"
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

func (l *loader) readImage(in *bufio.Reader) {
	l.Format, l.Rules = Image, Walkers()
	indexOf := memo(func(c color.NRGBA) uint32 {
		if len(l.terrains) == maxColours {
			diag.Raise(l.errorf("%w", &muster.LimitError{What: "colours", Limit: maxColours}).Hint("a map has a flat colour for each terrain"))
		} else if c.A == 0 {
			return l.addTerrain(transparent)
		}
		return l.addTerrain(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	})
	l.paint(in, func(p pixel) uint32 {
		if p.A == 0 {
			return indexOf(color.NRGBA{})
		}
		return indexOf(color.NRGBA{p.toByte(p.R), p.toByte(p.G), p.toByte(p.B), 0xff})
	})
}

// paint gives the map the size of an image, and each square the terrain of its pixel.
func (l *loader) paint(in *bufio.Reader, terrainOf func(pixel) uint32) {
	var last pixel
	var index uint32
	add := func(p pixel) {
		if p != last {
			last, index = p, terrainOf(p)
		}
		l.cells.add(index)
	}
	switch kind := imageKind(headOf(in)); kind {
	case "Netpbm":
		l.readNetpbm(in, add)
	case "PNG", "BMP":
		at := pixelsOf(l.decode(in, kind))
		for y := range l.Height {
			for x := range l.Width {
				add(pixel{at(x, y), 0xffff})
			}
		}
	case "":
		fail("the image is not PNG, BMP or Netpbm")
	default:
		diag.Raise(diag.Errorf("", "%s is not read", kind).Hint("save the image as PNG"))
	}
}

// decode decodes a PNG or a BMP. It first checks that the file is long enough for the size in its header,
// since the decoders allocate all that the header claims.
func (l *loader) decode(in io.Reader, kind string) image.Image {
	// The header has the bits in a sample at depthAt, and Deflate packs at most 1,032 bytes into one.
	configure, decode, depthAt, packing := png.DecodeConfig, png.Decode, 24, int64(1032)
	if kind == "BMP" {
		configure, decode, depthAt, packing = bmp.DecodeConfig, bmp.Decode, 28, 1
	}
	var start bytes.Buffer
	config, err := configure(io.TeeReader(io.LimitReader(in, scan.MaxValue), &start))
	checkImage(err)
	l.setSize(config.Width, config.Height)
	least := int64(l.Width*l.Height) * int64(start.Bytes()[depthAt]) / 8 / packing
	_, err = io.CopyN(&start, in, max(least-int64(start.Len()), 0))
	checkImage(err)
	decoded, err := decode(io.MultiReader(&start, in))
	checkImage(err)
	_, err = io.Copy(io.Discard, in) // gzip has its checksum at the end
	check(err)
	return decoded
}

// checkImage is check, with one message for all the ways in which decoders meet the end too soon.
func checkImage(err error) {
	switch err {
	case io.EOF, io.ErrUnexpectedEOF, png.FormatError("not enough pixel data"), png.FormatError(io.ErrUnexpectedEOF.Error()):
		fail("the image is cut off")
	}
	check(err)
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
