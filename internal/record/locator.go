package record

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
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

// A Locator places records on a board.
type Locator struct {
	Board *muster.Board
	Map   Map  // or nil
	World bool // x and y are the map's own coordinates
	Hint  bool // x and y are squares, but errors may suggest the map's coordinates

	Snap    float64 // how far a point may be moved to an open square
	Snapped int     // how many points have been moved

	Blame func(diag.Pos, error) *diag.Error // places an error in the records' file
}

// Pieces appends the pieces of the records. Those that name no kind get the kind unnamed, and weights get
// that many decimals. Records that are off the board or on a wall are left out, and listed as misfits.
func (l *Locator) Pieces(pieces []muster.Piece, from *Pieces, unnamed muster.Kind, decimals int) (_ []muster.Piece, misfits []Misfit, _ *diag.Error) {
	kinds, classes := append(make([]muster.Kind, 0, 16), unnamed), make([]muster.Class, 1, 16)
	for _, word := range from.Kinds.All {
		kind, err := muster.ParseKind(word.Text)
		if kinds = append(kinds, kind); err != nil {
			return nil, nil, l.Blame(word.At, err)
		}
	}
	for _, word := range from.Classes.All {
		class, err := l.Board.ParseClass(word.Text)
		if classes = append(classes, class); err != nil {
			return nil, nil, l.Blame(word.At, err).Suggest("a class exists once something has a cost for it, as with", "cost", word.Text+":TERRAIN=VALUE").
				Suggest("a Tiled map's tiles may hold its costs, as with", "cost-property", word.Text+":NAME")
		}
	}
	if fault := l.checkSpace(from); fault != nil {
		return nil, nil, fault
	}
	pieces = slices.Grow(pieces, from.Len())
	unit := int64(math.Pow10(muster.MaxWeightDecimals - decimals))
	for i := range from.Len() {
		r := from.At(i)
		class := classes[min(int(r.Class), len(classes)-1)] // there are none if the column is ignored
		at, fits, fault := l.find(from, i, class, func(s muster.Square) bool { return l.isOpen(s, class) })
		if fault != nil {
			return nil, nil, prefixed(Label(i, from.Names.Get(i)), fault)
		} else if !fits {
			misfits = append(misfits, Misfit{Index: i, class: class})
			continue
		}
		speed := cmp.Or(r.Speed, 1000)
		piece := muster.Piece{At: at, Kind: kinds[r.Kind], Speed: int(speed / 1000), Thousandths: uint16(speed % 1000), Passenger: r.Passenger, Class: class}
		if r.Weight != 0 || decimals > 0 {
			piece.Weight = cmp.Or(int32((r.Thousandths()+unit/2)/unit), muster.Weightless)
		}
		pieces = append(pieces, piece)
	}
	return pieces, misfits, nil
}

// Squares appends the squares of the records, each of which must be open to some class. what names the
// records in errors.
func (l *Locator) Squares(squares []muster.Square, from *Pieces, what string) ([]muster.Square, *diag.Error) {
	squares, misfits, fault := l.OpenSquares(squares, from, what)
	if misfits != nil {
		return nil, l.Report(from, misfits, what)
	}
	return squares, fault
}

// OpenSquares is like Squares, but leaves out the misfits and lists them.
func (l *Locator) OpenSquares(squares []muster.Square, from *Pieces, what string) (_ []muster.Square, misfits []Misfit, _ *diag.Error) {
	if fault := l.checkSpace(from); fault != nil {
		return nil, nil, fault
	}
	for i := range from.Len() {
		switch at, fits, fault := l.find(from, i, 0, func(s muster.Square) bool { return !l.Board.IsWall(s) }); {
		case fault != nil:
			return nil, nil, prefixed(what, fault)
		case fits:
			squares = append(squares, at)
		default:
			misfits = append(misfits, Misfit{Index: i})
		}
	}
	return squares, misfits, nil
}

// checkSpace refuses records whose x and y cannot be placed on this board at all.
func (l *Locator) checkSpace(from *Pieces) *diag.Error {
	if from.Len() == 0 {
		return nil
	}
	switch at := from.At(0).At; {
	case from.Space == Unsaid && from.NotSquares != nil && !l.World:
		return l.suggestWorld(from.NotSquares)
	case from.Space != Unsaid && !l.World && !l.Hint:
		return l.Blame(at, errors.New("the points have coordinates, but the board has none")).Suggest("give a raster with", "map")
	case from.Space == Degrees && !l.World:
		if _, _, ok := l.Map.Project(0, 0); !ok {
			return l.Blame(at, errors.New("the points are in degrees, but the map has no projection, or none of those that are read")).
				Hint(`convert them: ogr2ogr -s_srs EPSG:4326 -t_srs "$(gdalsrsinfo -o wkt MAP)" -oo 'X_POSSIBLE_NAMES=lon*,lng' -oo 'Y_POSSIBLE_NAMES=lat*' -lco GEOMETRY=AS_XY converted.csv POINTS`).
				Suggest("if the map is in those degrees too, use", "world")
		}
	case from.Code != 0 && !l.Map.IsIn(from.Code):
		return l.Blame(at, fmt.Errorf("the points are in EPSG:%d, which is not the map's projection", from.Code)).
			Hint("convert them: ogr2ogr -t_srs EPSG:4326 converted.geojson POINTS")
	}
	return nil
}

