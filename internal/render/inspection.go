package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

// An Inspection describes what Muster understood of a map. The map's terrains need not all be priced.
type Inspection struct {
	// Pieces are those that --objects takes from the map, to be listed too.
	Pieces []muster.Piece
	Names  []string

	legend        *maps.Legend
	view          view
	name, summary string
	rules         string
	parts         []string // for each class
	open          int      // squares, for the default class
	unpriced      int      // terrains
	fault         error    // why no board can be made although every terrain is priced; usually nil
}

// Inspect works out the rules in force on a map, and its connected parts.
func Inspect(ctx context.Context, legend *maps.Legend) (*Inspection, error) {
	m, r := legend.Map, legend.Rules
	file := m.Name[strings.LastIndexAny(m.Name, `/\`)+1:]
	in := &Inspection{legend: legend, name: shownInFull(file)}
	in.summary = fmt.Sprintf("%s, %s×%s %s", m.Format, number(m.Width), number(m.Height),
		either(r.Layout != muster.SquareLayout, "hexes", "squares"))
	for _, terrain := range legend.Terrains {
		if isUnpriced(terrain.Costs) {
			in.unpriced++
		}
	}
	spec := muster.BoardSpec{Layout: r.Layout, Diagonal: r.Diagonal, Charge: r.Charge, Scale: r.Scale, Decimals: r.Decimals}
	terrain := true
	if board, err := legend.Board(); err == nil {
		spec, terrain = board.Spec(), board.HasTerrain()
	} else if in.unpriced == 0 {
		in.fault = err
	}
	in.rules = "kind " + shown(r.Kind.String()) + ", " + rulesText(spec, terrain, r.NoCornerCutting, r.Turns, legend)

	var classes []muster.Class
	for class := range legend.Classes {
		classes = append(classes, muster.Class(class))
		if err := in.findParts(ctx, classes[class]); err != nil {
			return nil, err
		}
	}
	in.view = view{window: image.Rect(0, 0, m.Width, m.Height), layout: r.Layout, terrain: mapKey(legend, classes)}
	return in, nil
}

// findParts describes the sets of squares within which a class can travel. It searches from each square that
// no earlier search reached, on a board that has only the walls. An unpriced terrain counts as open.
func (in *Inspection) findParts(ctx context.Context, class muster.Class) error {
	m, r := in.legend.Map, in.legend.Rules
	board, err := muster.NewBoardFrom(muster.BoardSpec{Width: m.Width, Height: m.Height, Layout: r.Layout,
		IsWall: func(at muster.Square) bool { return isWall(in.legend.Cost(at, class)) }})
	if err != nil {
		return err
	}
	type part struct {
		first   muster.Square
		squares int
	}
	var largest []part
	var solver muster.Solver
	movement := muster.Movement{Board: board, Kind: r.Kind, NoCornerCutting: r.NoCornerCutting}
	parts, open, reached := 0, 0, make([]bool, m.Width*m.Height)
	for start := range SquaresIn(image.Rect(0, 0, m.Width, m.Height)) {
		if reached[start.Y*m.Width+start.X] || board.IsWall(start) {
			continue
		}
		field, err := solver.Reach(ctx, movement, start, math.MaxInt64)
		if err != nil {
			return err
		}
		found := part{first: start}
		for at := range field.All() {
			reached[at.Y*m.Width+at.X] = true
			found.squares++
		}
		parts, open, largest = parts+1, open+found.squares, append(largest, found)
		slices.SortStableFunc(largest, func(a, b part) int { return b.squares - a.squares })
		largest = first(largest, 3)
	}
	if class == 0 {
		in.open = open
	}
	text := either(parts > 0, "1, which holds "+count(open, "open square"), "none: every square is a wall")
	if parts > 1 {
		sizes := slice.Map(largest, func(p part) string { return number(p.squares) + " from " + coordinates(p.first) })
		text = fmt.Sprintf("%s, which hold %s: %s", number(parts), count(open, "open square"), list(sizes, parts))
	}
	in.parts = append(in.parts, text)
	return nil
}

// SVG draws the map as a picture that refers to no other file.
func (in *Inspection) SVG(w io.Writer) error { return in.draw().writeSVG(w) }

// PNG writes the same picture as [Inspection.SVG], at twice its nominal size.
func (in *Inspection) PNG(w io.Writer) error { return in.draw().writePNG(w) }

func (in *Inspection) draw() *sheet {
	p := newSheet(in.view, nil, 1)
	p.start(in.name, sentence(in.summary))
	p.drawSquares(terrainShading)
	p.drawKey()
	p.finish("Rules: " + in.rules + ".")
	return p
}

// Text writes the inspection for a terminal, in ANSI colours if asked.
func (in *Inspection) Text(w io.Writer, colour bool) error {
	var facts []string
	add := func(label string, texts ...string) {
		for _, text := range texts {
			facts, label = append(facts, when(text != "", "%s%s%s", faint.apply(label), spaces(13-len(label)), text)), ""
		}
	}
	add("coordinates", in.coordinatesText()...)
	add("rules", in.rules)
	add("parts", in.partsText()...)
	add("pieces", in.piecesText()...)
	return writeParagraphs(w, colour, []string{bold.apply(in.name + " is " + in.summary + ".")}, facts,
		in.view.grid(1, in.view.terrainCell), in.terrainTable(), in.advice())
}

// coordinatesText says, in a line or two, where the squares lie.
func (in *Inspection) coordinatesText() []string {
	m, f := in.legend.Map, in.legend.Map.Frame
	if f == nil {
		return []string{"[x, y] from [0, 0] at the top left"}
	}
	last := muster.Square{X: m.Width - 1, Y: m.Height - 1}
	stepX, stepY := plain.Number(f.StepX), plain.Number(f.StepY)
	return []string{
		fmt.Sprintf("%s, y %s; the squares are %s apart", f.Unit, either(f.YUp, "up", "down"), stepX) +
			when(stepY != stepX, " in x and %s in y", stepY) +
			when(f.Yaw != 0, "; turned by %s radians", plain.Number(f.Yaw)),
		fmt.Sprintf("[0, 0] is at %s, and %s at %s", worldOf(m, muster.Square{}), coordinates(last), worldOf(m, last)),
	}
}

// partsText has a line for each set of classes with the same parts.
func (in *Inspection) partsText() (lines []string) {
	classes := map[string][]string{}
	for class, text := range in.parts {
		if classes[text] = append(classes[text], shown(in.legend.Classes[class])); len(classes[text]) == 1 {
			lines = append(lines, text)
		}
	}
	lines = slice.Map(lines, func(text string) string { return when(len(lines) > 1, "for %s: ", list(classes[text], 0)) + text })
	return append(lines, when(in.unpriced > 0, "(if the unpriced terrains are open)"))
}

func (in *Inspection) piecesText() (lines []string) {
	s := new(Scene)
	s.Problem.Pieces, s.Names = in.Pieces, in.Names
	for i, piece := range first(in.Pieces, mostRows) {
		lines = append(lines, join(", ", s.pieceLabel(i)+" on "+coordinates(piece.At),
			when(piece.Class != 0, "class %s", shown(in.legend.Classes[piece.Class])),
			when(s.weightOf(i) != 1, "weight %s", s.weightText(i)), when(piece.Passenger, "the passenger")))
	}
	return append(lines, when(len(in.Pieces) > mostRows, "… and %d more", len(in.Pieces)-mostRows))
}

// A terrainRow is a line of the table of terrains.
type terrainRow struct {
	maps.Terrain
	style *terrainStyle
}

// terrainRows returns a row for each terrain. If the terrain is drawn in bands of cost, as a raster's is,
// the numbers in a band become one range.
func (in *Inspection) terrainRows() (rows []terrainRow) {
	costsItself := func(t maps.Terrain) bool {
		n, err := strconv.ParseFloat(t.Name, 64)
		return t.Range || err == nil && !slices.ContainsFunc(t.Costs, func(cost float64) bool { return cost != n })
	}
	key := in.view.terrain
	for i, t := range in.legend.Terrains {
		style, last := key.byTerrain[i], len(rows)-1
		inBand := key.isBand(style) && costsItself(t)
		if !inBand || last < 0 || rows[last].style != style || !costsItself(rows[last].Terrain) {
			rows = append(rows, terrainRow{t, style})
			continue
		}
		row, ends := &rows[last], strings.Split(rows[last].Name+" to "+t.Name, " to ")
		row.Name, row.Count, row.Range = ends[0]+" to "+ends[len(ends)-1], row.Count+t.Count, true
	}
	return rows
}

func (in *Inspection) terrainTable() []string {
	const mostTerrains = 100
	m, classes, rows := in.legend.Map, in.legend.Classes, in.terrainRows()
	columns := []column{
		{"", left, true, func(i int) string { return rows[i].style.symbol }},
		{"terrain", left, true, func(i int) string { return shownInFull(terrainName(rows[i].Name)) }},
		{"squares", right, true, func(i int) string { return number(rows[i].Count) }},
		{"share", right, true, func(i int) string { return percentage(rows[i].Count, m.Width*m.Height) }},
	}
	for class, name := range classes {
		columns = append(columns, column{either(len(classes) == 1, "cost", shown(name)), right, true, func(i int) string {
			cost := rows[i].Costs[class]
			return either(rows[i].Range && !isWall(cost), "itself", terrainCost(cost))
		}})
	}
	aliased := slices.ContainsFunc(rows, func(r terrainRow) bool { return len(r.Also) > 0 })
	lines := table(len(rows), mostTerrains, "… and %s more; -o X.csv lists every one.", append(columns,
		column{"one is at", left, true, func(i int) string { return coordinates(rows[i].First) }},
		column{"also called", left, aliased, func(i int) string { return shownInFull(strings.Join(rows[i].Also, ", ")) }})...)

	closed := -in.open // by the radius alone
	for _, terrain := range in.legend.Terrains {
		if !isWall(terrain.Costs[0]) {
			closed += terrain.Count
		}
	}
	return append(lines, when(in.legend.Rules.Radius > 0, "The radius makes walls of %s more.", count(closed, "square")))
}

// percentage returns n as a whole percentage of all. It is 0 or 100 only if that is exact.
func percentage(n, all int) string {
	percent := (200*int64(n)/int64(all) + 1) / 2
	if percent == 100 && n < all {
		return ">99%"
	}
	return either(percent == 0, "<1", number(percent)) + "%"
}

// advice says what is left to do before the map can be solved on.
func (in *Inspection) advice() []string {
	if in.fault != nil {
		lines := []string{"These rules make no board: " + plain.Text(in.fault.Error()) + "."}
		if placed, ok := errors.AsType[*diag.Error](in.fault); ok {
			lines = append(lines, slice.Map(placed.Advice(diag.Command), sentence)...)
		}
		return lines
	} else if in.unpriced == 0 {
		return nil
	}
	tiled := in.legend.Map.Format == maps.Tiled
	isBareZero := func(t maps.Terrain) bool { return t.Name == "0" && isUnpriced(t.Costs) }
	zero := slices.ContainsFunc(in.legend.Terrains, isBareZero)
	return []string{
		"Left to price: " + count(in.unpriced, "terrain") + ". Give each --cost TERRAIN=NUMBER or --cost TERRAIN=wall,",
		"or write a table with -o costs.csv, fill it in, and give it as --costs costs.csv.",
		when(tiled, "A tile with a class needs a price, or skip. Once anything has a price, the other tiles cost 1."),
		when(tiled, "If the tiles hold their own costs, name that property with --cost-property."),
		when(zero, "A 0 is open in some tools and a wall in others: --cost 0=1 or --cost 0=wall."),
	}
}
