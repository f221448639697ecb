package json

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// costs reads each terrain's cost, or its costs by class.
func (t *tokens) costs() (maps.Table, *diag.Error) {
	table := maps.Table{}
	return table, t.members("the costs", func(terrain string) *diag.Error {
		cost := func(class string) *diag.Error {
			err := t.parsed(aNumber|aText, func(text string) error {
				n, ok := scan.Real([]byte(text))
				if strings.EqualFold(text, "wall") {
					n = math.Inf(1)
				} else if !ok || n <= 0 {
					return fmt.Errorf(`expected a positive number or "wall", found %s`, plain.Quote(text))
				}
				table.Set(terrain, class, n)
				return nil
			})
			if err != nil {
				err.Err = fmt.Errorf("%w for %s: %w", muster.ErrBadCost, plain.Quote(terrain), err.Err)
				err.Hint(`a square that cannot be entered costs "wall"`)
			}
			return err
		}
		if t.Peek(0) == '{' {
			return t.members("the classes", cost)
		}
		return cost("")
	})
}

// legend reads the name and the colour of each terrain that has them.
func (t *tokens) legend() (map[string]maps.Label, *diag.Error) {
	labels := map[string]maps.Label{}
	return labels, t.members("the legend", func(terrain string) *diag.Error {
		var label maps.Label
		_, err := t.object("a label", []string{"name", "colour"}, func(key int) *diag.Error {
			return t.parsed(aText, func(text string) error {
				if key == 0 {
					label.Name = text
				} else if label.Colour = strings.ToLower(text); len(text) != 7 || text[0] != '#' || strings.Trim(label.Colour[1:], "0123456789abcdef") != "" {
					return fmt.Errorf("the colour %s is not #rrggbb", plain.Quote(text))
				}
				return nil
			})
		})
		labels[terrain] = label
		return err
	})
}

// cellSizes reads a width and a height for each row, or for all.
func (t *tokens) cellSizes() (sizes [][2]float64, _ *diag.Error) {
	err := t.array("the sizes", func() *diag.Error {
		if len(sizes) == muster.MaxSide {
			return t.PastLimit(t.Offset(), muster.MaxSide, "squares a side")
		}
		width, height, err := pair(t, func(string) (float64, *diag.Error) { return t.real() })
		sizes = append(sizes, [2]float64{width, height})
		return err
	})
	return sizes, err
}

var frameKeys = []string{"origin", "step", "yaw", "yUp", "unit", "projection"}

// frame reads where the squares lie in the map's own coordinates.
func (t *tokens) frame() (*maps.Frame, *diag.Error) {
	f := &maps.Frame{Unit: "map units"}
	real := func(string) (float64, *diag.Error) { return t.real() }
	given, err := t.object("the coordinates", frameKeys, func(key int) (err *diag.Error) {
		switch at := t.Offset(); frameKeys[key] {
		case "origin":
			f.X, f.Y, err = pair(t, real)
		case "step":
			if f.StepX, f.StepY, err = pair(t, real); err == nil && min(f.StepX, f.StepY) <= 0 {
				return t.ErrorAt(t.Pos(at), errors.New("the steps must be more than 0"))
			}
		case "yaw":
			f.Yaw, err = t.real()
		case "yUp":
			f.YUp, err = t.boolean()
		case "unit":
			return t.parsed(aText, func(text string) error { f.Unit = text; return nil })
		case "projection":
			return t.parsed(aText, func(text string) error { f.Projection = text; return nil })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return f, t.require("the coordinates", frameKeys, given, 1|2)
}
