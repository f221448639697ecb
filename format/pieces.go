package format

import (
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// blockPieces is how many pieces a pieceList holds at full size.
const blockPieces = 1 << 14

// A pieceList collects the pieces of a case. A crowd is packed into blocks and
// unpacked once at the end: a slice that grew by copying would take five times
// the memory, and most of the time.
type pieceList struct {
	recent []muster.Piece // after the blocks; zero from its length to its capacity
	blocks [][]packedPiece
	kinds  []muster.Kind // what packedPiece.kind indexes
	names  []string      // up to the last piece that has one

	hasPassenger bool
	fussy        muster.Piece // the first that the largest boards refuse
	fussyAt      scan.Pos     // zero if there is none
}

type packedPiece struct {
	x, y, kind int32
	speed      uint8
	passenger  bool
}

func (l *pieceList) reset() {
	clear(l.recent)
	l.recent, l.names, l.blocks, l.kinds = l.recent[:0], l.names[:0], nil, nil
	l.hasPassenger, l.fussyAt = false, scan.Pos{}
}

func (l *pieceList) len() int { return len(l.blocks)*blockPieces + len(l.recent) }

func (l *pieceList) add(p muster.Piece) {
	if len(l.recent) == blockPieces {
		l.pack()
	}
	l.recent = append(l.recent, p)
}

func (l *pieceList) pack() {
	block := make([]packedPiece, blockPieces)
	indices := map[muster.Kind]int32{}
	index := int32(0)
	for i, p := range l.recent {
		if i == 0 || p.Kind != l.kinds[index] {
			var known bool
			if index, known = indices[p.Kind]; !known {
				index = int32(len(l.kinds))
				indices[p.Kind], l.kinds = index, append(l.kinds, p.Kind)
			}
		}
		block[i] = packedPiece{int32(p.At.X), int32(p.At.Y), index, uint8(p.Speed), p.Passenger}
	}
	clear(l.recent)
	l.blocks, l.recent = append(l.blocks, block), l.recent[:0]
}

// nameLast names the piece that was added last.
func (l *pieceList) nameLast(name string) {
	if name != "" {
		l.padNames()
		l.names[len(l.names)-1] = name
	}
}

func (l *pieceList) padNames() { l.names = append(l.names, make([]string, l.len()-len(l.names))...) }

// all returns the pieces, and their names if any has one. Nothing may be added after it.
func (l *pieceList) all() (pieces []muster.Piece, names []string) {
	if len(l.blocks) > 0 {
		pieces = make([]muster.Piece, l.len())
		for b, block := range l.blocks {
			for i, packed := range block {
				p := &pieces[b*blockPieces+i]
				p.At.X, p.At.Y = int(packed.x), int(packed.y)
				p.Kind, p.Speed, p.Passenger = l.kinds[packed.kind], int(packed.speed), packed.passenger
			}
		}
		copy(pieces[len(l.blocks)*blockPieces:], l.recent)
		l.recent, l.blocks = pieces, nil
	}
	if len(l.names) > 0 {
		l.padNames()
		names = l.names
	}
	return slices.Clip(l.recent), names
}

// addPiece adds a piece written at an offset. Its square and speed have been checked.
func (r *reading) addPiece(p muster.Piece, at int64) *Error {
	l := &r.pieces
	if l.len() == muster.MaxPieces {
		return r.pastLimit(at, muster.MaxPieces, "pieces")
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

// A kindCache parses each of the few kinds of an input once.
type kindCache struct {
	lastName string
	last     muster.Kind
	known    map[string]cachedKind
}

type cachedKind struct {
	name string
	kind muster.Kind
}

func (c *kindCache) parse(name []byte) (muster.Kind, error) {
	const most = 1024
	if len(name) > 0 && string(name) == c.lastName {
		return c.last, nil
	}
	entry, ok := c.known[string(name)]
	if !ok {
		var err error
		entry.name = string(name)
		if entry.kind, err = muster.ParseKind(entry.name); err != nil {
			return entry.kind, err
		}
		if c.known == nil || len(c.known) == most {
			c.known = map[string]cachedKind{}
		}
		if len(name) <= most {
			c.known[entry.name] = entry
		}
	}
	c.lastName, c.last = entry.name, entry.kind
	return c.last, nil
}
