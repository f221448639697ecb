package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
	"example.com/muster/maps"
)

// A reading is what the page gets for the files that a user opened together.
type reading struct {
	Cases    int             `json:"cases"`
	Notes    []string        `json:"notes"`
	Position json.RawMessage `json:"position"`
	Roles    object          `json:"roles"`            // by the file's name
	OnBoard  bool            `json:"onBoard"`          // the board is that of the position in view
	Points   object          `json:"points,omitempty"` // how a list of places was read
}

// maxNotes is as many as the page has room for.
const maxNotes = 3

var errLoneTable = errors.New("a table of costs opens together with its map: add that too")

// An opening is the work of read.
type opening struct {
	reading
	options format.Options
	wanted  int    // the case's number
	inView  []byte // the position, or nothing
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
	o.options.Files, o.options.Note, o.options.KeepRows = files, o.note, true
	if err := o.readMap(files); err != nil {
		return Reply{}, err
	}
	c, err := o.readPieces(ctx, files, onBoard)
	if err != nil {
		return Reply{}, err
	}
	if o.Position, err = positionOf(c); err != nil {
		return Reply{}, err
	}
	o.Roles = object{}
	for _, f := range files {
		o.Roles[f.name] = cmp.Or(f.role, "left out")
	}
	if c.Format == format.CSV {
		o.Points = object{"format": c.Format.String(), "world": c.World}
		if c.Table != nil && len(c.Table.Rows) > 0 {
			o.Points["header"], o.Points["first"] = c.Table.Header, c.Table.Rows[0]
		}
	}
	return JSON(o.reading)
}

func (o *opening) note(note string) {
	if len(o.Notes) < maxNotes && !slices.Contains(o.Notes, note) {
		o.Notes = append(o.Notes, note)
	}
}

// readMap opens the map, if there is one among the files.
func (o *opening) readMap(files folder) error {
	hasTable, err := files.takeCosts(&o.options.Rules, o.note)
	if err != nil {
		return err
	}
	expected := hasTable || len(files) > 1 && slices.ContainsFunc(files, (*file).needsBoard)
	o.options.Map, err = files.findMap(expected, maps.WithMaxSquares(maxSquares))
	return err
}

// readPieces reads the first of the files that are left. If there is none, the case is the map alone.
func (o *opening) readPieces(ctx context.Context, files folder, onBoard bool) (*format.Document, error) {
	var problem *file
	for _, f := range files.unused() {
		if rank := f.rank(); rank == notMap && problem == nil && o.options.Objects == "" {
			problem, f.role = f, "pieces"
		} else if rank != mapPart {
			o.note(fmt.Sprintf("%s was left out: one problem opens at a time", f.name))
		}
	}
	switch {
	case problem == nil && o.options.Map == nil && o.options.Objects == "":
		return nil, errLoneTable
	case problem == nil:
		return o.readCase(ctx, &file{name: unnamed, content: []byte(`{"pieces": []}`)}, format.JSON)
	case !onBoard || o.options.Map != nil:
		if c, err := o.readCase(ctx, problem, o.options.Format); !errors.Is(err, format.ErrNoBoard) || len(o.inView) == 0 {
			return c, err
		}
	}
	if o.OnBoard = true; o.options.Rules.Costs != nil {
		return nil, errLoneTable
	}
	current, err := readPosition(o.inView)
	if err != nil {
		return nil, fmt.Errorf("the board in view: %w", err)
	}
	switch board := current.Problem.Board; {
	case current.Map != nil: // which is this request's own, and not plain to pieces that name no kind
		o.options.Map = current.Map.Map
		o.options.Map.Rules, o.options.Map.Plain = current.Map.Rules, false
	case board.HasWalls(): // such pieces walk, as they would if the map had come with them
		spec := board.Spec()
		spec.Walkers = true
		if o.options.Board, err = muster.NewBoardFrom(spec); err != nil {
			return nil, err
		}
	default:
		o.options.Board = board
	}
	d, err := o.readCase(ctx, problem, o.options.Format)
	if err == nil && d.Format != format.JSON {
		p, inView := &d.Problem, &current.Problem
		p.Objective, p.Turns, d.Unit = inView.Objective, inView.Turns, current.Unit
		p.NoCornerCutting = p.NoCornerCutting || inView.NoCornerCutting // walkers cut none
	}
	return d, err
}

// readCase returns the wanted case of a file, and counts them all.
func (o *opening) readCase(ctx context.Context, f *file, as format.Format) (found *format.Document, err error) {
	options := o.options
	options.Name, options.Format = f.name, as
	err = eachCase(ctx, f.reader(), options, func(c *format.Document) error {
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

// positionOf returns a document in the JSON format, with a colour for each terrain whose name suggests one.
func positionOf(d *format.Document) (json.RawMessage, error) {
	if d.Map != nil {
		legend := *d.Map
		legend.Terrains, d.Map = slices.Clone(legend.Terrains), &legend
		for i := range legend.Terrains {
			t := &legend.Terrains[i]
			if t.Range || i == maxTerrains {
				return nil, pastLimit("terrains on the page", maxTerrains)
			}
			if legend.Map.Labels == nil && t.Colour == "" && utf8.RuneCountInString(t.Name) > 1 { // the page has its own look for a symbol
				t.Colour = render.ColourOf(t.Name)
			}
		}
	}
	var text bytes.Buffer
	err := format.Write(&text, format.JSON, *d)
	return text.Bytes(), err
}
