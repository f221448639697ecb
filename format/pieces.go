package format

import (
	"errors"
	"fmt"

	"example.com/muster"
)

// addPiece adds a piece written at an offset. Its square and speed have been checked.
func (r *reading) addPiece(p muster.Piece, at int64) *Error {
	l := &r.pieces
	if l.len() == r.options.MaxPieces {
		return r.pastLimit(at, int64(r.options.MaxPieces), "pieces")
	}
	if p.Passenger = p.Passenger && !r.options.NoRide; p.Passenger {
		if l.hasPassenger {
			return r.errorf(at, "%w: with --no-ride, every passenger is an ordinary piece", r.secondPassenger())
		}
		l.hasPassenger = true
	}
	l.add(p)
	if l.fussyAt.Line > 0 || !p.Passenger && (p.Kind == muster.Knight || p.Kind == muster.King || p.Kind == muster.Wazir) {
		return nil
	}
	l.fussy, l.fussyAt = p, r.Pos(at)
	return r.checkFussyPiece()
}

func (r *reading) secondPassenger() error {
	if r.format == CSV || r.format == JSON {
		return muster.ErrTwoPassengers
	}
	return fmt.Errorf("a second king, but %w", muster.ErrTwoPassengers)
}

// checkFussyPiece refuses a piece for which the board, if known, is too large.
func (r *reading) checkFussyPiece() *Error {
	board := r.current.Problem.Board
	if r.pieces.fussyAt.Line == 0 || board == nil || checkSearchable(board.Width(), board.Height()) == nil {
		return nil
	}
	piece := r.pieces.fussy
	piece.At = muster.Square{} // its own may not be known yet, and so large a board has no walls
	err := muster.Problem{Board: board, Pieces: []muster.Piece{piece}}.Validate()
	if fault, ok := errors.AsType[*muster.PieceError](err); ok {
		return r.errorAt(r.pieces.fussyAt, fault.Err)
	}
	return nil
}

func checkSpeed(speed int) error {
	switch {
	case speed < 0:
		return fmt.Errorf("%w %d", muster.ErrBadSpeed, speed)
	case speed == 0:
		return errors.New("the speed is 0, but must be 1 or more")
	case speed > muster.MaxSpeed:
		return &muster.LimitError{What: "jumps a move (speed)", Limit: muster.MaxSpeed}
	}
	return nil
}
