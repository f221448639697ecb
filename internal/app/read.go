package app

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

// An opening reads the files that a user opened together. Its exported fields are the reply.
type opening struct {
	Cases    int             `json:"cases"`
	Notes    []string        `json:"notes"`
	Position json.RawMessage `json:"position"`
	Roles    object          `json:"roles"`            // by the file's name
	OnBoard  bool            `json:"onBoard"`          // the board is that of the position in view
	Points   object          `json:"points,omitempty"` // how a list of places was read

	call   *call
	inView []byte // the position, or nothing
}

// read turns what a user pasted or dropped into a position, whole or not at all.
//
// The body starts with "board-bytes" bytes of the position in view, and goes on with the files. Pieces that
// come without a board go on that position's, and "on-board" insists on it. "case" picks one of several.
func read(c *call) (any, error) {
	o := &opening{Roles: object{}, call: c, inView: c.body[:min(c.params.number("board-bytes"), len(c.body))]}
	files, err := cutFiles(c.params, c.body[len(o.inView):])
	if err != nil {
		return nil, err
	}
	c.Files, c.Note, c.KeepRows = files, o.note, true
	d, err := o.readFiles(files)
	if err != nil {
		return nil, err
	}
	// What was understood is for the user to confirm.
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
	o.Position, err = positionOf(d)
	return o, err
}

func (o *opening) note(note string) {
	const room = 3 // on the page
	if len(o.Notes) < room && !slices.Contains(o.Notes, note) {
		o.Notes = append(o.Notes, note)
	}
}

// readFiles reads those that there are of a table of costs, a map, sites and pieces. Without pieces, the case
// is the map alone.
func (o *opening) readFiles(files folder) (*format.Document, error) {
	c := o.call
	hasTable, err := files.takeCosts(&c.Rules, o.note)
	if err != nil {
		return nil, err
	}
	expected := hasTable || len(files) > 1 && slices.ContainsFunc(files, (*file).needsBoard)
	if c.Map, err = files.findMap(expected, maxSquares); err != nil {
		return nil, err
	}
	lists, err := files.takeLists(c.Objects != "")
	places := func(f *file) (found *format.Places) {
		if f != nil && err == nil {
			found, err = format.ReadPlaces(f.reader(), limited(format.Options{Name: f.name, Map: c.Map}))
		}
		return found
	}
	if c.Existing, c.Candidates = places(lists[existingRole]), places(lists[candidatesRole]); err != nil {
		return nil, err
	}
	pieces := lists[piecesRole]
	if pieces == nil {
		pieces, c.Format = &file{name: unnamed, content: []byte(`{"pieces": []}`)}, format.JSON
	}
	if c.Name = pieces.name; c.params.first("on-board") != "true" || c.Map != nil {
		if d, err := o.readCase(pieces); !errors.Is(err, format.ErrNoBoard) || len(o.inView) == 0 && c.Rules.Costs == nil {
			return d, err
		}
	}
	if err := o.takeBoardInView(); err != nil {
		return nil, err
	}
	return o.readCase(pieces)
}

func (o *opening) takeBoardInView() error {
	c := o.call
	if o.OnBoard = true; c.Rules.Costs != nil {
		return errors.New("a table of costs opens together with its map: add that too")
	}
	switch current, err := c.readPosition(o.inView); {
	case err != nil:
		return fmt.Errorf("the board in view: %w", err)
	case current.Map != nil: // which is this request's own, and not plain to pieces that name no kind
		c.Map = current.Map.Map
		c.Map.Rules, c.Map.Plain = current.Map.Rules, false
		return nil
	default: // among walls such pieces walk, as they would if the map had come with them
		spec := current.Problem.Board.Spec()
		spec.Walkers = spec.IsWall != nil
		c.Board, err = muster.NewBoardFrom(spec)
		return err
	}
}

// readCase returns the wanted case of a file, and counts them all.
func (o *opening) readCase(f *file) (found *format.Document, err error) {
	wanted := max(o.call.params.number("case"), 1)
	err = o.call.eachCase(f.content, o.call.Options, func(d *format.Document) error {
		if o.Cases = d.Number; d.Number == wanted {
			found = d.Clone()
		}
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("there is no case %d: the last is %d", wanted, o.Cases)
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
