// Package family draws random legal inputs for a judge. Uniformly random boards seldom show a fault, so
// each family of inputs aims at one kind of fault.
package family

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/stress/judge"
)

// A Family is a kind of input.
type Family struct {
	Name  string
	About string
	Crowd bool // its cases have many pieces

	place      func(*generator) []muster.Square
	needsKing  bool
	impossible bool // only cases that cannot gather are kept
}

var All = []*Family{
	{Name: "tiny", About: "up to 4 pieces within 4x4 squares", place: tiny},
	{Name: "narrow", About: "a few pieces on a strip 1 to 4 squares wide", place: narrow},
	{Name: "sparse", About: "3 to 6 pieces with room to move", place: sparse},
	{Name: "far-king", About: "the king near a corner, a few knights far from him", place: farKing, needsKing: true},
	{Name: "crowded", About: "pieces on 30% to 90% of the squares", Crowd: true, place: crowded},
	{Name: "full", About: "a piece on every square", Crowd: true, place: full},
	{Name: "corners", About: "a few pieces in and beside the corners", place: corners},
	{Name: "impossible", About: "riders that cannot gather", place: tinyOrNarrow, impossible: true},
}

// For returns the families that have a legal input for j.
func For(j *judge.Judge) []*Family {
	return slices.DeleteFunc(slices.Clone(All), func(f *Family) bool {
		return f.needsKing && !j.HasKing || f.impossible && j.MustGather || j.Whole != nil && !f.suits(j)
	})
}

// suits reports whether the family can give a case within a subtask's limits, by trying it many times.
func (f *Family) suits(j *judge.Judge) bool {
	r := rand.New(rand.NewPCG(0, 0))
	for range 200 {
		if _, ok := f.tryCase(j, r); ok {
			return true
		}
	}
	return false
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
	owner := j.Format.String()
	if j.Whole != nil {
		owner += " within these limits"
	}
	return nil, fmt.Errorf("%s has no family %q: its families are %s", owner, name, strings.Join(names, ", "))
}

// Draw returns an input of the family. If the judge allows, the input has several different cases, to
// catch a program that fails to reset something between them.
func (f *Family) Draw(j *judge.Judge, r *rand.Rand) judge.Test {
	var cases []muster.Problem
	for range min(3+r.IntN(6), j.MaxCases) {
		cases = append(cases, f.DrawCase(j, r).Cases...)
	}
	test := j.MustTest(cases...)
	test.Source = f.Name
	return test
}

// DrawCase returns an input of one case.
func (f *Family) DrawCase(j *judge.Judge, r *rand.Rand) judge.Test {
	for {
		if test, ok := f.tryCase(j, r); ok {
			return test
		}
	}
}

func (f *Family) tryCase(j *judge.Judge, r *rand.Rand) (test judge.Test, ok bool) {
	g := &generator{random: r, judge: j}
	test, err := j.Test(g.problem(f.place(g)))
	return test, err == nil && (!f.impossible || test.Costs[0] == judge.Impossible)
}

func tiny(g *generator) []muster.Square {
	return g.sample(g.area(g.between(1, 4), g.between(1, 4)), g.between(1, 4))
}

func narrow(g *generator) []muster.Square {
	width, height := g.sides(5)
	if thin := g.between(1, 4); g.random.IntN(2) == 0 {
		width = thin
	} else {
		height = thin
	}
	return g.sample(g.area(width, height), g.between(2, 6))
}

func tinyOrNarrow(g *generator) []muster.Square {
	if g.random.IntN(2) == 0 {
		return tiny(g)
	}
	return narrow(g)
}

func sparse(g *generator) []muster.Square {
	return g.sample(g.area(g.sides(5)), g.between(3, 6))
}

// farKing uses only a few knights, since in a crowd some knight always passes near the king.
func farKing(g *generator) []muster.Square {
	squares := g.area(g.sides(min(g.judge.Columns.Max, g.judge.Rows.Max) * 2 / 3))
	king := g.sample(g.nearCorners(), 1)[0]
	reach := min(g.width, g.height) / 3
	squares = slices.DeleteFunc(squares, func(s muster.Square) bool {
		return max(s.X-king.X, king.X-s.X) <= reach || max(s.Y-king.Y, king.Y-s.Y) <= reach
	})
	return append([]muster.Square{king}, g.sample(squares, g.between(2, 5))...)
}

func crowded(g *generator) []muster.Square {
	squares := g.area(g.sides(3))
	return g.sample(squares, max(len(squares)*g.between(30, 90)/100, 1))
}

func full(g *generator) []muster.Square { return g.fill(g.area(g.sides(3))) }

func corners(g *generator) []muster.Square {
	g.area(g.sides(3))
	return g.sample(g.nearCorners(), g.between(2, 5))
}
