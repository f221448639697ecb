// What the page offers to start from: terrains to paint with, and whole problems.

/** @import {Terrain} from "./terrain.js" */

/** @type {Terrain[]} */
export const starters = [
  { symbol: "r", name: "Road", colour: "#d9c08c", costs: { default: 0.5 } },
  { symbol: "f", name: "Forest", colour: "#5f9e62", costs: { default: 2 } },
  { symbol: "h", name: "Hills", colour: "#b08457", costs: { default: 3 } },
  { symbol: "s", name: "Swamp", colour: "#7f9a8d", costs: { default: 5 } },
  { symbol: "~", name: "Water", colour: "#5b9bd5", costs: { default: "wall" } },
];

const legend = Object.fromEntries(starters.map(({ symbol, name, colour }) => [symbol, { name, colour }]));

/**
 * An example is read like any pasted text, or like files that are dropped together. Those lie beside this one.
 * @typedef {{title: string, about: string, text?: string, files?: string[], options?: Record<string, string>}} Example
 */

/** @type {Example[]} the page opens on the first */
export const examples = [
  { title: "Camelot", about: "Four knights and a king, who may ride with one of them", text: "8 8\nD 4\nA 3 A 8\nH 1 H 8\n" },
  { title: "Rider", about: "A 3-rider makes up to three knight's jumps a move", text: `
1.......2.
..........
....3.....
..........
.........1
.2........
..........
..........
......1...
1........4` },
  { title: "The king walks three steps", about: "The popular two-step shortcut answers 6 here; the truth is 5", text: "8 8\nA 2\nD 5 E 7 F 5\n" },
  { title: "A keep with walls", about: "Knights, a rook and a wazir go round it or through it", text: `{"cornerCutting": false, "rows": [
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
    {"at": "g15", "kind": "king", "passenger": true}]}` },
  { title: "A tactics map", about: "Foot, horse and a boat gather on hexes in the fewest turns", text: `{"legend": ${JSON.stringify(legend)}, "rows": [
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
    {"at": [8, 0], "speed": 4, "class": "boat", "name": "barge"}]}` },
  { title: "A robot's map", about: "Three robots meet in a warehouse; a square is half a metre", text: `{"legend": {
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
    {"at": [2, 17], "kind": "king"}, {"at": [31, 1], "kind": "king"}, {"at": [30, 18], "kind": "king"}]}` },
  { title: "Clinics on an island", about: "Where two more would save the villagers the most walking", files: ["landcover.tif", "speeds.csv", "villages.csv", "clinics.csv"], options: { sites: "2", within: "60" } },
  { title: "Impossible", about: "Two bishops that never share a colour", text: "2B2B2/8/8/3N4/8/8/8/8" },
  { title: "Empty board", about: "Start from nothing", text: "8/8/8/8/8/8/8/8" },
];
