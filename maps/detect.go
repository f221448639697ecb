package maps

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"example.com/muster/internal/geotiff"
)

// A Format is a kind of map.
type Format int

// The formats, and what a terrain is in each.
const (
	Drawing  Format = iota + 1 // a character
	MovingAI                   // a character
	Cells                      // a cell of a table
	Image                      // a colour, as #rrggbb; PNG, BMP or Netpbm
	Tiled                      // any of a tile's names; XML or JSON
	ROS                        // free, partial, occupied or unknown
	ESRI                       // a number
	GeoTIFF                    // a number
)

// formats has, for each, the terrains that any map of it may have, and that a table may therefore always
// price. They are open, walls, or without a price.
var formats = [...]struct {
	phrase              string
	open, walls, others []string
}{
	Drawing:  {"a drawing", []string{"."}, []string{"#"}, []string{emptyCell}},
	MovingAI: {"a Moving AI map", []string{".", "G", "g", "S", "s"}, []string{"@", "O", "o", "T", "t", "W", "w"}, nil},
	Cells:    {"a table of cells", []string{"."}, []string{"#"}, []string{emptyCell}},
	Image:    {"an image", []string{"#ffffff"}, []string{"#000000"}, []string{transparent}},
	Tiled:    {"a Tiled map", nil, nil, []string{collisionName, borderName, restName}},
	ROS:      {"a ROS map", []string{"free"}, []string{"partial", "occupied", "unknown"}, nil},
	ESRI:     {phrase: "an ESRI ASCII grid"},
	GeoTIFF:  {phrase: "a GeoTIFF"},
}

// String returns a phrase for messages, such as "a Tiled map". Its wording may change.
func (f Format) String() string {
	if f < Drawing || f > GeoTIFF {
		return "an unknown kind of map"
	}
	return formats[f].phrase
}

// IsRaster reports whether maps of the format come from a GIS, and have a number a square.
func (f Format) IsRaster() bool { return f == ESRI || f == GeoTIFF }

// headSize is how much of a file decides its format.
const headSize = 4 << 10

// Detect reports whether head is the start of something that can only be a map,
// and so not a problem. A drawing or a table could be either.
func Detect(head []byte) (Format, bool) {
	if geotiff.Is(head) {
		return GeoTIFF, true
	} else if imageKind(head) != "" {
		return Image, true
	}
	start := strings.TrimSpace(strings.TrimPrefix(string(head[:min(len(head), headSize)]), "\ufeff"))
	first := strings.ToLower(firstWord(start))
	switch {
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<map "), strings.HasPrefix(start, "{") && hasTiledKey(start):
		return Tiled, true
	case isESRIKey(first) && hasSetting(start, "ncols"), isGRASS(start):
		return ESRI, true
	case isMovingAIKey(first) && hasSetting(start, "height") && hasSetting(start, "width"):
		return MovingAI, true
	case hasLine(start, "image:") && (hasLine(start, "resolution:") || hasLine(start, "origin:")):
		return ROS, true
	}
	return 0, false
}

// isGRASS recognises GRASS's ASCII grids, so that they can be refused with a clear message.
func isGRASS(start string) bool {
	start = strings.ToLower(start)
	return hasLine(start, "north:") && hasLine(start, "rows:") && hasLine(start, "cols:")
}

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}

// hasSetting reports whether a header has the key, with a digit after it.
func hasSetting(header, key string) bool {
	_, after, _ := strings.Cut(strings.ToLower(header), key)
	return strings.IndexAny(firstWord(after), "0123456789") == 0
}

func hasLine(text, start string) bool {
	return strings.HasPrefix(text, start) || strings.Contains(text, "\n"+start) || strings.Contains(text, "\r"+start)
}

// hasTiledKey reports whether a JSON object, which may be cut short, has a top-level key that only Tiled
// writes.
func hasTiledKey(object string) bool {
	d := json.NewDecoder(strings.NewReader(object))
	for _, err := d.Token(); err == nil; err = d.Decode(new(json.RawMessage)) {
		switch key, _ := d.Token(); key {
		case "layers", "tilesets", "tilewidth", "infinite", "compressionlevel":
			return true
		}
	}
	return false
}

// formatOfText returns the format of a text that is known to be a map. It can therefore guess where Detect
// cannot.
func formatOfText(head []byte, name string) Format {
	if format, ok := Detect(head); ok && format != Image {
		return format
	}
	start := strings.Join(strings.Fields(string(head[:min(len(head), headSize)])), "")
	switch extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")); {
	case extension == ".yaml" || extension == ".yml":
		return ROS
	case strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, "<?xml") || strings.HasPrefix(start, "<tileset"):
		return Tiled
	case strings.HasPrefix(strings.ToLower(start), "ncols") || strings.HasPrefix(strings.ToLower(start), "nrows"):
		return ESRI
	}
	return Drawing
}

// imageKind names the kind of image that head starts, even one that is not read, or returns "".
func imageKind(head []byte) string {
	startsWith := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case startsWith("\x89PNG") || startsWith("\ufffdPNG"): // the second has been decoded as text
		return "PNG"
	case startsWith("BM") && bytes.Contains(head[:min(len(head), 24)], []byte{0, 0}):
		return "BMP"
	case isNetpbm(head):
		return "Netpbm"
	case startsWith("\xff\xd8\xff"):
		return "JPEG"
	case startsWith("GIF8") && bytes.IndexByte(head, 0) >= 0:
		return "GIF"
	}
	return ""
}
