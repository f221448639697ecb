package render

import (
	"fmt"
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

// rules are those in force on a map.
type rules struct {
	board                  muster.BoardSpec
	terrain                bool // moves have costs
	noCornerCutting, turns bool
	legend                 *maps.Legend // or nil
}

// String lists the rules in the words of the flags that change them.
func (r rules) String() string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	squares, diagonal := r.board.Layout == muster.SquareLayout, plain.Number(max(r.board.Diagonal, 1))
	if r.board.Diagonal == math.Sqrt2 {
		diagonal = "sqrt2"
	}
	add(!squares, "layout %v", r.board.Layout)
	add(squares && r.terrain, "diagonal %s", diagonal)
	add(squares && r.noCornerCutting, "no corner cutting")
	add(squares && !r.noCornerCutting, "corner cutting")
	add(r.terrain, "charge %v", r.board.Charge)
	add(!r.terrain, "every jump costs 1")
	if r.legend != nil {
		add(r.legend.Rules.MaxCost > 0, "max cost %s", plain.Number(r.legend.Rules.MaxCost))
		add(r.legend.Rules.Radius > 0, "radius %s", plain.Number(r.legend.Rules.Radius))
		for _, class := range r.legend.Classes {
			radius := r.legend.Rules.RadiusOf(class)
			add(radius != r.legend.Rules.Radius, "radius %s:%s", plain.Text(class), plain.Number(radius))
		}
		if sizes := r.legend.Rules.CellSizes; sizes != nil {
			middle := sizes[len(sizes)/2]
			add(true, "cells of %s by %s", plain.Number(middle[0]), plain.Number(middle[1]))
			if len(sizes) > 1 {
				parts[len(parts)-1] += " m in the middle row"
			}
		}
	}
	add(r.board.Scale != 0 && r.board.Scale != 1, "costs × %s", plain.Number(r.board.Scale))
	if r.board.Decimals != nil {
		add(r.terrain, "%s", count(*r.board.Decimals, "decimal"))
	}
	add(r.turns, "turns")
	return strings.Join(parts, ", ")
}

// rulesText gives the rules in force on a map in a line. A chessboard needs none.
func (s *Scene) rulesText() string {
	if !s.onMap() {
		return ""
	}
	p := s.Problem
	return fmt.Sprintf("Rules: %v.", rules{p.Board.Spec(), p.Board.HasTerrain(), p.NoCornerCutting, p.Turns, s.Map})
}
