package app

import (
	"bytes"
	"context"
	"errors"
	"iter"

	"example.com/muster"
	"example.com/muster/format"
)

// A position is a case as the page holds it: the JSON format in one fixed
// spelling, and with the size even beside the rows.
type position struct {
	Width         int      `json:"width"`
	Height        int      `json:"height"`
	Rows          []string `json:"rows,omitempty"`
	Pieces        []piece  `json:"pieces"`
	Objective     string   `json:"objective"`
	CornerCutting bool     `json:"cornerCutting"`
	MeetAt        []pair   `json:"meetAt,omitempty"`
}

type piece struct {
	At        pair   `json:"at"`
	Kind      string `json:"kind"`
	Speed     int    `json:"speed"`
	Passenger bool   `json:"passenger,omitempty"`
	Name      string `json:"name,omitempty"`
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

func positionOf(c *format.Case) position {
	p := c.Problem
	pieces := make([]piece, len(p.Pieces))
	for i, each := range p.Pieces {
		pieces[i] = piece{At: pairOf(each.At), Kind: each.Kind.String(), Speed: max(each.Speed, 1), Passenger: each.Passenger}
	}
	for i, name := range c.Names {
		pieces[i].Name = name
	}
	return position{p.Board.Width(), p.Board.Height(), rowsOf(p.Board), pieces, p.Objective.String(), !p.NoCornerCutting, pairsOf(p.MeetAt)}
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

// squaresOf yields a board's squares in reading order.
func squaresOf(b *muster.Board) iter.Seq[muster.Square] {
	return func(yield func(muster.Square) bool) {
		for y := range b.Height() {
			for x := range b.Width() {
				if !yield(muster.Square{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
