package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

// A builder turns the records of an input into documents. Every format goes through it. It reuses its
// buffers from one case to the next.
type builder struct {
	*Options
	in    *syntax.Input
	blame func(diag.Pos, error) *Error // places an error among the records

	pieces  []muster.Piece
	meetAt  []muster.Square
	names   []string
	misfits []record.Misfit // among the pieces
	noted   map[string]bool

	// The map that was last made or opened, and the board or the file's name that it came from.
	latest     *maps.Map
	latestFrom any
}

// build finds the map, settles the rules, prices the terrains, places the pieces, and checks the whole.
func (b *builder) build(d *Document) error {
	m, err := b.findMap()
	if err != nil {
		return err
	}
	rules, err := b.settleRules(m, d.Format)
	if err != nil {
		return err
	}
	d.Unit, d.Problem = rules.Unit, muster.Problem{Objective: rules.Objective, Turns: rules.Turns, NoCornerCutting: rules.NoCornerCutting}
	if err := b.makeBoard(d, m, &rules); err != nil {
		return err
	}
	if err := b.place(d, &rules); err != nil {
		return err
	}
	if fault := b.placeSites(d, &rules); fault != nil {
		return fault
	}
	if fault := b.leaveOut(d); fault != nil {
		return fault
	}
	if b.names = b.in.Pieces.AppendNames(b.names[:0]); len(b.names) > 0 {
		d.Names = b.names
	}
	d.Unit, d.Table = cmp.Or(d.Unit, b.knownUnit(d, &rules)), b.in.Pieces.Table
	return b.check(d)
}

// settleRules returns the rules in force: the caller's, over the file's, over the map's.
func (b *builder) settleRules(m *maps.Map, f Format) (maps.Rules, error) {
	var base maps.Rules
	var classes []string
	pieces := &b.in.Pieces
	for _, class := range pieces.Classes.All {
		classes = append(classes, class.Text)
	}
	caller := b.Rules.ForClasses(classes)
	if len(caller.Costs) > 0 && !pricesAny(caller.Costs, append(classes, "default")) {
		return base, diag.Errorf(b.in.Name, "the cost table prices nothing in use: it has no default costs, and no piece has any of its classes").
			Hint(`call its column "default", or give the pieces a class`)
	}
	rules := maps.Resolve(b.in.Rules, caller)
	if m == nil {
		return rules, nil
	}
	// On a plain map from the caller, pieces that name no kind walk. If they name their kinds, the rules
	// are those of chess.
	if base = m.Rules; m.Plain && b.in.Board == nil && b.in.Rows == nil && (b.Board == nil || b.Board.Spec().Walkers) {
		walk, unnamed := grid.Walk(pieces.Len(), func(i int) bool { return pieces.At(i).Kind != 0 || rules.Kind != muster.Kind{} })
		if unnamed >= 0 {
			return base, b.blame(pieces.At(unnamed).At, fmt.Errorf("%s: %w", record.Label(unnamed, pieces.Names.Get(unnamed)), muster.ErrMixedKinds)).
				Suggest("give every piece a kind, or those that have none, as with", "kind", "king")
		}
		if (walk || f == Scenario) && rules.Layout == muster.SquareLayout {
			base = maps.Walkers()
		}
	}
	return maps.Resolve(base, b.in.Rules, caller), nil
}

func pricesAny(table maps.Table, classes []string) bool {
	for _, costs := range table {
		for class := range costs {
			if class == "" || slices.ContainsFunc(classes, func(other string) bool { return strings.EqualFold(class, other) }) {
				return true
			}
		}
	}
	return false
}

// kindFor returns the kind of the pieces that name none. On terrain it is not the knight, which would jump
// over walls.
func kindFor(d *Document, rules *maps.Rules) muster.Kind {
	switch board := d.Problem.Board; {
	case d.Format.definition().Chess:
		return muster.Knight
	case board.Uniform():
		return cmp.Or(rules.Kind, muster.Knight)
	case board.Spec().Layout != muster.SquareLayout:
		return cmp.Or(rules.Kind, muster.Wazir)
	case board.HasTerrain():
		return cmp.Or(rules.Kind, board.Spec().Kind, muster.King)
	}
	return cmp.Or(rules.Kind, muster.Knight)
}

// place gives the problem the pieces that fit, and its meeting squares.
func (b *builder) place(d *Document, rules *maps.Rules) error {
	in, p := b.in, &d.Problem
	meetAt := &in.MeetAt
	if b.World == nil && !in.Pieces.Raster {
		d.space = in.Pieces.Space
	}
	if len(b.MeetAt) > 0 {
		meetAt = &record.Pieces{Space: d.space}
		for _, text := range b.MeetAt {
			addPlace(meetAt, text, in.ErrorAt)
		}
	}
	var fault *Error
	if d.World, fault = b.isWorld(d, meetAt); fault != nil {
		return fault
	}
	if (d.Format == CSV || d.Format == GeoJSON) && len(in.Pieces.Classes.All) > 0 && len(p.Board.Spec().Classes) == 1 {
		b.note(plain.Text(in.Name + `: ignored the column "class", as every piece pays the same costs`))
		in.Pieces.Classes.Reset()
	}
	var rounded bool
	if p.WeightDecimals, rounded = in.Pieces.WeightDecimals(); rounded {
		b.note(plain.Text(fmt.Sprintf("%s: the weights are rounded to %s, as some are so large", in.Name, plain.Plural(p.WeightDecimals, "decimal"))))
	}
	l := b.pieceLocator(d)
	if b.pieces, b.misfits, fault = l.Pieces(b.pieces[:0], &in.Pieces, kindFor(d, rules), p.WeightDecimals); fault != nil {
		return fault
	}
	b.noteSnapped(in.Name, &l)
	for i := 0; b.NoRide && i < len(b.pieces); i++ {
		b.pieces[i].Passenger = false
	}
	p.Pieces = slices.Clip(b.pieces)
	if meetAt.Len() == 0 {
		return nil
	}
	l = d.locator(d.World, in.ErrorAt)
	l.Snap = b.Snap
	if b.meetAt, fault = l.Squares(b.meetAt[:0], meetAt, "the meeting square"); fault != nil && len(b.MeetAt) > 0 {
		fault.Err = fmt.Errorf("case %d: %w", d.Number, fault.Err)
	}
	p.MeetAt = b.meetAt
	return fault.OrNil()
}

