package format

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/maps"
)

// Places are the points of a file, such as existing sites. Any number of readers may share them.
type Places struct{ reader *Reader }

// ReadPlaces reads a list of points, in any format for pieces that has no board of its own. Of the options
// it uses Name, Map and the limits. Only the points' positions and names are used.
func ReadPlaces(r io.Reader, o Options) (*Places, error) {
	reader := NewReader(r, Options{Name: o.Name, Map: o.Map, MaxPieces: o.MaxPieces, MaxSquares: o.MaxSquares})
	in := &reader.in
	in.HasBoard, in.AllowRiders = true, false
	_, fault := reader.parse()
	if fault == nil {
		var more bool
		if more, fault = reader.parser.More(in); more {
			fault = in.Errorf(in.Offset(), "a second list of points").Hint("put them all in one")
		}
	}
	if fault = in.Conclude(fault); fault == nil && in.Pieces.Len() == 0 {
		fault = diag.Errorf(in.Name, "it lists no points")
	}
	if fault != nil {
		return nil, fault
	}
	return &Places{reader}, nil
}

// placeSites gives the problem its existing sites and candidates, and a siting if it asks for more than a meeting square.
func (b *builder) placeSites(d *Document, rules *maps.Rules) *Error {
	p, siting := &d.Problem, muster.Siting{New: 1, Within: rules.Within, Gap: rules.Gap, For: rules.For}
	existing := &b.in.Existing
	l, fault := d.locator(d.World, nil), (*Error)(nil)
	if l.Snap = b.Snap; b.Existing != nil {
		existing, l, fault = b.locate(d, b.Existing)
	} else if existing.Len() > 0 {
		l.Blame = b.in.ErrorAt // this allocates, which a batch without sites must not do
	}
	if fault == nil {
		siting.Existing, fault = l.Squares(nil, existing, "the existing site")
	}
	if fault != nil {
		return fault
	}
	if d.nameSites(siting.Existing, existing, nil); b.Existing != nil {
		b.noteSnapped(b.Existing.reader.in.Name, &l)
	}
	if b.Candidates != nil {
		fault = b.placeCandidates(d)
	} else if len(b.MeetAt) == 0 {
		d.nameSites(p.MeetAt, &b.in.MeetAt, nil)
	}
	if rules.Sites != nil {
		siting.New = *rules.Sites
	}
	if p.Objective == muster.Coverage && siting.Within == nil {
		return diag.Errorf(b.in.Name, "coverage is of the pieces within some cost of a site").Suggest("give that with", "within", "T")
	}
	if siting.New != 1 || siting.Existing != nil || siting.Within != nil {
		p.Sites = new(siting)
	}
	return fault
}

func (b *builder) placeCandidates(d *Document) *Error {
	name := b.Candidates.reader.in.Name
	records, l, fault := b.locate(d, b.Candidates)
	if fault != nil {
		return fault
	}
	squares, misfits, fault := l.OpenSquares(nil, records, "the candidate")
	if fault != nil {
		return fault
	} else if len(squares) == 0 {
		return l.Report(records, misfits, "the candidate")
	}
	if b.noteSnapped(name, &l); misfits != nil {
		b.note(plain.Text(fmt.Sprintf("%s: left out %d of %s, on a wall or off the map", name, len(misfits), plain.Plural(records.Len(), "candidate"))))
	}
	if d.nameSites(squares, records, misfits); len(b.MeetAt) > 0 {
		squares = append(squares, d.Problem.MeetAt...)
	}
	d.Problem.MeetAt = squares
	return nil
}

// locate returns the records of some places, and their locator. Each file has its own kind of coordinates.
func (b *builder) locate(d *Document, places *Places) (*record.Pieces, record.Locator, *Error) {
	r, own := places.reader, *d
	if own.Format, own.space = r.options.Format, record.Unsaid; b.World == nil && !r.in.Pieces.Raster {
		own.space = r.in.Pieces.Space
	}
	world, fault := (&builder{Options: b.Options, in: &r.in}).isWorld(&own, new(record.Pieces))
	l := own.locator(world, r.builder.blame)
	l.Snap = b.Snap
	return &r.in.Pieces, l, fault
}

