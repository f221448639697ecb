package maps

import (
	"bufio"
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math"

	"example.com/muster/internal/scan"
)

// isNetpbm reports whether head starts a PBM, PGM or PPM image, plain or raw: P1 to P6.
func isNetpbm(head []byte) bool {
	if len(head) < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6' {
		return false
	}
	rest := bytes.TrimLeftFunc(head[2:], func(c rune) bool { return isNetpbmSpace(int(c)) })
	return head[2] == '#' || len(rest) > 0 && len(rest) < len(head[2:]) && (rest[0] == '#' || scan.IsDigit(int(rest[0])))
}

func isNetpbmSpace(c int) bool { return c == ' ' || '\t' <= c && c <= '\r' }

type netpbmReader struct {
	*Map
	in          *bufio.Reader
	kind, white int
	bits        int // the byte of a raw bitmap that is being read
}

// readNetpbm reads the first image of a file, and calls add with each pixel in reading order.
func (l *loader) readNetpbm(in *bufio.Reader, add func(pixel)) {
	r := netpbmReader{Map: l.Map, in: in, white: 1}
	in.Discard(len("P"))
	r.kind = r.next() - '0'
	width, height := r.number(), r.number()
	if r.kind != 1 && r.kind != 4 {
		r.white = r.number()
	}
	if r.white < 1 || r.white > math.MaxUint16 {
		fail("the header's greatest value must be from 1 to 65535")
	}
	l.setSize(width, height)
	for range height {
		for x := range width {
			grey := r.sample(x)
			c := color.NRGBA64{R: grey, G: grey, B: grey, A: opaque}
			if r.kind == 3 || r.kind == 6 {
				c.G, c.B = r.sample(x), r.sample(x)
			}
			add(pixel{c, uint16(r.white)})
		}
	}
	// More images may follow. Anything else shows that the header's size is wrong,
	// or that line ends were converted in the pixels.
	if c := r.visible(); c != scan.End && c != 'P' {
		fail("data left over after %dx%d pixels", width, height)
	}
}

// sample reads a sample of the pixel in column x. In a bitmap, 1 is black.
func (r *netpbmReader) sample(x int) uint16 {
	switch {
	case r.kind == 1: // its digits need nothing between them
		return 1 - r.inRange(r.digit(r.visible()))
	case r.kind < 4:
		return r.inRange(r.number())
	case r.kind == 4:
		if x%8 == 0 {
			r.bits = r.present(r.next())
		}
		return uint16(^r.bits >> (7 - x%8) & 1)
	case r.white > math.MaxUint8:
		return r.inRange(r.next()<<8 | r.present(r.next()))
	}
	return r.inRange(r.present(r.next()))
}

// number reads a decimal number, and the one byte of white space that ends it.
func (r *netpbmReader) number() int {
	n := r.digit(r.visible())
	for c := r.text(); c != scan.End && !isNetpbmSpace(c); c = r.text() {
		n = min(n*10+r.digit(c), math.MaxInt32/16)
	}
	return n
}

// visible reads the next byte that is neither white space nor in a comment.
func (r *netpbmReader) visible() int {
	for {
		if c := r.text(); !isNetpbmSpace(c) {
			return c
		}
	}
}

// text reads a byte. A whole comment counts as the line break that ends it.
func (r *netpbmReader) text() int {
	c := r.next()
	for inComment := c == '#'; inComment && c != '\n' && c != '\r' && c != scan.End; {
		c = r.next()
	}
	return c
}

// next reads a byte, or returns scan.End.
func (r *netpbmReader) next() int {
	c, err := r.in.ReadByte()
	if err == nil {
		return int(c)
	} else if err != io.EOF {
		check(err)
	}
	return scan.End
}

func (r *netpbmReader) present(c int) int {
	if c == scan.End && r.Width == 0 {
		fail("the image is cut off in its header")
	} else if c == scan.End {
		fail("the image is cut off at %s of %dx%d", r.place(), r.Width, r.Height)
	}
	return c
}

func (r *netpbmReader) digit(c int) int {
	if !scan.IsDigit(c) {
		fail("%s: expected a digit, found %q", r.place(), rune(r.present(c)))
	}
	return c - '0'
}

func (r *netpbmReader) inRange(n int) uint16 {
	if n > r.white {
		fail("%s: %d is above the header's greatest value, %d", r.place(), n, r.white)
	}
	return uint16(n)
}

func (r *netpbmReader) place() string {
	if r.Width == 0 {
		return "in the header"
	}
	return fmt.Sprintf("pixel [%d, %d]", r.cells.len()%r.Width, r.cells.len()/r.Width)
}
