package maps

import "slices"

// A draft is a map whose terrains are being named.
type draft struct {
	*Map
	indexes map[string]uint32 // in terrains, by every spelling seen
}

func newDraft(m *Map) *draft { return &draft{m, map[string]uint32{}} }

// emptyCell is the terrain where a table has nothing between two separators.
const emptyCell = "empty"

// cell returns the index of the terrain that a drawing or a table calls name.
func (d *draft) cell(name string) uint32 {
	index, known := d.indexes[name]
	if known {
		return index
	}
	spelling := canonical(name)
	if index, known = d.indexes[spelling]; !known {
		index = d.addTerrain(spelling, d.ownCost(spelling))
		d.indexes[spelling] = index
	}
	d.indexes[name] = index
	return index
}

func (d *draft) ownCost(name string) float64 {
	if len(name) == 1 && d.alphabet().has(name[0]) {
		return d.alphabet().cost(name[0])
	}
	if n, ok := parseNumber(name); ok {
		return ownCost(n)
	}
	return unpriced
}

func (d *draft) alphabet() *alphabet {
	if d.Format == MovingAI {
		return &movingAIAlphabet
	}
	return &wallAlphabet
}

// finishDrawing gives a drawing or a table its rules.
func (d *draft) finishDrawing() *Map {
	d.Plain = d.Format == MovingAI || !slices.ContainsFunc(d.terrains, func(t terrain) bool { return t.name != "." && t.name != "#" })
	if !d.Plain {
		d.Rules = walkers()
	}
	return d.count()
}
