package format

import (
	"io/fs"
	"slices"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/maps"
)

// Options say how to read an input. The zero value recognises the format and
// overrides nothing. Errors call the options by the command's flags.
type Options struct {
	Name   string // of the input, for errors and notes; "input" if empty
	Format Format // --format

	// Board (--board) or Map (--map) is the board of CSV, and of JSON that has none.
	// It is an error for the input to have one as well. Map comes from [Options.Price],
	// and any number of readers may share it.
	Board *muster.Board
	Map   *maps.Legend

	// Files is where a scenario finds the map that it names, from the folder of Name.
	// If it is nil, no file is opened.
	Files fs.FS

	// These override what the input and the map say.
	Objective       *muster.Objective // --objective
	NoRide          bool              // --no-ride: a passenger is an ordinary piece
	NoCornerCutting bool              // --no-corner-cutting
	CornerCutting   bool              // --corner-cutting; the one above overrules it
	Turns           *bool             // --turns
	MeetAt          []string          // --at: each as for [Case.ParseSquare], on each case's board
	Rules           Rules

	World   bool   // --world: pieces and MeetAt are in the map's own coordinates
	Weight  string // --weight: the CSV column of weights
	Objects string // --objects: the only case is these objects of a Tiled map, and no input is read
	Starts  int    // --starts: the only case is so many starts of a scenario

	// KeepGoing (--keep-going) reads each line as an input of one problem: in JSON, unless
	// Format is FEN or IOI. An error is then not final: Next goes on with the next line.
	KeepGoing bool

	// MaxPieces, if positive, lowers [muster.MaxPieces]: the most pieces, and the
	// most meeting squares, that a case may have.
	MaxPieces int

	// CheckTerrain, unless nil, may refuse a board with costs or other rules of terrain
	// before it is built. A few bytes of text can describe one that takes gigabytes.
	CheckTerrain func(width, height, classes int) error

	// Note, unless nil, is told of what was skipped or assumed: a title, columns of a
	// CSV, a default kind. It gets one line at a time, safe to print, without the line break.
	Note func(string)
}

// Rules override those of the same names in a [maps.Rules] or in JSON. A nil or zero
// field overrides nothing, and Costs overrides entry by entry.
type Rules struct {
	Kind           *muster.Kind      // --kind: of the pieces that name none
	Layout         *muster.Layout    // --layout
	Diagonal       float64           // --diagonal
	Charge         *muster.Charge    // --charge
	Decimals       *int              // --decimals
	Scale          float64           // the size of a square
	Costs          maps.Table        // --costs and --cost
	CostProperties map[string]string // --cost-property
	MaxCost        float64           // --max-cost
	Radius         float64           // --radius
}

// Price prices a map by its own rules, as the options override them, and passes its
// notes to o.Note. It succeeds with terrains unpriced, as JSON may yet price them.
// Its error is an [*Error].
func (o Options) Price(m *maps.Map) (*maps.Legend, error) {
	rules := (*draft.Rules)(&o.Rules).Over(m.Rules)
	rules.NoCornerCutting = o.NoCornerCutting || rules.NoCornerCutting && !o.CornerCutting
	legend, err := m.Price(rules)
	if err != nil {
		return nil, FromMapError(err)
	}
	if o.Note != nil {
		for _, note := range slices.Concat(m.Notes, legend.Notes) {
			o.Note(note)
		}
	}
	return legend, nil
}

func (o *Options) forDraft() draft.Options {
	maxPieces := muster.MaxPieces
	if o.MaxPieces > 0 {
		maxPieces = min(o.MaxPieces, maxPieces)
	}
	return draft.Options{
		Board: o.Board, Map: o.Map, Files: o.Files,
		Objective: o.Objective, NoRide: o.NoRide, NoCornerCutting: o.NoCornerCutting, CornerCutting: o.CornerCutting,
		Turns: o.Turns, MeetAt: o.MeetAt, Rules: draft.Rules(o.Rules),
		World: o.World, Weight: o.Weight, Objects: o.Objects, Starts: o.Starts, MaxPieces: maxPieces,
		CheckTerrain: o.CheckTerrain,
	}
}
