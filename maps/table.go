package maps

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

const defaultClass = "default"

// A Table prices terrains: it holds a cost by terrain, then by class. The class
// "default" stands for any that has no entry. A wall costs math.Inf(1), and
// math.Inf(-1) is "skip", which looks through a tile of a Tiled map.
//
// Numbers match however they are spelled, and colours and classes in any letter case.
// A terrain such as "1-4" stands for each number in that range that has no entry of its own.
type Table map[string]map[string]float64

// Set sets an entry. The class "" is the default. As with any Go map, t must not be nil. The tables of a
// map's own [Rules] are nil.
func (t Table) Set(terrain, class string, cost float64) {
	terrain, class = canonical(terrain), cmp.Or(class, defaultClass)
	maps.DeleteFunc(t[terrain], func(other string, _ float64) bool { return strings.EqualFold(other, class) })
	t[terrain] = with(t[terrain], class, cost)
}

// add copies every entry of another table into t, and returns t. If t is nil it makes a new table.
func (t Table) add(other Table) Table {
	if t == nil && other != nil {
		t = Table{}
	}
	for _, terrain := range sortedKeys(other) {
		for _, class := range sortedKeys(other[terrain]) {
			t.Set(terrain, class, other[terrain][class])
		}
	}
	return t
}

// SetEntry sets an entry that is written as [CLASS:]TERRAIN=COST. A terrain with a
// colon in its name needs its class, as in default:a:b=2.
func (t Table) SetEntry(entry string) error {
	equals := strings.LastIndexByte(entry, '=')
	class, terrain := "", strings.TrimSpace(entry[:max(equals, 0)])
	if terrain == "" {
		return fmt.Errorf("%s is not [CLASS:]TERRAIN=COST, such as forest=2 or horse:forest=wall", plain.Quote(entry))
	}
	if colon := strings.IndexByte(terrain, ':'); colon > 0 && colon < len(terrain)-1 {
		class, terrain = strings.TrimSpace(terrain[:colon]), strings.TrimSpace(terrain[colon+1:])
	}
	cost, err := parseCost(entry[equals+1:], '.')
	if err == nil {
		t.Set(terrain, class, cost)
	}
	return err
}

// parseCost reads a positive number, a word for a wall, or "skip". Its error wraps [muster.ErrBadCost].
func parseCost(text string, trustedMark byte) (float64, error) {
	text = strings.TrimSpace(text)
	if slices.Contains([]string{"wall", "impassable", "blocked", "inf", "infinity"}, strings.ToLower(text)) {
		return wall, nil
	}
	if strings.EqualFold(text, "skip") {
		return skip, nil
	}
	switch n, err := scan.Typed([]byte(text), trustedMark); {
	case err == scan.ErrGrouped:
		return 0, costError(text + " " + err.Error())
	case n > 0:
		return n, nil
	}
	return 0, costError(plain.Quote(text) + ` is not a cost, which is a positive number or "wall"`)
}

// A costError is muster.ErrBadCost in other words.
type costError string

func (e costError) Error() string { return string(e) }
func (e costError) Unwrap() error { return muster.ErrBadCost }

// classes returns the classes that the rules price: the default, then by name.
func (r *Rules) classes() []string {
	named := slices.Concat(sortedKeys(r.Radii), sortedKeys(r.CostProperties))
	for _, table := range []Table{r.Costs, r.Changes} {
		for _, costs := range table {
			named = slices.AppendSeq(named, maps.Keys(costs))
		}
	}
	slices.Sort(named)
	classes := []string{defaultClass}
	for _, class := range slices.Compact(named) {
		if classNumber(classes, class) < 0 {
			classes = append(classes, class)
		}
		if len(classes) > muster.MaxClasses {
			check(&muster.LimitError{What: "classes", Limit: muster.MaxClasses})
		}
	}
	return classes
}

func classNumber(classes []string, name string) int {
	return slices.IndexFunc(classes, func(class string) bool { return strings.EqualFold(class, cmp.Or(name, defaultClass)) })
}
