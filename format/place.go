package format

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

// Places are the points of a file, such as existing sites. Any number of readers may share them.
type Places struct{ file *builder }

// ReadPlaces reads a list of points, in any format for pieces that has no board of its own. Of the options
// it uses Name, Map and the limits. Only the points' positions and names are used.
func ReadPlaces(r io.Reader, o Options) (*Places, error) {
	reader := NewReader(r, Options{Name: o.Name, Map: o.Map, MaxPieces: o.MaxPieces, MaxSquares: o.MaxSquares})
	in := &reader.in
	in.HasBoard, in.AllowRiders = true, false
	fault := diag.Catch(func() { reader.parseOnly("a second list of points", "put them all in one") })
	if fault = in.Conclude(fault); fault != nil {
		return nil, fault
	} else if in.Pieces.Len() == 0 {
		return nil, diag.Errorf(in.Name, "it lists no points")
	}
	return &Places{&reader.builder}, nil
}

// placePieces gives the problem the pieces that fit, and its meeting squares. It returns the pieces' locator.
func (b *builder) placePieces() record.Locator {
	in, d, p := &b.in, &b.d, &b.d.Problem
	if b.o.World == nil && !in.Pieces.Raster {
		d.space = in.Pieces.Space
	}
	meetAt := b.locator(&in.MeetAt, b.blame, "the meeting square")
	if len(b.o.MeetAt) > 0 {
		meetAt.Blame = func(_ diag.Pos, err error) *Error { return diag.Errorf(in.Name, "case %d: %w", d.Number, err) }
		meetAt.From = d.typed(meetAt.Blame, b.o.MeetAt...)
	}
	d.World = b.isWorld(b, &meetAt)
	if (d.Format == CSV || d.Format == GeoJSON) && len(in.Pieces.Classes.All) > 0 && len(p.Board.Spec().Classes) == 1 {
		b.note(in.Name + `: ignored the column "class", as every piece pays the same costs`)
		in.Pieces.Classes.Reset()
	}
	var rounded bool
	if p.WeightDecimals, rounded = in.Pieces.WeightDecimals(); rounded {
		b.note(in.Name + ": the weights are rounded to " + plain.Plural(p.WeightDecimals, "decimal") + ", as some are so large")
	}
	l := b.locator(&in.Pieces, b.blame, "")
	l.World = d.World || b.o.Objects != ""
	b.pieces = l.Pieces(b.pieces[:0], b.unnamedKind(), p.WeightDecimals)
	b.noteSnapped(in.Name, &l)
	for i := 0; b.o.NoRide && i < len(b.pieces); i++ {
		b.pieces[i].Passenger = false
	}
	if p.Pieces = slices.Clip(b.pieces); meetAt.From.Len() > 0 {
		meetAt.World = d.World
		b.meetAt = meetAt.Squares(b.meetAt[:0])
		p.MeetAt = b.meetAt
		diag.Raise(meetAt.Report())
	}
	if b.o.Candidates == nil {
		d.nameSites(p.MeetAt, &meetAt)
	}
	return l
}

// unnamedKind returns the kind of the pieces that name none. On terrain it is not the knight, which would jump
// over walls.
func (b *builder) unnamedKind() muster.Kind {
	switch board := b.d.Problem.Board; {
	case formats[b.d.Format].Chess:
		return muster.Knight
	case !board.Uniform() && board.Spec().Layout != muster.SquareLayout:
		return cmp.Or(b.rules.Kind, muster.Wazir)
	case board.HasTerrain():
		return cmp.Or(b.rules.Kind, board.Spec().Kind, muster.King)
	}
	return cmp.Or(b.rules.Kind, muster.Knight)
}

