package maps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// Rules say how a map is priced, how pieces move on it, and what is asked of them. A map, a problem's file
// and the caller may each have some, and [Resolve] combines them.
//
// A field that is zero counts as unset. To overrule a rule with a zero, as in turning hexes back into
// squares, use [Rules.Set].
type Rules struct {
	Kind            muster.Kind // of the pieces that name none
	NoCornerCutting bool

	// These are as in [muster.BoardSpec].
	Layout   muster.Layout
	Diagonal float64
	Charge   muster.Charge
	Decimals *int
	Scale    float64

	// CellSizes has the width and the height of each row's squares, or one pair for all the rows.
	CellSizes [][2]float64

	// These are as in [muster.Problem].
	Objective muster.Objective
	Turns     bool

	// These are as in [muster.Siting], where Sites is New.
	Sites       *int
	Within, Gap *float64
	For         time.Duration

	// Unit names what a cost counts, such as "minutes".
	Unit string

	// Costs overrules what the map itself says of its terrains. It may list terrains that the map lacks,
	// so that one table serves many maps. If it gives any number a price other than a wall's, the map's
	// numbers are taken as codes, and each needs an entry.
	Costs Table

	// Changes overrule Costs. Each must name something on the map, so that a typing mistake is an error.
	Changes Table

	// CostProperties names, by class, the property in which a Tiled tile keeps its cost. A class that has
	// none uses the default class's, which is "cost" unless given.
	CostProperties map[string]string

	// MaxCost makes a wall of every square that costs more, before the size of a square is counted.
	MaxCost float64

	// Radius makes a wall of every square whose centre is that near a wall's. It is
	// in the units of the map's [Frame], or in squares if there is none.
	Radius float64

	// Radii overrules Radius for some classes.
	Radii map[string]float64

	given      struct{ corners, layout, charge, objective, turns bool } // set, even if zero
	perMetre   bool                                                     // Costs came from speeds, so lengths must be in metres
	onlyColumn string                                                   // see ForClasses
	objects    string                                                   // the Tiled objects that are the pieces, and so no part of the map
}

// Walkers returns the rules of most maps: kings whose diagonal is √2, and who cut no corners.
func Walkers() Rules { return Rules{Kind: muster.King, Diagonal: math.Sqrt2, NoCornerCutting: true} }

// Resolve combines layers of rules. For each field the last layer that sets it wins, and tables merge
// entry by entry. The usual order is the map's, the file's, the caller's.
func Resolve(layers ...Rules) (all Rules) {
	for i := range layers {
		r := &layers[i]
		overrule(&all.Kind, r.Kind, false)
		overrule(&all.NoCornerCutting, r.NoCornerCutting, r.given.corners)
		overrule(&all.Layout, r.Layout, r.given.layout)
		overrule(&all.Diagonal, r.Diagonal, false)
		overrule(&all.Charge, r.Charge, r.given.charge)
		overrule(&all.Scale, r.Scale, false)
		overrule(&all.Objective, r.Objective, r.given.objective)
		overrule(&all.Turns, r.Turns, r.given.turns)
		overrule(&all.Sites, r.Sites, false)
		overrule(&all.Within, r.Within, false)
		overrule(&all.Gap, r.Gap, false)
		overrule(&all.For, r.For, false)
		overrule(&all.Unit, r.Unit, false)
		overrule(&all.objects, r.objects, false)
		overrule(&all.MaxCost, r.MaxCost, false)
		overrule(&all.Radius, r.Radius, false)
		if all.Costs, all.Changes = all.Costs.add(r.Costs), all.Changes.add(r.Changes); r.Decimals != nil {
			all.Decimals = new(*r.Decimals)
		}
		if all.perMetre = all.perMetre || r.perMetre; r.CellSizes != nil {
			all.CellSizes = r.CellSizes
		}
		if r.Radii != nil {
			all.Radii = maps.Clone(r.Radii)
		}
		if r.CostProperties != nil {
			all.CostProperties = maps.Clone(r.CostProperties)
		}
	}
	return all
}

func overrule[T comparable](rule *T, value T, given bool) {
	if given || value != *new(T) {
		*rule = value
	}
}

// ErrUnknownRule is the error of [Rules.Set] for a name that no rule has.
var ErrUnknownRule = errors.New("unknown rule")

