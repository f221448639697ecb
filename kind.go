package muster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/grid"
)

// A Kind is the way a piece jumps. Kinds that jump by the same rules are ==,
// however they were spelled. The zero Kind names none, and stands for the board's own:
// the knight, unless the board was made from a map or given a BoardSpec.Kind.
//
// Leapers clear whatever lies between; a wall stops a slider. Every jump is
// taken with all signs and both orders.
type Kind struct{ grid grid.Kind }

// The named kinds. [ParseKind] makes other leapers, and compounds.
var (
	Knight  = Kind{grid.KindOf()} // leaps (1,2)
	King    = Kind{grid.King}     // leaps (0,1) or (1,1)
	Wazir   = Kind{grid.Wazir}    // leaps (0,1)
	Ferz    = leaper(1, 1)
	Dabbaba = leaper(0, 2)
	Alfil   = leaper(2, 2)
	Camel   = leaper(1, 3)
	Zebra   = leaper(2, 3)
	Giraffe = leaper(1, 4)
	Rook    = Kind{grid.KindOf(straight)}
	Bishop  = Kind{grid.KindOf(diagonal)}
	Queen   = Kind{grid.KindOf(straight, diagonal)}
)

var (
	straight = grid.Shape{A: 0, B: 1, Slide: true}
	diagonal = grid.Shape{A: 1, B: 1, Slide: true}
)

func leaper(a, b uint8) Kind { return kindOf(grid.Shape{A: min(a, b), B: max(a, b)}) }

// In the engines the zero kind is the knight, but here it means no kind. So [Knight] is stored as the
// empty set of shapes, and kindOf and lower convert between the two.
func kindOf(shapes ...grid.Shape) Kind { return cmp.Or(Kind{grid.KindOf(shapes...)}, Knight) }

func (k Kind) lower() grid.Kind {
	if k == Knight {
		return grid.Knight
	}
	return k.grid
}

// hasFormula reports whether the kind's distances on an open board are a formula.
func (k Kind) hasFormula() bool { return k == Kind{} || k == Knight || k == King || k == Wazir }

// The king and the queen come before their parts, so that String prefers them.
var (
	namedKinds = []Kind{Knight, King, Wazir, Ferz, Dabbaba, Alfil, Camel, Zebra, Giraffe, Queen, Rook, Bishop}
	kindNames  = strings.Fields("knight king wazir ferz dabbaba alfil camel zebra giraffe queen rook bishop")
)

// ParseKind returns the kind with that name, in any letter case: a named kind
// such as "knight", "leaper-A-B", or several of these joined by "+", which may
// jump as any of them. Its error is [ErrBadKind], or a [*LimitError] past [MaxLeap].
func ParseKind(name string) (Kind, error) {
	var shapes []grid.Shape
	seen := map[Kind]bool{}
	for part := range strings.SplitSeq(name, "+") {
		kind, err := parseSimpleKind(strings.TrimSpace(part))
		if err != nil || len(part) == len(name) {
			return kind, err
		}
		if !seen[kind] {
			seen[kind], shapes = true, slices.AppendSeq(shapes, kind.lower().Shapes)
		}
	}
	return kindOf(shapes...), nil
}

func parseSimpleKind(name string) (Kind, error) {
	if i := indexFold(kindNames, name); i >= 0 {
		return namedKinds[i], nil
	}
	if parts := strings.SplitN(name, "-", 3); len(parts) == 3 && strings.EqualFold(parts[0], "leaper") {
		a, errA := strconv.ParseUint(parts[1], 10, 64)
		b, errB := strconv.ParseUint(parts[2], 10, 64)
		switch {
		case max(a, b) > MaxLeap: // an overflow parses as the largest number
			return Kind{}, &LimitError{"squares in a leap", MaxLeap}
		case errA == nil && errB == nil && a+b > 0:
			return leaper(uint8(a), uint8(b)), nil
		}
	}
	return Kind{}, fmt.Errorf("%w %.40q: the kinds are %s and leaper-A-B (not both 0), or several joined by +",
		ErrBadKind, name, strings.Join(kindNames, ", "))
}

// String returns a name that [ParseKind] reads back. The zero Kind is called a knight.
func (k Kind) String() string {
	if i := slices.Index(namedKinds, cmp.Or(k, Knight)); i >= 0 {
		return kindNames[i]
	}
	var parts []string
	left := slices.Collect(k.lower().Shapes)
	for i, named := range namedKinds {
		own := slices.Collect(named.lower().Shapes)
		rest := slices.DeleteFunc(slices.Clone(left), func(s grid.Shape) bool { return slices.Contains(own, s) })
		if len(rest)+len(own) == len(left) {
			parts, left = append(parts, kindNames[i]), rest
		}
	}
	for _, s := range left {
		parts = append(parts, fmt.Sprintf("leaper-%d-%d", s.A, s.B))
	}
	return strings.Join(parts, "+")
}

// MarshalText returns the kind's name, so that JSON and the like keep it.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is [ParseKind].
func (k *Kind) UnmarshalText(name []byte) error { return unmarshal(k, ParseKind, name) }
