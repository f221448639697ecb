package parse

import (
	"bytes"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// Scenario is Moving AI's .scen: a case a row, in which one walker must reach a goal on a map.
var Scenario = Format{
	Name: "scen", Open: (*Input).openScenario, Read: (*Input).readScenario,
	More: func(in *Input) bool { return in.Starts == 0 && in.hasText() },
}

// isScenario looks for a number and then a map's file name. If the name lacks ".map" the file could be in
// another format, so it must then have the version line and tabs too.
func (in *Input) isScenario() bool {
	versioned := in.skipVersion() != ""
	if !scan.IsDigit(in.SkipSpace()) || !in.skipNumber() || !scan.IsBlank(in.Peek(0)) {
		return false
	}
	in.SkipBlanks()
	if name := in.Run(scan.MaxHeadLine, scan.IsVisible); len(name) > 4 && bytes.Contains(bytes.ToLower(name), []byte(".map")) {
		return len(in.scenarioRow().Cells) >= 6
	}
	return versioned && !scan.IsDigit(in.Peek(0)) && bytes.Count(in.Line(scan.MaxHeadLine), []byte{'\t'}) >= 7
}

// skipVersion moves over the version line, if there is one, and returns its number.
func (in *Input) skipVersion() (version string) {
	if in.SkipSpace(); in.SkipWord("version") {
		version = string(bytes.TrimSpace(in.Line(plain.MaxQuoted)))
		in.SkipLine()
	}
	return version
}

// scenarioRow cuts the line at its tabs, as a map's name may have spaces; or else at any blanks.
func (in *Input) scenarioRow() scan.Row {
	line := bytes.TrimSpace(in.Line(scan.MaxHeadLine))
	if bytes.Count(line, []byte{'\t'}) >= 6 {
		return scan.SplitLine(line, '\t')
	}
	return scan.SplitLine(line, ' ')
}

func (in *Input) openScenario() {
	at, version := in.Offset(), in.skipVersion()
	if in.versioned = version != ""; in.versioned && version != "1" && version != "1.0" {
		in.Fail(at, "this is version %s of the scenario format, and Muster reads version 1", plain.Quote(version))
	}
}

func (in *Input) readScenario() {
	for n := range max(in.Starts, 1) {
		if !in.hasText() {
			in.Fail(in.Offset(), "expected %s, found %d", plain.Plural(max(in.Starts, 1), "start"), n)
		}
		in.readStart(in.scenarioRow())
		in.SkipLine()
	}
}

// readStart adds a row's start to the case, and its goal unless only starts are wanted.
func (in *Input) readStart(row scan.Row) {
	layout, want := "bucket, map, start x and y, goal x and y, length", 7
	if in.versioned {
		layout, want = "bucket, map, width, height, start x and y, goal x and y, length", 9
	}
	if n := len(row.Cells); n != want {
		fault := in.Errorf(in.Offset(), "the row has %s, but should have %d: %s", plain.Plural(n, "field"), want, layout)
		if n == 9 {
			fault.Hint(`with a width and a height, the first line is "version 1"`)
		}
		diag.Raise(fault)
	}
	at := func(column int) int64 { return in.Offset() + row.Start(column) }
	if name := row.String(1); in.Pieces.Len() == 0 {
		in.MapFile = record.Word{Text: name, At: in.Pos(at(1))}
	} else if name != in.MapFile.Text {
		in.Fail(at(1), "the starts are on two maps, %s and %s", plain.Quote(in.MapFile.Text), plain.Quote(name))
	}
	number := func(column int) int {
		n, err := scan.Whole(row.Bytes(column))
		if err != nil {
			in.Fail(at(column), "%s %w", plain.Quote(row.Bytes(column)), err)
		}
		return n
	}
	place := func(column int) record.Piece {
		return record.Piece{X: float64(number(column)), Y: float64(number(column + 1)), At: in.Pos(at(column))}
	}
	if in.versioned {
		in.MapSize = muster.Square{X: number(2), Y: number(3)}
	}
	in.add(&in.Pieces, "pieces", place(want-5))
	if goal := place(want - 3); in.Starts == 0 {
		in.MeetAt.Add(goal)
	}
}
