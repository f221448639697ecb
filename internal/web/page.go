package web

import (
	"cmp"
	"embed"
	"net/http"
	"path"

	"example.com/muster/internal/app"
)

//go:embed page
var page embed.FS

func pageFile(r *http.Request) (app.Reply, error) {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		return noSuchRoute(r)
	}
	// Not the system's table of types, which on Windows may call a script plain text.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".csv": "text/csv", ".tif": "image/tiff"}
	return app.Reply{ContentType: types[path.Ext(name)] + "; charset=utf-8", Body: content}, nil
}
