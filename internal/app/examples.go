package app

import (
	"embed"
	"strings"
)

// An example is read like any pasted text, or like files that are dropped together.
type example struct {
	Title string `json:"title"`
	About string `json:"about"`
	Text  string `json:"text,omitempty"`

	Files   map[string][]byte `json:"files,omitempty"`
	Options object            `json:"options,omitempty"` // flags
}

// island is a copy of examples/island, which cannot be embedded from here.
//
//go:embed island
var island embed.FS

func islandFiles() map[string][]byte {
	files := map[string][]byte{}
	for _, name := range []string{"landcover.tif", "speeds.csv", "villages.csv", "clinics.csv"} {
		files[name], _ = island.ReadFile("island/" + name)
	}
	return files
}

// examples lists the page's examples. It opens on the first.
var examples = []example{
	{Title: "Camelot", About: "Four knights and a king, who may ride with one of them", Text: "8 8\nD 4\nA 3 A 8\nH 1 H 8\n"},
	{Title: "Rider", About: "A 3-rider makes up to three knight's jumps a move", Text: `
1.......2.
..........
....3.....
..........
.........1
.2........
..........
..........
......1...
1........4`},
	{Title: "The king walks three steps", About: "The popular two-step shortcut answers 6 here; the truth is 5", Text: "8 8\nA 2\nD 5 E 7 F 5\n"},
	{Title: "A keep with walls", About: "Knights, a rook and a wazir go round it or through it", Text: `{"cornerCutting": false, "rows": [
		"....................",
		"....................",
		"...######..######...",
		"...######..######...",
		"...##..........##...",
		"...##..........##...",
		"...##...####...#####",
		"........####...#####",
		"........####........",
		"...##..........##...",
		"...##..........##...",
		"...##############...",
		"...##############...",
		"....................",
		"...................."], "pieces": [
		{"at": "a15"}, {"at": "t14"}, {"at": "s1"}, {"at": "b2"},
		{"at": "j1", "kind": "rook"}, {"at": "t6", "kind": "wazir", "speed": 2},
		{"at": "g15", "kind": "king", "passenger": true}]}`},
	{Title: "A tactics map", About: "Foot, horse and a boat gather on hexes in the fewest turns", Text: `{"legend": ` + paletteLegend() + `, "rows": [
		"..ff....~~...hhhh.",
		".fff....~~..hh##h.",
		".ff..rrr~~...h#hh.",
		"....rr.rrrrr..hh..",
		"rrrrr...~~.rr.....",
		"...r..ss~~..rrrrrr",
		".h.r.sss~~~..r.ff.",
		"hh.rr.ss.~~..rfff.",
		"h#h.r....~~~.r.ff.",
		"hhh.rrrrrrrrrr....",
		".h...ff...~~...ss.",
		"....ffff..~~..sss."],
		"costs": {".": {"default": 2, "boat": "wall"}, "r": {"default": 1, "boat": 2}, "f": {"default": 3, "horse": 6, "boat": "wall"},
			"h": {"default": 4, "horse": "wall", "boat": "wall"}, "s": {"default": 5, "horse": "wall", "boat": 3}, "~": {"default": "wall", "boat": 1}},
		"layout": "odd-r", "turns": true, "objective": "makespan,total", "pieces": [
		{"at": [0, 0], "speed": 5, "name": "archers"}, {"at": [1, 11], "speed": 5, "name": "pikes", "weight": 2},
		{"at": [17, 0], "speed": 5, "name": "scouts"}, {"at": [17, 11], "speed": 8, "class": "horse", "name": "lancers"},
		{"at": [8, 0], "speed": 4, "class": "boat", "name": "barge"}]}`},
	{Title: "A robot's map", About: "Three robots meet in a warehouse; a square is half a metre", Text: `{"legend": {
		".": {"name": "free"}, "#": {"name": "occupied"}, "s": {"name": "slow zone", "colour": "#e0b84f"}, "u": {"name": "unknown", "colour": "#9a9fa8"}}, "rows": [
		"##################################",
		"#................................#",
		"#................................#",
		"#..#######..#######..#######.....#",
		"#..#######..#######..#######.....#",
		"#................................#",
		"#.........ssssssssssssss.........#",
		"#..#######ss#######ss#######.....#",
		"#..#######ss#######ss#######..uuu#",
		"#.........ssssssssssssss......uuu#",
		"#.........ssssssssssssss......uuu#",
		"#..#######ss#######ss#######..uuu#",
		"#..#######ss#######ss#######.....#",
		"#.........ssssssssssssss.........#",
		"#................................#",
		"#######...########...#########...#",
		"#............#............#......#",
		"#............#............#......#",
		"#............#............#......#",
		"##################################"],
		"costs": {"s": 2.5, "u": "wall"}, "scale": 0.5, "diagonal": "sqrt2", "cornerCutting": false, "objective": "makespan", "pieces": [
		{"at": [2, 17], "kind": "king"}, {"at": [31, 1], "kind": "king"}, {"at": [30, 18], "kind": "king"}]}`},
	{Title: "Clinics on an island", About: "Where two more would save the villagers the most walking", Files: islandFiles(), Options: object{"sites": 2, "within": 60}},
	{Title: "Impossible", About: "Two bishops that never share a colour", Text: "2B2B2/8/8/3N4/8/8/8/8"},
	{Title: "Empty board", About: "Start from nothing", Text: "8/8/8/8/8/8/8/8"},
}

func paletteLegend() string {
	var labels []string
	for _, b := range palette {
		labels = append(labels, `"`+b.Symbol+`": {"name": "`+b.Name+`", "colour": "`+b.Colour+`"}`)
	}
	return "{" + strings.Join(labels, ", ") + "}"
}
