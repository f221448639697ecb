// Package netpbm reads PBM, PGM and PPM images, plain and raw: P1 to P6.
package netpbm

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
)

// An Image holds its samples as the file has them, so that no scaling rounds them.
type Image struct {
	Width, Height int
	Max           int // the sample of white

	channels int
	samples  []uint16
}

// RGB returns the colour of a pixel, counted in reading order.
func (m *Image) RGB(pixel int) (r, g, b uint16) {
	s := m.samples[pixel*m.channels:]
	if m.channels == 1 {
		return s[0], s[0], s[0]
	}
	return s[0], s[1], s[2]
}

// Is reports whether head starts as such an image does.
func Is(head []byte) bool {
	if len(head) < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6' {
		return false
	}
	rest := bytes.TrimLeft(head[2:], whiteSpace)
	return head[2] == '#' || len(rest) > 0 && len(rest) < len(head[2:]) && (rest[0] == '#' || isDigit(rest[0]))
}

const whiteSpace = " \t\n\v\f\r"

func isSpace(c byte) bool { return c == ' ' || c-'\t' < 5 }
func isDigit(c byte) bool { return c-'0' < 10 }

// Decode reads the first image of a file that [Is] accepts. It calls check with the size first. It
// allocates only as it reads pixels, so a false header cannot take much memory.
func Decode(r *bufio.Reader, check func(width, height int) error) (*Image, error) {
	var magic [2]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil {
		return nil, err
	}
	d := decoder{Reader: r, raw: magic[1] >= '4', Image: Image{Max: 1, channels: 1}}
	d.bitmap = magic[1] == '1' || magic[1] == '4'
	if magic[1] == '3' || magic[1] == '6' {
		d.channels = 3
	}
	if err := d.header(); err != nil {
		return nil, err
	}
	if err := check(d.Width, d.Height); err != nil {
		return nil, err
	}
	if err := d.pixels(); err != nil {
		return nil, err
	}
	return &d.Image, nil
}

type decoder struct {
	*bufio.Reader
	Image
	raw, bitmap bool
	bits        byte // the byte of a raw bitmap that is being read
}

func (d *decoder) header() error {
	fields := []*int{&d.Width, &d.Height, &d.Max}
	if d.bitmap {
		fields = fields[:2]
	}
	for i, field := range fields {
		var err error
		if *field, err = d.number(); err == io.EOF {
			err = fmt.Errorf("the image is cut off")
		}
		if err != nil {
			return fmt.Errorf("in the header's %s: %w", [...]string{"width", "height", "greatest value"}[i], err)
		}
	}
	if d.Max < 1 || d.Max > math.MaxUint16 {
		return fmt.Errorf("the header's greatest value must be from 1 to 65535")
	}
	return nil
}

func (d *decoder) pixels() error {
	for y := range d.Height {
		for i := range d.Width * d.channels {
			sample, err := d.sample(i)
			switch {
			case err == io.EOF:
				return fmt.Errorf("the image is cut off at pixel [%d, %d] of %dx%d", i/d.channels, y, d.Width, d.Height)
			case err == nil && sample > d.Max:
				err = fmt.Errorf("%d is above the header's greatest value, %d", sample, d.Max)
			case d.bitmap:
				sample = 1 - sample // 1 is black
			}
			if err != nil {
				return fmt.Errorf("pixel [%d, %d]: %w", i/d.channels, y, err)
			}
			d.samples = append(d.samples, uint16(sample))
		}
	}
	// More images may follow. Anything else shows that the header's size is wrong,
	// or that line ends were converted in the pixels.
	c, err := d.visible()
	if err == nil && c != 'P' {
		return fmt.Errorf("data left over after %dx%d pixels", d.Width, d.Height)
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// sample reads the i'th sample of a row.
func (d *decoder) sample(i int) (n int, err error) {
	switch {
	case d.raw && d.bitmap:
		if i%8 == 0 {
			d.bits, err = d.ReadByte()
		}
		return int(d.bits >> (7 - i%8) & 1), err
	case d.raw:
		c, err := d.ReadByte()
		if n = int(c); d.Max > math.MaxUint8 && err == nil {
			c, err = d.ReadByte()
			n = n<<8 | int(c)
		}
		return n, err
	case d.bitmap: // its digits need nothing between them
		c, err := d.visible()
		if err == nil && !isDigit(c) {
			err = fmt.Errorf("expected 0 or 1, found %q", c)
		}
		return int(c - '0'), err
	}
	return d.number()
}

// number reads a decimal number, and the one byte of white space that ends it.
func (d *decoder) number() (n int, err error) {
	c, err := d.visible()
	if err != nil {
		return 0, err
	}
	for ; err == nil && !isSpace(c); c, err = d.textByte() {
		if !isDigit(c) {
			return 0, fmt.Errorf("expected a digit, found %q", c)
		}
		n = min(n*10+int(c-'0'), math.MaxInt32/16)
	}
	if err == io.EOF {
		err = nil
	}
	return n, err
}

// visible reads the next byte that is neither white space nor in a comment.
func (d *decoder) visible() (byte, error) {
	for {
		if c, err := d.textByte(); err != nil || !isSpace(c) {
			return c, err
		}
	}
}

// textByte reads a byte, or a whole comment, which counts as the line break that ends it.
func (d *decoder) textByte() (byte, error) {
	c, err := d.ReadByte()
	if c == '#' {
		for err == nil && c != '\n' && c != '\r' {
			c, err = d.ReadByte()
		}
	}
	return c, err
}