// isWorld decides whether the x and y of a file are the map's own coordinates. Any meeting squares will be
// read in the same way.
func (b *builder) isWorld(file *builder, meetAt *record.Locator) bool {
	d, name, points := &b.d, file.in.Name, &file.in.Pieces
	switch said := b.o.World; {
	case said != nil && *said && (!d.HasWorld() || file.o.Format == Scenario):
		diag.Raise(diag.Errorf(name, "the board has no coordinates of its own: Tiled maps, ROS maps and rasters do").
			Suggest("leave out", "world"))
	case said != nil:
		return *said
	case points.Space != record.Unsaid:
		return d.HasWorld() && (points.Raster || points.Space == record.World)
	case file.o.Format != CSV || !d.HasWorld() || !d.Map.Map.Frame.YUp:
		return false
	}
	l := b.locator(points, nil, "")
	asSquares, asWorld, agree := l.Readings()
	if !asSquares || !asWorld {
		return asWorld || points.NotSquares != nil
	}
	if agree && meetAt != nil {
		_, _, agree = meetAt.Readings()
	}
	if !agree {
		diag.Raise(diag.Errorf(name, "x and y could be squares or %s: either way every piece is on the map", d.Map.Map.Frame.Unit).
			Suggest("if they are the map's own coordinates, use", "world").
			Suggest("if they count squares from the top left, use", "world", "false"))
	}
	return false
}

func (b *builder) locator(from *record.Pieces, blame record.Blame, what string) record.Locator {
	l := b.d.locator(from, blame, what)
	l.Snap = b.o.Snap
	return l
}

// locate returns the squares of the places that fit, and their locator. Each file has its own kind of
// coordinates.
func (b *builder) locate(places *Places, what string) ([]muster.Square, record.Locator) {
	l := b.locator(&places.file.in.Pieces, places.file.blame, what)
	l.World = b.isWorld(places.file, nil)
	squares := l.Squares(nil)
	b.noteSnapped(places.file.in.Name, &l)
	return squares, l
}

func (b *builder) noteSnapped(file string, l *record.Locator) {
	if l.Snapped > 0 {
		b.note(file + ": moved " + plain.Plural(l.Snapped, "point") + " to the nearest open square")
	}
}

// placeSites gives the problem its existing sites and candidates, and a siting if it asks for more than a
// meeting square.
func (b *builder) placeSites() {
	p, rules := &b.d.Problem, &b.rules
	siting := muster.Siting{New: 1, Within: rules.Within, Gap: rules.Gap, For: rules.For}
	existing := b.locator(&b.in.Existing, b.blame, "the existing site")
	if b.o.Existing != nil {
		siting.Existing, existing = b.locate(b.o.Existing, existing.What)
	} else {
		siting.Existing = existing.Squares(nil)
	}
	diag.Raise(existing.Report())
	if b.o.Candidates != nil {
		b.placeCandidates()
	}
	if b.d.nameSites(siting.Existing, &existing); rules.Sites != nil {
		siting.New = *rules.Sites
	}
	if p.Objective == muster.Coverage && siting.Within == nil {
		diag.Raise(diag.Errorf(b.in.Name, "coverage is of the pieces within some cost of a site").
			Suggest("give that with", "within", "T"))
	}
	if siting.New != 1 || siting.Existing != nil || siting.Within != nil {
		p.Sites = new(siting)
	}
}

func (b *builder) placeCandidates() {
	squares, l := b.locate(b.o.Candidates, "the candidate")
	if squares == nil {
		diag.Raise(l.Report())
	} else if l.Misfits != nil {
		b.note(fmt.Sprintf("%s: left out %d of %s, on a wall or off the map",
			b.o.Candidates.file.in.Name, len(l.Misfits), plain.Plural(l.From.Len(), "candidate")))
	}
	if b.d.nameSites(squares, &l); len(b.o.MeetAt) > 0 {
		squares = append(squares, b.d.Problem.MeetAt...)
	}
	b.d.Problem.MeetAt = squares
}

// nameSites records the names of the squares that a locator has found. If its list gives a square several
// names, the first is kept.
func (d *Document) nameSites(squares []muster.Square, l *record.Locator) {
	for i, name := range slices.Backward(l.Names(nil)) {
		if name != "" {
			if d.SiteNames == nil {
				d.SiteNames = map[muster.Square]string{}
			}
			d.SiteNames[squares[i]] = name
		}
	}
}
