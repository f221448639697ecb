package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/parse"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/grid"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

// A builder turns the records of an input into a document, and raises any fault. Every format goes through
// it. It reuses its buffers from one case to the next.
type builder struct {
	o     Options
	in    parse.Input
	blame record.Blame // for the input's records
	d     Document
	rules maps.Rules // those in force

	pieces []muster.Piece
	meetAt []muster.Square
	names  []string
	noted  map[string]bool

	// The map that was last made or opened, and the board or the file's name that it came from.
	latest     *maps.Map
	latestFrom any
}

// build finds the map, settles the rules, prices the terrains, places the pieces, and checks the whole.
func (b *builder) build() {
	d, m := &b.d, b.findMap()
	b.settleRules(m)
	d.Unit = b.rules.Unit
	d.Problem = muster.Problem{Objective: b.rules.Objective, Turns: b.rules.Turns, NoCornerCutting: b.rules.NoCornerCutting}
	b.makeBoard(m)
	pieces := b.placePieces()
	b.placeSites()
	b.leaveOut(&pieces)
	if b.names = pieces.Names(b.names[:0]); len(b.names) > 0 {
		d.Names = b.names
	}
	d.Unit, d.Table = cmp.Or(d.Unit, b.knownUnit(&pieces)), b.in.Pieces.Table
	b.validate(&pieces)
}

// findMap returns the map of the case, or nil if the case has a board that can be used as it is.
func (b *builder) findMap() (m *maps.Map) {
	in := &b.in
	board := cmp.Or(in.Board, b.o.Board)
	switch describes := in.Labels != nil || in.Frame != nil; {
	case describes && in.HasBoard:
		b.check(errors.New(`"legend" and "coordinates" describe the problem's own board, but it has none`))
	case in.Rows != nil:
		return b.newMap(in.Rows[0].Len(), len(in.Rows), func(s muster.Square) string { return in.Rows[s.Y].Terrain(s.X) })
	case b.o.Map != nil:
		m = b.o.Map
	case in.MapFile.Text != "":
		m = b.openMap(in.MapFile)
	case !describes && !changesBoard(&in.Rules) && !changesBoard(&b.o.Rules) && (in.Board != nil || !carriesRules(board)):
		return nil
	case board.HasTerrain() || board.Spec().Layout != muster.SquareLayout:
		b.check(errors.New("the board has its rules already; to change them, give its map instead"))
	case b.latestFrom == board && !describes:
		m = b.latest
	default:
		m = b.newMap(board.Width(), board.Height(), func(s muster.Square) string {
			if board.IsWall(s) {
				return "#"
			}
			return "."
		})
		if !describes {
			b.latest, b.latestFrom = m, board
		}
	}
	if size := in.MapSize; size != (muster.Square{}) && size != (muster.Square{X: m.Width, Y: m.Height}) {
		diag.Raise(in.ErrorAt(in.MapFile.At, fmt.Errorf("the row is for a map %d wide and %d high, but %s is %d wide and %d high",
			size.X, size.Y, m.Name, m.Width, m.Height)))
	}
	return m
}

// changesBoard reports whether the rules bear on the board itself, and not only on the problem.
func changesBoard(r *maps.Rules) bool {
	return pricesTerrains(r) || r.Layout != muster.SquareLayout || r.Diagonal != 0 || r.Charge != muster.ChargeEntered ||
		r.Decimals != nil || r.Scale != 0 || r.CellSizes != nil
}

func pricesTerrains(r *maps.Rules) bool {
	return r.Costs != nil || r.Changes != nil || r.CostProperties != nil || r.MaxCost != 0 || r.Radius != 0 || r.Radii != nil
}

// carriesRules reports whether a caller's board is that of a plain map, whose rules depend on the pieces.
func carriesRules(board *muster.Board) bool { return !board.Uniform() && board.Spec().Walkers }

// newMap makes a map of the input's own squares.
func (b *builder) newMap(width, height int, terrain func(muster.Square) string) *maps.Map {
	b.checkSize(width, height, 1)
	m, err := maps.New(b.in.Name, width, height, terrain)
	b.check(err)
	m.Labels, m.Frame = b.in.Labels, b.in.Frame
	return m
}

