package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
)

func (d *drawing) writeSVG(w io.Writer) error {
	out := &svgWriter{ids: map[*[]shape]int{}}
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Go, Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		decimal(d.size.x), decimal(d.size.y))
	out.printf("<title>%s</title>\n", html.EscapeString(d.title))
	for _, m := range d.marks {
		m.writeSVG(out)
	}
	out.printf("</svg>\n")
	if out.err != nil {
		return out.err
	}
	_, err := out.WriteTo(w)
	return err
}

type svgWriter struct {
	bytes.Buffer
	ids map[*[]shape]int
	err error
}

func (w *svgWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *svgWriter) colour(attribute string, c color.NRGBA) {
	if c.A == 0 {
		w.printf(` %s="none"`, attribute)
		return
	}
	w.printf(` %s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		w.printf(` %s-opacity="%s"`, attribute, decimal(float64(c.A)/255))
	}
}

func (s shape) writeSVG(w *svgWriter) {
	w.WriteString(`<path d="`)
	for _, points := range s.path {
		verb := "M"
		for _, at := range points {
			w.WriteString(verb + decimal(at.x) + " " + decimal(at.y))
			verb = "L"
		}
		if len(points) == 1 {
			w.WriteByte('Z') // a lone M draws nothing
		}
	}
	w.WriteByte('"')
	w.colour("fill", s.fill)
	if s.width > 0 {
		w.colour("stroke", s.stroke)
		w.printf(` stroke-width="%s"`, decimal(s.width))
	}
	w.printf("/>\n")
}

func (s stamp) writeSVG(w *svgWriter) {
	id, defined := w.ids[s.shapes]
	if !defined {
		id, w.ids[s.shapes] = len(w.ids), len(w.ids)
		w.printf(`<defs><g id="piece%d">`+"\n", id)
		for _, part := range *s.shapes {
			part.writeSVG(w)
		}
		w.printf("</g></defs>\n")
	}
	w.printf(`<use href="#piece%d" transform="translate(%s %s) scale(%.4f)"/>`+"\n", id, decimal(s.shift.x), decimal(s.shift.y), s.scale+nudge)
}

func (l label) writeSVG(w *svgWriter) {
	w.printf(`<text x="%s" y="%s" font-size="%s"`, decimal(l.at.x), decimal(l.baseline()), decimal(l.size))
	if l.anchor != fromLeft {
		w.printf(` text-anchor="%s"`, map[anchor]string{centred: "middle", toRight: "end"}[l.anchor])
	}
	if l.bold {
		w.printf(` font-weight="bold"`)
	}
	w.colour("fill", l.colour)
	w.printf(">%s</text>\n", html.EscapeString(l.text))
}

func (r raster) writeSVG(w *svgWriter) {
	var file bytes.Buffer
	if err := png.Encode(&file, r.image); err != nil {
		w.err = err
	}
	w.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none"`,
		decimal(r.corner.x), decimal(r.corner.y), decimal(r.size.x), decimal(r.size.y))
	if r.size.x >= 2*float64(r.image.Rect.Dx()) { // squares large enough to be told apart
		w.printf(` style="image-rendering:pixelated"`)
	}
	w.printf(` href="data:image/png;base64,%s"/>`+"\n", base64.StdEncoding.EncodeToString(file.Bytes()))
}

// nudge is added before rounding, so that a half rounds up whether or not the CPU fuses multiplications
// and additions.
const nudge = 1e-7

func decimal(v float64) string {
	return strconv.FormatFloat(math.Floor((v+nudge)*100+0.5)/100, 'f', -1, 64)
}
