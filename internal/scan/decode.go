package scan

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A decoder yields valid UTF-8 in which every line break is \n, every exotic
// space is a plain one, and byte-order marks and zero-width spaces are gone.
// Bytes that are not UTF-8 are taken as Windows-1252, as spreadsheets mean them.
type decoder struct {
	src     io.Reader
	sniffed bool
	raw     []byte // read and not yet decoded: between calls, part of a character
	afterCR bool
}

// appendText appends some text to buf, which has room to read into, or fails,
// or both.
func (d *decoder) appendText(buf []byte) ([]byte, error) {
	had := len(buf)
	for {
		room := buf[had:cap(buf)]
		n, err := d.read(room)
		if chunk := room[:n]; len(d.raw) == 0 && !d.afterCR && isPlain(chunk) {
			buf = buf[:had+n]
		} else {
			d.raw = append(d.raw, chunk...)
			buf = d.normalise(buf, err != nil)
		}
		if len(buf) > had || err != nil {
			return buf, err
		}
	}
}

// read fills some of p with UTF-8, or fails.
func (d *decoder) read(p []byte) (int, error) {
	if d.sniffed {
		return readSome(d.src, p)
	}
	d.sniffed = true
	var n int
	var err error
	for n < 4 && err == nil {
		var more int
		more, err = readSome(d.src, p[n:])
		n += more
		if n >= 2 && p[0] != 0 && p[1] != 0 && p[0] < 0xfe {
			break // not wide, so wait for no more
		}
	}
	wide := wideEncoding(p[:n])
	if wide == nil {
		return n, err
	}
	if err != nil {
		d.src = failed{err}
	}
	d.src = wide.NewDecoder().Reader(io.MultiReader(bytes.NewReader(slices.Clone(p[:n])), d.src))
	return readSome(d.src, p)
}

// failed repeats an error, which a reader need not do.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

func readSome(r io.Reader, p []byte) (int, error) {
	for range 100 {
		if n, err := r.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// wideEncoding knows UTF-16 and UTF-32 by a byte-order mark, and UTF-16 also by
// the zero bytes of two ASCII characters.
func wideEncoding(head []byte) encoding.Encoding {
	has := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	zerosFrom := func(i int) bool {
		return len(head) >= 4 && head[i] == 0 && head[i+2] == 0 && head[1-i] != 0 && head[3-i] != 0
	}
	switch {
	case has("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case has("\xff\xfe") || zerosFrom(1):
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	case has("\xfe\xff") || zerosFrom(0):
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
	}
	return nil
}

// isPlain reports whether text is ASCII without \r, and so needs no work.
func isPlain(text []byte) bool {
	var bits uint64
	rest := text
	for ; len(rest) >= 16; rest = rest[16:] {
		bits |= binary.LittleEndian.Uint64(rest) | binary.LittleEndian.Uint64(rest[8:])
	}
	for _, c := range rest {
		bits |= uint64(c)
	}
	return bits&0x8080808080808080 == 0 && bytes.IndexByte(text, '\r') < 0
}

// normalise moves d.raw to the end of buf, bar an unfinished character.
func (d *decoder) normalise(buf []byte, final bool) []byte {
	raw := d.raw
	for len(raw) > 0 {
		if d.afterCR && raw[0] == '\n' {
			raw = raw[1:]
		}
		plain := 0
		for plain < len(raw) && raw[plain] < utf8.RuneSelf && raw[plain] != '\r' {
			plain++
		}
		buf, raw, d.afterCR = append(buf, raw[:plain]...), raw[plain:], false
		if len(raw) == 0 || !final && !utf8.FullRune(raw) {
			break
		}
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		switch raw = raw[size:]; {
		case r == '\r':
			buf, d.afterCR = append(buf, '\n'), true
		case r == '\ufeff' || r == '\u200b' || r == '\u2060':
		case unicode.Is(unicode.Zs, r):
			buf = append(buf, ' ')
		default:
			buf = utf8.AppendRune(buf, r)
		}
	}
	d.raw = append(d.raw[:0], raw...)
	return buf
}
