// Package json parses problems and plans in JSON.
package json

import (
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/contest"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Format is one problem, an array of them, or one a line.
var Format = syntax.Format{Name: "json", Recognise: recognise, Open: open}

// recognise leaves TopCoder's braces and PGN's tags to their own formats.
func recognise(in *syntax.Input) bool {
	in.SkipPossibleTitles()
	c := in.SkipSpace()
	return c == '{' && !contest.InBraces(in.Scanner) || c == '[' && !scan.IsLetter(in.Peek(1))
}

func open(in *syntax.Input) (syntax.Parser, *diag.Error) {
	p := &parser{tokens: tokens{Scanner: in.Scanner}}
	if err := in.SkipTitles(scan.HasBrace); err != nil {
		return nil, err
	}
	return p, p.stream.open(&p.tokens)
}

// problemKeys start with those that a problem may be required to have.
var problemKeys = []string{
	"width", "height", "pieces", "rows", "meetAt", "costs", "legend", "coordinates", "cellSizes",
	"objective", "cornerCutting", "diagonal", "charge", "decimals", "scale", "turns", "layout", "unit", "$schema",
	"sites", "existing", "within", "gap", "for",
}

const (
	hasSize   keySet = 1 | 2
	hasPieces keySet = 4
)

// ruleKeys are the keys that are rules: what maps.Rules.Set calls each, and how it is written.
var ruleKeys = map[string]struct {
	name  string
	value scalar
}{
	"objective": {"objective", aText}, "cornerCutting": {"corner-cutting", aBoolean}, "diagonal": {"diagonal", aNumber | aText},
	"charge": {"charge", aText}, "decimals": {"decimals", aNumber}, "scale": {"scale", aNumber}, "turns": {"turns", aBoolean},
	"layout": {"layout", aText}, "unit": {"unit", aText},
	"sites": {"sites", aNumber}, "within": {"within", aNumber}, "gap": {"gap", aNumber}, "for": {"for", aText},
}

type parser struct {
	tokens
	stream stream
	sides  [2]int // the width and the height; 0 until given
}

func (p *parser) More(*syntax.Input) (bool, *diag.Error) { return p.stream.next(&p.tokens) }

func (p *parser) Read(in *syntax.Input) *diag.Error {
	p.sides = [2]int{}
	given, err := p.object("a problem", problemKeys, func(key int) *diag.Error { return p.field(in, problemKeys[key]) })
	if err != nil {
		return err
	}
	needed := hasPieces
	if given&hasSize != 0 {
		needed |= hasSize
	}
	if err = p.require("a problem", problemKeys, given, needed); err == nil && in.Board == nil && in.Rows == nil && !in.HasBoard {
		return in.NoBoard(in.Offset()-1, "the problem").Hint(`or give it "width" and "height", or "rows"`)
	}
	return err
}

func (p *parser) field(in *syntax.Input, key string) (err *diag.Error) {
	switch at := in.Offset(); key {
	case "width", "height", "rows":
		switch {
		case in.HasBoard:
			return in.OwnBoard("json")
		case in.Board != nil || in.Rows != nil || key == "rows" && p.sides != [2]int{}:
			return in.Errorf(at, `the board is given twice: "rows" takes the place of "width" and "height"`)
		case key == "rows":
			return p.rows(in)
		}
		return p.side(in, key)
	case "pieces":
		return p.array("the pieces", func() *diag.Error { return p.piece(in) })
	case "meetAt":
		if err = p.places(in, &in.MeetAt); err == nil && in.MeetAt.Len() == 0 {
			return in.Errorf(at, `"meetAt" allows no square`).Hint("leave it out to allow every square")
		}
	case "existing":
		return p.places(in, &in.Existing)
	case "costs":
		in.Rules.Costs, err = p.costs()
	case "legend":
		in.Labels, err = p.legend()
	case "coordinates":
		in.Frame, err = p.frame()
	case "cellSizes":
		in.Rules.CellSizes, err = p.cellSizes()
	case "$schema": // it is for editors
		_, err = p.quoted("a URL in quotes")
	default:
		return p.parsed(ruleKeys[key].value, func(text string) error { return in.Rules.Set(ruleKeys[key].name, text) })
	}
	return err
}

func (p *parser) side(in *syntax.Input, key string) *diag.Error {
	at := in.Offset()
	side, fault := p.whole()
	switch p.sides[slices.Index(problemKeys, key)] = side; {
	case fault != nil:
		return fault
	case side < 1:
		return in.Errorf(at, "%w: the %s is %d", muster.ErrBadBoard, key, side)
	case side > muster.MaxOpenSide:
		return in.PastLimit(at, muster.MaxOpenSide, "squares a side")
	case p.sides[0] == 0 || p.sides[1] == 0:
		return nil
	}
	var err error
	if in.Board, err = in.OpenBoard(p.sides[0], p.sides[1]); err != nil {
		return in.Errorf(at, "%w", err)
	}
	return nil
}

var placeKeys = []string{"at", "name"}

// places reads a list of squares, each of which may be in an object with its name.
func (p *parser) places(in *syntax.Input, list *record.Pieces) *diag.Error {
	return p.array("the squares", func() (err *diag.Error) {
		var place record.Piece
		if p.Peek(0) != '{' {
			err = p.place(list, &place)
		} else {
			err = p.namedPlace(list, &place)
		}
		if err != nil {
			return err
		}
		return in.Add(list, place)
	})
}

func (p *parser) namedPlace(list *record.Pieces, place *record.Piece) *diag.Error {
	given, err := p.object("a place", placeKeys, func(key int) *diag.Error {
		if placeKeys[key] == "at" {
			return p.place(list, place)
		}
		return p.parsed(aText, func(name string) error { list.Names.Put(list.Len(), name); return nil })
	})
	if err != nil {
		return err
	}
	return p.require("a place", placeKeys, given, 1)
}
