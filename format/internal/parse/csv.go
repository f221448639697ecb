package parse

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
)

// CSV is a piece a row, as spreadsheets save it, on a board that the caller gives.
var CSV = Format{Name: "csv", Read: (*Input).readCSV}

const weightHint = "write 1 for an ordinary piece, or 0 for one that does not count"

// isCSV takes an input for CSV if it has a header, or the caller gives a board, or its rows start with x,y.
func (in *Input) isCSV() bool {
	if !in.Probe(in.startsStream) && in.SkipToHeader(isHeader, couldBePiece) != 0 {
		return true
	}
	if c := in.SkipPossibleTitles(); c == '{' || c == '[' {
		return false
	}
	return in.HasBoard || !in.Probe(in.startsStream) && in.isBareCSV()
}

// startsStream reports whether the line is plainly not CSV. The reader then need not wait for the end of
// the line, which may be many cases away.
func (in *Input) startsStream() bool {
	c := in.SkipSpace()
	return c == '{' || c == '[' || scan.IsDigit(c) && in.skipNumber() && in.Peek(0) == ' ' && !scan.IsComma(in.SkipBlanks())
}

// isBareCSV recognises rows of x,y that have no header and no board, so that they are not mistaken for a
// drawing.
func (in *Input) isBareCSV() bool {
	separators := in.SkipPreamble(",;")
	for n := 0; n < 2 && len(separators) > 1; n++ {
		in.SkipEmptyLines()
		if separator, row := in.bareRow(separators); separator == 0 || len(row.Cells) > 2 {
			return separator != 0 && record.IsKind(row.String(2))
		}
		in.SkipLine()
	}
	return true
}

// bareRow returns the separator, of those given, under which the line starts with two numbers; or 0.
func (in *Input) bareRow(separators string) (byte, scan.Row) {
	for _, separator := range []byte(separators) {
		if row := scan.SplitLine(in.Line(scan.MaxHeadLine), separator); isNumber(row.Bytes(0)) && isNumber(row.Bytes(1)) {
			return separator, row
		}
	}
	return 0, scan.Row{}
}

func isNumber(cell []byte) bool {
	_, err := scan.Typed(cell, 0)
	return err != scan.ErrNotNumber
}

// couldBePiece reports whether a row has cells that could place a piece, and so is no title.
func couldBePiece(row scan.Row) bool {
	numbers := 0
	for i := range row.Cells {
		if text := row.Bytes(i); isNumber(text) {
			numbers++
		} else if len(text) <= 3 && likeSquares(string(text)) {
			return true
		}
	}
	return numbers >= 2
}

// A table is a CSV file that is being read.
type table struct {
	*Input
	separator byte
	hasHeader bool
	axes      axes
	x, y      int      // their columns, or -1
	fields    []column // the others that are read
	width     int      // the cells that a row must have
	maxWidth  int      // the cells that may hold something
	hasTypes  bool     // the column of kinds is called "type", and may hold something else

	row scan.Row // the current one, which starts at the cursor
}

type column struct {
	field record.Field
	index int
}

func (in *Input) readCSV() {
	t := table{Input: in, separator: in.SkipToHeader(isHeader, couldBePiece)}
	if t.hasHeader = t.separator != 0; !t.hasHeader {
		t.startBare()
	} else if !in.HasBoard {
		diag.Raise(in.noBoard(in.Offset(), "CSV"))
	} else {
		t.readHeader()
	}
	in.Pieces.Typed, in.Pieces.Mark = true, map[byte]byte{',': '.', ';': ','}[t.separator]
	for ; in.Peek(0) != scan.End; in.SkipRow(&t.row) {
		if diag.Raise(in.PeekRow(&t.row, t.separator)); t.row.Filled() > 0 {
			t.readPiece()
		}
	}
	if t.hasTypes {
		in.Pieces.ForgetKindsIfNone()
	}
}

// startBare settles the separator and the columns of a table without a header, or says what else it may be.
func (t *table) startBare() {
	separators := t.SkipPreamble(scan.Separators)
	if t.Peek(0) == scan.End {
		diag.Raise(t.Empty())
	}
	t.separator, _ = t.bareRow(separators)
	t.axes, t.x, t.y, t.width, t.maxWidth = allAxes[0], 0, 1, 2, 4
	t.fields = []column{{record.Kind, 2}, {record.Speed, 3}}
	var fault *diag.Error
	switch {
	case t.separator == 0 && t.Guessed && t.HasBoard && t.Probe(t.hasOwnBoard):
		fault = t.boardTwice(t.recogniseChess().Name).Hint("if it is CSV, start it with a header such as x,y")
	case t.separator == 0:
		found := plain.Quote(t.Line(scan.MaxHeadLine))
		fault = t.Errorf(t.Offset(), "expected a header with the columns x and y, lon and lat, or square, found %s", found).
			Hint("without a header, each row is x,y[,kind[,speed]]")
	case !t.HasBoard:
		fault = t.noBoard(t.Offset(), "CSV")
	case t.Weight != "":
		fault = t.Errorf(t.Offset(), "there is no header to name the column %s", plain.Quote(t.Weight))
	}
	if t.Guessed && !t.HasBoard {
		fault.Suggest("if this is a drawing, use", "format", "grid").
			Suggest("if its first line is a header, use", "format", "rider")
	}
	diag.Raise(fault)
}

