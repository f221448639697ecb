package draft

import (
	"cmp"
	"errors"
	"fmt"
	stdmaps "maps"
	"reflect"

	"example.com/muster"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// Rules are format.Rules. An input may have rules of its own too, which those override.
type Rules struct {
	Kind           *muster.Kind
	Layout         *muster.Layout
	Diagonal       float64
	Charge         *muster.Charge
	Decimals       *int
	Scale          float64
	Costs          maps.Table
	CostProperties map[string]string
	MaxCost        float64
	Radius         float64
}

// Over returns base, with each rule that r gives in place of its own.
func (r *Rules) Over(base maps.Rules) maps.Rules {
	base.Kind = *cmp.Or(r.Kind, &base.Kind)
	base.Layout = *cmp.Or(r.Layout, &base.Layout)
	base.Charge = *cmp.Or(r.Charge, &base.Charge)
	base.Diagonal, base.Scale = cmp.Or(r.Diagonal, base.Diagonal), cmp.Or(r.Scale, base.Scale)
	base.Decimals = cmp.Or(r.Decimals, base.Decimals)
	base.MaxCost, base.Radius = cmp.Or(r.MaxCost, base.MaxCost), cmp.Or(r.Radius, base.Radius)
	if len(r.Costs) > 0 {
		base.Costs = MergeTables(base.Costs, r.Costs)
	}
	if len(r.CostProperties) > 0 {
		base.CostProperties = stdmaps.Clone(r.CostProperties)
	}
	return base
}

// MergeTables returns a new table, in which the entries of later tables replace earlier ones.
func MergeTables(tables ...maps.Table) maps.Table {
	merged := maps.Table{}
	for _, table := range tables {
		for terrain, costs := range table {
			for class, cost := range costs {
				merged.Set(terrain, class, cost)
			}
		}
	}
	return merged
}

// NeedsTerrains reports whether the rules speak of terrains, which only a map has.
func (r *Rules) NeedsTerrains() bool { return r.Costs != nil || r.MaxCost != 0 || r.Radius != 0 }

// ChangesBoard reports whether any rule but the kind is given.
func (r *Rules) ChangesBoard() bool {
	return r.NeedsTerrains() || r.Layout != nil || r.Diagonal != 0 || r.Charge != nil || r.Decimals != nil || r.Scale != 0
}

// CheckRule returns what the library finds wrong with the diagonal or the decimals of spec.
func CheckRule(spec muster.BoardSpec) error {
	spec.Width, spec.Height = 1, 1
	_, err := muster.NewBoardFrom(spec)
	return err
}

// A builtBoard is the latest board that rules have changed, so that a stream of
// problems under the same rules builds it once.
type builtBoard struct {
	from   any // the *muster.Board or *maps.Map
	rules  maps.Rules
	board  *muster.Board
	legend *maps.Legend
}

// HasBoard reports whether the options give a board.
func (d *Draft) HasBoard() bool { return d.Options.Board != nil || d.Options.Map != nil }

// UseGivenBoard gives the case the options' board, under the input's own rules.
func (d *Draft) UseGivenBoard(own *Rules) *lex.Error {
	switch legend := d.Options.Map; {
	case legend == nil:
		return d.UseBoard(d.Options.Board, own)
	case own.ChangesBoard():
		return d.UseMap(legend.Map, own.Over(legend.Rules))
	default:
		return d.useLegend(legend)
	}
}

// UseMap gives the case the board of a map, under those rules and then the options'.
func (d *Draft) UseMap(m *maps.Map, rules maps.Rules) *lex.Error {
	rules = d.Options.Rules.Over(rules)
	if d.built.from != m || !reflect.DeepEqual(d.built.rules, rules) {
		if err := d.checkTerrain(m.Width, m.Height, rules); err != nil {
			return err
		}
		legend, err := m.Price(rules)
		if err != nil {
			return d.BoardError(err)
		}
		d.NoteOnce(legend.Notes...)
		d.built = builtBoard{from: m, rules: rules, legend: legend}
	}
	return d.useLegend(d.built.legend)
}

// checkTerrain asks the options whether such a board may be built.
func (d *Draft) checkTerrain(width, height int, rules maps.Rules) *lex.Error {
	if d.Options.CheckTerrain == nil {
		return nil
	}
	classes := map[string]float64{"default": 0}
	for _, costs := range rules.Costs {
		stdmaps.Copy(classes, costs)
	}
	if err := d.Options.CheckTerrain(width, height, len(classes)); err != nil {
		return d.BoardError(err)
	}
	return nil
}

func (d *Draft) useLegend(legend *maps.Legend) *lex.Error {
	board, err := legend.Board()
	if err != nil {
		d.Map = legend // for the caller to place the error
		return d.BoardError(err)
	}
	d.Problem.NoCornerCutting = legend.Rules.NoCornerCutting
	return d.use(board, legend)
}

// UseBoard gives the case a board, under the input's own rules and then the options'.
func (d *Draft) UseBoard(b *muster.Board, own *Rules) *lex.Error {
	if !own.ChangesBoard() && !d.Options.Rules.ChangesBoard() {
		return d.use(b, nil)
	}
	spec := b.Spec()
	rules := own.Over(maps.Rules{Layout: spec.Layout, Diagonal: spec.Diagonal, Charge: spec.Charge, Decimals: spec.Decimals, Scale: spec.Scale})
	if rules = d.Options.Rules.Over(rules); d.built.from != b || !reflect.DeepEqual(d.built.rules, rules) {
		if err := d.checkTerrain(spec.Width, spec.Height, rules); err != nil {
			return err
		}
		built := builtBoard{from: b, rules: rules}
		var err error
		if own.NeedsTerrains() || d.Options.Rules.NeedsTerrains() {
			built.legend, err = d.priceWalls(b, rules)
		} else {
			spec.Layout, spec.Diagonal, spec.Charge, spec.Decimals, spec.Scale = rules.Layout, rules.Diagonal, rules.Charge, rules.Decimals, rules.Scale
			built.board, err = muster.NewBoardFrom(spec)
		}
		if err != nil {
			return d.BoardError(err)
		}
		d.built = built
	}
	if d.built.legend != nil {
		return d.useLegend(d.built.legend)
	}
	return d.use(d.built.board, nil)
}

// priceWalls takes a board for a drawing of the terrains "." and "#".
func (d *Draft) priceWalls(b *muster.Board, rules maps.Rules) (*maps.Legend, error) {
	if b.HasTerrain() {
		return nil, errors.New("the board has its costs already, and no terrains for a table to price")
	}
	m, err := maps.New(d.Name, b.Width(), b.Height(), func(s muster.Square) string {
		if b.IsWall(s) {
			return "#"
		}
		return "."
	})
	if err != nil {
		return nil, err
	}
	legend, err := m.Price(rules)
	if err == nil {
		d.NoteOnce(legend.Notes...)
	}
	return legend, err
}

func (d *Draft) use(b *muster.Board, legend *maps.Legend) *lex.Error {
	d.Locator = Locator{Board: b, Map: legend, World: d.Options.World}
	if d.Problem.Board = b; d.World && (legend == nil || legend.Map.Frame == nil) {
		return d.ErrorAt(scan.Pos{}, errors.New("the board has no coordinates of its own")).
			WithHint("--world is for Tiled maps, ROS maps and ESRI grids")
	}
	return nil
}

// BoardError returns the error for a board that could not be built. Unless it has a
// place in a map's file, it is placed at the cursor.
func (d *Draft) BoardError(err error) *lex.Error {
	fault := MapError(err)
	if fault == nil {
		if fault = d.Errorf(d.LastVisible(), "%w", err); errors.Is(err, muster.ErrRoundsToZero) {
			fault.WithHint("ask for more --decimals")
		} else if _, ok := errors.AsType[*muster.CostError](err); ok {
			fault.WithHint("ask for fewer --decimals, or make such squares walls with --max-cost")
		}
	} else if fault.Line == 0 && fault.File == d.Name && d.Offset() > 0 {
		fault = d.Errorf(d.LastVisible(), "%w", fault.Err).WithHint("%s", fault.Hint)
	}
	return fault
}

// MapError returns a *maps.Error as the readers' own, or nil for any other error.
func MapError(err error) *lex.Error {
	e, ok := errors.AsType[*maps.Error](err)
	if !ok {
		return nil
	}
	return (&lex.Error{File: e.File, Line: e.Line, Column: e.Column, Err: e.Err, Hint: e.Hint, Excerpt: e.Excerpt}).Reworded()
}

// DefaultKind returns the kind of a piece that names none, once the case has its board.
// On a map a knight is seldom what was meant, so that is noted.
func (d *Draft) DefaultKind() muster.Kind {
	if d.defaultKindOn != d.Board {
		d.defaultKind, d.defaultKindOn = d.findDefaultKind(), d.Board
	}
	return d.defaultKind
}

func (d *Draft) findDefaultKind() muster.Kind {
	switch {
	case d.Options.Rules.Kind != nil:
		return *d.Options.Rules.Kind
	case !d.Board.Uniform() && d.Board.Spec().Layout != muster.SquareLayout:
		return muster.Wazir
	case d.Map == nil:
		if !d.Board.Uniform() && d.Board.Spec().Diagonal > 1 {
			d.NoteOnce(plain.Text(d.Name + ": a piece without a kind is a knight, who takes no diagonal steps; --kind king makes it walk"))
		}
		return muster.Knight
	case d.Map.Rules.Kind == muster.Knight:
		d.NoteOnce(plain.Text(fmt.Sprintf("%s: a piece without a kind is a knight, who jumps over walls; --kind king or --kind wazir makes it walk", d.Name)))
	}
	return d.Map.Rules.Kind
}

// NoteOnce passes on the notes that no earlier case has given.
func (d *Draft) NoteOnce(notes ...string) {
	for _, note := range notes {
		if d.Notes != nil && !d.noted[note] {
			if d.noted == nil {
				d.noted = map[string]bool{}
			}
			d.noted[note] = true
			d.Notes(note)
		}
	}
}
