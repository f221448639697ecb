package render

import (
	"context"
	"fmt"
	"image"
	"io"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

// An Inspection describes what Muster understood of a map. The map's terrains need not all be priced.
type Inspection struct {
	legend *maps.Legend
	rules  rules
	parts  []classParts

	// fault says why no board can be made although every terrain is priced. It is usually nil.
	fault error

	// Pieces are those that --objects takes from the map, to be listed too.
	Pieces []muster.Piece
	Names  []string
}

// Inspect works out the rules in force on a map, and its connected parts.
func Inspect(ctx context.Context, legend *maps.Legend) (*Inspection, error) {
	r := legend.Rules
	in := &Inspection{legend: legend, rules: rules{
		board:   muster.BoardSpec{Layout: r.Layout, Diagonal: r.Diagonal, Charge: r.Charge, Scale: r.Scale, Decimals: r.Decimals},
		terrain: true, noCornerCutting: r.NoCornerCutting, turns: r.Turns, legend: legend,
	}}
	if in.unpriced() == 0 {
		var board *muster.Board
		if board, in.fault = legend.Board(); in.fault == nil {
			in.rules.board, in.rules.terrain = board.Spec(), board.HasTerrain()
		}
	}
	var err error
	in.parts, err = findParts(ctx, legend)
	return in, err
}

// unpriced returns how many terrains lack a cost.
func (in *Inspection) unpriced() (n int) {
	for _, terrain := range in.legend.Terrains {
		if isUnpriced(terrain.Costs) {
			n++
		}
	}
	return n
}

func (in *Inspection) view() view {
	classes := make([]muster.Class, len(in.legend.Classes))
	for i := range classes {
		classes[i] = muster.Class(i)
	}
	m := in.legend.Map
	return view{window: image.Rect(0, 0, m.Width, m.Height), layout: in.legend.Rules.Layout, terrain: mapKey(in.legend, classes)}
}

// name is the last part of the map's path, fit to show.
func (in *Inspection) name() string {
	path := in.legend.Map.Name
	return plain.Clip(plain.Text(path[strings.LastIndexAny(path, `/\`)+1:]), 2*longestName)
}

// summary says what the map is: "a ROS map of 604×307 squares".
func (in *Inspection) summary() string {
	m, cells := in.legend.Map, "squares"
	if in.legend.Rules.Layout != muster.SquareLayout {
		cells = "hexes"
	}
	return fmt.Sprintf("%s, %s×%s %s", m.Format, number(m.Width), number(m.Height), cells)
}

func (in *Inspection) rulesText() string {
	return fmt.Sprintf("kind %s, %v", kindName(in.legend.Rules.Kind), in.rules)
}

// coordinatesText says, in a line or two, where the squares lie.
func (in *Inspection) coordinatesText() []string {
	m := in.legend.Map
	f := m.Frame
	if f == nil {
		return []string{"[x, y] from [0, 0] at the top left"}
	}
	direction := "down"
	if f.YUp {
		direction = "up"
	}
	first := fmt.Sprintf("%s, y %s; the squares are %s apart", f.Unit, direction, plain.Number(f.StepX))
	if f.StepY != f.StepX {
		first += " in x and " + plain.Number(f.StepY) + " in y"
	}
	if f.Yaw != 0 {
		first += "; turned by " + plain.Number(f.Yaw) + " radians"
	}
	last := muster.Square{X: m.Width - 1, Y: m.Height - 1}
	return []string{first, fmt.Sprintf("[0, 0] is at %s, and %s at %s", worldOf(m, muster.Square{}), coordinates(last), worldOf(m, last))}
}

// SVG draws the map as a picture that refers to no other file.
func (in *Inspection) SVG(w io.Writer) error { return in.draw().writeSVG(w) }

// PNG writes the same picture as [Inspection.SVG], at twice its nominal size.
func (in *Inspection) PNG(w io.Writer) error { return in.draw().writePNG(w) }

func (in *Inspection) draw() *sheet {
	p := newSheet(in.view())
	p.title = in.name()
	p.write(titleFont, ink, p.title)
	p.write(bodyFont, ink, sentence(in.summary()))
	p.write(bodyFont, grey, "Rules: "+in.rulesText()+".")
	p.placeBoard()
	p.drawSquares(func(at muster.Square) *shade { return &p.terrain.at(at).shade })
	p.drawCoordinates()
	p.drawKey()
	p.finish()
	return p
}
