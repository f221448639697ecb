package muster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/muster/internal/grid"
	"example.com/muster/internal/spell"
)

// A BoardSpec describes any board, for [NewBoardFrom]. Only the size is required.
//
// A jump costs its length times the cost of the square that it lands on, rounded to the
// nearest unit of 10^-Decimals, halves up. From there on all arithmetic is exact. A float
// stands for its shortest decimal, so 0.1 is exactly a tenth.
type BoardSpec struct {
	Width, Height int

	// IsWall says which squares are walls to every class; nil means none.
	IsWall func(Square) bool

	// Cost returns what a square costs a class: a positive number, or math.Inf(1) if it
	// is a wall to that class. nil means 1.
	Cost func(Square, Class) float64

	// Classes names the classes by number, up to [MaxClasses]. nil means one, "default".
	Classes []string

	Layout Layout

	// Diagonal is the length of a king's or ferz's diagonal step, from 1 to 2; every other
	// jump has the length 1. math.Sqrt2 stands for exactly that root, and 0 for 1.
	Diagonal float64

	Charge Charge

	// Scale multiplies every cost, as the size of a map's squares does; 0 means 1.
	Scale float64

	// CellSize returns the width and height of the squares in row y, for a raster whose cells are oblong
	// or vary with latitude. nil means 1 by 1. A step up or down is as long as the height. A diagonal step
	// is Diagonal × √((width² + height²) / 2), which is the true diagonal if Diagonal is math.Sqrt2. Every
	// other jump is as long as the width. Hexes cannot have one.
	CellSize func(y int) (width, height float64)

	// Decimals is from 0 to [MaxDecimals], as in new(3). If it is nil, the board uses 0 when no jump needs
	// rounding, and otherwise the fewest at which the cheapest square costs 1,000 units.
	Decimals *int

	// Kind is the kind of a piece that names none; the zero Kind means the knight.
	Kind Kind

	// NoCornerCutting turns on Problem.NoCornerCutting for every problem on the board.
	NoCornerCutting bool

	// Walkers is for a map that has only walls, and so could be a chessboard or a floor plan. Pieces that
	// name no kind then walk: they are kings whose diagonal is √2, and who cut no corners.
	Walkers bool
}

func (spec *BoardSpec) hasTerrain() bool {
	return spec.Cost != nil || spec.Diagonal != 0 || spec.Charge != ChargeEntered || spec.Scale != 0 || spec.CellSize != nil || spec.Decimals != nil
}

// A Class is a sort of piece that has its own costs, such as a horse or a boat. It is an
// index of BoardSpec.Classes, so the first class is the default.
type Class uint8

const defaultClass = "default"

var defaultClasses = []string{defaultClass}

// NewBoardFrom returns the board that spec describes. It asks about each square once, in reading order,
// and keeps none of the functions. Terrain takes 2 bytes a square. Each part of 64×64 squares also takes
// 24 bytes for each class and each distinct cost and size.
//
// A bad cost gives a [*CostError], and a bad setting [ErrBadBoard]. The limits on size are those of
// [NewBoardFunc], or of [NewBoard] if spec gives nothing but a size.
func NewBoardFrom(spec BoardSpec) (*Board, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	b := spec.boardOf(grid.Board{W: spec.Width, H: spec.Height, Layout: grid.Layout(spec.Layout)})
	if !spec.hasTerrain() {
		if isWall := spec.IsWall; isWall != nil {
			b.grid.SetWalls(func(x, y int32) bool { return isWall(Square{int(x), int(y)}) })
		}
		return b, nil
	}
	t := grid.Terrain{Classes: max(len(spec.Classes), 1), Diagonal: 1, Scale: cmp.Or(spec.Scale, 1), Mean: spec.Charge == ChargeMean, Decimals: -1}
	if spec.Layout == SquareLayout {
		t.Diagonal = cmp.Or(spec.Diagonal, 1)
	}
	if spec.Decimals != nil {
		t.Decimals = *spec.Decimals
	}
	for y := 0; y < spec.Height && spec.CellSize != nil; y++ {
		width, height := spec.CellSize(y)
		if !(min(width, height) > 1e-100 && max(width, height) < 1e100) { // so that their squares are ordinary floats
			return nil, fmt.Errorf("%w: the cells of row %d are %v by %v, which is no size", ErrBadBoard, y, width, height)
		}
		t.Sizes = append(t.Sizes, grid.Size{Width: width, Height: height})
	}
	if err := b.grid.SetTerrain(t, spec.ask); err != nil {
		return nil, b.costError(err)
	}
	return b, nil
}

