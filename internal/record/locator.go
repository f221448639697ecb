package record

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
)

// A Map is what a Locator needs to know about the map from which its board was made.
type Map interface {
	// Square returns the square that holds a point in the map's own coordinates.
	Square(x, y float64) (muster.Square, error)
	// Project returns degrees in those coordinates, if the map's projection is known.
	Project(lon, lat float64) (x, y float64, ok bool)
	// IsIn reports whether the map may be in the system with an EPSG code.
	IsIn(code int) bool
	// LonLat returns a square's centre in degrees, if the map's projection is known.
	LonLat(muster.Square) (lon, lat float64, ok bool)
	// Nearest returns the open square that is nearest a point, if one is within a distance.
	Nearest(x, y float64, class muster.Class, within float64) (_ muster.Square, distance float64, found bool)
	// Centre returns the middle of a square.
	Centre(muster.Square) (x, y float64)
	// WhyBarred says why a class cannot stand on a square.
	WhyBarred(muster.Square, muster.Class) string
}

// A Blame gives an error the position of a record in its file.
type Blame func(diag.Pos, error) *diag.Error

// A Locator places a list of records on a board. It leaves out those that are off the board or on a wall, and
// lists them as misfits. It raises any other fault.
type Locator struct {
	From  *Pieces
	Blame Blame
	What  string // one of the records, such as "the candidate"; "" if they are pieces

	Board    *muster.Board
	Map      Map     // or nil
	HasWorld bool    // the map has coordinates of its own
	World    bool    // x and y are in those
	Snap     float64 // how far a point may be moved to an open square

	Snapped int      // how many points have been moved
	Misfits []Misfit // in the records' order
}

