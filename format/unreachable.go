package format

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

// Skipped tells of the pieces that [Options.SkipUnreachable] has left out of a problem.
type Skipped struct {
	Indexes []int // among the input's pieces, rising
	Weight  float64
	Names   []string // of the first few that have one
}

// leaveOut deals with the records that do not fit: it reports them all, or skips them. A problem
// whose pieces are only cut off is no error, as its answer says that it is impossible.
func (b *builder) leaveOut(d *Document) *Error {
	records, p, misfits := &b.in.Pieces, &d.Problem, b.misfits
	if misfits == nil && !b.SkipUnreachable {
		return nil
	}
	l := b.pieceLocator(d)
	if records.Raster && misfits != nil && len(p.Pieces) == 0 {
		if fault := l.CheckOverlap(records); fault != nil {
			return fault
		}
	}
	var isCutOff []bool
	if b.SkipUnreachable || d.Map != nil && d.Map.Map.Format.IsRaster() {
		var err error
		if isCutOff, err = cutOff(cmp.Or(b.Context, context.Background()), *p, muster.WithThreads(b.Threads)); err != nil {
			return diag.Errorf(b.in.Name, "%w", err)
		}
	}
	placed, kept, piece := slices.Clone(misfits), p.Pieces[:0], 0
	for i := range records.Len() {
		if len(placed) > 0 && placed[0].Index == i {
			placed = placed[1:]
			continue
		}
		if isCutOff != nil && isCutOff[piece] {
			misfits = append(misfits, record.Misfit{Index: i, CutOff: true})
		} else {
			kept = append(kept, p.Pieces[piece])
		}
		piece++
	}
	slices.SortFunc(misfits, func(a, b record.Misfit) int { return a.Index - b.Index })
	switch {
	case !b.SkipUnreachable && d.HasWorld():
		return l.Report(records, misfits, "").Suggest("to leave out what does not fit, use", "skip-unreachable")
	case !b.SkipUnreachable || piece == 0 && misfits != nil:
		return l.Report(records, misfits, "")
	case len(kept) == 0 && misfits != nil:
		return diag.Errorf(b.in.Name, "no piece can reach an existing site, so all would be left out")
	}
	d.Skipped, p.Pieces = &Skipped{}, kept
	var thousandths int64
	for _, m := range misfits {
		d.Skipped.Indexes, thousandths = append(d.Skipped.Indexes, m.Index), thousandths+records.At(m.Index).Thousandths()
		if name := records.Names.Get(m.Index); name != "" && len(d.Skipped.Names) < record.MostListed {
			d.Skipped.Names = append(d.Skipped.Names, name)
		}
	}
	if d.Skipped.Weight = float64(thousandths) / 1000; misfits != nil {
		note := fmt.Sprintf("%s: left out %d of %s, with a weight of %s", b.in.Name, len(misfits), plain.Plural(records.Len(), "point"), plain.Exact(d.Skipped.Weight))
		if d.Skipped.Names != nil {
			note += ": " + plain.List(d.Skipped.Names)
		}
		b.note(plain.Text(note))
	}
	records.Remove(d.Skipped.Indexes)
	return nil
}

// WhoIsCutOff names the pieces that [Options.SkipUnreachable] would leave out of a problem on a raster, or is
// empty if there are none, or the context ends. That takes about two searches of the map for each kind and class.
func (d *Document) WhoIsCutOff(ctx context.Context, options ...muster.Option) string {
	if d.Map == nil || !d.Map.Map.Format.IsRaster() {
		return ""
	}
	var names []string
	count := 0
	isCutOff, _ := cutOff(ctx, d.Problem, options...)
	for i, is := range isCutOff {
		if !is {
			continue
		}
		if count++; count > record.MostListed {
			continue
		} else if i < len(d.Names) && d.Names[i] != "" {
			names = append(names, plain.Quote(d.Names[i]))
		} else {
			x, y := d.Map.Centre(d.Problem.Pieces[i].At)
			step := 1000 * d.Map.Map.Frame.StepY // for three digits of a cell's size
			names = append(names, "("+plain.Rounded(x, step)+", "+plain.Rounded(y, step)+")")
		}
	}
	if count > len(names) {
		names = append(names, fmt.Sprintf("and %d more", count-len(names)))
	}
	return plain.Text(strings.Join(names, ", "))
}

// cutOff reports, for each piece, whether it can reach no existing site. If there is no such site, it
// reports whether the piece is outside the connected part that holds the most weight. It returns nil if
// the problem is not valid. Its only error is that of the context.
func cutOff(ctx context.Context, p muster.Problem, options ...muster.Option) ([]bool, error) {
	if len(p.Pieces) == 0 || p.Validate() != nil {
		return nil, nil
	}
	var sites []muster.Square
	if p.Sites != nil && len(p.Sites.Existing) > 0 {
		sites = p.Sites.Existing
	} else {
		sites = []muster.Square{bestConnected(ctx, &p)}
	}
	p.Sites, p.MeetAt, p.Objective = &muster.Siting{Existing: sites}, nil, muster.Total
	placement, err := muster.Locate(ctx, p, options...)
	if err != nil {
		return nil, ctx.Err()
	}
	is := make([]bool, len(p.Pieces))
	for i, j := range placement.Journeys {
		is[i] = j.Site == muster.NoSite && p.Pieces[i].Weight != muster.Weightless && !p.Pieces[i].Passenger
	}
	return is, nil
}

// bestConnected returns the first piece's square that the most weight can reach. It takes one search for
// each connected part that holds a piece, for each kind and class.
func bestConnected(ctx context.Context, p *muster.Problem) muster.Square {
	var solver muster.Solver
	var sorts []muster.Movement
	sortOf := func(piece muster.Piece) muster.Movement {
		return muster.Movement{Board: p.Board, Kind: piece.Kind, Class: piece.Class, NoCornerCutting: p.NoCornerCutting}
	}
	for _, piece := range p.Pieces {
		if !slices.Contains(sorts, sortOf(piece)) {
			sorts = append(sorts, sortOf(piece))
		}
	}
	reaching, width := make([]int64, len(p.Pieces)), p.Board.Width()
	for _, sort := range sorts {
		var parts []int32     // by square, from 1
		weights := []int64{0} // by part
		for _, piece := range p.Pieces {
			if sortOf(piece) != sort {
				continue
			}
			if cell := piece.At.Y*width + piece.At.X; parts == nil || parts[cell] == 0 {
				field, err := solver.Reach(ctx, sort, piece.At, math.MaxInt64)
				if err != nil { // the context has ended, or the board is too large to search and so has no walls
					return piece.At
				} else if parts == nil {
					parts = make([]int32, width*p.Board.Height())
				}
				for at := range field.All() {
					parts[at.Y*width+at.X] = int32(len(weights))
				}
				weights = append(weights, 0)
			}
			weights[parts[piece.At.Y*width+piece.At.X]] += record.WeightOf(piece)
		}
		for i, piece := range p.Pieces {
			reaching[i] += weights[parts[piece.At.Y*width+piece.At.X]]
		}
	}
	return p.Pieces[slices.Index(reaching, slices.Max(reaching))].At
}
