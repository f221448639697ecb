package json

import (
	"errors"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

const (
	keyAt = iota
	keyKind
	keySpeed
	keyPassenger
	keyName
	keyClass
	keyWeight
)

var pieceKeys = []string{"at", "kind", "speed", "passenger", "name", "class", "weight"}

// waitingPieces holds what a piece cannot have until there is a board: its square,
// its class, and its kind if it names none. The rest is in the draft.
type waitingPieces struct {
	places  placeQueue
	extras  numberQueue // for each: twice its class's number in classes, plus 1 if it has a kind
	classes []namedClass
}

// A namedClass is a class as written, and where that first was. Number 0 is no class.
type namedClass struct {
	name string
	at   scan.Pos
}

func (w *waitingPieces) reset() {
	w.places.reset()
	w.extras.reset()
	w.classes = append(w.classes[:0], namedClass{})
}

func (w *waitingPieces) read(d *draft.Draft, t *tokens) *lex.Error {
	piece := muster.Piece{Speed: 1}
	var place draft.Place
	var placeAt scan.Pos
	var name string
	var class int
	given, fault := t.object("a piece", pieceKeys, func(key int) (fault *lex.Error) {
		var text []byte
		var err error
		at := d.Offset()
		switch key {
		case keyAt:
			placeAt = d.Pos(at)
			place, fault = t.place(d)
		case keyKind:
			if text, fault = t.quoted("a kind in quotes"); fault == nil {
				piece.Kind, err = d.ParseKind(text)
			}
		case keySpeed:
			if piece.Speed, fault = t.whole(); fault == nil {
				err = d.CheckSpeed(piece.Speed)
			} else if errors.Is(fault.Err, scan.ErrNotWhole) {
				fault.WithHint(draft.FractionalSpeed)
			}
		case keyWeight:
			var weight int
			if weight, fault = t.whole(); fault == nil {
				piece.Weight, err = d.Weight(weight)
			}
		case keyPassenger:
			piece.Passenger, fault = t.boolean()
		case keyName:
			text, fault = t.quoted("a name in quotes")
			name = string(text)
		case keyClass:
			class, fault = w.readClass(t)
		}
		if err != nil {
			return d.Errorf(at, "%w", err)
		}
		return fault
	})
	if fault == nil {
		fault = t.require("a piece", pieceKeys, given, 1<<keyAt)
	}
	if fault == nil {
		fault = d.AddPiece(piece, placeAt.Offset)
	}
	if fault != nil {
		return fault
	}
	d.Pieces.NameLast(name)
	w.places.push(place, placeAt)
	w.extras.push(2*int64(class) + int64(given>>keyKind&1))
	return nil
}

// readClass reads the name of a class, and returns its number in w.classes.
func (w *waitingPieces) readClass(t *tokens) (int, *lex.Error) {
	at := t.Pos(t.Offset())
	name, err := t.quoted("a class in quotes")
	if err != nil {
		return 0, err
	}
	for i := 1; i < len(w.classes); i++ {
		if strings.EqualFold(w.classes[i].name, string(name)) {
			return i, nil
		}
	}
	if len(w.classes) > muster.MaxClasses {
		return 0, t.PastLimit(at.Offset, muster.MaxClasses, "classes")
	}
	w.classes = append(w.classes, namedClass{string(name), at})
	return len(w.classes) - 1, nil
}

// place completes the draft's pieces, now that it has its board.
func (w *waitingPieces) place(d *draft.Draft) *lex.Error {
	var classes [muster.MaxClasses + 1]muster.Class
	for i := 1; i < len(w.classes); i++ {
		var err error
		if classes[i], err = d.Board.ParseClass(w.classes[i].name); err != nil {
			return d.BadClass(w.classes[i].at, err)
		}
	}
	pieces, names := d.Pieces.All()
	for i := range pieces {
		piece, extra := &pieces[i], w.extras.pop()
		if piece.Class = classes[extra/2]; extra%2 == 0 {
			piece.Kind = d.DefaultKind()
		}
		place, at := w.places.pop()
		square, hint, err := d.Start(place, piece.Class)
		if err != nil {
			name := ""
			if names != nil {
				name = names[i]
			}
			return d.Misplaced(at, draft.PieceLabel(i, name), hint, err)
		}
		piece.At = square
		if fault := d.Recheck(*piece, at); fault != nil {
			return fault
		}
	}
	return nil
}

// place reads "d4" or [x, y].
func (t *tokens) place(d *draft.Draft) (p draft.Place, err *lex.Error) {
	switch {
	case t.Peek(0) != '[':
		name, err := t.quoted(`a square such as "d4" or [3, 4]`)
		return draft.NamedPlace(string(name)), err
	case d.Options.World:
		p.Form = draft.ByPoint
		p.X, p.Y, err = pair(t, (*tokens).real)
	default:
		p.Square, err = t.square()
		if m := d.Options.Map; err != nil && errors.Is(err.Err, scan.ErrNotWhole) && m != nil && m.Map.Frame != nil {
			err.WithHint(draft.UseWorld)
		}
	}
	return p, err
}
