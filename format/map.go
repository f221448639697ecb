package format

import (
	"io"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

var (
	wallAlphabet = alphabet{[256]cell{'.': emptyCell, '#': wallCell}, "a square is . (open) or # (a wall)"}

	movingAIAlphabet = alphabet{
		[256]cell{
			'.': emptyCell, 'G': emptyCell, 'g': emptyCell, 'S': emptyCell, 's': emptyCell,
			'@': wallCell, 'O': wallCell, 'o': wallCell, 'T': wallCell, 't': wallCell, 'W': wallCell, 'w': wallCell,
		},
		"in a Moving AI map . G and S are open, and @ O T and W are walls",
	}
)

// ReadMap reads all of r as a board: a Moving AI map, or a drawing of '.' and '#'.
// It takes memory for the rows that it has seen, not for those that a header
// claims. Of the options it uses Name and Note. Its error is an [*Error].
func ReadMap(r io.Reader, o Options) (*muster.Board, error) {
	state := reading{source: newSource(r, o.Name), options: o, format: Grid}
	board, fault := state.readMap()
	if err := state.conclude(fault); err != nil {
		return nil, err
	}
	return board, nil
}

func (r *reading) readMap() (*muster.Board, *Error) {
	pen := pen{source: &r.source, drawing: new(drawing), alphabet: &wallAlphabet}
	err := r.refuseForeign()
	if err == nil {
		err = r.skipMapTitles()
	}
	switch c := r.SkipSpace(); {
	case err != nil:
	case c == scan.End:
		err = r.emptyInput()
	case scan.IsLetter(c):
		pen.alphabet = &movingAIAlphabet
		err = pen.movingAI()
	default:
		err = pen.lines()
	}
	if err != nil {
		return nil, err
	}
	return pen.board()
}

// skipMapTitles stops at a Moving AI header, whose lines look like titles too.
func (r *reading) skipMapTitles() *Error {
	titles := 0
	if !r.Probe(func() bool {
		for ; titles < maxTitles && r.atTitle() && !r.atHeaderKey(); titles++ {
			r.SkipLine()
		}
		return r.atHeaderKey()
	}) {
		return r.skipTitles()
	}
	for range titles {
		r.skipEmptyLines()
		r.noteTitle()
		r.SkipLine()
	}
	return nil
}

func (s *source) atHeaderKey() bool {
	s.SkipSpace()
	key := s.headerKey()
	return key == "type" || key == "width" || key == "height"
}

func (s *source) headerKey() string { return strings.ToLower(string(s.Run(maxQuoted, scan.IsLetter))) }

func (p *pen) movingAI() *Error {
	size, err := p.movingAIHeader()
	if err != nil {
		return err
	}
	if err := p.promise(size.Width(), size.Height()); err != nil {
		return err
	}
	for p.drawing.height < size.Height() {
		if p.SkipSpace() == scan.End {
			return p.errorf(p.Offset(), "expected %s, found %d", plural(size.Height(), "row"), p.drawing.height)
		}
		if err := p.row(endsLine); err != nil {
			if p.drawing.height == 0 && p.squares == size.Height() && p.squares != size.Width() {
				err.hint("it would fit with width and height swapped")
			}
			return err
		}
	}
	return p.expectEnd(plural(size.Height(), "row"))
}

// movingAIHeader reads down to "map", and returns the board without its walls.
func (s *source) movingAIHeader() (*muster.Board, *Error) {
	sides := map[string]int{}
	for {
		s.SkipSpace()
		at, key := s.Offset(), s.headerKey()
		_, repeated := sides[key]
		switch {
		case repeated:
			return nil, s.errorf(at, "the %s is given twice", key)
		case key == "type":
			s.SkipLine()
		case key == "width" || key == "height":
			s.Skip(len(key))
			side, ok := s.headerNumber()
			if !ok {
				return nil, s.expected("the " + key)
			}
			sides[key] = side
		case key != "map":
			return nil, s.expected("type, height, width or map").hint("a map is a Moving AI .map file, or a drawing of . and #")
		case len(sides) < 2:
			return nil, s.errorf(at, "the header needs both a height and a width")
		default:
			s.Skip(len(key))
			board, err := muster.NewBoard(sides["width"], sides["height"])
			if err != nil {
				return nil, s.errorf(at, "%w", err)
			}
			return board, nil
		}
	}
}