func (b *builder) pieceLocator(d *Document) record.Locator {
	l := d.locator(d.World || b.Objects != "", b.blame)
	l.Snap = b.Snap
	return l
}

func (b *builder) noteSnapped(file string, l *record.Locator) {
	if l.Snapped > 0 {
		b.note(plain.Text(fmt.Sprintf("%s: moved %s to the nearest open square", file, plain.Plural(l.Snapped, "point"))))
	}
}

// knownUnit returns the unit of a robot's costs: on a ROS map whose floor costs 1 they are metres,
// and seconds if every piece has a speed.
func (b *builder) knownUnit(d *Document, rules *maps.Rules) string {
	if d.Map == nil || d.Map.Map.Format != maps.ROS || rules.Turns {
		return ""
	}
	for _, t := range d.Map.Terrains {
		if slices.ContainsFunc(t.Costs, func(cost float64) bool { return cost != 1 && !math.IsInf(cost, 1) }) {
			return ""
		}
	}
	pieces, withSpeed := &b.in.Pieces, 0
	for i := range pieces.Len() {
		withSpeed += min(int(pieces.At(i).Speed), 1)
	}
	switch withSpeed {
	case 0:
		return "metres"
	case pieces.Len():
		return "seconds"
	}
	return ""
}

// isWorld decides whether x and y are the map's own coordinates.
func (b *builder) isWorld(d *Document, meetAt *record.Pieces) (bool, *Error) {
	pieces := &b.in.Pieces
	switch {
	case b.World != nil && *b.World && (!d.HasWorld() || d.Format == Scenario):
		return false, diag.Errorf(b.in.Name, "the board has no coordinates of its own: Tiled maps, ROS maps and rasters do").Suggest("leave out", "world")
	case b.World != nil:
		return *b.World, nil
	case pieces.Space != record.Unsaid:
		return d.HasWorld() && d.space != record.Degrees, nil
	case d.Format != CSV || !d.HasWorld() || !d.Map.Map.Frame.YUp:
		return false, nil
	}
	squares, world := d.locator(false, nil), d.locator(true, nil)
	switch asSquares, asWorld := squares.Fits(pieces), world.Fits(pieces); {
	case !asSquares || !asWorld:
		return asWorld || pieces.NotSquares != nil, nil
	case squares.Agrees(&world, pieces) && squares.Agrees(&world, meetAt):
		return false, nil
	}
	return false, diag.Errorf(b.in.Name, "x and y could be squares or %s: either way every piece is on the map", d.Map.Map.Frame.Unit).
		Suggest("if they are the map's own coordinates, use", "world").Suggest("if they count squares from the top left, use", "world", "false")
}

// check validates the problem, and gives any error the position of the piece at fault.
func (b *builder) check(d *Document) error {
	err := d.Problem.Validate()
	bad, ok := errors.AsType[*muster.PieceError](err)
	if !ok && errors.Is(err, muster.ErrBadSiting) && d.Format != JSON { // it was the caller who asked
		return diag.Errorf(b.in.Name, "%w", err)
	} else if !ok {
		return b.placed(err)
	}
	fault := b.blame(b.in.Pieces.At(bad.Index).At, bad.Err)
	switch hasPassenger := slices.ContainsFunc(d.Problem.Pieces, func(p muster.Piece) bool { return p.Passenger }); {
	case errors.Is(err, muster.ErrTwoPassengers):
		if d.Problem.Pieces[bad.Index].Kind == muster.King {
			fault.Err = fmt.Errorf("a second king, but %w", bad.Err)
		}
		fault.Suggest("every passenger is an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadWeight) && hasPassenger:
		fault.Suggest("leave out the weights, or make the passenger an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadSiting):
		fault.Suggest("make it an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadKind):
		fault.Hint("on hexes, leave the kind out")
	}
	return fault
}

// placed gives an error that has no position one at the end of the case.
func (b *builder) placed(err error) error {
	fault, isPlaced := errors.AsType[*Error](err)
	switch {
	case err == nil || isPlaced && (fault.Line > 0 || fault.File != b.in.Name || b.Objects != ""):
		return err
	case !isPlaced:
		fault = &Error{Err: err}
	}
	at := b.in.Errorf(b.in.LastVisible(), "%w", fault.Err)
	at.Hints = fault.Hints
	return at
}

// note passes on the notes that no earlier case has given.
func (b *builder) note(notes ...string) {
	for _, note := range notes {
		if b.Note != nil && !b.noted[note] {
			if b.noted == nil {
				b.noted = map[string]bool{}
			}
			b.noted[note] = true
			b.Note(note)
		}
	}
}
