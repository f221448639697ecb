package maps

import (
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/maps/internal/tiled"
)

// Pieces returns a piece and its name for each object of a Tiled map whose layer or class has that name.
// The piece stands on the square under the object's centre, and takes the object's properties kind, speed,
// class, weight and passenger. Without the property class, the object's own class counts if the rules price
// it. Give the same name to the rule "objects" with [Rules.Set], so that the objects' own shapes do not
// become walls.
func (l *Legend) Pieces(objects string) (pieces []muster.Piece, names []string, err error) {
	err = catch(l.Map.Name, func() {
		var records record.Pieces
		blame := l.Map.Objects(&records, objects, &l.Rules)
		board, err := l.Board()
		check(err)
		if decimals, _ := records.WeightDecimals(); decimals > 0 {
			fail("weights with decimals need a whole problem: read it with format.Options.Objects")
		}
		locator := record.Locator{From: &records, Blame: blame, Board: board, Map: l, HasWorld: true, World: true}
		placed := locator.Pieces(nil, board.Spec().Kind, 0)
		diag.Raise(locator.Report())
		pieces, names = placed, locator.Names(nil)
	})
	return pieces, names, err
}

// answersTo returns the names that select an object of that class in that layer.
func answersTo(class string, layer *tiled.Layer) []string {
	names := []string{class}
	for _, label := range layer.Labels {
		names = append(names, label.Name, label.Class)
	}
	return names
}

// objectsCalled returns the objects that a name selects, and refuses a name that selects none.
func (m *Map) objectsCalled(name string) (chosen []*tiled.Object) {
	const useCSV = "give the pieces as CSV, and leave out"
	if m.level == nil {
		diag.Raise(m.errorf("only Tiled maps have objects, and this is %s", m.Format).Suggest(useCSV, "objects"))
	}
	offered := set{}
	for _, layer := range m.level.Layers {
		for _, o := range layer.Objects {
			names := answersTo(o.Class, layer)
			if offered.add(names...); name != "" && slices.Contains(names, name) {
				chosen = append(chosen, o)
			}
		}
	}
	fault := m.errorf("no object has the layer or class %s", plain.Quote(name))
	if delete(offered, ""); len(offered) == 0 {
		diag.Raise(fault.Suggest(useCSV, "objects"))
	} else if chosen == nil {
		diag.Raise(fault.Hint("its objects have %s", plain.List(sortedKeys(offered))))
	}
	return chosen
}

// Objects is the parser behind [Legend.Pieces], and is exported for package format. It adds a record for
// each object, and raises any fault.
func (m *Map) Objects(to *record.Pieces, name string, rules *Rules) record.Blame {
	chosen, classes := m.objectsCalled(name), rules.classes()
	// A record's line is the object's index, and its column the property's from 1, or 0.
	blame := func(at diag.Pos, err error) *diag.Error {
		if at.Column > 0 {
			return chosen[at.Line].Properties[at.Column-1].Errorf("%w", err)
		}
		return chosen[at.Line].Errorf("%w", err)
	}
	for i, o := range chosen {
		piece := record.Piece{X: o.Centre.X, Y: o.Centre.Y, At: diag.Pos{Line: int32(i)}}
		to.Names.Add(o.Name)
		if classNumber(classes, o.Class) > 0 && property(o.Properties, "class") == nil {
			o.Check(to.Set(&piece, record.Class, []byte(o.Class), func() diag.Pos { return piece.At }))
		}
		for _, field := range []record.Field{record.Kind, record.Speed, record.Class, record.Weight, record.Passenger} {
			if p := property(o.Properties, record.FieldNames[field]); p != nil {
				at := diag.Pos{Line: int32(i), Column: int32(slices.Index(o.Properties, *p) + 1)}
				if err := to.Set(&piece, field, []byte(p.Value), func() diag.Pos { return at }); err != nil {
					diag.Raise(blame(at, err))
				}
			}
		}
		to.Add(piece)
	}
	return blame
}
