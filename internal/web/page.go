package web

import (
	"cmp"
	"embed"
	"net/http"
	"path"

	"example.com/muster"
	"example.com/muster/internal/render"
)

//go:embed page
var page embed.FS

func pageFile(r *http.Request) (reply, error) {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		return noSuchRoute(r)
	}
	// Not the system's table of types, which on Windows may call a script plain text.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	return reply{types[path.Ext(name)] + "; charset=utf-8", content}, nil
}

// setup tells the page what it needs to start.
func setup(*http.Request) (reply, error) {
	var names []string
	glyphs := map[string]render.Glyph{}
	for _, k := range []muster.Kind{
		muster.Knight, muster.King, muster.Queen, muster.Rook, muster.Bishop, muster.Wazir,
		muster.Ferz, muster.Dabbaba, muster.Alfil, muster.Camel, muster.Zebra, muster.Giraffe,
	} {
		names, glyphs[k.String()] = append(names, k.String()), render.GlyphOf(k)
	}
	return jsonReply(object{
		"kinds":    names,
		"glyphs":   glyphs,
		"examples": examples,
		"limits":   object{"bytes": maxBytes, "squares": maxSquares, "side": muster.MaxSide, "pieces": maxPieces, "speed": muster.MaxSpeed},
	})
}

// kind checks the name of a kind, and gives its usual spelling and its picture.
func kind(r *http.Request) (reply, error) {
	k, err := muster.ParseKind(r.URL.Query().Get("name"))
	if err != nil {
		return reply{}, err
	}
	return jsonReply(object{"kind": k.String(), "glyph": render.GlyphOf(k)})
}
