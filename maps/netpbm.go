package maps

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"

	"example.com/muster/internal/scan"
)

// isNetpbm reports whether head starts a PBM, PGM or PPM image, plain or raw: P1 to P6.
func isNetpbm(head []byte) bool {
	if len(head) < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6' {
		return false
	}
	rest := bytes.TrimLeft(head[2:], netpbmSpace)
	return head[2] == '#' || len(rest) > 0 && len(rest) < len(head[2:]) && (rest[0] == '#' || scan.IsDigit(int(rest[0])))
}

const netpbmSpace = " \t\n\v\f\r"

// A netpbmReader keeps its first fault, after which it reads only spaces.
type netpbmReader struct {
	in          *bufio.Reader
	err         error
	raw, bitmap bool
	white       int
	bits        byte // the byte of a raw bitmap that is being read
}

// readNetpbm reads the first image of a file. It calls setSize, and then add with each pixel in reading order.
func readNetpbm(in *bufio.Reader, setSize func(width, height int) error, add func(pixel)) error {
	r := netpbmReader{in: in, white: 1}
	in.Discard(len("P"))
	kind := r.next()
	r.raw, r.bitmap = kind >= '4', kind == '1' || kind == '4'
	width, height := r.number(), r.number()
	if !r.bitmap {
		r.white = r.number()
	}
	switch {
	case r.err == io.EOF:
		return errors.New("the image is cut off in its header")
	case r.err != nil:
		return fmt.Errorf("in the header: %w", r.err)
	case r.white < 1 || r.white > math.MaxUint16:
		return errors.New("the header's greatest value must be from 1 to 65535")
	}
	if err := setSize(width, height); err != nil {
		return err
	}
	for y := range height {
		for x := range width {
			grey := r.sample(x)
			c := color.NRGBA64{R: grey, G: grey, B: grey, A: opaque}
			if kind == '3' || kind == '6' {
				c.G, c.B = r.sample(x), r.sample(x)
			}
			if r.err == io.EOF {
				return fmt.Errorf("the image is cut off at pixel [%d, %d] of %dx%d", x, y, width, height)
			} else if r.err != nil {
				return fmt.Errorf("pixel [%d, %d]: %w", x, y, r.err)
			}
			add(pixel{c, uint16(r.white)})
		}
	}
	// More images may follow. Anything else shows that the header's size is wrong,
	// or that line ends were converted in the pixels.
	if c := r.visible(); r.err == io.EOF || c == 'P' {
		return nil
	}
	return cmp.Or(r.err, fmt.Errorf("data left over after %dx%d pixels", width, height))
}

// sample reads a sample of the pixel in column x.
func (r *netpbmReader) sample(x int) uint16 {
	var n int
	switch {
	case r.raw && r.bitmap:
		if x%8 == 0 {
			r.bits = r.next()
		}
		n = int(r.bits >> (7 - x%8) & 1)
	case r.raw && r.white > math.MaxUint8:
		n = int(r.next())<<8 | int(r.next())
	case r.raw:
		n = int(r.next())
	case r.bitmap: // its digits need nothing between them
		n = r.digit(r.visible())
	default:
		n = r.number()
	}
	if n > r.white {
		r.err = cmp.Or(r.err, fmt.Errorf("%d is above the header's greatest value, %d", n, r.white))
	} else if r.bitmap {
		n = 1 - n // 1 is black
	}
	return uint16(n)
}

// number reads a decimal number, and the one byte of white space that ends it.
func (r *netpbmReader) number() (n int) {
	c := r.visible()
	for ; !isNetpbmSpace(c); c = r.text() {
		n = min(n*10+r.digit(c), math.MaxInt32/16)
		if _, err := r.in.Peek(1); err == io.EOF { // the last number needs nothing after it
			break
		}
	}
	return n
}

func (r *netpbmReader) digit(c byte) int {
	if !scan.IsDigit(int(c)) {
		r.err = cmp.Or(r.err, fmt.Errorf("expected a digit, found %q", c))
	}
	return int(c - '0')
}

func isNetpbmSpace(c byte) bool { return strings.IndexByte(netpbmSpace, c) >= 0 }

// visible reads the next byte that is neither white space nor in a comment.
func (r *netpbmReader) visible() byte {
	c := r.text()
	for isNetpbmSpace(c) && r.err == nil {
		c = r.text()
	}
	return c
}

// text reads a byte, or a whole comment, which counts as the line break that ends it.
func (r *netpbmReader) text() byte {
	c := r.next()
	for inComment := c == '#'; inComment && c != '\n' && c != '\r' && r.err == nil; {
		c = r.next()
	}
	return c
}

func (r *netpbmReader) next() (c byte) {
	if r.err == nil {
		c, r.err = r.in.ReadByte()
	}
	if r.err != nil {
		return ' '
	}
	return c
}
