// Package scenario reads Moving AI's .scen files: on each row, a start and a goal on a map.
package scenario

import (
	"bytes"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
	"example.com/muster/maps"
)

// Format is a case a row, in which one walker must reach the goal.
var Format = draft.Format{Name: "scen", Recognise: recognise, Open: open}

// recognise looks for a bucket and a map's name. A file that has only a number and a
// word there could be another format's, unless it has the version line and tabs too.
func recognise(d *draft.Draft) bool {
	versioned := skipVersion(&d.Lexer) != ""
	if !scan.IsDigit(d.SkipSpace()) || !d.SkipNumber() || !scan.IsBlank(d.Peek(0)) {
		return false
	}
	d.SkipBlanks()
	if name := d.Run(lex.MaxHeadLine, lex.IsVisible); len(name) > 4 && bytes.Contains(bytes.ToLower(name), []byte(".map")) {
		return len(fields(d.Line(lex.MaxHeadLine))) >= 6
	}
	return versioned && !scan.IsDigit(d.Peek(0)) && bytes.Count(d.Line(lex.MaxHeadLine), []byte{'\t'}) >= 7
}

// skipVersion moves over the version line, if there is one, and returns its number.
func skipVersion(l *lex.Lexer) string {
	if l.SkipSpace(); !l.SkipWord("version") {
		return ""
	}
	version := string(bytes.TrimSpace(l.Line(lex.MaxQuoted)))
	l.SkipLine()
	return version
}

func open(d *draft.Draft) (draft.Parser, *lex.Error) {
	at := d.Offset()
	if d.Options.Board != nil {
		return nil, d.Errorf(at, "a scenario is for a map, not an open board").WithHint("give the map with --map")
	}
	if d.Options.World {
		return nil, d.Errorf(at, "a scenario is in squares").WithHint("leave out --world")
	}
	switch version := skipVersion(&d.Lexer); version {
	case "", "1", "1.0":
		return &parser{sized: version != ""}, nil
	default:
		return nil, d.Errorf(at, "this is version %s of the scenario format, and Muster reads version 1", lex.Quoted(version))
	}
}

type parser struct {
	sized bool // the rows give the map's width and height

	// The map of the latest row:
	name string
	m    *maps.Map
}

func (p *parser) More(d *draft.Draft) (bool, *lex.Error) {
	return d.Options.Starts == 0 && d.SkipSpace() != scan.End, nil
}

func (p *parser) Read(d *draft.Draft) *lex.Error {
	if d.Options.Starts == 0 {
		return p.readRow(d)
	}
	for n := range d.Options.Starts {
		if d.SkipSpace() == scan.End {
			return d.Errorf(d.Offset(), "expected %s, found %d", plain.Plural(d.Options.Starts, "start"), n)
		}
		if err := p.readRow(d); err != nil {
			return err
		}
	}
	return nil
}

// A field is some text of a row, and where in the row it starts.
type field struct {
	text string
	from int64
}

// fields splits a row at its tabs, as a map's name may have spaces; or else at those.
func fields(line []byte) (all []field) {
	separators := " \t"
	if bytes.Count(line, []byte{'\t'}) >= 6 {
		separators = "\t"
	}
	for from := 0; from < len(line); {
		length := bytes.IndexAny(line[from:], separators)
		if length < 0 {
			length = len(line) - from
		}
		if text := bytes.TrimSpace(line[from : from+length]); len(text) > 0 {
			all = append(all, field{string(text), int64(from)})
		}
		from += length + 1
	}
	return all
}

