package render

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

const (
	mostTerrainRows = 100
	mostOtherNames  = 60 // characters for the other names of a terrain
)

// Text writes the inspection for a terminal, in ANSI colours if asked.
func (in *Inspection) Text(w io.Writer, colour bool) error {
	v := in.view()
	return writeParagraphs(w, colour,
		[]string{bold.apply(in.name() + " is " + in.summary() + ".")},
		slices.Concat(
			labelled("coordinates", in.coordinatesText()...),
			labelled("rules", in.rulesText()),
			labelled("parts", in.partsText()...),
			labelled("pieces", in.piecesText()...)),
		v.grid(1, v.terrainCell),
		in.terrainTable(v.terrain),
		in.advice())
}

// labelled writes lines beside a label.
func labelled(label string, texts ...string) (lines []string) {
	const indent = 13
	for _, text := range texts {
		lines = append(lines, faint.apply(label)+spaces(indent-len(label))+text)
		label = ""
	}
	return lines
}

// partsText has a line for each set of classes with the same walls.
func (in *Inspection) partsText() (lines []string) {
	for _, parts := range in.parts {
		line := parts.String()
		if len(in.parts) > 1 {
			var names []string
			for _, class := range parts.classes {
				names = append(names, className(in.legend.Classes, class))
			}
			line = "for " + list(names) + ": " + line
		}
		lines = append(lines, line)
	}
	if in.unpriced() > 0 {
		lines = append(lines, "(if the unpriced terrains are open)")
	}
	return lines
}

func (p classParts) String() string {
	switch p.count {
	case 0:
		return "none: every square is a wall"
	case 1:
		return "1, which holds " + count(p.open, "open square")
	}
	var items []string
	rest := p.open
	for _, each := range p.largest {
		size := number(each.squares)
		if items == nil {
			size = count(each.squares, "square")
		}
		items, rest = append(items, size+" from "+coordinates(each.first)), rest-each.squares
	}
	if more := p.count - len(p.largest); more > 0 {
		items = append(items, fmt.Sprintf("%s in %s more", number(rest), number(more)))
	}
	return fmt.Sprintf("%s, which hold %s", number(p.count), list(items))
}

func (in *Inspection) piecesText() (lines []string) {
	s := Scene{Problem: muster.Problem{Pieces: in.Pieces}, Options: Options{Names: in.Names}}
	for i, piece := range in.Pieces[:min(len(in.Pieces), mostRows)] {
		line := s.pieceLabel(i) + " on " + coordinates(piece.At)
		if piece.Class != 0 {
			line += ", class " + className(in.legend.Classes, piece.Class)
		}
		if record.WeightOf(piece) != 1 {
			line += ", weight " + number(record.WeightOf(piece))
		}
		if piece.Passenger {
			line += ", the passenger"
		}
		lines = append(lines, line)
	}
	if more := len(in.Pieces) - len(lines); more > 0 {
		lines = append(lines, "… and "+number(more)+" more")
	}
	return lines
}

// A terrainRow is a line of the table of terrains.
type terrainRow struct {
	symbol, name string
	squares      int
	first        string
	costs        []string // by class
	also         string
}

// terrainRows returns a row for each terrain. If the terrain is drawn in bands of cost, as a raster's is,
// the numbers in a band share a row.
func (in *Inspection) terrainRows(key *terrainKey) (rows []terrainRow) {
	itself := slices.Repeat([]string{"itself"}, len(in.legend.Classes))
	from := "" // the least number in the last row, if that is a range
	for i, terrain := range in.legend.Terrains {
		symbol := key.byTerrain[i].symbol
		if key.banded && costsItself(terrain) {
			least, greatest, isRange := strings.Cut(terrainName(terrain.Name), " to ")
			if !isRange {
				greatest = least
			}
			if last := len(rows) - 1; from != "" && rows[last].symbol == symbol {
				rows[last].name, rows[last].squares = from+" to "+greatest, rows[last].squares+terrain.Count
				rows[last].costs = itself
				continue
			}
			from = least
		} else {
			from = ""
		}
		row := terrainRow{symbol: symbol, name: plain.Clip(terrainName(terrain.Name), 2*longestName), squares: terrain.Count,
			first: coordinates(terrain.First), also: plain.Clip(plain.Text(strings.Join(terrain.Also, ", ")), mostOtherNames)}
		for _, cost := range terrain.Costs {
			row.costs = append(row.costs, terrainCost(cost))
		}
		if terrain.Range && costsItself(terrain) {
			row.costs = itself
		}
		if rows = append(rows, row); len(rows) > mostTerrainRows {
			break
		}
	}
	return rows
}

