package scan

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A decoder yields valid UTF-8 in which every line break is \n, every exotic
// space is a plain one, and byte-order marks, zero-width spaces and a final Ctrl-Z
// are gone. From its first byte that is not UTF-8, the text is Windows-1252.
type decoder struct {
	src                      io.Reader
	raw                      []byte // read, but not to be decoded until more has come
	started, legacy, afterCR bool
}

const ctrlZ = 0x1a // what DOS ends a file with

// appendText appends some text to buf, which has room to read into, or fails,
// or both.
func (d *decoder) appendText(buf []byte) ([]byte, error) {
	if !d.started {
		d.src, d.started = narrow(d.src), true
	}
	for had := len(buf); ; {
		room := buf[had:cap(buf)]
		n, err := d.src.Read(room)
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

// narrow returns the text of r, as UTF-8 if it is UTF-16 or UTF-32.
func narrow(r io.Reader) io.Reader {
	src := bufio.NewReader(&steadyReader{Reader: r})
	head, _ := src.Peek(2) // the next read repeats any error
	if len(head) == 2 && (head[0] == 0 || head[1] == 0 || head[0] >= 0xfe) {
		head, _ = src.Peek(4)
	}
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(src)
	}
	return src
}

// A steadyReader returns bytes or an error, never neither, and repeats its error.
type steadyReader struct {
	io.Reader
	err error
}

func (r *steadyReader) Read(p []byte) (n int, _ error) {
	for try := 0; try < 100 && r.err == nil; try++ {
		if n, r.err = r.Reader.Read(p); n > 0 {
			return n, nil
		}
	}
	return 0, cmp.Or(r.err, io.ErrNoProgress)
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

// isPlain reports whether text is ASCII without \r or Ctrl-Z, and so needs no work.
func isPlain(text []byte) bool {
	var bits uint64
	rest := text
	for ; len(rest) >= 16; rest = rest[16:] {
		bits |= binary.LittleEndian.Uint64(rest) | binary.LittleEndian.Uint64(rest[8:])
	}
	for _, c := range rest {
		bits |= uint64(c)
	}
	return bits&0x8080808080808080 == 0 && bytes.IndexByte(text, '\r') < 0 && bytes.IndexByte(text, ctrlZ) < 0
}

// normalise moves d.raw to the end of buf, bar an unfinished character or a Ctrl-Z that may be the last.
func (d *decoder) normalise(buf []byte, final bool) []byte {
	raw := d.raw
	for len(raw) > 0 {
		if d.afterCR && raw[0] == '\n' {
			raw = raw[1:]
		}
		plain := 0
		for plain < len(raw) && (raw[plain]-' ' < utf8.RuneSelf-' ' || raw[plain] == '\n') {
			plain++
		}
		buf, raw, d.afterCR = append(buf, raw[:plain]...), raw[plain:], false
		mayBeEnd := len(raw) == 0 || raw[0] == ctrlZ && len(raw) <= 128 && len(bytes.Trim(raw, "\x1a\r\n")) == 0
		if mayBeEnd || !final && !utf8.FullRune(raw) {
			break
		}
		r, size := utf8.DecodeRune(raw)
		if d.legacy = d.legacy || r == utf8.RuneError && size == 1; d.legacy {
			r, size = charmap.Windows1252.DecodeByte(raw[0]), 1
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