// readRow adds the row's walker to the case, and its goal unless only starts are wanted.
func (p *parser) readRow(d *draft.Draft) *lex.Error {
	layout := "bucket, map, start x and y, goal x and y, length"
	want := 7
	if p.sized {
		layout, want = "bucket, map, width, height, start x and y, goal x and y, length", 9
	}
	d.SkipSpace()
	line, at := d.Line(lex.MaxHeadLine), d.Offset()
	row := fields(line)
	if len(row) != want || len(line) == lex.MaxHeadLine {
		err := d.Errorf(at, "the row has %s, but should have %d: %s", plain.Plural(len(row), "field"), want, layout)
		if len(row) == 9 && !p.sized {
			err.WithHint(`with a width and a height, the first line is "version 1"`)
		}
		return err
	}
	var numbers []int
	for _, f := range row[2 : want-1] {
		n, err := scan.Whole([]byte(f.text))
		if err != nil {
			return d.Errorf(at+f.from, "%s %w", lex.Quoted(f.text), err)
		}
		numbers = append(numbers, n)
	}
	if err := p.useMap(d, row[1].text, at+row[1].from); err != nil {
		return err
	}
	if b := d.Board; p.sized && (numbers[0] != b.Width() || numbers[1] != b.Height()) {
		return d.Errorf(at+row[2].from, "the row is for a map %d wide and %d high, but %s is %d wide and %d high",
			numbers[0], numbers[1], p.m.Name, b.Width(), b.Height())
	}
	xy := numbers[len(numbers)-4:]
	start, hint, err := d.Start(draft.Place{Square: muster.Square{X: xy[0], Y: xy[1]}}, 0)
	if err != nil {
		return d.Misplaced(d.Pos(at+row[want-5].from), "the start", hint, err)
	}
	if d.Options.Starts == 0 {
		goal, hint, err := d.Meeting(draft.Place{Square: muster.Square{X: xy[2], Y: xy[3]}})
		if err != nil {
			return d.Misplaced(d.Pos(at+row[want-3].from), "the goal", hint, err)
		}
		d.AllowMeeting(goal)
	}
	d.SkipLine()
	return d.AddPiece(muster.Piece{At: start, Kind: d.DefaultKind(), Speed: 1}, at)
}

// useMap gives the case the options' map, or else the one that the row names, for walkers.
func (p *parser) useMap(d *draft.Draft, name string, at int64) *lex.Error {
	switch {
	case name == p.name:
	case d.Pieces.Len() > 0:
		return d.Errorf(at, "the starts are on two maps, %s and %s", lex.Quoted(p.name), lex.Quoted(name))
	case d.Options.Map != nil:
		p.m = d.Options.Map.Map
	default:
		m, err := findMap(d, name, at)
		if err != nil {
			return err
		}
		d.NoteOnce(m.Notes...)
		p.m = m
	}
	p.name = name
	rules := p.m.Rules
	if d.Options.Map != nil {
		rules = d.Options.Map.Rules
	}
	if p.m.Plain && rules.Layout == muster.SquareLayout && (d.Options.Rules.Layout == nil || *d.Options.Rules.Layout == muster.SquareLayout) {
		rules.Kind, rules.Diagonal, rules.NoCornerCutting = muster.King, math.Sqrt2, true
	}
	return d.UseMap(p.m, rules)
}

// findMap looks for a map from the scenario's folder: by its whole name, beside the
// scenario, and in a folder of maps next door, as the benchmark sets are laid out.
func findMap(d *draft.Draft, name string, at int64) (*maps.Map, *lex.Error) {
	folder := path.Dir(filepath.ToSlash(d.Name))
	relative := strings.ReplaceAll(name, `\`, "/")
	base := path.Base(relative)
	for _, place := range []string{relative, base, "../" + relative, "../maps/" + base} {
		if d.Options.Files == nil {
			break
		}
		file := path.Join(folder, place)
		if info, err := fs.Stat(d.Options.Files, file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		m, err := maps.Open(d.Options.Files, file)
		if err != nil {
			return nil, d.BoardError(err)
		}
		return m, nil
	}
	return nil, d.Errorf(at, "%w", &maps.MissingError{Name: name}).WithHint("put it beside the scenario").WithHint("or give it with --map")
}