// hasOwnBoard reports whether the input was taken for CSV only because the caller gives a board.
func (in *Input) hasOwnBoard() bool {
	other := in.recogniseChess()
	in.SkipPossibleTitles()
	return !bytes.ContainsAny(in.Line(scan.MaxHeadLine), ",;") && in.hasText() && (other != &Grid || in.rowWidth() > 0)
}

// at returns the offset of a cell in the current row.
func (t *table) at(column int) int64 { return t.Offset() + t.row.Start(column) }

func (t *table) readPiece() {
	if cells, filled := len(t.row.Cells), t.row.Filled(); cells < t.width || filled > t.maxWidth {
		shape := "without a header a row is x,y[,kind[,speed]]"
		if t.hasHeader {
			shape = fmt.Sprint("the header has ", t.width)
		}
		t.Fail(t.at(t.maxWidth), "the row has %s, but %s", plain.Plural(max(filled, min(cells, t.width)), "cell"), shape)
	}
	piece, named := record.Piece{X: math.NaN()}, -1
	for _, c := range t.fields {
		text := t.row.Bytes(c.index)
		switch {
		case len(text) == 0 && c.field == record.Weight:
			diag.Raise(t.Errorf(t.at(c.index), "the weight is empty").Hint(weightHint))
		case len(text) == 0:
			continue
		case c.field == record.Square:
			named = c.index
		case t.row.Cells[c.index].Quoted:
			text = []byte(t.row.String(c.index))
		}
		t.Check(t.at(c.index), t.Pieces.Set(&piece, c.field, text, func() diag.Pos { return t.Pos(t.at(c.index)) }))
	}
	switch {
	case t.x < 0 && named < 0:
		t.Fail(t.Offset(), "the square is empty")
	case t.x < 0 || named >= 0 && len(t.row.Bytes(t.x))+len(t.row.Bytes(t.y)) == 0:
		piece.At = t.Pos(t.at(named))
	default:
		piece.At, piece.X, piece.Y = t.Pos(t.at(t.x)), t.coordinate(t.axes.x, t.x), t.coordinate(t.axes.y, t.y)
	}
	if kept := t.Pieces.Table; kept != nil && t.hasHeader {
		kept.Rows = append(kept.Rows, t.cells())
	}
	t.add(&t.Pieces, "pieces", piece)
}

// coordinate parses an x or a y. The decimal mark is a comma if the separator is a semicolon, and
// otherwise a point. Degrees never reach a thousand, so they may use either.
func (t *table) coordinate(axis string, column int) float64 {
	text, trusted := t.row.Bytes(column), byte('.')
	inDegrees := t.Pieces.Space == record.Degrees
	if inDegrees && bytes.IndexByte(text, ',') >= 0 || !inDegrees && t.separator == ';' {
		trusted = ','
	}
	return t.Pieces.Coordinate(axis, text, trusted, func(err error) *diag.Error { return t.ErrorAt(t.Pos(t.at(column)), err) })
}

func (t *table) cells() []string {
	cells := make([]string, t.row.Filled())
	for i := range cells {
		cells[i] = t.row.String(i)
	}
	return cells
}

// axes are a pair of columns that place a piece.
type axes struct {
	x, y  string
	space record.Space
}

// allAxes are in order of preference, for a file that has several pairs.
var allAxes = []axes{
	{"x", "y", record.Unsaid}, {"easting", "northing", record.World}, {"point_x", "point_y", record.World},
	{"lon", "lat", record.Degrees},
}

var synonyms = map[string]string{"piece": "kind", "long": "lon", "lng": "lon", "longitude": "lon", "latitude": "lat"}

// meaningOf returns what a title says that its column holds.
func meaningOf(title string) string {
	name, _ := scan.CutUnit(strings.ToLower(title))
	return cmp.Or(synonyms[name], name)
}

// meaningsOf returns the meanings of a row of titles, and the index in allAxes of the pair among them, or -1.
func meaningsOf(row scan.Row) (meanings []string, pair int) {
	for i := range row.Filled() {
		meanings = append(meanings, meaningOf(row.String(i)))
	}
	return meanings, slices.IndexFunc(allAxes, func(a axes) bool {
		return slices.Contains(meanings, a.x) && slices.Contains(meanings, a.y)
	})
}

