package render

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
)

func (d *drawing) writeSVG(w io.Writer) error {
	out := &svgWriter{Writer: bufio.NewWriter(w)}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Go, Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">`+
		"\n<title>%[3]s</title>\n"+`<rect width="%[1]s" height="%[2]s"%[4]s/>`+"\n",
		decimal(d.size.x), decimal(d.size.y), html.EscapeString(d.title), paint("fill", paper))
	for _, m := range d.marks {
		m.writeSVG(out)
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

type svgWriter struct {
	*bufio.Writer
	stamps []string // the names of those that are defined
}

// paint returns the attributes that fill or stroke in a colour.
func paint(attribute string, c color.NRGBA) string {
	if c.A == 0 {
		return " " + attribute + `="none"`
	}
	return " " + attribute + `="` + hex(c) + `"` + when(c.A < 255, ` %s-opacity="%s"`, attribute, decimal(float64(c.A)/255))
}

func (s shape) writeSVG(w *svgWriter) {
	w.WriteString(`<path d="`)
	for _, points := range s.path {
		verb := "M"
		for _, at := range points {
			w.WriteString(verb + decimal(at.x) + " " + decimal(at.y))
			verb = "L"
		}
		w.WriteString(when(len(points) == 1, "Z")) // a lone M draws nothing
	}
	stroke := when(s.width > 0, `%s stroke-width="%s"`, paint("stroke", s.stroke), decimal(s.width))
	w.WriteString(`"` + paint("fill", s.fill) + stroke + "/>\n")
}

func (s stamp) writeSVG(w *svgWriter) {
	if !slices.Contains(w.stamps, s.name) {
		fmt.Fprintf(w, `<defs><g id="piece%d">`+"\n", len(w.stamps))
		for _, part := range s.shapes {
			part.writeSVG(w)
		}
		w.WriteString("</g></defs>\n")
		w.stamps = append(w.stamps, s.name)
	}
	fmt.Fprintf(w, `<use href="#piece%d" transform="translate(%s %s) scale(%.4f)"/>`+"\n",
		slices.Index(w.stamps, s.name), decimal(s.shift.x), decimal(s.shift.y), s.scale+nudge)
}

func (l label) writeSVG(w *svgWriter) {
	if l.text == "" {
		return
	}
	anchor := when(l.anchor == centred, ` text-anchor="middle"`) + when(l.anchor == toRight, ` text-anchor="end"`)
	fmt.Fprintf(w, `<text x="%s" y="%s" font-size="%s"%s%s%s>%s</text>`+"\n", decimal(l.at.x), decimal(l.baseline()),
		decimal(l.size), anchor, when(l.bold, ` font-weight="bold"`), paint("fill", l.colour), html.EscapeString(l.text))
}

func (r raster) writeSVG(w *svgWriter) {
	var file bytes.Buffer
	png.Encode(&file, r.image) // which fails only if there are no pixels
	distinct := r.size.x >= 2*float64(r.image.Rect.Dx())
	fmt.Fprintf(w, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none"%s href="data:image/png;base64,%s"/>`+"\n",
		decimal(r.corner.x), decimal(r.corner.y), decimal(r.size.x), decimal(r.size.y),
		when(distinct, ` style="image-rendering:pixelated"`), base64.StdEncoding.EncodeToString(file.Bytes()))
}

// nudge is added before rounding, so that a half rounds up whether or not the CPU fuses multiplications
// and additions.
const nudge = 1e-7

func decimal(v float64) string { return exact(math.Floor((v+nudge)*100+0.5) / 100) }