// Set reads a rule from text. The names and the values are those of the command's flags,
// such as "diagonal" and "sqrt2". A switch takes "true" or "false", and "" for true.
func (r *Rules) Set(name, value string) (err error) {
	switch value = strings.TrimSpace(value); name {
	case "kind":
		r.Kind, err = muster.ParseKind(value)
	case "corner-cutting", "no-corner-cutting":
		r.NoCornerCutting, err = ParseSwitch(value)
		r.NoCornerCutting, r.given.corners = r.NoCornerCutting != (name == "corner-cutting"), true
	case "layout":
		r.Layout, err = muster.ParseLayout(value)
		r.given.layout = true
	case "diagonal":
		if r.Diagonal = math.Sqrt2; !strings.EqualFold(value, "sqrt2") {
			r.Diagonal, err = within(name, value, 1, 2, "from 1 to 2, or sqrt2")
		}
	case "charge":
		r.Charge, err = muster.ParseCharge(value)
		r.given.charge = true
	case "decimals":
		n, notWhole := scan.Whole([]byte(value))
		if r.Decimals = &n; notWhole != nil || n < 0 || n > muster.MaxDecimals {
			err = fmt.Errorf("decimals is %s, but must be a whole number from 0 to %d", plain.Quote(value), muster.MaxDecimals)
		}
	case "scale":
		r.Scale, err = within(name, value, math.SmallestNonzeroFloat64, math.MaxFloat64, "above 0")
	case "objective":
		r.Objective, err = muster.ParseObjective(value)
		r.given.objective = true
	case "turns":
		r.Turns, err = ParseSwitch(value)
		r.given.turns = true
	case "sites":
		n, notWhole := scan.Whole([]byte(value))
		if r.Sites = &n; notWhole != nil || n < 0 || n > muster.MaxSites {
			err = fmt.Errorf("the number of sites is %s, but must be a whole number from 0 to %d", plain.Quote(value), muster.MaxSites)
		}
	case "within":
		r.Within = new(float64)
		*r.Within, err = within("cost to be within", value, 0, math.MaxFloat64, "not below 0")
	case "gap":
		r.Gap = new(float64)
		*r.Gap, err = within(name, strings.TrimSuffix(value, "%"), 0, 100, "of percent, from 0 to 100")
	case "for":
		if r.For, err = time.ParseDuration(value); r.For <= 0 {
			err = fmt.Errorf("the time to search for is %s, but must be such as 30s, 5m or 2h", plain.Quote(value))
		}
	case "unit":
		r.Unit = value
	case "cost":
		if r.Changes == nil {
			r.Changes = Table{}
		}
		err = r.Changes.SetEntry(value)
	case "cost-property":
		err = r.setCostProperty(value)
	case "objects":
		r.objects = value
	case "max-cost":
		r.MaxCost, err = within("greatest cost", value, math.SmallestNonzeroFloat64, math.MaxFloat64, "above 0")
	case "radius":
		err = r.setRadius(value)
	default:
		err = ErrUnknownRule
	}
	return err
}

// ParseSwitch reads the value of a switch, of which the name alone means true.
func ParseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(cmp.Or(text, "true"))
	if err != nil {
		return false, fmt.Errorf("%s is neither true nor false", plain.Quote(text))
	}
	return on, nil
}

func within(what, text string, least, most float64, wanted string) (float64, error) {
	if n, ok := scan.Real([]byte(text)); ok && least <= n && n <= most {
		return n, nil
	}
	return 0, fmt.Errorf("the %s is %s, but must be a number %s", what, plain.Quote(text), wanted)
}

func (r *Rules) setCostProperty(text string) error {
	class, property, hasClass := strings.Cut(text, ":")
	if !hasClass {
		class, property = defaultClass, text
	}
	if class == "" || property == "" {
		return errors.New("it takes a property's name, such as moveCost or horse:cavalryCost")
	}
	r.CostProperties = with(r.CostProperties, class, property)
	return nil
}

func (r *Rules) setRadius(text string) error {
	colon := strings.LastIndexByte(text, ':')
	class := cmp.Or(strings.ToLower(text[:max(colon, 0)]), defaultClass)
	radius, err := within("radius", text[colon+1:], 0, math.MaxFloat64, "such as 0.5 or forklift:0.9, not below 0")
	switch _, twice := r.Radii[class]; {
	case twice || class == defaultClass && r.Radius > 0:
		return fmt.Errorf("the class %s has a radius already", plain.Quote(class))
	case class == defaultClass:
		r.Radius = radius
	default:
		r.Radii = with(r.Radii, class, radius)
	}
	return err
}

// RadiusOf returns the radius of a class.
func (r *Rules) RadiusOf(class string) float64 {
	for name, radius := range r.Radii {
		if strings.EqualFold(name, class) {
			return radius
		}
	}
	return r.Radius
}
