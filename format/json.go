package format

import (
	"slices"

	"example.com/muster"
)

const (
	keyWidth = iota
	keyHeight
	keyRows
	keyPieces
	keyObjective
	keyCornerCutting
	keyMeetAt
)

const (
	keyAt = iota
	keyKind
	keySpeed
	keyPassenger
	keyName
)

var (
	problemKeys = []string{"width", "height", "rows", "pieces", "objective", "cornerCutting", "meetAt"}
	pieceKeys   = []string{"at", "kind", "speed", "passenger", "name"}
)

// jsonParser reads problems in JSON.
type jsonParser struct {
	stream jsonStream
	sides  [2]int // by keyWidth and keyHeight; 0 until given

	// Keys come in any order, so squares may have to wait for the board.
	earlyPieces, meetAt placeQueue
}

func (p *jsonParser) more(r *reading) (bool, *Error) { return p.stream.next(&r.source) }

func (p *jsonParser) read(r *reading) *Error {
	if r.number == 1 {
		if err := p.stream.open(&r.source); err != nil {
			return err
		}
	}
	p.sides = [2]int{}
	p.earlyPieces.reset()
	p.meetAt.reset()
	r.current.Problem.Board = r.options.Board
	given, err := r.jsonObject("a problem", problemKeys, func(key int) *Error { return p.field(r, key) })
	if err != nil {
		return err
	}
	needed := keySet(1 << keyPieces)
	if given.has(keyWidth) || given.has(keyHeight) {
		needed |= 1<<keyWidth | 1<<keyHeight
	}
	if err := r.require("a problem", problemKeys, given, needed); err != nil {
		return err
	}
	if r.current.Problem.Board == nil {
		return r.errorf(r.Offset()-1, "the problem has no board").hint(`give "width" and "height", or "rows", or use --board or --map`)
	}
	return p.placeWaiting(r)
}

func (p *jsonParser) field(r *reading, key int) (err *Error) {
	problem, at := &r.current.Problem, r.Offset()
	switch key {
	case keyWidth, keyHeight, keyRows:
		switch {
		case r.options.Board != nil:
			return r.boardTwice(at, JSON)
		case problem.Board != nil || key == keyRows && p.sides != [2]int{}:
			return r.errorf(at, `the board is given twice: "rows" takes the place of "width" and "height"`)
		case key == keyRows:
			return p.rows(r)
		}
		return p.side(r, key)
	case keyPieces:
		return r.jsonArray("the pieces", func() *Error { return p.piece(r) })
	case keyObjective:
		problem.Objective, err = r.jsonObjective()
	case keyCornerCutting:
		var cutting bool
		cutting, err = r.jsonBool()
		problem.NoCornerCutting = !cutting
	case keyMeetAt:
		err = r.jsonArray("the meeting squares", func() *Error {
			if p.meetAt.len == r.options.MaxPieces {
				return r.pastLimit(r.Offset(), int64(r.options.MaxPieces), "meeting squares")
			}
			pos := r.Pos(r.Offset())
			square, err := r.jsonPlace()
			p.meetAt.push(square, pos)
			return err
		})
		if err == nil && p.meetAt.len == 0 {
			return r.errorf(at, `"meetAt" allows no square`).hint("leave it out to allow every square")
		}
	}
	return err
}

func (p *jsonParser) side(r *reading, key int) *Error {
	at := r.Offset()
	side, fault := r.jsonInt()
	switch p.sides[key] = side; {
	case fault != nil:
		return fault
	case side < 1:
		return r.errorf(at, "%w: the %s is %d", muster.ErrBadBoard, problemKeys[key], side)
	case side > muster.MaxOpenSide:
		return r.pastLimit(at, muster.MaxOpenSide, "squares a side")
	case p.sides[keyWidth] == 0 || p.sides[keyHeight] == 0:
		return nil
	}
	var err error
	if r.current.Problem.Board, err = r.drawing.open.get(p.sides[keyWidth], p.sides[keyHeight]); err != nil {
		return r.errorf(at, "%w", err)
	}
	return nil
}

func (p *jsonParser) rows(r *reading) *Error {
	r.drawing.reset()
	pen := pen{source: &r.source, drawing: &r.drawing, alphabet: &wallAlphabet}
	err := r.jsonArray("the rows", pen.quotedRow)
	if err == nil {
		r.current.Problem.Board, err = pen.board()
	}
	return err
}

func (p *jsonParser) piece(r *reading) *Error {
	piece := muster.Piece{Speed: 1}
	var square place
	var squareAt int64
	var name string
	given, fault := r.jsonObject("a piece", pieceKeys, func(key int) (fault *Error) {
		var text []byte
		var err error
		at := r.Offset()
		switch key {
		case keyAt:
			squareAt = at
			square, fault = r.jsonPlace()
		case keyKind:
			if text, fault = r.jsonString("a kind in quotes"); fault == nil {
				piece.Kind, err = r.kinds.parse(text)
			}
		case keySpeed:
			if piece.Speed, fault = r.jsonInt(); fault == nil {
				err = checkSpeed(piece.Speed)
			}
		case keyPassenger:
			piece.Passenger, fault = r.jsonBool()
		case keyName:
			text, fault = r.jsonString("a name in quotes")
			name = string(text)
		}
		if err != nil {
			return r.errorf(at, "%w", err)
		}
		return fault
	})
	if fault == nil {
		fault = r.require("a piece", pieceKeys, given, 1<<keyAt)
	}
	if fault != nil {
		return fault
	}
	if board := r.current.Problem.Board; board == nil {
		p.earlyPieces.push(square, r.Pos(squareAt))
	} else {
		var hint string
		var err error
		if piece.At, hint, err = square.on(board); err != nil {
			return r.misplaced(r.Pos(squareAt), pieceLabel(r.pieces.len(), name), hint, err)
		}
	}
	if fault = r.addPiece(piece, squareAt); fault == nil {
		r.pieces.nameLast(name)
	}
	return fault
}

// placeWaiting puts on the board the squares that have waited for it.
func (p *jsonParser) placeWaiting(r *reading) *Error {
	problem := &r.current.Problem
	pieces, names := r.pieces.all()
	for i := range p.earlyPieces.len {
		written, at := p.earlyPieces.pop()
		square, hint, err := written.on(problem.Board)
		if err != nil {
			name := ""
			if names != nil {
				name = names[i]
			}
			return r.misplaced(at, pieceLabel(i, name), hint, err)
		}
		pieces[i].At = square
	}
	r.meetAt = slices.Grow(r.meetAt[:0], p.meetAt.len)
	for range p.meetAt.len {
		written, at := p.meetAt.pop()
		square, hint, err := written.on(problem.Board)
		if err != nil {
			return r.misplaced(at, "meetAt", hint, err)
		}
		r.meetAt = append(r.meetAt, square)
		problem.MeetAt = r.meetAt
	}
	return nil
}

// jsonPlace reads "d4" or [x, y].
func (s *source) jsonPlace() (place, *Error) {
	if s.Peek(0) == '[' {
		square, err := s.jsonSquare()
		return place{square: square}, err
	}
	name, err := s.jsonString(`a square such as "d4" or [3, 4]`)
	return namedPlace(string(name)), err
}