// isHeader reports whether a row says where the pieces are.
func isHeader(row scan.Row) bool {
	meanings, pair := meaningsOf(row)
	return pair >= 0 || slices.Contains(meanings, "square")
}

func (t *table) readHeader() {
	diag.Raise(t.PeekRow(&t.row, t.separator))
	meanings, pair := meaningsOf(t.row)
	titles, weight, hasKinds := t.cells(), strings.TrimSpace(t.Weight), slices.Contains(meanings, "kind")
	t.axes, t.width, t.maxWidth = allAxes[max(pair, 0)], len(titles), len(titles)
	t.Pieces.Space = t.axes.space
	columns := map[string]int{} // of those that are read, from 1
	var spare []int
	for i, name := range meanings {
		isAxis := name == t.axes.x || name == t.axes.y
		switch {
		case strings.EqualFold(titles[i], weight) && !isAxis:
			name = "weight"
		case name == "weight" && weight != "":
			name = ""
		case name == "type" && !hasKinds:
			name, t.hasTypes = "kind", true
		}
		field := slices.Index(record.FieldNames[:], name)
		switch _, unit := scan.CutUnit(titles[i]); {
		case titles[i] == "":
		case !isAxis && field < 0:
			spare = append(spare, i)
		case columns[name] > 0:
			diag.Raise(t.Errorf(t.at(i), "the column %s means the same as column %d", plain.Quote(titles[i]), columns[name]).
				Hint("rename the one that is to be ignored"))
		case name == "speed" && unit != "":
			diag.Raise(t.Errorf(t.at(i), "the column %s has a unit, but a speed has none: it divides a route's cost", plain.Quote(titles[i])).
				Hint(`if that is what these are, call the column "speed"; to have it ignored, give it another name`))
		default:
			if columns[name] = i + 1; !isAxis {
				t.fields = append(t.fields, column{record.Field(field), i})
			}
		}
	}
	if t.x, t.y = columns[t.axes.x]-1, columns[t.axes.y]-1; t.y < 0 {
		t.x = -1
	}
	var ignored []string
	for _, i := range spare {
		t.refuseSlip(t.Pos(t.at(i)), "column", titles[i], func(name string) bool { return columns[name] > 0 })
		ignored = append(ignored, titles[i])
	}
	if weight != "" && columns["weight"] == 0 {
		fault := t.Errorf(t.at(0), "there is no column %s for the weights", plain.Quote(weight))
		if meant, ok := spell.Likely(weight, ignored); ok {
			fault.Hint("did you mean %s?", plain.Quote(meant))
		}
		diag.Raise(fault)
	}
	if kept := t.Pieces.Table; kept != nil {
		kept.Header, kept.Separator = titles, t.separator
	}
	line := t.Here().Line
	t.SkipRow(&t.row)

	// If no column is called "name", a point's name is in the first spare one whose first cell is text.
	if columns["name"] == 0 && t.HasWorld && t.SkipEmptyLines() != scan.End && t.PeekRow(&t.row, t.separator) == nil {
		if i := slices.IndexFunc(spare, func(column int) bool { return isName(t.row.String(column)) }); i >= 0 {
			t.fields, ignored = append(t.fields, column{record.Name, spare[i]}), slices.Delete(ignored, i, i+1)
		}
	}
	t.noteIgnored(line, "column", ignored)
}

// refuseSlip raises an error for a column that would be ignored, if its title looks meant for a field that is
// not read: it has a unit after the name, a letter added or left out, or its letters out of order.
func (in *Input) refuseSlip(at diag.Pos, noun, title string, isRead func(name string) bool) {
	sorted := func(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
	lower := strings.ToLower(title)
	for _, name := range []string{"kind", "speed", "passenger", "weight"} {
		isNear := len(lower) != len(name) && spell.Distance(lower, name) == 1 || slices.Equal(sorted(lower), sorted(name))
		isSlip := isNear && lower[0] == name[0] && !slices.Contains([]string{"seed", "kid", "kin"}, lower)
		if (isSlip || meaningOf(title) == name) && !isRead(name) && (name != "weight" || in.Weight == "") {
			diag.Raise(in.ErrorAt(at, fmt.Errorf("the %s %s is not understood: did you mean %q?", noun, plain.Quote(title), name)).
				Hint("to have it ignored, give it another name"))
		}
	}
}

// isName reports whether a cell could be a point's name: it has a letter, and is neither a number nor R's "NA".
func isName(cell string) bool {
	_, isNumber := scan.Real([]byte(cell))
	return !isNumber && cell != "NA" && strings.ContainsFunc(cell, unicode.IsLetter)
}

// noteIgnored tells of the columns, or the like, that were not read.
func (in *Input) noteIgnored(line int32, noun string, titles []string) {
	if len(titles) > 0 {
		in.NoteAt(line, "ignored the %s%s %s", noun, strings.Repeat("s", min(len(titles)-1, 1)), plain.List(titles))
	}
}
