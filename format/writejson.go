package format

import (
	"bufio"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/internal/record"
)

// writeJSON writes a document whose pieces all name their kinds, as a line.
func writeJSON(out *bufio.Writer, d *Document) {
	p, spec := &d.Problem, d.Problem.Board.Spec()
	out.WriteByte('{')
	writeBoard(out, d, &spec)
	if p.Turns {
		out.WriteString(`, "turns": true`)
	}
	if p.Objective != muster.Total {
		fmt.Fprintf(out, `, "objective": "%v"`, p.Objective)
	}
	if p.NoCornerCutting {
		out.WriteString(`, "cornerCutting": false`)
	}
	if d.Unit != "" {
		fmt.Fprintf(out, `, "unit": %s`, appendString(nil, d.Unit))
	}
	if len(p.MeetAt) > 0 {
		out.Write(appendPlaces([]byte(`, "meetAt": `), d, p.MeetAt))
	}
	if p.Sites != nil {
		out.Write(appendSiting(nil, d))
	}
	out.WriteString(`, "pieces": [`)
	hasTerrain := p.Board.HasTerrain()
	for i, piece := range p.Pieces {
		text := appendSquare(append(appendComma(out.AvailableBuffer(), i), `{"at": `...), piece.At, ", ")
		if piece.Kind != muster.Knight || hasTerrain {
			text = appendString(append(text, `, "kind": `...), piece.Kind.String())
		}
		if speed := piece.ExactSpeed(); speed != 1 {
			text = strconv.AppendFloat(append(text, `, "speed": `...), speed, 'f', -1, 64)
		}
		if piece.Class != 0 && hasTerrain {
			text = appendString(append(text, `, "class": `...), spec.Classes[piece.Class])
		}
		if piece.Weight > 1 || piece.Weight == muster.Weightless || p.WeightDecimals > 0 {
			text = append(append(text, `, "weight": `...), p.FormatWeight(record.WeightOf(piece))...)
		}
		if piece.Passenger {
			text = append(text, `, "passenger": true`...)
		}
		if i < len(d.Names) && d.Names[i] != "" {
			text = appendString(append(text, `, "name": `...), d.Names[i])
		}
		out.Write(append(text, '}'))
	}
	out.WriteString("]}\n")
}

func appendPoint(dst []byte, x, y float64) []byte {
	dst = strconv.AppendFloat(append(dst, '['), x, 'f', -1, 64)
	return append(strconv.AppendFloat(append(dst, ", "...), y, 'f', -1, 64), ']')
}

func appendInt[Int int | int64](dst []byte, n Int) []byte {
	return strconv.AppendInt(dst, int64(n), 10)
}

func appendSquare(dst []byte, s muster.Square, comma string) []byte {
	return append(appendInt(append(appendInt(append(dst, '['), s.X), comma...), s.Y), ']')
}

// appendComma appends what goes before an element of a list.
func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ", "...)
	}
	return dst
}

// appendString escapes all that is not printable, so the text is safe on a
// terminal, and survives the scanner's tidying of spaces.
func appendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case unicode.IsPrint(r):
			dst = utf8.AppendRune(dst, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
	}
	return append(dst, '"')
}
