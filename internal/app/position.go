package app

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"math"

	"example.com/muster"
	"example.com/muster/format"
)

// A position is a case as the page holds it: the JSON format in one fixed
// spelling, with the size even beside the rows, and with a legend.
type position struct {
	Width         int      `json:"width"`
	Height        int      `json:"height"`
	Rows          []string `json:"rows,omitempty"`
	Pieces        []piece  `json:"pieces"`
	Objective     string   `json:"objective"`
	CornerCutting bool     `json:"cornerCutting"`
	MeetAt        []pair   `json:"meetAt,omitempty"`

	Turns    bool              `json:"turns,omitempty"`
	Layout   muster.Layout     `json:"layout,omitzero"`
	Costs    map[string]prices `json:"costs,omitempty"`  // by symbol
	Legend   map[string]label  `json:"legend,omitempty"` // by symbol
	Diagonal any               `json:"diagonal,omitempty"`
	Charge   muster.Charge     `json:"charge,omitzero"`
	Decimals *int              `json:"decimals,omitempty"` // only if stated, so that the default follows the user's edits
	Scale    float64           `json:"scale,omitempty"`
}

type piece struct {
	At        pair   `json:"at"`
	Kind      string `json:"kind"`
	Speed     int    `json:"speed"`
	Passenger bool   `json:"passenger,omitempty"`
	Name      string `json:"name,omitempty"`
	Class     string `json:"class,omitempty"`
	Weight    int32  `json:"weight,omitempty"`
}

// A pair is a square as [x, y].
type pair [2]int

func pairOf(s muster.Square) pair { return pair{s.X, s.Y} }

func pairsOf(squares []muster.Square) []pair {
	pairs := make([]pair, len(squares))
	for i, s := range squares {
		pairs[i] = pairOf(s)
	}
	return pairs
}

func positionOf(c *format.Case) (position, error) {
	p, spec := c.Problem, c.Problem.Board.Spec()
	shown := position{
		Width: spec.Width, Height: spec.Height, Layout: spec.Layout, Pieces: make([]piece, len(p.Pieces)),
		Objective: p.Objective.String(), CornerCutting: !p.NoCornerCutting, MeetAt: pairsOf(p.MeetAt), Turns: p.Turns,
	}
	for i, each := range p.Pieces {
		shown.Pieces[i] = piece{At: pairOf(each.At), Kind: each.Kind.String(), Speed: max(each.Speed, 1), Passenger: each.Passenger}
		if each.Class != 0 {
			shown.Pieces[i].Class = spec.Classes[each.Class]
		}
		if each.Weight > 1 {
			shown.Pieces[i].Weight = each.Weight
		}
	}
	for i, name := range c.Names {
		shown.Pieces[i].Name = name
	}
	if !p.Board.HasTerrain() {
		shown.Rows = rowsOf(p.Board)
		return shown, nil
	}
	if spec.Diagonal == math.Sqrt2 {
		shown.Diagonal = "sqrt2"
	} else if spec.Diagonal != 1 {
		shown.Diagonal = spec.Diagonal
	}
	if shown.Charge = spec.Charge; spec.Scale != 1 {
		shown.Scale = spec.Scale
	}
	if c.Map == nil {
		shown.Rows, shown.Decimals = rowsOf(p.Board), spec.Decimals
		return shown, nil
	}
	shown.Decimals = c.Map.Rules.Decimals
	return shown, shown.paint(c.Map)
}

// rowsOf draws a board, or returns nil if it has no walls.
func rowsOf(b *muster.Board) (rows []string) {
	for y := 0; y < b.Height() && b.HasWalls(); y++ {
		row := bytes.Repeat([]byte{'.'}, b.Width())
		for x := range row {
			if b.IsWall(muster.Square{X: x, Y: y}) {
				row[x] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

// readPosition reads what the page sends, which is one problem in the JSON format.
func readPosition(ctx context.Context, text []byte) (only *format.Case, err error) {
	err = eachCase(ctx, bytes.NewReader(text), format.Options{Format: format.JSON}, func(c *format.Case) error {
		if only != nil {
			return errors.New("expected one position")
		}
		only = c.Clone()
		return nil
	})
	return only, err
}

// squaresOf yields the squares of a board of that size in reading order.
func squaresOf(width, height int) iter.Seq[muster.Square] {
	return func(yield func(muster.Square) bool) {
		for y := range height {
			for x := range width {
				if !yield(muster.Square{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