// boardOf returns some squares as a board with spec's rules. The board for walkers is built when first
// needed.
func (spec *BoardSpec) boardOf(squares grid.Board) *Board {
	b := &Board{grid: squares, classes: slices.Clone(spec.Classes), kind: spec.Kind, noCornerCutting: spec.NoCornerCutting}
	if spec.Walkers {
		b.walkers = sync.OnceValue(func() *Board {
			spec := b.Spec()
			spec.Walkers, spec.Kind, spec.Diagonal, spec.NoCornerCutting = false, King, math.Sqrt2, true
			walkers, _ := NewBoardFrom(spec) // BoardSpec.check has ruled out any error
			return walkers
		})
	}
	return b
}

func (spec *BoardSpec) check() error {
	switch d := spec.Decimals; {
	case len(spec.Classes) > MaxClasses:
		return &LimitError{"classes", MaxClasses}
	case spec.Diagonal != 0 && !(spec.Diagonal >= 1 && spec.Diagonal <= 2):
		return fmt.Errorf("%w: the diagonal is %v, and must be from 1 to 2", ErrBadBoard, spec.Diagonal)
	case !(spec.Scale >= 0) || math.IsInf(spec.Scale, 1):
		return fmt.Errorf("%w: the scale is %v, and must be a positive number", ErrBadBoard, spec.Scale)
	case spec.CellSize != nil && spec.Layout != SquareLayout:
		return fmt.Errorf("%w: hexes take a scale, and no cell size", ErrBadBoard)
	case spec.Walkers && (spec.hasTerrain() || spec.Layout != SquareLayout):
		return fmt.Errorf("%w: Walkers is for a board of squares without terrain", ErrBadBoard)
	case d != nil && (*d < 0 || *d > MaxDecimals):
		return fmt.Errorf("%w: decimals is %d, and must be from 0 to %d", ErrBadBoard, *d, MaxDecimals)
	}
	for i, name := range spec.Classes {
		if name == "" || indexFold(spec.Classes, name) < i || i > 0 && strings.EqualFold(name, defaultClass) {
			return fmt.Errorf("%w: class %d is called %.40q; each needs a name of its own, and only the first may be %q", ErrBadBoard, i, name, defaultClass)
		}
	}
	return cmp.Or(layouts.check(spec.Layout), charges.check(spec.Charge), spec.checkSize())
}

func (spec *BoardSpec) checkSize() error {
	switch w, h := spec.Width, spec.Height; {
	case min(w, h) < 1:
		return fmt.Errorf("%w: %dx%d has no squares", ErrBadBoard, w, h)
	case min(w, h) < 5 || spec.hasTerrain() || spec.IsWall != nil || spec.Layout != SquareLayout || spec.Walkers:
		return checkSearchable(w, h)
	case max(w, h) > MaxOpenSide:
		return &LimitError{"squares a side", MaxOpenSide}
	}
	return nil
}

// ask fills in what a square costs each class.
func (spec *BoardSpec) ask(at grid.Point, costs []float64) {
	isWall := spec.IsWall != nil && spec.IsWall(squareOf(at))
	for class := range costs {
		switch {
		case isWall:
			costs[class] = math.Inf(1)
		case spec.Cost == nil:
			costs[class] = 1
		default:
			costs[class] = spec.Cost(squareOf(at), Class(class))
		}
	}
}

