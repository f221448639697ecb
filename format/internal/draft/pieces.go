package draft

import (
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
)

// pieceChecks remember what the library has accepted. The rules about pieces are the
// library's, and a crowd has few different ones, so it is asked about each only once.
type pieceChecks struct {
	board *muster.Board
	kinds []muster.Kind // the last few that it has accepted on that board
	speed int           // the greatest

	passenger *muster.Piece // of this case, or nil
	unplaced  bool          // a piece of this case came before its board

	saved muster.Piece    // what passenger points to
	asked [2]muster.Piece // room for a question
}

// AddPiece adds a piece that is written at a recent offset. If the draft has its
// board, the piece's square is known to be open.
func (d *Draft) AddPiece(p muster.Piece, at int64) *lex.Error {
	if d.Pieces.Len() == d.Options.MaxPieces {
		return d.PastLimit(at, int64(d.Options.MaxPieces), "pieces")
	}
	p.Passenger = p.Passenger && !d.Options.NoRide
	c := &d.checked
	if c.unplaced = c.unplaced || d.Problem.Board == nil; p.Passenger || !d.accepted(p.Kind) {
		if err := d.checkPiece(p); err != nil {
			return d.Errorf(at, "%w", err)
		}
	}
	if p.Passenger {
		c.saved, c.passenger = p, &c.saved
	}
	d.Pieces.add(p)
	return nil
}

func (d *Draft) accepted(kind muster.Kind) bool {
	return d.checked.board == d.Problem.Board && slices.Contains(d.checked.kinds, kind)
}

// checkPiece asks the library whether p may join the passenger on the draft's board.
func (d *Draft) checkPiece(p muster.Piece) error {
	const mostKinds = 16
	c, board := &d.checked, d.Problem.Board
	if board == nil {
		board, p.At = d.anyBoard(), muster.Square{}
	}
	pieces := c.asked[:0]
	if c.passenger != nil {
		pieces = append(pieces, *c.passenger)
		pieces[0].At = p.At
	}
	err := objection(board, append(pieces, p))
	if errors.Is(err, muster.ErrTwoPassengers) {
		if p.Kind == muster.King && c.passenger.Kind == muster.King {
			err = fmt.Errorf("a second king, but %w", err)
		}
		return fmt.Errorf("%w: with --no-ride, every passenger is an ordinary piece", err)
	}
	if c.board != d.Problem.Board || len(c.kinds) == mostKinds {
		c.board, c.kinds = d.Problem.Board, c.kinds[:0]
	}
	if err == nil && !slices.Contains(c.kinds, p.Kind) {
		c.kinds = append(c.kinds, p.Kind)
	}
	return err
}

// CheckSpeed refuses a speed as written. Only in Go does 0 stand for 1.
func (d *Draft) CheckSpeed(speed int) error {
	c := &d.checked
	switch {
	case speed == 0:
		return errors.New("the speed is 0, but must be 1 or more")
	case 0 < speed && speed <= c.speed:
		return nil
	}
	err := objection(d.anyBoard(), append(c.asked[:0], muster.Piece{Speed: speed}))
	if err == nil {
		c.speed = speed
	}
	return err
}

// anyBoard stands in for a board that is not known yet. It allows every piece.
func (d *Draft) anyBoard() *muster.Board {
	board, _ := d.OpenBoard(16, 16)
	return board
}

// objection returns what the library finds wrong with the pieces, without saying which is at fault.
func objection(board *muster.Board, pieces []muster.Piece) error {
	err := muster.Problem{Board: board, Pieces: pieces}.Validate()
	if fault, ok := errors.AsType[*muster.PieceError](err); ok {
		return fault.Err
	}
	return err
}
