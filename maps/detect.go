package maps

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"example.com/muster/internal/geotiff"
	"example.com/muster/maps/internal/netpbm"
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

var formatPhrases = [...]string{
	Drawing: "a drawing", MovingAI: "a Moving AI map", Cells: "a table of cells", Image: "an image",
	Tiled: "a Tiled map", ROS: "a ROS map", ESRI: "an ESRI ASCII grid", GeoTIFF: "a GeoTIFF",
}

// fixedNames are the terrains that any map of a format may have, and that a table may always price.
var fixedNames = [...]string{
	Drawing: ". # empty", Cells: ". # empty", MovingAI: ". G S @ O T W", Image: "#ffffff #000000 transparent", GeoTIFF: "",
}

// String returns a phrase for messages, such as "a Tiled map". Its wording may change.
func (f Format) String() string {
	if f < Drawing || f > GeoTIFF {
		return "an unknown kind of map"
	}
	return formatPhrases[f]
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
	} else if isImage(head) {
		return Image, true
	}
	start := strings.TrimSpace(strings.TrimPrefix(string(head[:min(len(head), headSize)]), "\ufeff"))
	startsWith := func(is func(string) bool) bool { return is(strings.ToLower(firstWord(start))) }
	switch {
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<map "):
		return Tiled, true
	case strings.HasPrefix(start, "{") && hasTiledKey(start):
		return Tiled, true
	case startsWith(isESRIKey) && hasSetting(start, "ncols"):
		return ESRI, true
	case isGRASS(start):
		return ESRI, true
	case startsWith(isMovingAIKey) && hasSetting(start, "height") && hasSetting(start, "width"):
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

// isImage reports whether head starts an image, even of a kind that is not read.
func isImage(head []byte) bool {
	return isPNG(head) || isBMP(head) || netpbm.Is(head) || foreignImage(head) != ""
}

// isPNG allows for a first byte that has been decoded as text.
func isPNG(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x89PNG")) || bytes.HasPrefix(head, []byte("\ufffdPNG"))
}

func isBMP(head []byte) bool {
	return bytes.HasPrefix(head, []byte("BM")) && bytes.Contains(head[:min(len(head), 24)], []byte{0, 0})
}

func foreignImage(head []byte) string {
	switch string(head[:min(len(head), 4)]) {
	case "\xff\xd8\xff\xe0", "\xff\xd8\xff\xe1", "\xff\xd8\xff\xdb", "\xff\xd8\xff\xee":
		return "JPEG"
	}
	if bytes.HasPrefix(head, []byte("GIF8")) && bytes.IndexByte(head, 0) >= 0 {
		return "GIF"
	}
	return ""
}
