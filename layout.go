package muster

import (
	"fmt"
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
	layouts = names[Layout]{"layout", []string{"square", "odd-r", "even-r", "odd-q", "even-q"}}
	charges = names[Charge]{"charge", []string{"entered", "mean"}}
)

// ParseLayout reads "square", "odd-r", "even-r", "odd-q" or "even-q", in any letter case.
// Its error is [ErrBadBoard].
func ParseLayout(name string) (Layout, error) { return layouts.parse(name) }

// String returns a name that [ParseLayout] reads back.
func (l Layout) String() string { return layouts.name(l) }

// MarshalText returns the layout's name.
func (l Layout) MarshalText() ([]byte, error) { return layouts.marshal(l) }

// UnmarshalText is [ParseLayout].
func (l *Layout) UnmarshalText(name []byte) error { return layouts.unmarshal(l, name) }

// ParseCharge reads "entered" or "mean", in any letter case. Its error is [ErrBadBoard].
func ParseCharge(name string) (Charge, error) { return charges.parse(name) }

// String returns a name that [ParseCharge] reads back.
func (c Charge) String() string { return charges.name(c) }

// MarshalText returns the charge's name.
func (c Charge) MarshalText() ([]byte, error) { return charges.marshal(c) }

// UnmarshalText is [ParseCharge].
func (c *Charge) UnmarshalText(name []byte) error { return charges.unmarshal(c, name) }

// names lists the values of one of a board's settings, from 0.
type names[T ~int] struct {
	setting string
	list    []string
}

func (n *names[T]) parse(name string) (T, error) {
	if i := indexFold(n.list, name); i >= 0 {
		return T(i), nil
	}
	return 0, fmt.Errorf("%w: unknown %s %.40q: the choices are %s", ErrBadBoard, n.setting, name, strings.Join(n.list, ", "))
}

func (n *names[T]) name(value T) string {
	if uint(value) < uint(len(n.list)) {
		return n.list[value]
	}
	return fmt.Sprint(int(value))
}

func (n *names[T]) marshal(value T) ([]byte, error) {
	if _, err := n.parse(n.name(value)); err != nil {
		return nil, err
	}
	return []byte(n.name(value)), nil
}

func (n *names[T]) unmarshal(to *T, name []byte) error {
	value, err := n.parse(string(name))
	if err == nil {
		*to = value
	}
	return err
}
