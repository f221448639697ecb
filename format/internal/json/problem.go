// Package json reads and writes problems, results and plans in JSON.
package json

import (
	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// Format is one problem, an array of them, or one a line.
var Format = draft.Format{
	Name:      "json",
	Recognise: recognise,
	Open:      open,
	Writer:    &draft.Writer{Misfit: func(*muster.Problem) string { return "" }, Write: writeProblem},
}

// recognise leaves TopCoder's braces and PGN's tags to their own formats.
func recognise(d *draft.Draft) bool {
	d.SkipPossibleTitles()
	c := d.SkipSpace()
	return c == '{' && !drawing.InBraces(&d.Lexer) || c == '[' && !scan.IsLetter(d.Peek(1))
}

func open(d *draft.Draft) (draft.Parser, *lex.Error) {
	p := &parser{tokens: tokens{Lexer: &d.Lexer}}
	if err := d.SkipTitles(lex.HasBrace); err != nil {
		return nil, err
	}
	return p, p.stream.open(&p.tokens)
}

const (
	keyWidth = iota
	keyHeight
	keyRows
	keyPieces
	keyObjective
	keyCornerCutting
	keyMeetAt
	keyCosts
	keyDiagonal
	keyCharge
	keyDecimals
	keyScale
	keyTurns
	keyLayout
	keySchema
)

var problemKeys = []string{
	"width", "height", "rows", "pieces", "objective", "cornerCutting", "meetAt",
	"costs", "diagonal", "charge", "decimals", "scale", "turns", "layout", "$schema",
}

// A parser reads problems. Keys come in any order and many bear on the board, so it
// builds the board at the closing brace, and the squares wait until then.
type parser struct {
	tokens
	stream stream

	sides         [2]int // by keyWidth and keyHeight; 0 until given
	rows          rows
	rules         draft.Rules
	cornerCutting bool
	pieces        waitingPieces
	meetAt        placeQueue
}

func (p *parser) More(*draft.Draft) (bool, *lex.Error) { return p.stream.next(&p.tokens) }

func (p *parser) Read(d *draft.Draft) *lex.Error {
	p.sides, p.rows, p.rules = [2]int{}, rows{}, draft.Rules{}
	p.pieces.reset()
	p.meetAt.reset()
	if b := d.Options.Board; b != nil && b.Uniform() {
		d.Problem.Board = b // for now, to refuse at once a piece for which it is too large
	}
	given, err := p.object("a problem", problemKeys, func(key int) *lex.Error { return p.field(d, key) })
	if err == nil && given.has(keyRows) {
		err = p.rows.use(d, &p.rules)
	}
	if err != nil {
		return err
	}
	needed := keySet(1 << keyPieces)
	if given.has(keyWidth) || given.has(keyHeight) {
		needed |= 1<<keyWidth | 1<<keyHeight
	}
	if err := p.require("a problem", problemKeys, given, needed); err != nil {
		return err
	}
	switch {
	case given.has(keyRows):
	case given.has(keyWidth):
		err = d.UseBoard(d.Problem.Board, &p.rules)
	case d.HasBoard():
		err = d.UseGivenBoard(&p.rules)
	default:
		err = d.Errorf(d.Offset()-1, "the problem %w", draft.ErrNoBoard).WithHint(`give "width" and "height", or "rows", or use --board or --map`)
	}
	if err != nil {
		return err
	}
	if given.has(keyCornerCutting) {
		d.Problem.NoCornerCutting = !p.cornerCutting
	}
	if err := p.pieces.place(d); err != nil {
		return err
	}
	return p.placeMeetAt(d)
}

func (p *parser) field(d *draft.Draft, key int) (err *lex.Error) {
	switch at := d.Offset(); key {
	case keyWidth, keyHeight, keyRows:
		switch {
		case d.HasBoard():
			return d.BoardTwice(at, d.Format)
		case p.rows.given || key == keyRows && p.sides != [2]int{}:
			return d.Errorf(at, `the board is given twice: "rows" takes the place of "width" and "height"`)
		case key == keyRows:
			return p.rows.read(&p.tokens)
		}
		return p.readSide(d, key)
	case keyPieces:
		return p.array("the pieces", func() *lex.Error { return p.pieces.read(d, &p.tokens) })
	case keyObjective:
		d.Problem.Objective, err = p.objective()
	case keyCornerCutting:
		p.cornerCutting, err = p.boolean()
	case keyTurns:
		d.Problem.Turns, err = p.boolean()
	case keyMeetAt:
		return p.readMeetAt(d)
	case keySchema: // it is for editors
		_, err = p.quoted("a URL in quotes")
	default:
		return p.readRule(key)
	}
	return err
}

func (p *parser) readSide(d *draft.Draft, key int) *lex.Error {
	at := d.Offset()
	side, fault := p.whole()
	switch p.sides[key] = side; {
	case fault != nil:
		return fault
	case side < 1:
		return d.Errorf(at, "%w: the %s is %d", muster.ErrBadBoard, problemKeys[key], side)
	case side > muster.MaxOpenSide:
		return d.PastLimit(at, muster.MaxOpenSide, "squares a side")
	case p.sides[keyWidth] == 0 || p.sides[keyHeight] == 0:
		return nil
	}
	var err error
	if d.Problem.Board, err = d.OpenBoard(p.sides[keyWidth], p.sides[keyHeight]); err != nil {
		return d.Errorf(at, "%w", err)
	}
	return nil
}

func (p *parser) readMeetAt(d *draft.Draft) *lex.Error {
	at := d.Offset()
	err := p.array("the meeting squares", func() *lex.Error {
		if p.meetAt.len == d.Options.MaxPieces {
			return d.PastLimit(d.Offset(), int64(d.Options.MaxPieces), "meeting squares")
		}
		pos := d.Pos(d.Offset())
		place, err := p.place(d)
		p.meetAt.push(place, pos)
		return err
	})
	if err == nil && p.meetAt.len == 0 {
		return d.Errorf(at, `"meetAt" allows no square`).WithHint("leave it out to allow every square")
	}
	return err
}

func (p *parser) placeMeetAt(d *draft.Draft) *lex.Error {
	for range p.meetAt.len {
		place, at := p.meetAt.pop()
		square, hint, err := d.Meeting(place)
		if err != nil {
			return d.Misplaced(at, "meetAt", hint, err)
		}
		d.AllowMeeting(square)
	}
	return nil
}
