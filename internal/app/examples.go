package app

// An example is read like any pasted text.
type example struct {
	Title string `json:"title"`
	About string `json:"about"`
	Text  string `json:"text"`
}

// The page opens on the first.
var examples = []example{
	{"Camelot", "Four knights and a king, who may ride with one of them", "8 8\nD 4\nA 3 A 8\nH 1 H 8\n"},
	{"Rider", "A 3-rider makes up to three knight's jumps a move", `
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
	{"The king walks three steps", "The popular two-step shortcut answers 6 here; the truth is 5", "8 8\nA 2\nD 5 E 7 F 5\n"},
	{"A keep with walls", "Knights, a rook and a wazir go round it or through it", `{"cornerCutting": false, "rows": [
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
	{"Impossible", "Two bishops that never share a colour", "2B2B2/8/8/3N4/8/8/8/8"},
	{"Empty board", "Start from nothing", "8/8/8/8/8/8/8/8"},
}
