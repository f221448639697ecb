package flags

import (
	"errors"
	"strconv"
	"strings"

	"example.com/muster/format"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// Table lists the flags, in the help's order.
var Table = []Flag{
	{
		Name: "format", Usage: "read only `NAME`: rider, camelot, ioi, grid, fen, csv, json, scen, geojson or raster",
		Choices: []string{"rider", "camelot", "ioi", "grid", "fen", "csv", "json", "scen", "geojson", "raster"},
		set:     func(v *Values, s string) error { return store(&v.Format, format.ParseFormat, s) },
	}, {
		Name: "board", Usage: "put the pieces on an open board of `WxH` squares",
		set: func(v *Values, s string) error { return store(&v.Board, format.ParseSize, s) },
	}, {
		Name: "objective", Usage: "minimise `WHAT`: total (default), makespan, both as makespan,total, or coverage",
		Choices: []string{"total", "makespan", "makespan,total", "total,makespan", "coverage"},
	}, {
		Name: "no-ride", Usage: "make the passenger an ordinary piece",
		set: func(v *Values, s string) error { return store(&v.NoRide, maps.ParseSwitch, s) },
	}, {
		Name: "at", Usage: "meet only on `SQUARE`, as d4 or X,Y; repeatable", Repeats: true,
		set: func(v *Values, s string) error { v.MeetAt = append(v.MeetAt, s); return nil },
	}, {
		Name: "spread", Usage: "end each piece on a square of its own, round the meeting square",
		set: func(v *Values, s string) error { return store(&v.Spread, maps.ParseSwitch, s) },
	},

	{
		Name: "kind", Usage: "make the pieces that name no kind `KIND`, such as king or wazir", Group: Maps, OfMap: true,
		Choices: []string{"king", "wazir", "knight", "rook", "bishop", "queen"},
	}, {
		Name: "no-corner-cutting", Usage: "allow no diagonal step past the corner of a wall", Group: Maps, OfMap: true,
	}, {
		Name: "corner-cutting", Usage: "allow such steps, whatever the file or the map says", Group: Maps, OfMap: true,
	}, {
		Name: "layout", Usage: "lay out as `NAME`: square, odd-r, even-r, odd-q or even-q", Group: Maps, OfMap: true,
		Choices: []string{"square", "odd-r", "even-r", "odd-q", "even-q"},
	}, {
		Name: "world", Usage: "read the pieces and --at in the map's own coordinates; =false for squares", Group: Maps, OfMap: true,
		set: func(v *Values, s string) error { return override(&v.World, maps.ParseSwitch, s) },
	}, {
		Name: "radius", Usage: "keep more than `[CLASS:]R` from every wall, in the map's units; repeatable", Group: Maps, Repeats: true, OfMap: true,
	}, {
		Name: "snap", Usage: "move a point that does not fit to an open square within `D`", Group: Maps,
		set: func(v *Values, s string) error { return store(&v.Snap, distance, s) },
	}, {
		Name: "skip-unreachable", Usage: "leave out the pieces that do not fit, or are cut off", Group: Maps,
		set: func(v *Values, s string) error { return store(&v.SkipUnreachable, maps.ParseSwitch, s) },
	}, {
		Name: "objects", Usage: "take the pieces from a Tiled map's object layer or class `NAME`", Group: Maps, OfMap: true,
		set: func(v *Values, s string) error { return store(&v.Objects, name, s) },
	}, {
		Name: "starts", Usage: "make one problem of the first `N` starts of a scenario", Group: Maps,
		set: func(v *Values, s string) error { return store(&v.Starts, count, s) },
	},

	{
		Name: "cost", Usage: "price a terrain: `[CLASS:]NAME=N`, or =wall; repeatable", Group: Terrain, Repeats: true, OfMap: true,
	}, {
		Name: "cost-property", Usage: "tiles' costs are in property `[CLASS:]NAME`; repeatable", Group: Terrain, Repeats: true, OfMap: true,
	}, {
		Name: "max-cost", Usage: "make a wall of each square that costs more than `N`", Group: Terrain, OfMap: true,
	}, {
		Name: "diagonal", Usage: "give a diagonal step the `LENGTH` 1 to 2, or sqrt2", Group: Terrain, OfMap: true,
		Choices: []string{"1", "1.5", "2", "sqrt2"},
	}, {
		Name: "charge", Usage: "charge a step `HOW`: entered, or mean of both squares", Group: Terrain, OfMap: true,
		Choices: []string{"entered", "mean"},
	}, {
		Name: "decimals", Usage: "round each step's cost to `N` decimals, 0 to 9", Group: Terrain, OfMap: true,
	}, {
		Name: "turns", Usage: "count turns, with speed as movement points", Group: Terrain, OfMap: true,
	}, {
		Name: "unit", Usage: "say that costs are in `NAME`, such as minutes", Group: Terrain,
	}, {
		Name: "weight", Usage: "weigh each piece by the CSV's `COLUMN` (default weight)", Group: Terrain,
		set: func(v *Values, s string) error { return store(&v.Weight, name, s) },
	},

	{
		Name: "sites", Usage: "choose `K` new sites, and send each piece to its nearest (default 1)", Group: Sites,
	}, {
		Name: "within", Usage: "also report the weight within a cost of `T` of a site", Group: Sites,
	}, {
		Name: "gap", Usage: "stop when proved within `PERCENT` of the best (default 0.1)", Group: Sites,
	}, {
		Name: "for", Usage: "stop after a `DURATION` such as 30s, with the best found", Group: Sites,
	},

	{
		Name: "best", Usage: "list the `K` best rivals for one site; for K sites, use --sites", Group: Ranking,
		set: func(v *Values, s string) error { return store(&v.Best, count, s) },
	}, {
		Name: "apart", Usage: "keep those, or a spread's places, `N` or more apart in x or y", Group: Ranking,
		set: func(v *Values, s string) error { return store(&v.Apart, count, s) },
	},
}

func store[T any](field *T, parse func(string) (T, error), text string) (err error) {
	*field, err = parse(text)
	return err
}

// override is store for a field that is nil unless its flag is given.
func override[T any](field **T, parse func(string) (T, error), text string) error {
	*field = new(T)
	return store(*field, parse, text)
}

func name(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", errors.New("it takes a name")
	}
	return text, nil
}

func count(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil && n > 0 {
		return n, nil
	}
	return 0, errors.New("it takes a whole number, 1 or more")
}

func distance(text string) (float64, error) {
	if n, ok := scan.Real([]byte(text)); ok && n >= 0 {
		return n, nil
	}
	return 0, errors.New("it takes a distance in the map's units, or in metres if those are degrees")
}