// openMap looks for the map that a scenario names: by its whole name, beside the scenario,
// and in a folder of maps next door, as the benchmark sets are laid out.
func (b *builder) openMap(name record.Word) *maps.Map {
	if b.latestFrom == name.Text {
		return b.latest
	}
	relative := strings.ReplaceAll(name.Text, `\`, "/")
	for _, place := range []string{relative, path.Base(relative), "../" + relative, "../maps/" + path.Base(relative)} {
		if b.o.Files == nil {
			break
		}
		file := path.Join(path.Dir(filepath.ToSlash(b.in.Name)), place)
		if info, err := fs.Stat(b.o.Files, file); err == nil && info.Mode().IsRegular() {
			m, err := maps.Open(b.o.Files, file, maps.WithMaxSquares(b.o.MaxSquares))
			b.check(err)
			b.latest, b.latestFrom = m, name.Text
			return m
		}
	}
	diag.Raise(b.in.ErrorAt(name.At, &maps.MissingError{Name: name.Text}).
		Hint("put it beside the scenario").Suggest("or give it with", "map"))
	return nil
}

// settleRules finds the rules in force: the caller's, over the file's, over the map's.
func (b *builder) settleRules(m *maps.Map) {
	var classes []string
	pieces := &b.in.Pieces
	for _, class := range pieces.Classes.All {
		classes = append(classes, class.Text)
	}
	caller := b.o.Rules.ForClasses(classes)
	if len(caller.Costs) > 0 && !pricesAny(caller.Costs, append(classes, "default", "")) {
		diag.Raise(diag.Errorf(b.in.Name, "the cost table prices nothing in use: it has no default costs, and no piece has any of its classes").
			Hint(`call its column "default", or give the pieces a class`))
	}
	if b.rules = maps.Resolve(b.in.Rules, caller); m == nil {
		return
	}
	base := m.Rules
	// On the caller's map of walls alone, the rules depend on whether the pieces name their kinds.
	if m.Plain && b.in.Board == nil && b.in.Rows == nil && (b.o.Board == nil || b.o.Board.Spec().Walkers) {
		walk, odd := grid.Walk(pieces.Len(), func(i int) bool { return pieces.At(i).Kind != 0 || b.rules.Kind != muster.Kind{} })
		if odd >= 0 {
			diag.Raise((&record.Locator{From: pieces, Blame: b.blame}).Errorf(odd, "%w", muster.ErrMixedKinds).
				Suggest("give every piece a kind, or those that have none, as with", "kind", "king"))
		}
		if (walk || b.d.Format == Scenario) && b.rules.Layout == muster.SquareLayout {
			base = maps.Walkers()
		}
	}
	if b.rules = maps.Resolve(base, b.in.Rules, caller); b.o.Objects != "" {
		b.rules.Set("objects", b.o.Objects) // so that their shapes do not become walls
	}
}

func pricesAny(table maps.Table, classes []string) bool {
	for _, costs := range table {
		for class := range costs {
			if slices.ContainsFunc(classes, func(other string) bool { return strings.EqualFold(class, other) }) {
				return true
			}
		}
	}
	return false
}

// makeBoard gives the document its board, and the legend of any map.
func (b *builder) makeBoard(m *maps.Map) {
	p := &b.d.Problem
	if p.Board = cmp.Or(b.in.Board, b.o.Board); m == nil {
		b.checkSize(p.Board.Width(), p.Board.Height(), 1)
		return
	}
	legend, err := b.price(m, b.rules)
	b.check(err)
	b.checkSize(m.Width, m.Height, len(legend.Classes))
	// A board that became a map only so that rules could be applied is still reported as a board.
	if b.rules = legend.Rules; p.Board == nil || pricesTerrains(&b.rules) || m.Frame != nil || m.Labels != nil {
		b.d.Map = legend
	}
	boardOf := b.o.BoardOf
	if boardOf == nil {
		boardOf = (*maps.Legend).Board
	}
	p.Board, err = boardOf(legend)
	b.check(err)
}

// price is [maps.Map.Price], and passes on the notes.
func (b *builder) price(m *maps.Map, rules maps.Rules) (*maps.Legend, error) {
	b.note(m.Notes...)
	legend, err := m.Price(rules)
	if err == nil {
		b.note(legend.Notes...)
	}
	return legend, err
}

func (b *builder) checkSize(width, height, classes int) {
	switch squares, most := int64(width)*int64(height), int64(b.o.MaxSquares); {
	case most <= 0:
	case squares > most:
		b.check(&muster.LimitError{What: "squares", Limit: most})
	case squares*int64(classes) > 8*most:
		b.check(&muster.LimitError{What: "squares times classes", Limit: 8 * most})
	}
}

// knownUnit returns the unit of a robot's costs: on a ROS map whose floor costs 1 they are metres,
// and seconds if every piece has a speed.
func (b *builder) knownUnit(pieces *record.Locator) string {
	if b.d.Map == nil || b.d.Map.Map.Format != maps.ROS || b.rules.Turns {
		return ""
	}
	for _, t := range b.d.Map.Terrains {
		if slices.ContainsFunc(t.Costs, func(cost float64) bool { return cost != 1 && !math.IsInf(cost, 1) }) {
			return ""
		}
	}
	withSpeed := 0
	for n := range b.d.Problem.Pieces {
		withSpeed += min(int(pieces.From.At(pieces.Index(n)).Speed), 1)
	}
	switch withSpeed {
	case 0:
		return "metres"
	case len(b.d.Problem.Pieces):
		return "seconds"
	}
	return ""
}

// validate checks the problem, and gives any error the position of the piece at fault.
func (b *builder) validate(pieces *record.Locator) {
	p := &b.d.Problem
	err := p.Validate()
	bad, ok := errors.AsType[*muster.PieceError](err)
	if !ok {
		if errors.Is(err, muster.ErrBadSiting) && b.d.Format != JSON { // it was the caller who asked
			diag.Raise(diag.Errorf(b.in.Name, "%w", err))
		}
		b.check(err)
		return
	}
	fault := b.blame(pieces.From.At(pieces.Index(bad.Index)).At, bad.Err)
	switch {
	case errors.Is(err, muster.ErrTwoPassengers):
		if formats[b.d.Format].Chess { // in which every passenger is a king
			fault.Err = fmt.Errorf("a second king, but %w", bad.Err)
		}
		fault.Suggest("every passenger is an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadWeight) && slices.ContainsFunc(p.Pieces, isPassenger):
		fault.Suggest("leave out the weights, or make the passenger an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadSiting):
		fault.Suggest("make it an ordinary piece with", "no-ride")
	case errors.Is(err, muster.ErrBadKind):
		fault.Hint("on hexes, leave the kind out")
	}
	diag.Raise(fault)
}

// check raises err, unless it is nil. If it has no position, it gets that of its square in the input's own
// rows, or else the end of the case.
func (b *builder) check(err error) {
	if err == nil {
		return
	}
	in := &b.in
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		fault = &Error{Err: err}
	} else if fault.Line > 0 || fault.File != in.Name || b.o.Objects != "" {
		diag.Raise(fault)
	}
	placed := in.ErrorAt(in.Pos(in.LastVisible()), fault.Err)
	if bad, ok := errors.AsType[*muster.CostError](err); ok && in.Rows != nil {
		placed = in.ErrorAt(in.Rows[bad.At.Y].Pos(bad.At.X), fault.Err)
	} else if bad, ok := errors.AsType[*maps.UnpricedError](err); ok && in.Rows != nil {
		terrains := bad.Legend.Terrains
		s := terrains[slices.IndexFunc(terrains, func(t maps.Terrain) bool { return t.Name == bad.Terrains[0] })].First
		placed = in.ErrorAt(in.Rows[s.Y].Pos(s.X), fault.Err).
			Hint(`give each terrain a cost, as in "costs": {%[1]s: 2}, or {%[1]s: "wall"}`, plain.Quote(in.Rows[s.Y].Terrain(s.X)))
	}
	placed.Hints = append(placed.Hints, fault.Hints...)
	diag.Raise(placed)
}

// note passes on the notes that no earlier case has given.
func (b *builder) note(notes ...string) {
	for _, note := range notes {
		if b.o.Note != nil && !b.noted[note] {
			if b.noted == nil {
				b.noted = map[string]bool{}
			}
			b.noted[note] = true
			b.o.Note(plain.Text(note))
		}
	}
}
