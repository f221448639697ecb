package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

// findMap returns the map of the case, or nil if the case has a board that can be used as it is.
func (b *builder) findMap() (m *maps.Map, err error) {
	in := b.in
	board := cmp.Or(in.Board, b.Board)
	switch describes := in.Labels != nil || in.Frame != nil; {
	case describes && in.HasBoard:
		return nil, b.placed(errors.New(`"legend" and "coordinates" describe the problem's own board, but it has none`))
	case in.Rows != nil:
		return b.newMap(in.Rows[0].Len(), len(in.Rows), func(s muster.Square) string { return in.Rows[s.Y].Terrain(s.X) })
	case b.Map != nil:
		m = b.Map
	case in.MapFile.Text != "":
		m, err = b.openMap()
	case !describes && !changesBoard(&in.Rules) && !changesBoard(&b.Rules) && (in.Board != nil || !carriesRules(board)):
		return nil, nil
	case board.HasTerrain() || board.Spec().Layout != muster.SquareLayout:
		return nil, b.placed(errors.New("the board has its rules already; to change them, give its map instead"))
	case b.latestFrom == board && !describes:
		m = b.latest
	default:
		m, err = b.newMap(board.Width(), board.Height(), func(s muster.Square) string {
			if board.IsWall(s) {
				return "#"
			}
			return "."
		})
		if err == nil && !describes {
			b.latest, b.latestFrom = m, board
		}
	}
	if size := in.MapSize; err == nil && size != (muster.Square{}) && size != (muster.Square{X: m.Width, Y: m.Height}) {
		err = in.ErrorAt(in.MapFile.At, fmt.Errorf("the row is for a map %d wide and %d high, but %s is %d wide and %d high", size.X, size.Y, m.Name, m.Width, m.Height))
	}
	return m, err
}

// changesBoard reports whether the rules bear on the board itself, and not only on the problem.
func changesBoard(r *maps.Rules) bool {
	return pricesTerrains(r) || r.Layout != muster.SquareLayout || r.Diagonal != 0 || r.Charge != muster.ChargeEntered || r.Decimals != nil || r.Scale != 0 || r.CellSizes != nil
}

func pricesTerrains(r *maps.Rules) bool {
	return r.Costs != nil || r.Changes != nil || r.CostProperties != nil || r.MaxCost != 0 || r.Radius != 0 || r.Radii != nil
}

// carriesRules reports whether a caller's board is that of a plain map, whose rules depend on the pieces.
func carriesRules(board *muster.Board) bool { return !board.Uniform() && board.Spec().Walkers }

// newMap makes a map of the input's own squares.
func (b *builder) newMap(width, height int, terrain func(muster.Square) string) (*maps.Map, error) {
	if err := b.checkSize(width, height, 1); err != nil {
		return nil, err
	}
	m, err := maps.New(b.in.Name, width, height, terrain)
	if err != nil {
		return nil, b.placed(err)
	}
	m.Labels, m.Frame = b.in.Labels, b.in.Frame
	return m, nil
}

// openMap looks for the map that a scenario names: by its whole name, beside the scenario,
// and in a folder of maps next door, as the benchmark sets are laid out.
func (b *builder) openMap() (m *maps.Map, err error) {
	name := b.in.MapFile
	if b.latestFrom == name.Text {
		return b.latest, nil
	}
	relative := strings.ReplaceAll(name.Text, `\`, "/")
	for _, place := range []string{relative, path.Base(relative), "../" + relative, "../maps/" + path.Base(relative)} {
		if b.Files == nil {
			break
		}
		file := path.Join(path.Dir(filepath.ToSlash(b.in.Name)), place)
		if info, err := fs.Stat(b.Files, file); err == nil && info.Mode().IsRegular() {
			if m, err = maps.Open(b.Files, file, maps.WithMaxSquares(b.MaxSquares)); err == nil {
				b.latest, b.latestFrom = m, name.Text
			}
			return m, err
		}
	}
	return nil, b.in.ErrorAt(name.At, &maps.MissingError{Name: name.Text}).Hint("put it beside the scenario").Suggest("or give it with", "map")
}

// makeBoard gives the document its board, and the legend of any map.
func (b *builder) makeBoard(d *Document, m *maps.Map, rules *maps.Rules) error {
	if m == nil {
		board := cmp.Or(b.in.Board, b.Board)
		d.Problem.Board = board
		return b.checkSize(board.Width(), board.Height(), 1)
	}
	legend, err := b.price(m, *rules)
	if err == nil {
		err = b.checkSize(m.Width, m.Height, len(legend.Classes))
	}
	if err == nil && b.BoardOf != nil {
		d.Problem.Board, err = b.BoardOf(legend)
	} else if err == nil {
		d.Problem.Board, err = legend.Board()
	}
	if err != nil {
		return b.placeInRows(err)
	}
	// A board that became a map only so that rules could be applied is still reported as a board.
	if *rules = legend.Rules; b.in.Board == nil && b.Board == nil || pricesTerrains(rules) || m.Frame != nil || m.Labels != nil {
		d.Map = legend
	}
	return nil
}

func (b *builder) price(m *maps.Map, rules maps.Rules) (*maps.Legend, error) {
	b.note(m.Notes...)
	if b.Objects != "" {
		rules.Set("objects", b.Objects) // so that their shapes do not become walls
	}
	legend, err := m.Price(rules)
	if err == nil {
		b.note(legend.Notes...)
	}
	return legend, err
}

func (b *builder) checkSize(width, height, classes int) error {
	switch squares, most := int64(width)*int64(height), int64(b.MaxSquares); {
	case most <= 0:
	case squares > most:
		return b.placed(&muster.LimitError{What: "squares", Limit: most})
	case squares*int64(classes) > 8*most:
		return b.placed(&muster.LimitError{What: "squares times classes", Limit: 8 * most})
	}
	return nil
}

// placeInRows gives an error about a square the position of that square in the input's own rows.
func (b *builder) placeInRows(err error) error {
	fault, _ := errors.AsType[*Error](err)
	at := func(s muster.Square) *Error {
		placed := b.in.ErrorAt(b.in.Rows[s.Y].Pos(s.X), fault.Err)
		placed.Hints = fault.Hints
		return placed
	}
	if bad, ok := errors.AsType[*muster.CostError](err); ok && b.in.Rows != nil {
		return at(bad.At)
	}
	if bad, ok := errors.AsType[*maps.UnpricedError](err); ok && b.in.Rows != nil {
		terrains := bad.Legend.Terrains
		t := terrains[slices.IndexFunc(terrains, func(t maps.Terrain) bool { return t.Name == bad.Terrains[0] })]
		fault = &Error{Err: fault.Err, Hints: slices.Insert(slices.Clone(fault.Hints), 0, diag.Hint{
			Text: fmt.Sprintf(`give each terrain a cost, as in "costs": {%[1]s: 2}, or {%[1]s: "wall"}`, plain.Quote(b.in.Rows[t.First.Y].Terrain(t.First.X))),
		})}
		return at(t.First)
	}
	return b.placed(err)
}
