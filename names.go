package muster

import (
	"fmt"
	"slices"
	"strings"

	"example.com/muster/internal/grid"
)

// A Layout says whether a board is of squares or of hexes. On hexes the only kind is the
// [Wazir], which steps to any of the six neighbours.
type Layout int

// The layouts.
const (
	SquareLayout = Layout(grid.Squares)
	OddR         = Layout(grid.OddR)  // hexes whose odd rows are shifted right by half
	EvenR        = Layout(grid.EvenR) // hexes whose even rows are
	OddQ         = Layout(grid.OddQ)  // hexes whose odd columns are shifted down by half
	EvenQ        = Layout(grid.EvenQ) // hexes whose even columns are
)

// A Charge says which squares a jump pays for.
type Charge int

// The charges.
const (
	ChargeEntered Charge = iota // the one that it lands on
	ChargeMean                  // half of that, and half of the one that it leaves, as GIS tools do
)

var (
	layouts = names[Layout]{
		fmt.Errorf("%w: unknown layout", ErrBadBoard), []string{"square", "odd-r", "even-r", "odd-q", "even-q"},
	}
	charges    = names[Charge]{fmt.Errorf("%w: unknown charge", ErrBadBoard), []string{"entered", "mean"}}
	objectives = names[Objective]{
		ErrBadObjective, []string{"total", "makespan", "makespan,total", "total,makespan", "coverage"},
	}
)

// ParseLayout reads "square", "odd-r", "even-r", "odd-q" or "even-q", in any letter case.
// Its error is [ErrBadBoard].
func ParseLayout(name string) (Layout, error) { return layouts.parse(name) }

// String returns a name that [ParseLayout] reads back.
func (l Layout) String() string { return layouts.name(l) }

// MarshalText returns the layout's name.
func (l Layout) MarshalText() ([]byte, error) { return layouts.marshal(l) }

// UnmarshalText is [ParseLayout].
func (l *Layout) UnmarshalText(name []byte) error { return unmarshal(l, ParseLayout, name) }

// ParseCharge reads "entered" or "mean", in any letter case. Its error is [ErrBadBoard].
func ParseCharge(name string) (Charge, error) { return charges.parse(name) }

// String returns a name that [ParseCharge] reads back.
func (c Charge) String() string { return charges.name(c) }

// MarshalText returns the charge's name.
func (c Charge) MarshalText() ([]byte, error) { return charges.marshal(c) }

// UnmarshalText is [ParseCharge].
func (c *Charge) UnmarshalText(name []byte) error { return unmarshal(c, ParseCharge, name) }

// ParseObjective reads "total", "makespan", "makespan,total", "total,makespan" or
// "coverage", in any letter case. Its error is [ErrBadObjective].
func ParseObjective(name string) (Objective, error) {
	return objectives.parse(strings.Replace(name, ", ", ",", 1))
}

// String returns a name that [ParseObjective] reads back.
func (o Objective) String() string { return objectives.name(o) }

// MarshalText returns the objective's name. Its error is [ErrBadObjective].
func (o Objective) MarshalText() ([]byte, error) { return objectives.marshal(o) }

// UnmarshalText is [ParseObjective].
func (o *Objective) UnmarshalText(name []byte) error { return unmarshal(o, ParseObjective, name) }

// names lists the values of a setting, from 0.
type names[T ~int] struct {
	unknown error // for any other value
	list    []string
}

func (n *names[T]) parse(name string) (T, error) {
	if i := indexFold(n.list, name); i >= 0 {
		return T(i), nil
	}
	return 0, fmt.Errorf("%w %.40q: the choices are %s", n.unknown, name, strings.Join(n.list, " | "))
}

func (n *names[T]) check(value T) error {
	if uint(value) >= uint(len(n.list)) {
		return fmt.Errorf("%w %d", n.unknown, int(value))
	}
	return nil
}

func (n *names[T]) name(value T) string {
	if n.check(value) != nil {
		return fmt.Sprint(int(value))
	}
	return n.list[value]
}

func (n *names[T]) marshal(value T) ([]byte, error) { return []byte(n.name(value)), n.check(value) }

// unmarshal sets a value from its name, and leaves it alone if that is bad.
func unmarshal[T any](to *T, parse func(string) (T, error), name []byte) error {
	value, err := parse(string(name))
	if err == nil {
		*to = value
	}
	return err
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}