// nameSites records the names of sites by square. It skips the misfits, which have no square. If a square
// has several names, the first is kept.
func (d *Document) nameSites(squares []muster.Square, records *record.Pieces, misfits []record.Misfit) {
	for i := range records.Names.Len() {
		if len(misfits) > 0 && misfits[0].Index == i {
			misfits = misfits[1:]
			continue
		}
		if name := records.Names.Get(i); name != "" && d.SiteNames[squares[0]] == "" {
			if d.SiteNames == nil {
				d.SiteNames = map[muster.Square]string{}
			}
			d.SiteNames[squares[0]] = name
		}
		squares = squares[1:]
	}
}

// appendPlacement appends the keys that say what some sites cost, and where they are.
func appendPlacement(dst []byte, d *Document, placement *muster.Placement) []byte {
	p := &d.Problem
	dst = fmt.Appendf(dst, `"cost": %s, "bound": %s`, p.FormatCost(placement.Cost), p.FormatCost(placement.Bound))
	dst = appendMean(dst, p, placement.Cost)
	if p.Sites.Within != nil {
		dst = append(append(dst, `, "within": `...), p.FormatWeight(placement.Within)...)
	}
	dst = append(dst, `, "sites": [`...)
	for i, site := range placement.Sites {
		dst = appendPlace(append(appendComma(dst, i), '{'), d, site.At)
		dst = fmt.Appendf(dst, `, "existing": %v, "weight": %s, "cost": %s}`, site.Existing, p.FormatWeight(site.Weight), p.FormatCost(site.Cost))
	}
	return append(dst, ']')
}

// appendSiting appends the keys of a problem in JSON that ask for sites.
func appendSiting(dst []byte, d *Document) []byte {
	s := d.Problem.Sites
	dst = appendInt(append(dst, `, "sites": `...), s.New)
	if len(s.Existing) > 0 {
		dst = appendPlaces(append(dst, `, "existing": `...), d, s.Existing)
	}
	if s.Within != nil {
		dst = append(append(dst, `, "within": `...), plain.Exact(*s.Within)...)
	}
	if s.Gap != nil {
		dst = append(append(dst, `, "gap": `...), plain.Exact(*s.Gap)...)
	}
	if s.For != 0 {
		dst = appendString(append(dst, `, "for": `...), s.For.String())
	}
	return dst
}

// appendPlaces appends a list of squares, with the names that they have as sites.
func appendPlaces(dst []byte, d *Document, squares []muster.Square) []byte {
	dst = append(dst, '[')
	for i, s := range squares {
		if dst = appendComma(dst, i); d.SiteNames[s] == "" {
			dst = appendSquare(dst, s, ", ")
			continue
		}
		dst = appendSquare(append(dst, `{"at": `...), s, ", ")
		dst = append(appendString(append(dst, `, "name": `...), d.SiteNames[s]), '}')
	}
	return append(dst, ']')
}

// appendMean appends a cost over the weight, to three decimals or more, if the objective is a sum.
func appendMean(dst []byte, p *muster.Problem, cost int64) []byte {
	var weight int64
	for _, piece := range p.Pieces {
		weight += record.WeightOf(piece)
	}
	if weight == 0 || p.Objective != muster.Total && p.Objective != muster.Coverage {
		return dst
	}
	decimals := p.Decimals() - p.WeightDecimals
	mean := float64(cost) / float64(weight) * math.Pow10(max(3-decimals, 0))
	return strconv.AppendFloat(append(dst, `, "mean": `...), math.Round(mean)/math.Pow10(max(decimals, 3)), 'f', -1, 64)
}
