package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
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
// with the files. Pieces that come without a board go on that position's. The other
// parameters are "case"; "role", as ROLE:NAME, for a file that the user has given one;
// "on-board", which insists on the board in view; and the flags of the API.
func read(ctx context.Context, r Request) (any, error) {
	o := opening{wanted: max(r.Params.takeInt("case"), 1), inView: r.Body[:min(r.Params.takeInt("board-bytes"), len(r.Body))]}
	onBoard := r.Params.takeOne("on-board") == "true"
	files, err := takeFiles(r.Params, r.Body[len(o.inView):])
	if err != nil {
		return nil, err
	}
	for _, entry := range r.Params.take("role") {
		role, name, _ := strings.Cut(entry, ":")
		if i := slices.IndexFunc(files, func(f *file) bool { return f.name == name }); i >= 0 {
			files[i].role = role
		}
	}
	v, err := r.limitedFlags(ctx)
	if err != nil {
		return nil, err
	}
	o.options = v.Options
	o.options.Files, o.options.Note, o.options.KeepRows = files, o.note, true
	if err := o.readMap(files); err != nil {
		return nil, err
	}
	c, err := o.readPieces(ctx, files, onBoard)
	if err != nil {
		return nil, err
	}
	if o.Position, err = positionOf(c); err != nil {
		return nil, err
	}
	o.describe(c, files)
	return o.reading, nil
}

// describe says what was understood, for the user to confirm.
func (o *opening) describe(d *format.Document, files folder) {
	o.Roles = object{}
	for _, f := range files {
		if o.Roles[f.name] = cmp.Or(f.role, "left out"); f.role == "" && f.rank() != mapPart {
			o.note(f.name + " was left out: one problem opens at a time")
		}
	}
	if d.Format == format.CSV || d.Format == format.GeoJSON || d.Format == format.Raster {
		o.Points = object{"format": d.Format.String(), "world": d.World, "skipped": d.Skipped}
		if d.Table != nil && len(d.Table.Rows) > 0 {
			o.Points["header"], o.Points["first"] = d.Table.Header, d.Table.Rows[0]
		}
	}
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

// readPieces reads the file of pieces and any files of sites. Without pieces, the case is the map alone.
func (o *opening) readPieces(ctx context.Context, files folder, onBoard bool) (*format.Document, error) {
	lists, err := files.takeLists(o.options.Objects != "")
	if err != nil {
		return nil, err
	}
	for role, places := range map[string]**format.Places{existingRole: &o.options.Existing, candidatesRole: &o.options.Candidates} {
		if f := lists[role]; f != nil {
			if *places, err = format.ReadPlaces(f.reader(), limited(format.Options{Name: f.name, Map: o.options.Map})); err != nil {
				return nil, err
			}
		}
	}
	problem := lists[piecesRole]
	if problem == nil {
		problem, o.options.Format = &file{name: unnamed, content: []byte(`{"pieces": []}`)}, format.JSON
	}
	if !onBoard || o.options.Map != nil {
		if c, err := o.readCase(ctx, problem); !errors.Is(err, format.ErrNoBoard) || len(o.inView) == 0 && o.options.Rules.Costs == nil {
			return c, err
		}
	}
	if o.OnBoard = true; o.options.Rules.Costs != nil {
		return nil, errors.New("a table of costs opens together with its map: add that too")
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
	return o.readCase(ctx, problem)
}

// readCase returns the wanted case of a file, and counts them all.
func (o *opening) readCase(ctx context.Context, f *file) (found *format.Document, err error) {
	options := o.options
	options.Name = f.name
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
