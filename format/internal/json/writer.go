package json

import (
	"bufio"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/plain"
)

// A Writer appends values to a text, with a comma and a space between them.
type Writer struct {
	Text []byte
	Out  *bufio.Writer // unless nil, takes the text after each element of a list, so that little is held

	follows bool // the next value needs a comma
}

// next returns the text to which the next value is appended.
func (w *Writer) next() []byte {
	if w.follows {
		return append(w.Text, ", "...)
	}
	w.follows = true
	return w.Text
}

// Key starts a member of an object. The name must need no escapes.
func (w *Writer) Key(name string) *Writer {
	w.Text, w.follows = append(append(append(w.next(), '"'), name...), `": `...), false
	return w
}

// UserKey is Key for any name.
func (w *Writer) UserKey(name string) *Writer {
	w.String(name)
	w.Text, w.follows = append(w.Text, ": "...), false
	return w
}

// Object writes braces round the members that its argument writes.
func (w *Writer) Object(members func()) {
	w.Text, w.follows = append(w.next(), '{'), false
	members()
	w.Text, w.follows = append(w.Text, '}'), true
}

// List writes brackets round what element writes for each index below n.
func (w *Writer) List(n int, element func(i int)) {
	w.Text, w.follows = append(w.next(), '['), false
	for i := range n {
		if element(i); w.Out != nil {
			w.Out.Write(w.Text)
			w.Text = w.Text[:0]
		}
	}
	w.Text, w.follows = append(w.Text, ']'), true
}

// Objects writes a list of n objects.
func (w *Writer) Objects(n int, members func(i int)) {
	w.List(n, func(i int) { w.Object(func() { members(i) }) })
}

// Raw writes a value that is JSON already.
func (w *Writer) Raw(text string) { w.Text = append(w.next(), text...) }

func (w *Writer) Int(n int)      { w.Text = strconv.AppendInt(w.next(), int64(n), 10) }
func (w *Writer) Real(n float64) { w.Raw(plain.Exact(n)) }
func (w *Writer) Bool(b bool)    { w.Raw(strconv.FormatBool(b)) }

// Decimal writes a whole number of units of 10^-decimals.
func (w *Writer) Decimal(units int64, decimals int) {
	w.Text = plain.AppendDecimal(w.next(), units, decimals)
}

func (w *Writer) Point(x, y float64) {
	w.List(2, func(i int) { w.Text = strconv.AppendFloat(w.next(), [...]float64{x, y}[i], 'f', -1, 64) })
}

// Square writes [x, y], and Jump writes it without the space, as a plan may have millions.
func (w *Writer) Square(s muster.Square) { w.square(s, ", ") }
func (w *Writer) Jump(s muster.Square)   { w.square(s, ",") }

func (w *Writer) square(s muster.Square, comma string) {
	text := strconv.AppendInt(append(w.next(), '['), int64(s.X), 10)
	w.Text = append(strconv.AppendInt(append(text, comma...), int64(s.Y), 10), ']')
}

// String escapes all that is not printable, so the text is safe on a terminal, and survives the scanner's
// tidying of spaces.
func (w *Writer) String(s string) {
	text := append(w.next(), '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case ' ' <= r && r <= '~' || unicode.IsPrint(r):
			text = utf8.AppendRune(text, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				text = fmt.Appendf(text, `\u%04x`, unit)
			}
		}
	}
	w.Text = append(text, '"')
}

// Optional writes a member whose value is a string, unless that is empty.
func (w *Writer) Optional(key, value string) {
	if value != "" {
		w.Key(key).String(value)
	}
}
