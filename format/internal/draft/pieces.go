package draft

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// pieceChecks remember what the library has accepted. The rules about pieces are the
// library's, and a crowd has few different ones, so it is asked about each only once.
type pieceChecks struct {
	board         *muster.Board
	kinds         []muster.Kind // the last few that it has accepted on that board
	speed, weight int           // the greatest that it has accepted

	// What a later piece of this case may clash with: the passenger, or else a piece
	// with a weight, or else the zero piece.
	special muster.Piece

	asked [2]muster.Piece // room for a question
}

// AddPiece adds a piece that is written at a recent offset. If the problem has a board,
// the piece's square is known to be open.
func (d *Draft) AddPiece(p muster.Piece, at int64) *lex.Error {
	if d.Pieces.Len() == d.Options.MaxPieces {
		return d.PastLimit(at, int64(d.Options.MaxPieces), "pieces")
	}
	c := &d.checked
	p.Passenger = p.Passenger && !d.Options.NoRide
	if d.unchecked = d.unchecked || d.Problem.Board == nil; p.Passenger || p.Weight > 1 && c.special.Passenger || !d.accepted(p.Kind) {
		if err := d.checkPiece(p, c.special); err != nil {
			return d.pieceError(d.Pos(at), err)
		}
	}
	if p.Passenger || p.Weight > 1 {
		c.special = p
	}
	d.Pieces.add(p)
	return nil
}

// Recheck checks a piece that was added before the case had its board, and is now in its place.
func (d *Draft) Recheck(p muster.Piece, at scan.Pos) *lex.Error {
	if p.Passenger || !d.accepted(p.Kind) {
		if err := d.checkPiece(p, muster.Piece{}); err != nil {
			return d.pieceError(at, err)
		}
	}
	return nil
}

func (d *Draft) accepted(kind muster.Kind) bool {
	return d.checked.board == d.Problem.Board && slices.Contains(d.checked.kinds, kind)
}

// checkPiece asks the library whether p may stand on the problem's board, beside a
// piece that has the other's weight, and is a passenger if that is.
func (d *Draft) checkPiece(p, other muster.Piece) error {
	const mostKinds = 16
	c, board := &d.checked, d.Problem.Board
	if board == nil {
		board, p.At = d.anyBoard(), muster.Square{}
	}
	beside := p
	beside.Passenger, beside.Weight = other.Passenger, other.Weight
	if err := objection(board, append(c.asked[:0], beside, p)); errors.Is(err, muster.ErrTwoPassengers) {
		if p.Kind == muster.King && other.Kind == muster.King {
			err = fmt.Errorf("a second king, but %w", err)
		}
		return fmt.Errorf("%w: with --no-ride, every passenger is an ordinary piece", err)
	} else if err != nil {
		return err
	}
	if c.board != d.Problem.Board || len(c.kinds) == mostKinds {
		c.board, c.kinds = d.Problem.Board, c.kinds[:0]
	}
	if !slices.Contains(c.kinds, p.Kind) {
		c.kinds = append(c.kinds, p.Kind)
	}
	return nil
}

// pieceError places one of the library's objections, and says what may mend it.
func (d *Draft) pieceError(at scan.Pos, err error) *lex.Error {
	fault := d.ErrorAt(at, err)
	switch {
	case errors.Is(err, muster.ErrBadWeight):
		fault.WithHint("leave out the weights, or make the passenger an ordinary piece with --no-ride")
	case errors.Is(err, muster.ErrBadKind):
		fault.WithHint("on hexes, leave the kind out")
	}
	return fault
}

// FractionalSpeed is the hint for a speed that is not whole.
const FractionalSpeed = "for a piece that is, say, 1.5 times as fast, give it a class, and that class lower costs"

// CheckSpeed refuses a speed as written.
func (d *Draft) CheckSpeed(speed int) error {
	return d.checkCount("speed", speed, &d.checked.speed, muster.Piece{Speed: speed})
}

// Weight returns a weight as written, or refuses it.
func (d *Draft) Weight(weight int) (int32, error) {
	clipped := int32(min(max(weight, math.MinInt32), math.MaxInt32))
	return clipped, d.checkCount("weight", weight, &d.checked.weight, muster.Piece{Weight: clipped})
}

// checkCount checks the number n that p has. Only in Go does 0 stand for 1.
func (d *Draft) checkCount(what string, n int, greatest *int, p muster.Piece) error {
	switch {
	case n == 0:
		return fmt.Errorf("the %s is 0, but must be 1 or more", what)
	case 0 < n && n <= *greatest:
		return nil
	}
	err := objection(d.anyBoard(), append(d.checked.asked[:0], p))
	if err == nil {
		*greatest = n
	}
	return err
}

// BadClass places the library's error for a class that the board does not have.
func (d *Draft) BadClass(at scan.Pos, err error) *lex.Error {
	return d.ErrorAt(at, err).WithHint("a class exists once the cost table has a cost for it").WithHint("give one with --cost CLASS:TERRAIN=VALUE")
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
