package app

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// A reading is what the page gets for the files that a user opened together.
type reading struct {
	Cases     int      `json:"cases"`
	Notes     []string `json:"notes"`
	Position  position `json:"position"`
	OnCurrent bool     `json:"onCurrent,omitempty"` // the pieces stand on the board that was in view
}

// maxNotes is as many as the page has room for.
const maxNotes = 3

func (r *reading) note(note string) {
	if len(r.Notes) < maxNotes {
		r.Notes = append(r.Notes, withoutFlags(note))
	}
}

// read turns what a user pasted or dropped into a position, whole or not at all.
//
// The body starts with "board-bytes" bytes of the position in view, and goes on
// with the files. Pieces that come without a board go on that position's, and its
// rules stay unless the files have their own. The other parameters are "case",
// "on-board", which insists on the board in view, and the flags of the API.
func read(ctx context.Context, r Request) (Reply, error) {
	wanted, onBoard := max(r.Params.takeInt("case"), 1), r.Params.takeOne("on-board") == "true"
	inView := r.Body[:min(r.Params.takeInt("board-bytes"), len(r.Body))]
	files, err := takeFiles(r.Params, r.Body[len(inView):])
	if err != nil {
		return Reply{}, err
	}
	flags, err := parseFlags(r.Params)
	if err != nil {
		return Reply{}, err
	}
	var result reading
	o := flags.reading
	var rest []file
	for _, f := range files {
		var notes []string
		board, err := format.ReadMap(f.reader(), format.Options{Name: f.name, Note: func(n string) { notes = append(notes, n) }})
		switch {
		case o.Board != nil || err != nil && !bytes.Contains(bytes.ToLower(f.content[:min(len(f.content), 32)]), []byte("type octile")):
			rest = append(rest, f)
			continue
		case err == nil:
			err = checkSize(board.Width(), board.Height())
		}
		if err != nil {
			return Reply{}, err
		}
		o.Board = board
		for _, n := range notes {
			result.note(n)
		}
	}
	current, currentErr := readPosition(ctx, inView)
	c := &format.Case{Format: format.CSV, Problem: muster.Problem{Board: o.Board}}
	result.Cases = 1
	if len(rest) > 0 {
		for _, f := range rest[1:] {
			result.note(fmt.Sprintf("%s was left out: one problem opens at a time", f.name))
		}
		if !onBoard || o.Board != nil {
			c, err = result.readCase(ctx, rest[0], o, wanted)
		}
		if needsBoard := err != nil && strings.Contains(err.Error(), "has no board"); needsBoard && len(inView) == 0 {
			why := RefusalOf(err)
			why.NeedsBoard = true
			return Reply{}, why
		} else if needsBoard || onBoard && o.Board == nil {
			if currentErr != nil {
				return Reply{}, currentErr
			}
			o.Board, result.OnCurrent = current.Problem.Board, true
			c, err = result.readCase(ctx, rest[0], o, wanted)
		}
		if err != nil {
			return Reply{}, err
		}
	}
	if c.Format == format.CSV && currentErr == nil {
		c.Problem.Objective, c.Problem.NoCornerCutting = current.Problem.Objective, current.Problem.NoCornerCutting
	}
	result.Position = positionOf(c)
	return JSON(result)
}

// readCase returns one case of a file, and counts them all.
func (r *reading) readCase(ctx context.Context, f file, o format.Options, wanted int) (found *format.Case, err error) {
	o.Name, o.Note = f.name, r.note
	err = eachCase(ctx, f.reader(), o, func(c *format.Case) error {
		if r.Cases = c.Number; c.Number == wanted {
			found = c.Clone()
		}
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("there is no case %d: the last is %d", wanted, r.Cases)
	}
	return found, err
}