// Label names a piece in an error. It counts from 0, as a plan's "carrier" and muster's errors do.
func Label(index int, name string) string {
	if name != "" {
		return fmt.Sprintf("piece %d (%s)", index, plain.Quote(name))
	}
	return fmt.Sprintf("piece %d", index)
}

func prefixed(what string, fault *diag.Error) *diag.Error {
	fault.Err = fmt.Errorf("%s: %w", what, fault.Err)
	return fault
}

// Fits reports whether every x and y of the records is on the board.
func (l *Locator) Fits(from *Pieces) bool {
	fits := l.World || from.NotSquares == nil
	for i := 0; i < from.Len() && fits; i++ {
		if r := from.At(i); !math.IsNaN(r.X) {
			_, fits = l.point(from.Space, r.X, r.Y)
		}
	}
	return fits
}

// Agrees reports whether another locator puts every record on the same square.
func (l *Locator) Agrees(other *Locator, from *Pieces) bool {
	for i := range from.Len() {
		if r := from.At(i); !math.IsNaN(r.X) {
			s, _ := l.point(from.Space, r.X, r.Y)
			if t, _ := other.point(from.Space, r.X, r.Y); s != t {
				return false
			}
		}
	}
	return true
}

// onMap returns a record's x and y in the map's own coordinates. Degrees that cannot be projected are
// returned as they are. checkSpace allows that only if the caller has said that the map is in degrees.
func (l *Locator) onMap(space Space, x, y float64) (float64, float64) {
	if space == Degrees {
		if px, py, ok := l.Map.Project(x, y); ok {
			return px, py
		}
	}
	return x, y
}

func (l *Locator) point(space Space, x, y float64) (s muster.Square, onBoard bool) {
	if space == Degrees && !l.World && (math.Abs(y) > 90 || math.Abs(x) > 360) {
		return s, false
	} else if l.World || space != Unsaid {
		s, err := l.Map.Square(l.onMap(space, x, y))
		return s, err == nil
	}
	s = muster.Square{X: int(x), Y: int(y)}
	return s, l.Board.Contains(s)
}

// find returns the square of a record, after any snapping, and whether it is open. It returns an error
// only for a record that means no square at all, as when its name and its numbers disagree.
func (l *Locator) find(from *Pieces, i int, class muster.Class, isOpen func(muster.Square) bool) (s muster.Square, fits bool, fault *diag.Error) {
	r, name := from.At(i), from.Squares.Get(i)
	if math.IsNaN(r.X) {
		s, fault = l.named(name, r.At)
		fits = fault == nil
	} else if s, fits = l.point(from.Space, r.X, r.Y); fits && name != "" {
		var named muster.Square
		if named, fault = l.named(name, r.At); fault == nil && named != s {
			fault = l.Blame(r.At, fmt.Errorf("x and y say %s, but the square is %s", l.Board.Name(s), l.Board.Name(named)))
		}
	}
	if fits = fits && isOpen(s); !fits && fault == nil && l.Snap > 0 {
		if s, _, fits = l.nearest(from, i, class, l.Snap); fits {
			l.Snapped++
		}
	}
	return s, fits, fault
}

// nearest is Map.Nearest for a record.
func (l *Locator) nearest(from *Pieces, i int, class muster.Class, within float64) (s muster.Square, distance float64, found bool) {
	r := from.At(i)
	if l.Map == nil {
		return s, 0, false
	}
	x, y := l.onMap(from.Space, r.X, r.Y)
	if math.IsNaN(r.X) {
		s, _ = l.named(from.Squares.Get(i), r.At)
		x, y = l.Map.Centre(s)
	} else if from.Space == Unsaid && !l.World {
		x, y = l.Map.Centre(muster.Square{X: int(r.X), Y: int(r.Y)})
	}
	return l.Map.Nearest(x, y, class, within)
}

// named parses a square's name, and accepts "D 4" for "D4".
func (l *Locator) named(name string, at diag.Pos) (muster.Square, *diag.Error) {
	b := l.Board
	if parts := strings.Fields(name); len(parts) == 1 || len(parts) == 2 && strings.Trim(parts[1], "0123456789") == "" && !strings.ContainsAny(parts[0], "0123456789") {
		name = strings.Join(parts, "")
	}
	s, err := b.ParseSquare(name)
	if err == nil {
		return s, nil
	}
	fault := l.Blame(at, err)
	if turned, tooLarge := muster.NewBoard(b.Height(), b.Width()); tooLarge == nil {
		if _, stillOff := turned.ParseSquare(name); stillOff == nil {
			fault.Hint("it would fit with rows and columns swapped, %d wide and %d high", b.Height(), b.Width())
		}
	}
	return s, fault
}

// suggestWorld adds the hint for numbers that may be a map's own coordinates, and returns fault.
func (l *Locator) suggestWorld(fault *diag.Error) *diag.Error {
	if l.Hint {
		fault.Suggest("if these are the map's own coordinates, use", "world")
	}
	return fault
}

// OffBoard is the error for a square, as it was written, that b does not have.
func OffBoard(name string, b *muster.Board) error {
	return fmt.Errorf("%s is %w, which is %d wide and %d high", name, muster.ErrOffBoard, b.Width(), b.Height())
}

func (l *Locator) isOpen(s muster.Square, class muster.Class) bool {
	return !l.Board.IsWall(s) && (!l.Board.HasTerrain() || !math.IsInf(l.Board.Cost(s, class), 1))
}
