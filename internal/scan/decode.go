package scan

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A decoder yields valid UTF-8. It turns every line break into \n and every kind of space into a plain
// one, and drops zero-width spaces and a final Ctrl-Z.
type decoder struct {
	src     io.Reader
	raw     []byte // bytes that cannot be decoded until more have been read
	afterCR bool
	isWide  bool // some character so far takes several bytes
}

// newDecoder reads UTF-8, or UTF-16 with its mark.
func newDecoder(r io.Reader) decoder {
	return decoder{src: transform.NewReader(bufio.NewReaderSize(r, usualBuffer/2), encoding.BOMOverride(transform.Nop))}
}

const ctrlZ = 0x1a // what DOS ends a file with

// appendText reads more text into the spare capacity of buf. It returns some new text, an error, or both.
func (d *decoder) appendText(buf []byte) ([]byte, error) {
	for had := len(buf); ; {
		room := buf[had:cap(buf)]
		n, err := d.src.Read(room)
		if chunk := room[:n]; len(d.raw) == 0 && !d.afterCR && isPlain(chunk) {
			buf = buf[:had+n]
		} else {
			d.raw = append(d.raw, chunk...)
			buf = d.tidy(buf, err != nil)
		}
		if len(buf) > had || err != nil {
			return buf, err
		}
	}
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

// tidy decodes d.raw onto the end of buf. It holds back an unfinished character, and a Ctrl-Z that may end
// the input. An invalid byte becomes U+FFFD.
func (d *decoder) tidy(buf []byte, final bool) []byte {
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
		switch raw = raw[size:]; {
		case r == '\r':
			buf, d.afterCR = append(buf, '\n'), true
		case r == '\ufeff' || r == '\u200b' || r == '\u2060':
		case unicode.Is(unicode.Zs, r):
			buf = append(buf, ' ')
		default:
			buf, d.isWide = utf8.AppendRune(buf, r), d.isWide || r >= utf8.RuneSelf
		}
	}
	d.raw = append(d.raw[:0], raw...)
	return buf
}
