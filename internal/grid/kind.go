package grid

import (
	"slices"
	"strings"
	"unique"
)

// A Shape is one way to move: A squares along either axis and B along the other, in any direction.
type Shape struct {
	A, B  uint8 // A <= B
	Slide bool  // the step repeats along its line until a wall
}

// A Kind is a set of shapes. Kinds with the same shapes are ==, and comparing them is as cheap as
// comparing pointers. The zero Kind is the knight.
type Kind struct{ shapes unique.Handle[string] }

// The kinds whose distance on an open board is a formula.
var (
	Knight Kind
	King   = KindOf(Shape{A: 0, B: 1}, Shape{A: 1, B: 1})
	Wazir  = KindOf(Shape{A: 0, B: 1})
)

// A kind is encoded as a string of its shapes in sorted order, with three bytes for each: Slide, A and B.
const knightCode = "\x00\x01\x02"

func KindOf(shapes ...Shape) Kind {
	var codes []string
	for _, s := range shapes {
		if s.Slide {
			codes = append(codes, string([]byte{1, s.A, s.B}))
		} else if s.B > 1 || !slices.Contains(shapes, Shape{s.A, s.B, true}) { // a slide includes its step
			codes = append(codes, string([]byte{0, s.A, s.B}))
		}
	}
	slices.Sort(codes)
	code := strings.Join(slices.Compact(codes), "")
	if code == knightCode {
		return Knight
	}
	return Kind{unique.Make(code)}
}

// Shapes yields the kind's shapes, leaps before slides.
func (k Kind) Shapes(yield func(Shape) bool) {
	code := knightCode
	if k != Knight {
		code = k.shapes.Value()
	}
	for code != "" && yield(Shape{A: code[1], B: code[2], Slide: code[0] == 1}) {
		code = code[3:]
	}
}

// Steps yields the shape's four or eight distinct offsets.
func (s Shape) Steps(yield func(Point) bool) {
	step := Point{int32(s.A), int32(s.B)}
	ownMirror := s.A == 0 || s.A == s.B
	for range 4 {
		if !yield(step) || !ownMirror && !yield(Point{step.Y, step.X}) {
			return
		}
		step = Point{-step.Y, step.X}
	}
}

// Reach returns how many squares the kind's longest step goes along one axis, and
// whether it has a slide.
func (k Kind) Reach() (reach int, slides bool) {
	for shape := range k.Shapes {
		reach, slides = max(reach, int(shape.B)), slides || shape.Slide
	}
	return reach, slides
}

// Walk is the rule for a map of walls alone: pieces that name no kind walk, and pieces that name one move as
// in chess. One problem cannot have both, so if only some name a kind, odd is the first that does not.
// Otherwise it is -1.
func Walk(pieces int, namesKind func(i int) bool) (walk bool, odd int) {
	named, unnamed := false, -1
	for i := pieces - 1; i >= 0; i-- {
		if namesKind(i) {
			named = true
		} else {
			unnamed = i
		}
	}
	if named {
		return false, unnamed
	}
	return pieces > 0, -1
}