func (b *Board) costError(e *grid.CostError) error {
	err := ErrBadCost
	switch e.Fault {
	case grid.RoundsToZero:
		err = ErrRoundsToZero
	case grid.TooDear:
		err = &LimitError{"units in a jump", b.grid.JumpLimit()}
	}
	return &CostError{squareOf(e.At), Class(e.Class), e.Cost, err}
}

// Spec returns a description from which [NewBoardFrom] makes the same board. Its Classes is
// never empty. With terrain, its Decimals is the number in force, given or not.
func (b *Board) Spec() BoardSpec {
	spec := BoardSpec{Width: b.grid.W, Height: b.grid.H, Classes: slices.Clone(b.classNames()), Layout: Layout(b.grid.Layout)}
	spec.Kind, spec.NoCornerCutting, spec.Walkers = b.kind, b.noCornerCutting, b.walkers != nil
	if b.HasWalls() {
		spec.IsWall = b.IsWall
	}
	if t := b.grid.Terrain; t != nil {
		spec.Cost, spec.Diagonal, spec.Scale, spec.Decimals = b.Cost, t.Diagonal, t.Scale, new(t.Decimals)
		if t.Mean {
			spec.Charge = ChargeMean
		}
		if t.Sizes != nil {
			spec.CellSize = func(y int) (width, height float64) { return t.Sizes[y].Width, t.Sizes[y].Height }
		}
	}
	return spec
}

// HasTerrain reports whether the board was given a Cost, Diagonal, Charge, Scale, CellSize or Decimals.
func (b *Board) HasTerrain() bool { return b.grid.Terrain != nil }

// Decimals returns how many decimals the board's costs have: a unit is 10^-Decimals.
func (b *Board) Decimals() int {
	if b.grid.Terrain == nil {
		return 0
	}
	return b.grid.Terrain.Decimals
}

// Cost returns what a square costs a class, as it was given: before the scale and any
// rounding. It is +Inf for a wall, off the board, and for a class that the board lacks.
func (b *Board) Cost(s Square, class Class) float64 {
	if !b.Contains(s) || int(class) >= len(b.classNames()) {
		return math.Inf(1)
	}
	return b.grid.Cost(s.point(), uint8(class))
}

func (b *Board) classNames() []string {
	if len(b.classes) == 0 {
		return defaultClasses
	}
	return b.classes
}

// ParseClass returns the board's class with that name, in any letter case. The first also
// answers to "default". Its error is [ErrBadClass], and suggests the nearest name.
func (b *Board) ParseClass(name string) (Class, error) {
	if i := indexFold(b.classes, name); i >= 0 || strings.EqualFold(name, defaultClass) {
		return Class(max(i, 0)), nil
	}
	if len(b.classes) < 2 {
		return 0, fmt.Errorf("%w %.40q: the board has the same costs for all", ErrBadClass, name)
	}
	return 0, fmt.Errorf("%w %.40q: did you mean %.40q?", ErrBadClass, name, spell.Nearest(name, b.classes))
}

// Change returns a board like b, but with new costs on some squares, as when a door opens or a bridge
// falls. It calls cost for those squares alone, and the two boards share all their memory except the 64×64
// squares round each change. The decimals stay as they are.
//
// On a board without terrain a cost must be 1 or +Inf, and only the first class is asked. The errors are
// those of [NewBoardFrom], and [ErrOffBoard].
func (b *Board) Change(squares []Square, cost func(Square, Class) float64) (*Board, error) {
	if err := b.needSearch("changes"); err != nil {
		return nil, err
	}
	for _, s := range squares {
		if !b.Contains(s) {
			return nil, b.offBoard(coordinates(s))
		}
	}
	changed, err := b.grid.Change(appendPoints(nil, squares), (&BoardSpec{Cost: cost}).ask)
	switch {
	case err == nil:
		return new(b.Spec()).boardOf(changed), nil
	case err.Fault == grid.NoTerrain:
		return nil, fmt.Errorf("%w: it has no terrain, so %s must cost 1 or be a wall, not %v", ErrBadBoard, coordinates(squareOf(err.At)), err.Cost)
	}
	return nil, b.costError(err)
}
