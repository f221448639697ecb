// Package family draws legal inputs for a judge. Plain random boards seldom show
// a fault, so each family leans toward one kind of trouble.
package family

import (
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/hunt/judge"
)

// A Family is a kind of input.
type Family struct {
	Name  string
	About string

	deal       func(*dealer) []muster.Square
	needsKing  bool
	impossible bool // only cases that cannot gather are kept
}

// All lists the families.
var All = []*Family{
	{Name: "tiny", About: "up to 4 pieces within 4x4 squares", deal: tiny},
	{Name: "narrow", About: "a few pieces on a strip 1 to 4 squares wide", deal: narrow},
	{Name: "sparse", About: "3 to 6 pieces with room to move", deal: sparse},
	{Name: "far-king", About: "the king near a corner, a few knights far from him", deal: farKing, needsKing: true},
	{Name: "crowded", About: "pieces on 30% to 90% of the squares", deal: crowded},
	{Name: "full", About: "a piece on every square", deal: full},
	{Name: "corners", About: "a few pieces in and beside the corners", deal: corners},
	{Name: "impossible", About: "riders that cannot gather", deal: cramped, impossible: true},
}

// For returns the families that have a legal input for j.
func For(j *judge.Judge) []*Family {
	return slices.DeleteFunc(slices.Clone(All), func(f *Family) bool {
		return f.needsKing && !j.HasKing || f.impossible && j.MustGather
	})
}

// Find returns the family of that name, which must have a legal input for j.
func Find(j *judge.Judge, name string) (*Family, error) {
	var names []string
	for _, f := range For(j) {
		if strings.EqualFold(strings.ReplaceAll(name, " ", "-"), f.Name) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("%s has no family %q: its families are %s", j.Format, name, strings.Join(names, ", "))
}

// Draw returns an input of the family. Where the judge allows it, that is several
// unlike cases, so that what a program fails to reset between them shows.
func (f *Family) Draw(j *judge.Judge, r *Random) judge.Test {
	return f.drawCases(j, r, min(r.between(3, 8), j.MaxCases))
}

// DrawCase returns an input of one case.
func (f *Family) DrawCase(j *judge.Judge, r *Random) judge.Test {
	for {
		d := &dealer{Random: r, judge: j}
		test, err := j.Test(d.problem(f.deal(d)))
		if err == nil && (!f.impossible || test.Costs[0] == judge.Impossible) {
			return test
		}
	}
}

func (f *Family) drawCases(j *judge.Judge, r *Random, n int) judge.Test {
	test := f.DrawCase(j, r)
	if n == 1 {
		return test
	}
	cases := test.Cases
	for len(cases) < n {
		cases = append(cases, f.DrawCase(j, r).Cases...)
	}
	return j.MustTest(cases...)
}

func tiny(d *dealer) []muster.Square {
	return sample(d.Random, d.area(d.between(1, 4), d.between(1, 4)), d.between(1, 4))
}

func narrow(d *dealer) []muster.Square {
	width, height := d.sides(5)
	if thin := d.between(1, 4); d.oneIn(2) {
		width = thin
	} else {
		height = thin
	}
	return sample(d.Random, d.area(width, height), d.between(2, 6))
}

func cramped(d *dealer) []muster.Square {
	if d.oneIn(2) {
		return tiny(d)
	}
	return narrow(d)
}

func sparse(d *dealer) []muster.Square {
	return sample(d.Random, d.area(d.sides(5)), d.between(3, 6))
}

// farKing keeps to a few knights, since in a crowd one always passes near the king.
func farKing(d *dealer) []muster.Square {
	squares := d.area(d.sides(min(d.judge.Columns.Max, d.judge.Rows.Max) * 2 / 3))
	king := sample(d.Random, d.nearCorners(squares), 1)[0]
	reach := min(d.width, d.height) / 3
	squares = slices.DeleteFunc(squares, func(s muster.Square) bool {
		return max(s.X-king.X, king.X-s.X) <= reach || max(s.Y-king.Y, king.Y-s.Y) <= reach
	})
	return append([]muster.Square{king}, sample(d.Random, squares, d.between(2, 5))...)
}

func crowded(d *dealer) []muster.Square {
	squares := d.area(d.sides(3))
	return sample(d.Random, squares, len(squares)*d.between(30, 90)/100)
}

func full(d *dealer) []muster.Square { return d.fill(d.area(d.sides(3))) }

func corners(d *dealer) []muster.Square {
	return sample(d.Random, d.nearCorners(d.area(d.sides(3))), d.between(2, 5))
}
