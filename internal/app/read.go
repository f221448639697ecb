package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/maps"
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

// An opening is the work of read.
type opening struct {
	reading
	options format.Options
	wanted  int    // the case's number
	inView  []byte // the position, or nothing
	mapOnly bool   // no file is a problem
}

// read turns what a user pasted or dropped into a position, whole or not at all.
//
// The body starts with "board-bytes" bytes of the position in view, and goes on
// with the files. Pieces that come without a board go on that position's, and its
// rules stay unless the files have their own. The other parameters are "case",
// "on-board", which insists on the board in view, and the flags of the API.
func read(ctx context.Context, r Request) (Reply, error) {
	o := opening{wanted: max(r.Params.takeInt("case"), 1), inView: r.Body[:min(r.Params.takeInt("board-bytes"), len(r.Body))]}
	onBoard := r.Params.takeOne("on-board") == "true"
	files, err := takeFiles(r.Params, r.Body[len(o.inView):])
	if err != nil {
		return Reply{}, err
	}
	v, err := r.Params.limitedFlags()
	if err != nil {
		return Reply{}, err
	}
	o.options = v.Options
	o.options.Files, o.options.Note = files, o.note
	if err := o.readMap(files); err != nil {
		return Reply{}, err
	}
	c, err := o.readPieces(ctx, files, onBoard)
	if err != nil {
		return Reply{}, withUnpriced(err, o.options.Map)
	}
	o.keepRules(ctx, c)
	if o.Position, err = positionOf(c); err != nil {
		return Reply{}, err
	}
	return JSON(o.reading)
}

func (o *opening) note(note string) {
	if note = withoutFlags(note); len(o.Notes) < maxNotes && !slices.Contains(o.Notes, note) {
		o.Notes = append(o.Notes, note)
	}
}

// readMap prices the map, if there is one among the files.
func (o *opening) readMap(files folder) error {
	hasTable, err := files.takeCosts(&o.options.Rules, o.note)
	if err != nil {
		return err
	}
	expected := hasTable || len(files) > 1 && slices.ContainsFunc(files, (*file).needsBoard)
	m, err := files.findMap(expected, maps.WithMaxSquares(maxSquares))
	if err != nil || m == nil {
		return err
	}
	if o.options.Map, err = o.options.Price(m); err != nil {
		return err
	}
	return checkSize(m.Width, m.Height, len(o.options.Map.Classes))
}

// readPieces reads the first of the files that are left. If there is none, the case is the map alone.
func (o *opening) readPieces(ctx context.Context, files folder, onBoard bool) (*format.Case, error) {
	var problem *file
	for _, f := range files.unused() {
		if rank := f.rank(); rank == notMap && problem == nil && o.options.Objects == "" {
			problem = f
		} else if rank != mapPart {
			o.note(fmt.Sprintf("%s was left out: one problem opens at a time", f.name))
		}
	}
	switch {
	case problem == nil && o.options.Map == nil && o.options.Objects == "":
		return nil, errors.New("a table of costs opens together with its map")
	case problem == nil:
		o.mapOnly = true
		return o.readCase(ctx, &file{name: unnamed, content: []byte(`{"pieces": []}`)}, format.JSON)
	case !onBoard || o.options.Map != nil:
		if c, err := o.readCase(ctx, problem, o.options.Format); !errors.Is(err, format.ErrNoBoard) || len(o.inView) == 0 {
			return c, err
		}
	}
	if err := o.useBoardInView(ctx); err != nil {
		return nil, err
	}
	return o.readCase(ctx, problem, o.options.Format)
}

// useBoardInView makes the board in view that of the pieces. On terrain they are
// kings unless they say otherwise, as they would be on most maps.
func (o *opening) useBoardInView(ctx context.Context) error {
	current, err := readPosition(ctx, o.inView)
	if err != nil {
		return fmt.Errorf("the board in view: %w", err)
	}
	board := current.Problem.Board
	if o.options.Map, o.OnCurrent = current.Map, true; current.Map == nil {
		o.options.Board = board
	}
	if o.options.Rules.Kind == nil && board.HasTerrain() && board.Spec().Layout == muster.SquareLayout {
		o.options.Rules.Kind = new(muster.King)
	}
	return nil
}

// readCase returns the wanted case of a file, and counts them all.
func (o *opening) readCase(ctx context.Context, f *file, as format.Format) (found *format.Case, err error) {
	options := o.options
	options.Name, options.Format = f.name, as
	err = eachCase(ctx, f.reader(), options, func(c *format.Case) error {
		if o.Cases = c.Number; c.Number == o.wanted {
			found = c.Clone()
		}
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("there is no case %d: the last is %d", o.wanted, o.Cases)
	}
	return found, err
}

// keepRules gives a map or a list of pieces the rules in view, where it has none of its own.
func (o *opening) keepRules(ctx context.Context, c *format.Case) {
	if c.Format != format.CSV && !o.mapOnly {
		return
	}
	if current, err := readPosition(ctx, o.inView); err == nil {
		c.Problem.Objective = current.Problem.Objective
		if o.OnCurrent {
			c.Problem.Turns = current.Problem.Turns
		}
		if o.OnCurrent || c.Map == nil || c.Map.Map.Plain {
			c.Problem.NoCornerCutting = current.Problem.NoCornerCutting
		}
	}
}
