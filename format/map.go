package format

import (
	"io"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/contest"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/drawing"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/stray"
)

// ReadMap reads all of r as a board: a Moving AI map, or a drawing of '.' and '#'.
// It takes memory for the rows that it has seen, not for those that a header
// claims. Of the options it uses Name and Note. Its error is an [*lex.Error].
func ReadMap(r io.Reader, o Options) (*muster.Board, error) {
	d := &draft.Draft{Lexer: lex.New(r, o.Name, o.Note)}
	if err := publish(d.Conclude(readMap(d))); err != nil {
		return nil, err
	}
	return d.Problem.Board, nil
}

func readMap(d *draft.Draft) *lex.Error {
	var canvas drawing.Canvas
	rows := drawing.NewRowParser(d, &canvas)
	rows.Alphabet = &drawing.Walls
	if what, hint := stray.Foreign(&d.Scanner); what != "" {
		return d.Errorf(d.Offset(), "the input is %s", what).WithHint("%s", hint)
	}
	err := skipMapTitles(d)
	switch c := d.SkipSpace(); {
	case err != nil:
	case c == scan.End:
		err = d.Empty()
	case scan.IsLetter(c):
		rows.Alphabet = &drawing.MovingAI
		err = movingAI(&rows, &canvas)
	default:
		err = rows.Lines()
	}
	if err != nil {
		return err
	}
	return canvas.Finish(d)
}

// skipMapTitles stops at a Moving AI header, whose lines look like titles too.
func skipMapTitles(d *draft.Draft) *lex.Error {
	titles := 0
	if !d.Probe(func() bool {
		for ; titles < lex.MaxTitles && d.AtTitle() && !atHeaderKey(&d.Lexer); titles++ {
			d.SkipLine()
		}
		return atHeaderKey(&d.Lexer)
	}) {
		_, err := contest.Grid.Open(d)
		return err
	}
	for range titles {
		d.SkipEmptyLines()
		d.NoteTitle()
		d.SkipLine()
	}
	return nil
}

func atHeaderKey(l *lex.Lexer) bool {
	l.SkipSpace()
	key := headerKey(l)
	return key == "type" || key == "width" || key == "height"
}

func headerKey(l *lex.Lexer) string {
	return strings.ToLower(string(l.Run(lex.MaxQuoted, scan.IsLetter)))
}

func movingAI(p *drawing.RowParser, canvas *drawing.Canvas) *lex.Error {
	size, err := movingAIHeader(p.Lexer)
	if err != nil {
		return err
	}
	if err := p.Expect(size.Width(), size.Height()); err != nil {
		return err
	}
	for canvas.Height < size.Height() {
		if p.SkipSpace() == scan.End {
			return p.Errorf(p.Offset(), "expected %s, found %d", lex.Plural(size.Height(), "row"), canvas.Height)
		}
		if err := p.Row(drawing.EndsLine); err != nil {
			if canvas.Height == 0 && p.Squares == size.Height() && p.Squares != size.Width() {
				err.WithHint("it would fit with width and height swapped")
			}
			return err
		}
	}
	return p.ExpectEnd(lex.Plural(size.Height(), "row"))
}

// movingAIHeader reads down to "map", and returns the board without its walls.
func movingAIHeader(l *lex.Lexer) (*muster.Board, *lex.Error) {
	sides := map[string]int{}
	for {
		l.SkipSpace()
		at, key := l.Offset(), headerKey(l)
		_, repeated := sides[key]
		switch {
		case repeated:
			return nil, l.Errorf(at, "the %s is given twice", key)
		case key == "type":
			l.SkipLine()
		case key == "width" || key == "height":
			l.Skip(len(key))
			side, ok := l.Number()
			if !ok {
				return nil, l.Expected("the " + key)
			}
			sides[key] = side
		case key != "map":
			return nil, l.Expected("type, height, width or map").WithHint("a map is a Moving AI .map file, or a drawing of . and #")
		case len(sides) < 2:
			return nil, l.Errorf(at, "the header needs both a height and a width")
		default:
			l.Skip(len(key))
			board, err := muster.NewBoard(sides["width"], sides["height"])
			if err != nil {
				return nil, l.Errorf(at, "%w", err)
			}
			return board, nil
		}
	}
}
