// Package json reads and writes problems, results and plans in JSON.
package json

import (
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

const (
	keyWidth = iota
	keyHeight
	keyRows
	keyPieces
	keyObjective
	keyCornerCutting
	keyMeetAt
	keySchema
)

const (
	keyAt = iota
	keyKind
	keySpeed
	keyPassenger
	keyName
)

var (
	problemKeys = []string{"width", "height", "rows", "pieces", "objective", "cornerCutting", "meetAt", "$schema"}
	pieceKeys   = []string{"at", "kind", "speed", "passenger", "name"}
)

// Format is one problem, an array of them, or one a line.
var Format = draft.Format{
	Name:      "json",
	Recognise: recognise,
	Open: func(d *draft.Draft) (draft.Parser, *lex.Error) {
		return &parser{tokens: tokens{Lexer: &d.Lexer}}, d.SkipTitles(func(line string) bool { return strings.Contains(line, "{") })
	},
	Writer: &draft.Writer{Misfit: func(*muster.Problem) string { return "" }, Write: writeProblem},
}

// recognise leaves TopCoder's braces and PGN's tags to their own formats.
func recognise(d *draft.Draft) bool {
	d.SkipPossibleTitles()
	c := d.SkipSpace()
	return c == '{' && !drawing.InBraces(&d.Lexer) || c == '[' && !scan.IsLetter(d.Peek(1))
}

type parser struct {
	tokens
	stream stream
	sides  [2]int // by keyWidth and keyHeight; 0 until given

	// Keys come in any order, so squares may have to wait for the board.
	earlyPieces, meetAt placeQueue
}

func (p *parser) More(d *draft.Draft) (bool, *lex.Error) { return p.stream.next(&p.tokens) }

func (p *parser) Read(d *draft.Draft) *lex.Error {
	if d.Case == 1 {
		if err := p.stream.open(&p.tokens); err != nil {
			return err
		}
	}
	p.sides = [2]int{}
	p.earlyPieces.reset()
	p.meetAt.reset()
	d.Problem.Board = d.Options.Board
	given, err := p.object("a problem", problemKeys, func(key int) *lex.Error { return p.field(d, key) })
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
	if d.Problem.Board == nil {
		return d.Errorf(d.Offset()-1, "the problem %w", draft.ErrNoBoard).WithHint(`give "width" and "height", or "rows", or use --board or --map`)
	}
	return p.placeWaiting(d)
}

func (p *parser) field(d *draft.Draft, key int) (err *lex.Error) {
	problem, at := &d.Problem, d.Offset()
	switch key {
	case keyWidth, keyHeight, keyRows:
		switch {
		case d.Options.Board != nil:
			return d.BoardTwice(at, d.Format)
		case problem.Board != nil || key == keyRows && p.sides != [2]int{}:
			return d.Errorf(at, `the board is given twice: "rows" takes the place of "width" and "height"`)
		case key == keyRows:
			return p.rows(d)
		}
		return p.side(d, key)
	case keyPieces:
		return p.array("the pieces", func() *lex.Error { return p.piece(d) })
	case keyObjective:
		problem.Objective, err = p.objective()
	case keyCornerCutting:
		var cutting bool
		cutting, err = p.boolean()
		problem.NoCornerCutting = !cutting
	case keySchema: // it is for editors
		_, err = p.quoted("a URL in quotes")
	case keyMeetAt:
		err = p.array("the meeting squares", func() *lex.Error {
			if p.meetAt.len == d.Options.MaxPieces {
				return d.PastLimit(d.Offset(), int64(d.Options.MaxPieces), "meeting squares")
			}
			pos := d.Pos(d.Offset())
			square, err := p.place()
			p.meetAt.push(square, pos)
			return err
		})
		if err == nil && p.meetAt.len == 0 {
			return d.Errorf(at, `"meetAt" allows no square`).WithHint("leave it out to allow every square")
		}
	}
	return err
}

func (p *parser) side(d *draft.Draft, key int) *lex.Error {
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

func (p *parser) rows(d *draft.Draft) *lex.Error {
	var canvas drawing.Canvas
	rows := drawing.NewRowParser(d, &canvas)
	rows.Alphabet = &drawing.Walls
	err := p.array("the rows", rows.QuotedRow)
	if err == nil {
		err = canvas.Finish(d)
	}
	return err
}

func (p *parser) piece(d *draft.Draft) *lex.Error {
	piece := muster.Piece{Speed: 1}
	var square draft.Place
	var squareAt int64
	var name string
	given, fault := p.object("a piece", pieceKeys, func(key int) (fault *lex.Error) {
		var text []byte
		var err error
		at := d.Offset()
		switch key {
		case keyAt:
			squareAt = at
			square, fault = p.place()
		case keyKind:
			if text, fault = p.quoted("a kind in quotes"); fault == nil {
				piece.Kind, err = d.ParseKind(text)
			}
		case keySpeed:
			if piece.Speed, fault = p.whole(); fault == nil {
				err = d.CheckSpeed(piece.Speed)
			}
		case keyPassenger:
			piece.Passenger, fault = p.boolean()
		case keyName:
			text, fault = p.quoted("a name in quotes")
			name = string(text)
		}
		if err != nil {
			return d.Errorf(at, "%w", err)
		}
		return fault
	})
	if fault == nil {
		fault = p.require("a piece", pieceKeys, given, 1<<keyAt)
	}
	if fault != nil {
		return fault
	}
	if board := d.Problem.Board; board == nil {
		p.earlyPieces.push(square, d.Pos(squareAt))
	} else {
		var hint string
		var err error
		if piece.At, hint, err = square.On(board); err != nil {
			return d.Misplaced(d.Pos(squareAt), draft.PieceLabel(d.Pieces.Len(), name), hint, err)
		}
	}
	if fault = d.AddPiece(piece, squareAt); fault == nil {
		d.Pieces.NameLast(name)
	}
	return fault
}

// placeWaiting puts on the board the squares that have waited for it.
func (p *parser) placeWaiting(d *draft.Draft) *lex.Error {
	problem := &d.Problem
	pieces, names := d.Pieces.All()
	for i := range p.earlyPieces.len {
		written, at := p.earlyPieces.pop()
		square, hint, err := written.On(problem.Board)
		if err != nil {
			name := ""
			if names != nil {
				name = names[i]
			}
			return d.Misplaced(at, draft.PieceLabel(i, name), hint, err)
		}
		pieces[i].At = square
	}
	for range p.meetAt.len {
		written, at := p.meetAt.pop()
		square, hint, err := written.On(problem.Board)
		if err != nil {
			return d.Misplaced(at, "meetAt", hint, err)
		}
		d.AllowMeeting(square)
	}
	return nil
}

// place reads "d4" or [x, y].
func (t *tokens) place() (draft.Place, *lex.Error) {
	if t.Peek(0) == '[' {
		square, err := t.square()
		return draft.Place{Square: square}, err
	}
	name, err := t.quoted(`a square such as "d4" or [3, 4]`)
	return draft.NamedPlace(string(name)), err
}
