package format

import (
	"cmp"
	"encoding/binary"
	stdmaps "maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/muster"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

// problem writes the document, whose pieces all name their kinds.
func (w *writer) problem() {
	p, spec := &w.d.Problem, w.d.Problem.Board.Spec()
	if w.board(&spec); p.Turns {
		w.Key("turns").Bool(true)
	}
	if p.Objective != muster.Total {
		w.Key("objective").String(p.Objective.String())
	}
	if p.NoCornerCutting {
		w.Key("cornerCutting").Bool(false)
	}
	w.Optional("unit", w.d.Unit)
	w.squares("meetAt", p.MeetAt)
	if s := p.Sites; s != nil {
		w.Key("sites").Int(s.New)
		if w.squares("existing", s.Existing); s.Within != nil {
			w.Key("within").Real(*s.Within)
		}
		if s.Gap != nil {
			w.Key("gap").Real(*s.Gap)
		}
		if s.For != 0 {
			w.Key("for").String(s.For.String())
		}
	}
	w.Key("pieces").Objects(len(p.Pieces), func(i int) {
		piece := p.Pieces[i]
		if w.Key("at").Square(piece.At); piece.Kind != muster.Knight || p.Board.HasTerrain() {
			w.Key("kind").String(piece.Kind.String())
		}
		if speed := piece.ExactSpeed(); speed != 1 {
			w.Key("speed").Real(speed)
		}
		if piece.Class != 0 && p.Board.HasTerrain() {
			w.Key("class").String(spec.Classes[piece.Class])
		}
		if weight := record.WeightOf(piece); weight != 1 || p.WeightDecimals > 0 {
			w.Key("weight").Decimal(weight, p.WeightDecimals)
		}
		if piece.Passenger {
			w.Key("passenger").Bool(true)
		}
		if i < len(w.d.Names) {
			w.Optional("name", w.d.Names[i])
		}
	})
}

// squares writes a list of squares with the names that they have as sites, unless it is empty.
func (w *writer) squares(key string, squares []muster.Square) {
	if len(squares) == 0 {
		return
	}
	w.Key(key).List(len(squares), func(i int) {
		if name := w.d.SiteNames[squares[i]]; name == "" {
			w.Square(squares[i])
		} else {
			w.Object(func() {
				w.Key("at").Square(squares[i])
				w.Key("name").String(name)
			})
		}
	})
}

func (w *writer) board(spec *muster.BoardSpec) {
	if b := w.d.Problem.Board; b.HasTerrain() || b.HasWalls() {
		w.terrain(newKey(w.d, spec))
	} else {
		w.Key("width").Int(spec.Width)
		w.Key("height").Int(spec.Height)
	}
	if spec.Diagonal == math.Sqrt2 {
		w.Key("diagonal").String("sqrt2")
	} else if spec.Diagonal > 1 {
		w.Key("diagonal").Real(spec.Diagonal)
	}
	if spec.Charge != muster.ChargeEntered {
		w.Key("charge").String(spec.Charge.String())
	}
	if spec.Scale != 0 && spec.Scale != 1 {
		w.Key("scale").Real(spec.Scale)
	}
	if spec.CellSize != nil {
		sizes := make([][2]float64, spec.Height)
		for y := range sizes {
			sizes[y][0], sizes[y][1] = spec.CellSize(y)
		}
		if !slices.ContainsFunc(sizes, func(size [2]float64) bool { return size != sizes[0] }) {
			sizes = sizes[:1]
		}
		w.Key("cellSizes").List(len(sizes), func(y int) { w.Point(sizes[y][0], sizes[y][1]) })
	}
	if spec.Decimals != nil && (w.d.Map == nil || w.d.Map.Rules.Decimals != nil) { // else they follow any later change of the costs
		w.Key("decimals").Int(*spec.Decimals)
	}
	if spec.Layout != muster.SquareLayout {
		w.Key("layout").String(spec.Layout.String())
	}
	if w.d.HasWorld() {
		w.Key("coordinates").Object(func() {
			f := w.d.Map.Map.Frame
			w.Key("origin").Point(f.X, f.Y)
			w.Key("step").Point(f.StepX, f.StepY)
			w.Key("yUp").Bool(f.YUp)
			if w.Key("unit").String(f.Unit); f.Yaw != 0 {
				w.Key("yaw").Real(f.Yaw)
			}
			w.Optional("projection", f.Projection)
		})
	}
}

// Rows are written with one character for each square. A terrain with a longer name is given a spare ASCII
// character, which is the quickest to read, or a CJK ideograph when those run out. With more than
// maxSymbols terrains, rows are arrays.
const (
	spareASCII     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%()*+-/:=?@^_|~"
	firstIdeograph = 0x4e00
	maxSymbols     = 20_000
)

// A key has an entry for each sort of square on a board.
type key struct {
	*Document
	classes []string
	entries []*entry
	byID    map[string]*entry
	id      []byte
}

// An entry stands for the squares of one terrain that have the same costs. A radius can split a terrain
// into two entries.
type entry struct {
	symbol string
	label  maps.Label
	costs  []float64 // by class
}

func newKey(d *Document, spec *muster.BoardSpec) *key {
	k := &key{Document: d, classes: spec.Classes, byID: map[string]*entry{}}
	for y := range spec.Height {
		for x := range spec.Width {
			k.at(muster.Square{X: x, Y: y})
		}
	}
	// A problem may price terrains that no square has yet, as while it is being painted.
	// A Tiled map's table is of tiles and layers, not of terrains.
	if d.Map != nil && d.Problem.Board.HasTerrain() && d.Map.Map.Format != maps.Tiled {
		for _, name := range slices.Sorted(stdmaps.Keys(d.Map.Rules.Costs)) {
			if isSymbol(name) && !slices.ContainsFunc(k.entries, func(e *entry) bool { return e.symbol == name }) {
				k.entries = append(k.entries, &entry{symbol: name, label: d.Map.Map.Labels[name]})
			}
		}
	}
	taken := map[string]bool{"": true}
	var unnamed []*entry
	for _, e := range k.entries {
		if taken[e.symbol] {
			unnamed = append(unnamed, e)
		}
		taken[e.symbol] = true
	}
	for n := 0; len(unnamed) > 0; n++ {
		symbol := "t" + strconv.Itoa(n)
		if len(k.entries) <= maxSymbols {
			if symbol = string(rune(firstIdeograph + n)); n < len(spareASCII) {
				symbol = spareASCII[n : n+1]
			}
		}
		if !taken[symbol] {
			unnamed[0].symbol, unnamed = symbol, unnamed[1:]
		}
	}
	return k
}

// at returns the entry of a square, which it adds the first time.
func (k *key) at(s muster.Square) *entry {
	board, terrain := k.Problem.Board, -1
	if k.Map != nil && board.HasTerrain() {
		terrain = k.Map.At(s)
	}
	k.id = binary.AppendVarint(k.id[:0], int64(terrain))
	for class := range k.classes {
		k.id = binary.LittleEndian.AppendUint64(k.id, math.Float64bits(board.Cost(s, muster.Class(class))))
	}
	if e := k.byID[string(k.id)]; e != nil {
		return e
	}
	e := new(entry)
	for class := range k.classes {
		e.costs = append(e.costs, board.Cost(s, muster.Class(class)))
	}
	if board.IsWall(s) {
		e.symbol = "#"
	} else if slices.Min(e.costs) == 1 && slices.Max(e.costs) == 1 {
		e.symbol = "."
	}
	if terrain >= 0 {
		e.describe(&k.Map.Terrains[terrain])
	}
	k.byID[string(k.id)], k.entries = e, append(k.entries, e)
	return e
}

// describe gives an entry the name, the colour and the symbol of its terrain. The entry keeps the symbol
// "." or "#" only if the terrain is plain floor or wall.
func (e *entry) describe(t *maps.Terrain) {
	e.label = maps.Label{Name: t.Name, Colour: t.Colour}
	switch {
	case t.Range:
		e.symbol, e.label = "", maps.Label{}
	case !slices.Equal(e.costs, t.Costs):
		e.symbol, e.label = "", maps.Label{Name: t.Name + ", near a wall", Colour: "#9a9fa8"}
	case len(t.Also) == 1 && isSymbol(t.Also[0]):
		e.symbol = t.Also[0]
	case isSymbol(t.Name):
		e.symbol = t.Name
	case !slices.Contains([]string{"free", "#ffffff", "occupied", "wall", "#000000"}, t.Name):
		e.symbol = ""
	}
}

// isSymbol reports whether a terrain's name can stand for it in a row, as one unit of UTF-16.
func isSymbol(name string) bool {
	runes := []rune(name)
	return len(runes) == 1 && runes[0] < 0xfffd && unicode.In(runes[0], unicode.L, unicode.N, unicode.P, unicode.S) &&
		!strings.ContainsRune("“”„", runes[0])
}

// terrain writes the rows, and with terrain the costs and the legend.
func (w *writer) terrain(k *key) {
	board := w.d.Problem.Board
	row := make([]string, board.Width())
	w.Key("rows").List(board.Height(), func(y int) {
		for x := range row {
			row[x] = k.at(muster.Square{X: x, Y: y}).symbol
		}
		if len(k.entries) <= maxSymbols {
			w.String(strings.Join(row, ""))
		} else {
			w.List(len(row), func(x int) { w.String(row[x]) })
		}
	})
	if !board.HasTerrain() {
		return
	}
	var labelled []*entry
	w.Key("costs").Object(func() {
		for _, e := range k.entries {
			if w.costs(e.symbol, k.costsOf(e)); e.label.Colour != "" || e.label.Name != "" && e.label.Name != e.symbol {
				labelled = append(labelled, e)
			}
		}
	})
	if labelled != nil {
		w.Key("legend").Object(func() {
			for _, e := range labelled {
				w.UserKey(e.symbol).Object(func() {
					w.Key("name").String(cmp.Or(e.label.Name, e.symbol))
					w.Optional("colour", e.label.Colour)
				})
			}
		})
	}
}

// costsOf returns an entry's costs, leaving out each class that pays the default. A class exists only if
// something prices it, so the first entry also lists the classes that never differ from the default.
func (k *key) costsOf(e *entry) map[string]float64 {
	if e.costs == nil {
		return k.Map.Rules.Costs[e.symbol]
	}
	costs := map[string]float64{"default": e.costs[0]}
	for class := 1; class < len(e.costs); class++ {
		differs := func(e *entry) bool { return e.costs != nil && e.costs[class] != e.costs[0] }
		if differs(e) || e == k.entries[0] && !slices.ContainsFunc(k.entries, differs) {
			costs[k.classes[class]] = e.costs[class]
		}
	}
	return costs
}

// costs writes a terrain's one cost, or its costs by class.
func (w *writer) costs(symbol string, costs map[string]float64) {
	member := func(name string, cost float64) {
		if w.UserKey(name); math.IsInf(cost, 1) {
			w.String("wall")
		} else {
			w.Real(cost)
		}
	}
	if cost, ok := costs["default"]; ok && len(costs) == 1 {
		member(symbol, cost)
		return
	}
	w.UserKey(symbol).Object(func() {
		for _, class := range slices.Sorted(stdmaps.Keys(costs)) {
			member(class, costs[class])
		}
	})
}