func costsItself(t maps.Terrain) bool {
	if t.Range {
		return !isWall(t.Costs[0])
	}
	n, err := strconv.ParseFloat(t.Name, 64)
	return err == nil && !isWall(n) && !slices.ContainsFunc(t.Costs, func(cost float64) bool { return cost != n })
}

func (in *Inspection) terrainTable(key *terrainKey) []string {
	m, rows := in.legend.Map, in.terrainRows(key)
	columns := []column{
		{"", left, true, func(i int) string { return rows[i].symbol }},
		{"terrain", left, true, func(i int) string { return rows[i].name }},
		{"squares", right, true, func(i int) string { return number(rows[i].squares) }},
		{"share", right, true, func(i int) string { return percentage(rows[i].squares, m.Width*m.Height) }},
	}
	for class := range in.legend.Classes {
		heading := "cost"
		if len(in.legend.Classes) > 1 {
			heading = className(in.legend.Classes, muster.Class(class))
		}
		columns = append(columns, column{heading, right, true, func(i int) string { return rows[i].costs[class] }})
	}
	lines := table(min(len(rows), mostTerrainRows), append(columns,
		column{"one is at", left, true, func(i int) string { return rows[i].first }},
		column{"also called", left, slices.ContainsFunc(rows, func(r terrainRow) bool { return r.also != "" }), func(i int) string { return rows[i].also }})...)
	if len(rows) > mostTerrainRows {
		lines = append(lines, fmt.Sprintf("… and more, %s in all; -o X.csv lists every one.", number(len(in.legend.Terrains))))
	}
	if in.legend.Rules.Radius > 0 {
		lines = append(lines, fmt.Sprintf("The radius makes walls of %s more.", count(in.closedByRadius(), "square")))
	}
	return lines
}

// closedByRadius counts, for the default class, the squares that are walls only by the radius.
func (in *Inspection) closedByRadius() int {
	open := 0
	for _, terrain := range in.legend.Terrains {
		if !isWall(terrain.Costs[0]) {
			open += terrain.Count
		}
	}
	return open - in.parts[0].open
}

// percentage returns n as a whole percentage of all. It is 0 or 100 only if that is exact.
func percentage(n, all int) string {
	switch percent := (200*int64(n)/int64(all) + 1) / 2; {
	case percent == 0:
		return "<1%"
	case percent == 100 && n < all:
		return ">99%"
	default:
		return fmt.Sprintf("%d%%", percent)
	}
}

// advice says what is left to do before the map can be solved on.
func (in *Inspection) advice() []string {
	if in.fault != nil {
		lines := []string{"These rules make no board: " + plain.Text(in.fault.Error()) + "."}
		if placed, ok := errors.AsType[*diag.Error](in.fault); ok {
			for _, hint := range placed.Advice(diag.Command) {
				lines = append(lines, sentence(hint))
			}
		}
		return lines
	}
	if in.unpriced() == 0 {
		return nil
	}
	lines := []string{
		fmt.Sprintf("Left to price: %s. Give each --cost TERRAIN=NUMBER or --cost TERRAIN=wall,", count(in.unpriced(), "terrain")),
		"or write a table with -o costs.csv, fill it in, and give it as --costs costs.csv.",
	}
	if in.legend.Map.Format == maps.Tiled {
		lines = append(lines, "A tile with a class needs a price, or skip. Once anything has a price, the other tiles cost 1.",
			"If the tiles hold their own costs, name that property with --cost-property.")
	}
	if slices.ContainsFunc(in.legend.Terrains, func(t maps.Terrain) bool { return t.Name == "0" && isUnpriced(t.Costs) }) {
		lines = append(lines, "A 0 is open in some tools and a wall in others: --cost 0=1 or --cost 0=wall.")
	}
	return lines
}
