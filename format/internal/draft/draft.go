// Package draft holds the case that is being read. A format's parser gives it a board
// and pieces; it has the library check them, places any error in the text, and applies
// the options that override the input.
package draft

import (
	"errors"
	"fmt"
	"io/fs"

	"example.com/muster/maps"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// ErrNoBoard is format.ErrNoBoard.
var ErrNoBoard = errors.New("has no board")

// Options are those of format.Options that bear on a case.
type Options struct {
	Board *muster.Board
	Map   *maps.Legend
	Files fs.FS

	Objective       *muster.Objective
	NoRide          bool
	NoCornerCutting bool
	CornerCutting   bool
	Turns           *bool
	MeetAt          []string
	Rules           Rules

	World             bool
	Weight, Objects   string
	Starts, MaxPieces int
	CheckTerrain      func(width, height, classes int) error
}

// A Draft is a text, and the case that is being read from it. Its buffers serve one
// case after another.
type Draft struct {
	lex.Lexer
	Options Options
	Format  *Format
	Guessed bool // the format was recognised, not named, so errors may suggest another

	Case    int            // its number, from 1
	Problem muster.Problem // its Pieces are set by Finish
	Names   []string       // likewise
	Pieces  PieceList
	Locator // zero until the board is final; a parser may leave that to Finish

	unchecked bool // some piece has not been checked on the final board

	checked       pieceChecks
	kinds         kindCache
	meetAt        []muster.Square
	built         builtBoard
	noted         map[string]bool
	defaultKind   muster.Kind
	defaultKindOn *muster.Board
	openBoards    [16][16]*muster.Board // by width and height, modulo 16
}

// NextCase begins the next case.
func (d *Draft) NextCase() {
	d.Case++
	d.Problem, d.Names = muster.Problem{}, nil
	d.Pieces.reset()
	d.Locator, d.checked.special, d.unchecked = Locator{}, muster.Piece{}, false
}

// OpenWithOwnBoard moves to the first case of a format that always has a board.
// couldBeData is as for [lex.Lexer.SkipTitles].
func (d *Draft) OpenWithOwnBoard(couldBeData func(line string) bool) *lex.Error {
	if err := d.SkipTitles(couldBeData); err != nil || !d.HasBoard() {
		return err
	}
	return d.BoardTwice(d.Offset(), d.Format)
}

// BoardTwice is the error for a board in the input when the options give one too.
func (d *Draft) BoardTwice(at int64, f *Format) *lex.Error {
	return d.Errorf(at, "the board is given twice: by this %s input, and by --board or --map", f.Name)
}

// OpenBoard is [muster.NewBoard]. It remembers boards, so that a batch allocates none.
func (d *Draft) OpenBoard(width, height int) (*muster.Board, error) {
	slot := &d.openBoards[width&15][height&15]
	if b := *slot; b != nil && b.Width() == width && b.Height() == height {
		return b, nil
	}
	b, err := muster.NewBoard(width, height)
	*slot = b
	return b, err
}

// AllowMeeting adds to the squares on which the pieces may meet.
func (d *Draft) AllowMeeting(s muster.Square) {
	d.meetAt = append(d.meetAt[:len(d.Problem.MeetAt)], s)
	d.Problem.MeetAt = d.meetAt
}

// Finish completes the case that the parser has read, and applies the options.
func (d *Draft) Finish() *lex.Error {
	p, o := &d.Problem, &d.Options
	if d.Board == nil { // the parser has drawn its own
		if d.Board = p.Board; o.World || o.Rules.ChangesBoard() {
			if err := d.UseBoard(p.Board, &Rules{}); err != nil {
				return err
			}
			d.unchecked = true
		}
	}
	p.Pieces, d.Names = d.Pieces.All()
	p.NoCornerCutting = o.NoCornerCutting || p.NoCornerCutting && !o.CornerCutting
	if o.Turns != nil {
		p.Turns = *o.Turns
	}
	if o.Objective != nil {
		if _, err := o.Objective.MarshalText(); err != nil {
			return d.ErrorAt(scan.Pos{}, err)
		}
		p.Objective = *o.Objective
	}
	// Terrain, turns and two objectives have limits that no one piece breaks, such as on the board's size.
	if d.unchecked || p.Turns || p.Objective != muster.Total && p.Objective != muster.Makespan || p.Board.HasTerrain() {
		if err := p.Validate(); err != nil {
			return d.pieceError(d.Pos(d.LastVisible()), err)
		}
	}
	if len(o.MeetAt) > 0 {
		p.MeetAt = nil
	}
	for _, text := range o.MeetAt {
		square, err := d.ParseMeeting(text)
		if err != nil {
			return d.ErrorAt(scan.Pos{}, fmt.Errorf("case %d: --at: %w", d.Case, err))
		}
		d.AllowMeeting(square)
	}
	return nil
}
