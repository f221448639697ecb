package flags

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/muster/format"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// Table lists the flags, in the help's order.
var Table = []Flag{
	{
		Name:    "format",
		Usage:   "read the input as `NAME`: rider, camelot, ioi, grid, fen, csv, json, scen, geojson or raster (default: recognise it)",
		Choices: []string{"rider", "camelot", "ioi", "grid", "fen", "csv", "json", "scen", "geojson", "raster"},
		set:     func(v *Values, s string) error { return store(&v.Format, format.ParseFormat, s) },
	}, {
		Name:    "objective",
		Usage:   "minimise `WHAT`: total, the sum of all the routes (default); makespan, the longest route; makespan,total or total,makespan, where the second breaks ties; or coverage, the weight not --within reach of a site",
		Choices: []string{"total", "makespan", "makespan,total", "total,makespan", "coverage"},
	}, {
		Name: "at", Repeats: true,
		Usage: "allow the meeting only on `SQUARE`, such as d4 or 3,4; repeat it to allow several",
		set:   func(v *Values, s string) error { v.MeetAt = append(v.MeetAt, s); return nil },
	}, {
		Name: "kind", OfMap: true,
		Usage:   "move the pieces that name no kind as `KIND`: king (8 directions), wazir (4, or 6 on hexes), knight, rook and so on",
		Choices: []string{"king", "wazir", "knight", "rook", "bishop", "queen"},
	}, {
		Name:  "best",
		Usage: "also list the `K` best squares for the one meeting (to choose K sites together, use --sites)",
		set:   func(v *Values, s string) error { return store(&v.Best, Count, s) },
	}, {
		Name:  "apart",
		Usage: "keep the squares of --best, or of --spread, at least `N` apart in x or y (default 1)",
		set:   func(v *Values, s string) error { return store(&v.Apart, Count, s) },
	},

	{
		Name: "board", Group: Contests,
		Usage: "put pieces from CSV or JSON on an empty board of `WxH` squares, such as 8x8",
		set:   func(v *Values, s string) error { return store(&v.Board, format.ParseSize, s) },
	}, {
		Name: "no-ride", Group: Contests,
		Usage: "let no piece carry the king, or any other passenger",
		set:   func(v *Values, s string) error { return store(&v.NoRide, maps.ParseSwitch, s) },
	},

	{
		Name: "world", Group: Maps, OfMap: true,
		Usage: "read x and y, and --at, in the map's own coordinates, such as metres; --world=false reads them as column and row",
		set:   func(v *Values, s string) error { v.World = new(bool); return store(v.World, maps.ParseSwitch, s) },
	}, {
		Name: "no-corner-cutting", Group: Maps, OfMap: true,
		Usage: "forbid a diagonal step past the corner of a wall",
	}, {
		Name: "corner-cutting", Group: Maps, OfMap: true,
		Usage: "allow that step, even where the map or the file forbids it",
	}, {
		Name: "snap", Group: Maps,
		Usage: "move a point that is on a wall or off the map to the nearest open square within `D`, in the map's units (metres on a map in degrees)",
		set:   func(v *Values, s string) error { return store(&v.Snap, distance, s) },
	}, {
		Name: "skip-unreachable", Group: Maps,
		Usage: "leave out the pieces that are on a wall, off the map, or cut off from the rest",
		set:   func(v *Values, s string) error { return store(&v.SkipUnreachable, maps.ParseSwitch, s) },
	},

	{
		Name: "objects", Group: Games, OfMap: true,
		Usage: "take the pieces from the Tiled map's objects whose layer or class is `NAME`",
		set:   func(v *Values, s string) error { return store(&v.Objects, name, s) },
	}, {
		Name: "layout", Group: Games, OfMap: true,
		Usage:   "use the grid `NAME`: square; hexes with shifted rows, odd-r or even-r; or with shifted columns, odd-q or even-q",
		Choices: []string{"square", "odd-r", "even-r", "odd-q", "even-q"},
	}, {
		Name: "turns", Group: Games, OfMap: true,
		Usage: "count turns: a piece's speed is the movement points that it may spend in each",
	}, {
		Name: "cost-property", Group: Games, Repeats: true, OfMap: true,
		Usage: "read each tile's cost from the Tiled property `[CLASS:]NAME` (default cost); repeat it for each class of piece",
	},

	{
		Name: "spread", Group: Robots,
		Usage: "give each piece a square of its own near the meeting square, and print the plan",
		set:   func(v *Values, s string) error { return store(&v.Spread, maps.ParseSwitch, s) },
	}, {
		Name: "radius", Group: Robots, Repeats: true, OfMap: true,
		Usage: "stay more than `[CLASS:]R` from every wall, in the map's units; repeat it for each class of robot",
	}, {
		Name: "starts", Group: Robots,
		Usage: "make one problem from the first `N` starts of a Moving AI .scen file",
		set:   func(v *Values, s string) error { return store(&v.Starts, Count, s) },
	},

	{
		Name: "sites", Group: Sites,
		Usage: "choose `K` new sites, and send each piece to its nearest (default 1; 0 only measures the existing ones)",
	}, {
		Name: "weight", Group: Sites,
		Usage: "take each piece's weight, such as its people, from `COLUMN` (default weight)",
		set:   func(v *Values, s string) error { return store(&v.Weight, name, s) },
	}, {
		Name: "within", Group: Sites,
		Usage: "report the weight of the pieces whose journey to a site costs at most `T`",
	}, {
		Name: "gap", Group: Sites,
		Usage: "stop once the sites are proved to be within `PERCENT` of the best (default 0.1)",
	}, {
		Name: "for", Group: Sites,
		Usage: "stop after `DURATION`, such as 30s, with the best sites found so far",
	},

	{
		Name: "cost", Group: Costs, Repeats: true, OfMap: true,
		Usage: "set one terrain's cost as `[CLASS:]NAME=N`, such as forest=2, water=wall or horse:forest=4; may be repeated",
	}, {
		Name: "max-cost", Group: Costs, OfMap: true,
		Usage: "treat every square that costs more than `N` as a wall",
	}, {
		Name: "diagonal", Group: Costs, OfMap: true,
		Usage:   "give a diagonal step the length `L`: from 1 to 2, or sqrt2",
		Choices: []string{"1", "1.5", "2", "sqrt2"},
	}, {
		Name: "charge", Group: Costs, OfMap: true,
		Usage:   "make a step pay for `WHICH` squares: entered, the one that it lands on; or mean, half of that and half of the one that it leaves",
		Choices: []string{"entered", "mean"},
	}, {
		Name: "decimals", Group: Costs, OfMap: true,
		Usage: "round each step's cost to `N` decimals, from 0 to 9",
	}, {
		Name: "unit", Group: Costs,
		Usage: "label the costs in the output as `NAME`, such as minutes",
	},
}

func store[T any](field *T, parse func(string) (T, error), text string) (err error) {
	*field, err = parse(text)
	return err
}

func name(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", errors.New("it takes a name")
	}
	return text, nil
}

// Whole returns a parser of the whole numbers from least to most.
func Whole(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && least <= n && n <= most {
			return n, nil
		} else if most == math.MaxInt {
			return 0, fmt.Errorf("it takes a whole number, %d or more", least)
		}
		return 0, fmt.Errorf("it takes a whole number from %d to %d", least, most)
	}
}

// Count parses a whole number, 1 or more.
var Count = Whole(1, math.MaxInt)

func distance(text string) (float64, error) {
	if n, ok := scan.Real([]byte(text)); ok && n >= 0 {
		return n, nil
	}
	return 0, errors.New("it takes a distance in the map's units, or in metres if those are degrees")
}
