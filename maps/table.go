package maps

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/muster"
)

// defaultClass is the class of a piece that names none.
const defaultClass = "default"

// A Table prices terrains: it holds a cost by terrain, then by class. The class
// "default" stands for any that has no entry. A wall costs math.Inf(1).
//
// Numbers match however they are spelled, and colours and classes in any letter case.
type Table map[string]map[string]float64

// Set sets an entry. The class "" is the default. As with any map, t must not be
// nil, which the Costs of a map's own [Rules] are.
func (t Table) Set(terrain, class string, cost float64) {
	terrain, class = canonical(terrain), cmp.Or(class, defaultClass)
	if t[terrain] == nil {
		t[terrain] = map[string]float64{}
	}
	maps.DeleteFunc(t[terrain], func(other string, _ float64) bool { return strings.EqualFold(other, class) })
	t[terrain][class] = cost
}

// SetEntry sets an entry that is written as [CLASS:]TERRAIN=COST. A terrain with a
// colon in its name needs its class, as in default:a:b=2.
func (t Table) SetEntry(entry string) error {
	equals := strings.LastIndexByte(entry, '=')
	class, terrain := "", strings.TrimSpace(entry[:max(equals, 0)])
	if terrain == "" {
		return fmt.Errorf("%s is not [CLASS:]TERRAIN=COST, such as forest=2 or horse:forest=wall", quoted(entry))
	}
	if colon := strings.IndexByte(terrain, ':'); colon > 0 && colon < len(terrain)-1 {
		class, terrain = strings.TrimSpace(terrain[:colon]), strings.TrimSpace(terrain[colon+1:])
	}
	cost, err := parseCost(entry[equals+1:])
	if err == nil {
		t.Set(terrain, class, cost)
	}
	return err
}

// parseCost reads a positive number, or "wall". Its error wraps [muster.ErrBadCost].
func parseCost(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "wall") {
		return wall, nil
	}
	if err := checkMarks(text, nil, 0); err != nil {
		return 0, err
	}
	if n, ok := parseNumber(text); ok && n > 0 {
		return n, nil
	}
	return 0, costError(quoted(text) + ` is not a cost, which is a positive number or "wall"`)
}

// A costError is muster.ErrBadCost in other words.
type costError string

func (e costError) Error() string { return string(e) }
func (e costError) Unwrap() error { return muster.ErrBadCost }

// prices is a checked table: by canonical terrain, a cost for each class's number.
type prices map[string][]float64

// classesOf returns the classes that the rules price: the default, then by name.
func classesOf(rules Rules) ([]string, error) {
	named := map[string]bool{}
	for _, costs := range rules.Costs {
		for class := range costs {
			named[class] = true
		}
	}
	for class := range rules.CostProperties {
		named[class] = true
	}
	classes := []string{defaultClass}
	for _, class := range slices.Sorted(maps.Keys(named)) {
		if classNumber(classes, class) >= 0 {
			continue
		}
		if classes = append(classes, class); len(classes) > muster.MaxClasses {
			return nil, &muster.LimitError{What: "classes", Limit: muster.MaxClasses}
		}
	}
	return classes, nil
}

func classNumber(classes []string, name string) int {
	return slices.IndexFunc(classes, func(class string) bool { return strings.EqualFold(class, cmp.Or(name, defaultClass)) })
}

// check returns the table's own entries. The others are NaN.
func (t Table) check(classes []string) (prices, error) {
	p := prices{}
	for _, terrain := range slices.Sorted(maps.Keys(t)) {
		name := canonical(terrain)
		for _, class := range slices.Sorted(maps.Keys(t[terrain])) {
			if p[name] == nil {
				p[name] = slices.Repeat([]float64{unpriced}, len(classes))
			}
			switch cost, entry := t[terrain][class], &p[name][classNumber(classes, class)]; {
			case !(cost > 0):
				return nil, costError(fmt.Sprintf(`%s costs %v, but a cost is a positive number or "wall"`, quoted(terrain), cost))
			case isPriced(*entry) && *entry != cost:
				return nil, costError(fmt.Sprintf("%s has two costs for the class %s", quoted(name), quoted(class)))
			default:
				*entry = cost
			}
		}
	}
	return p, nil
}

// cost returns the entry for a class, else the default's, else NaN.
func (p prices) cost(terrain string, class int) float64 {
	if costs := p[terrain]; costs != nil {
		return firstPriced(costs[class], costs[0])
	}
	return unpriced
}

func isPriced(cost float64) bool { return !math.IsNaN(cost) }

func firstPriced(cost, otherwise float64) float64 {
	if isPriced(cost) {
		return cost
	}
	return otherwise
}