// Pieces appends the pieces. Those that name no kind get the kind unnamed, and weights get that many decimals.
func (l *Locator) Pieces(pieces []muster.Piece, unnamed muster.Kind, decimals int) []muster.Piece {
	kinds, classes := append(make([]muster.Kind, 0, 16), unnamed), make([]muster.Class, 1, 16)
	for _, word := range l.From.Kinds.All {
		kind, err := muster.ParseKind(word.Text)
		if kinds = append(kinds, kind); err != nil {
			diag.Raise(l.Blame(word.At, err))
		}
	}
	for _, word := range l.From.Classes.All {
		class, err := l.Board.ParseClass(word.Text)
		if classes = append(classes, class); err != nil {
			diag.Raise(l.Blame(word.At, err).
				Suggest("a class exists once something has a cost for it, as with", "cost", word.Text+":TERRAIN=VALUE").
				Suggest("a Tiled map's tiles may hold its costs, as with", "cost-property", word.Text+":NAME"))
		}
	}
	diag.Raise(l.checkSpace())
	pieces = slices.Grow(pieces, l.From.Len())
	unit := int64(math.Pow10(muster.MaxWeightDecimals - decimals))
	for i := range l.From.Len() {
		r := l.From.At(i)
		class := classes[min(int(r.Class), len(classes)-1)] // there are none if the column is ignored
		at, fits := l.place(i, class)
		if !fits {
			continue
		}
		speed := cmp.Or(r.Speed, 1000)
		piece := muster.Piece{
			At: at, Kind: kinds[r.Kind], Speed: int(speed / 1000), Thousandths: uint16(speed % 1000),
			Passenger: r.Passenger, Class: class,
		}
		if r.Weight != 0 || decimals > 0 {
			piece.Weight = cmp.Or(int32((r.Thousandths()+unit/2)/unit), muster.Weightless)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// Squares appends the squares of records that are not pieces. Each need only be open to some class.
func (l *Locator) Squares(squares []muster.Square) []muster.Square {
	diag.Raise(l.checkSpace())
	for i := range l.From.Len() {
		if at, fits := l.place(i, 0); fits {
			squares = append(squares, at)
		}
	}
	return squares
}

// Index returns the index of the record that is the nth to fit.
func (l *Locator) Index(n int) int {
	return n + sort.Search(len(l.Misfits), func(k int) bool { return l.Misfits[k].Index-k > n })
}

// Names appends the name of each record that fits, if any record has a name.
func (l *Locator) Names(names []string) []string {
	if fitting := l.From.Len() - len(l.Misfits); l.From.Names.Len() > 0 {
		names = slices.Grow(names, fitting)
		for n := range fitting {
			names = append(names, l.From.Names.Get(l.Index(n)))
		}
	}
	return names
}

// Errorf returns an error about a record, which it names. A piece counts from 0, as in a plan and in muster's
// errors.
func (l *Locator) Errorf(i int, format string, args ...any) *diag.Error {
	label := cmp.Or(l.What, fmt.Sprint("piece ", i))
	if name := l.From.Names.Get(i); name != "" && l.What != "" {
		label += " " + plain.Quote(name)
	} else if name != "" {
		label += " (" + plain.Quote(name) + ")"
	}
	return l.Blame(l.From.At(i).At, fmt.Errorf("%s: %w", label, fmt.Errorf(format, args...)))
}

// Readings tries x and y both as squares and as the map's own coordinates. It reports whether every record is
// then on the board, and whether the two ways give the same squares.
func (l *Locator) Readings() (asSquares, asWorld, agree bool) {
	asSquares, asWorld, agree = l.From.NotSquares == nil, true, true
	for i := range l.From.Len() {
		if r := l.From.At(i); !math.IsNaN(r.X) {
			s := muster.Square{X: int(r.X), Y: int(r.Y)}
			t, onMap := l.point(World, r.X, r.Y)
			asSquares, asWorld, agree = asSquares && l.Board.Contains(s), asWorld && onMap, agree && s == t
		}
	}
	return asSquares, asWorld, agree
}

// checkSpace refuses records whose x and y cannot be placed on this board at all.
func (l *Locator) checkSpace() *diag.Error {
	from := l.From
	if from.Len() == 0 {
		return nil
	}
	switch at := from.At(0).At; {
	case l.inSquares() && from.NotSquares != nil:
		return l.suggestWorld(from.NotSquares)
	case from.Space != Unsaid && !l.HasWorld:
		return l.Blame(at, errors.New("the points have coordinates, but the board has none")).Suggest("give a raster with", "map")
	case from.Space == Degrees && !l.World:
		if _, _, ok := l.Map.Project(0, 0); !ok {
			return l.Blame(at, errors.New("the points are in degrees, but the map has no projection, or none of those that are read")).
				Hint(`convert them: ogr2ogr -s_srs EPSG:4326 -t_srs "$(gdalsrsinfo -o wkt MAP)" `+
					`-oo 'X_POSSIBLE_NAMES=lon*,lng' -oo 'Y_POSSIBLE_NAMES=lat*' -lco GEOMETRY=AS_XY converted.csv POINTS`).
				Suggest("if the map is in those degrees too, use", "world")
		}
	case from.Code != 0 && !l.Map.IsIn(from.Code):
		return l.Blame(at, fmt.Errorf("the points are in EPSG:%d, which is not the map's projection", from.Code)).
			Hint("convert them: ogr2ogr -t_srs EPSG:4326 converted.geojson POINTS")
	}
	return nil
}

func (l *Locator) inSquares() bool { return l.From.Space == Unsaid && !l.World }

// suggestWorld adds the hint for squares that may be meant as the map's own coordinates, and returns fault.
func (l *Locator) suggestWorld(fault *diag.Error) *diag.Error {
	if l.HasWorld && l.inSquares() {
		fault.Suggest("if these are the map's own coordinates, use", "world")
	}
	return fault
}

// place returns the open square of a record, after any snapping, or else lists it as a misfit.
func (l *Locator) place(i int, class muster.Class) (s muster.Square, fits bool) {
	s, onBoard := l.square(i)
	fits = onBoard && !l.Board.IsWall(s) && (l.What != "" || !l.Board.HasTerrain() || !math.IsInf(l.Board.Cost(s, class), 1))
	if !fits && l.Snap > 0 && l.Map != nil {
		if s, _, fits = l.nearest(i, class, l.Snap); fits {
			l.Snapped++
		}
	}
	if !fits {
		l.Misfits = append(l.Misfits, Misfit{Index: i, onWall: onBoard, class: class})
	}
	return s, fits
}

// square returns the square that a record means. Its name and its numbers must agree, if it has both.
func (l *Locator) square(i int) (s muster.Square, onBoard bool) {
	r := l.From.At(i)
	if math.IsNaN(r.X) {
		return l.named(i), true
	}
	if s, onBoard = l.point(l.From.Space, r.X, r.Y); onBoard && l.From.Squares.Get(i) != "" && l.named(i) != s {
		diag.Raise(l.Errorf(i, "x and y say %s, but the square is %s", l.Board.Name(s), l.Board.Name(l.named(i))))
	}
	return s, onBoard
}

func (l *Locator) point(space Space, x, y float64) (s muster.Square, onBoard bool) {
	switch {
	case space == Unsaid && !l.World:
		s = muster.Square{X: int(x), Y: int(y)}
		return s, l.Board.Contains(s)
	case space == Degrees && !l.World && (math.Abs(y) > 90 || math.Abs(x) > 360):
		return s, false
	}
	s, err := l.Map.Square(l.onMap(space, x, y))
	return s, err == nil
}

// onMap returns x and y in the map's own coordinates. Degrees that cannot be projected are returned as they
// are. checkSpace allows that only if the caller has said that the map is in degrees.
func (l *Locator) onMap(space Space, x, y float64) (float64, float64) {
	if space == Degrees {
		if px, py, ok := l.Map.Project(x, y); ok {
			return px, py
		}
	}
	return x, y
}

// nearest is Map.Nearest for a record.
func (l *Locator) nearest(i int, class muster.Class, within float64) (s muster.Square, distance float64, found bool) {
	r := l.From.At(i)
	x, y := l.onMap(l.From.Space, r.X, r.Y)
	if math.IsNaN(r.X) || l.inSquares() {
		s, _ = l.square(i)
		x, y = l.Map.Centre(s)
	}
	return l.Map.Nearest(x, y, class, within)
}

// named parses the name of a record's square, and accepts "D 4" for "D4".
func (l *Locator) named(i int) muster.Square {
	const digits = "0123456789"
	b, name := l.Board, l.From.Squares.Get(i)
	if parts := strings.Fields(name); len(parts) == 1 ||
		len(parts) == 2 && !strings.ContainsAny(parts[0], digits) && strings.Trim(parts[1], digits) == "" {
		name = strings.Join(parts, "")
	}
	s, err := b.ParseSquare(name)
	if err != nil {
		fault := l.Errorf(i, "%w", err)
		if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil {
			if _, stillOff := turned.ParseSquare(name); stillOff == nil {
				fault.Hint("it would fit with rows and columns swapped, %d wide and %d high", b.Height(), b.Width())
			}
		}
		diag.Raise(fault)
	}
	return s
}
