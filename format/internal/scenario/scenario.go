// Package scenario parses Moving AI's .scen files: on each row, a start and a goal on a map.
package scenario

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Format is a case a row, in which one walker must reach the goal.
var Format = syntax.Format{Name: "scen", Recognise: recognise, Open: open}

// recognise looks for a number and then a map's file name. If the name lacks ".map" the file could be in
// another format, so it must then have the version line and tabs too.
func recognise(in *syntax.Input) bool {
	versioned := skipVersion(in.Scanner) != ""
	if !scan.IsDigit(in.SkipSpace()) || !in.SkipNumber() || !scan.IsBlank(in.Peek(0)) {
		return false
	}
	in.SkipBlanks()
	if name := in.Run(scan.MaxHeadLine, scan.IsVisible); len(name) > 4 && bytes.Contains(bytes.ToLower(name), []byte(".map")) {
		return len(split(in.Line(scan.MaxHeadLine)).Cells) >= 6
	}
	return versioned && !scan.IsDigit(in.Peek(0)) && bytes.Count(in.Line(scan.MaxHeadLine), []byte{'\t'}) >= 7
}

// skipVersion moves over the version line, if there is one, and returns its number.
func skipVersion(s *scan.Scanner) string {
	if s.SkipSpace(); !s.SkipWord("version") {
		return ""
	}
	version := string(bytes.TrimSpace(s.Line(plain.MaxQuoted)))
	s.SkipLine()
	return version
}

// split cuts a row at its tabs, as a map's name may have spaces; or else at any blanks.
func split(line []byte) scan.Row {
	if line = bytes.TrimSpace(line); bytes.Count(line, []byte{'\t'}) >= 6 {
		return scan.SplitLine(line, '\t')
	}
	return scan.SplitLine(line, ' ')
}

func open(in *syntax.Input) (syntax.Parser, *diag.Error) {
	switch at, version := in.Offset(), skipVersion(in.Scanner); version {
	case "", "1", "1.0":
		return &parser{sized: version != ""}, nil
	default:
		return nil, in.Errorf(at, "this is version %s of the scenario format, and Muster reads version 1", plain.Quote(version))
	}
}

type parser struct {
	sized bool // the rows give the map's width and height
}

func (p *parser) More(in *syntax.Input) (bool, *diag.Error) {
	return in.Starts == 0 && in.SkipSpace() != scan.End, nil
}

func (p *parser) Read(in *syntax.Input) *diag.Error {
	for n := range max(in.Starts, 1) {
		if in.SkipSpace() == scan.End {
			return in.Errorf(in.Offset(), "expected %s, found %d", plain.Plural(max(in.Starts, 1), "start"), n)
		}
		if err := p.readRow(in); err != nil {
			return err
		}
	}
	return nil
}

// readRow adds the row's start to the case, and its goal unless only starts are wanted.
func (p *parser) readRow(in *syntax.Input) *diag.Error {
	layout, want := "bucket, map, start x and y, goal x and y, length", 7
	if p.sized {
		layout, want = "bucket, map, width, height, start x and y, goal x and y, length", 9
	}
	row := split(in.Line(scan.MaxHeadLine))
	pos := func(column int) diag.Pos { return in.Pos(in.Offset() + row.Start(column)) }
	if len(row.Cells) != want {
		err := in.Errorf(in.Offset(), "the row has %s, but should have %d: %s", plain.Plural(len(row.Cells), "field"), want, layout)
		if len(row.Cells) == 9 && !p.sized {
			err.Hint(`with a width and a height, the first line is "version 1"`)
		}
		return err
	}
	if name := row.String(1); in.Pieces.Len() == 0 {
		in.MapFile = record.Word{Text: name, At: pos(1)}
	} else if name != in.MapFile.Text {
		return in.Errorf(in.Offset()+row.Start(1), "the starts are on two maps, %s and %s", plain.Quote(in.MapFile.Text), plain.Quote(name))
	}
	var numbers [9]int // by column
	for i := 2; i < want-1; i++ {
		var err error
		if numbers[i], err = scan.Whole(row.Bytes(i)); err != nil {
			return in.Errorf(in.Offset()+row.Start(i), "%s %w", plain.Quote(row.Bytes(i)), err)
		}
	}
	if p.sized {
		in.MapSize = muster.Square{X: numbers[2], Y: numbers[3]}
	}
	place := func(i int) record.Piece {
		return record.Piece{X: float64(numbers[i]), Y: float64(numbers[i+1]), At: pos(i)}
	}
	err := in.Add(&in.Pieces, place(want-5))
	if in.Starts == 0 {
		in.MeetAt.Add(place(want - 3))
	}
	in.SkipLine()
	return err
}
