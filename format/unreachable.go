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
func (b *builder) leaveOut(l *record.Locator) {
	d, skip, someFit := &b.d, b.o.SkipUnreachable, len(b.pieces) > 0
	if l.Misfits == nil && !skip {
		return
	}
	if skip || d.isOnRaster() {
		b.dropCutOff(l)
	}
	switch {
	case !skip && someFit && d.HasWorld():
		diag.Raise(l.Report().Suggest("to leave out what does not fit, use", "skip-unreachable"))
	case !skip || !someFit:
		diag.Raise(l.Report())
	case len(d.Problem.Pieces) == 0:
		diag.Raise(diag.Errorf(b.in.Name, "no piece can reach an existing site, so all would be left out"))
	}
	skipped, thousandths := new(Skipped), int64(0)
	for _, m := range l.Misfits {
		skipped.Indexes, thousandths = append(skipped.Indexes, m.Index), thousandths+l.From.At(m.Index).Thousandths()
		if name := l.From.Names.Get(m.Index); name != "" && len(skipped.Names) < record.MostListed {
			skipped.Names = append(skipped.Names, name)
		}
	}
	if d.Skipped, skipped.Weight = skipped, float64(thousandths)/1000; l.Misfits != nil {
		b.note(strings.TrimSuffix(fmt.Sprintf("%s: left out %d of %s, with a weight of %s: %s", b.in.Name, len(l.Misfits),
			plain.Plural(l.From.Len(), "point"), plain.Exact(skipped.Weight), plain.List(skipped.Names)), ": "))
	}
}

// dropCutOff takes the pieces that are cut off out of the problem, and adds them to the misfits.
func (b *builder) dropCutOff(l *record.Locator) {
	p, misfits := &b.d.Problem, slices.Clone(l.Misfits)
	lost, err := cutOff(cmp.Or(b.o.Context, context.Background()), *p, muster.WithThreads(b.o.Threads))
	if err != nil {
		diag.Raise(diag.Errorf(b.in.Name, "%w", err))
	}
	kept := p.Pieces[:0]
	for n, piece := range p.Pieces {
		if _, isLost := slices.BinarySearch(lost, n); isLost {
			misfits = append(misfits, record.Misfit{Index: l.Index(n), CutOff: true})
		} else {
			kept = append(kept, piece)
		}
	}
	slices.SortFunc(misfits, func(a, b record.Misfit) int { return a.Index - b.Index })
	l.Misfits, p.Pieces = misfits, kept
}

func (d *Document) isOnRaster() bool { return d.Map != nil && d.Map.Map.Format.IsRaster() }

// WhoIsCutOff names the pieces that [Options.SkipUnreachable] would leave out of a problem on a raster, or is
// empty if there are none, or the context ends. That takes about two searches of the map for each kind and class.
func (d *Document) WhoIsCutOff(ctx context.Context, options ...muster.Option) string {
	if !d.isOnRaster() {
		return ""
	}
	var names []string
	lost, _ := cutOff(ctx, d.Problem, options...)
	for _, i := range lost[:min(len(lost), record.MostListed)] {
		if i < len(d.Names) && d.Names[i] != "" {
			names = append(names, plain.Quote(d.Names[i]))
			continue
		}
		x, y := d.Map.Centre(d.Problem.Pieces[i].At)
		step := 1000 * d.Map.Map.Frame.StepY // for three digits of a cell's size
		names = append(names, "("+plain.Rounded(x, step)+", "+plain.Rounded(y, step)+")")
	}
	if len(lost) > len(names) {
		names = append(names, fmt.Sprintf("and %d more", len(lost)-len(names)))
	}
	return strings.Join(names, ", ")
}

// cutOff returns the indexes of the pieces that can reach no existing site. If there is no such site, they are
// the pieces outside the connected part that holds the most weight. There are none if the problem is not
// valid, so its only error is that of the context.
func cutOff(ctx context.Context, p muster.Problem, options ...muster.Option) (lost []int, err error) {
	if len(p.Pieces) == 0 || p.Validate() != nil {
		return nil, nil
	}
	if p.Sites != nil && len(p.Sites.Existing) > 0 {
		p.Sites = &muster.Siting{Existing: p.Sites.Existing}
	} else {
		p.Sites = &muster.Siting{Existing: []muster.Square{bestConnected(ctx, &p)}}
	}
	p.MeetAt, p.Objective = nil, muster.Total
	placement, err := muster.Locate(ctx, p, options...)
	if err != nil {
		return nil, ctx.Err()
	}
	for i, j := range placement.Journeys {
		if j.Site == muster.NoSite && p.Pieces[i].Weight != muster.Weightless && !p.Pieces[i].Passenger {
			lost = append(lost, i)
		}
	}
	return lost, nil
}

// bestConnected returns the first piece's square that the most weight can reach. It takes one search for
// each connected part that holds a piece, for each kind and class.
func bestConnected(ctx context.Context, p *muster.Problem) muster.Square {
	var solver muster.Solver
	sorts := map[muster.Movement][]muster.Piece{}
	for _, piece := range p.Pieces {
		sort := muster.Movement{Board: p.Board, Kind: piece.Kind, Class: piece.Class, NoCornerCutting: p.NoCornerCutting}
		sorts[sort] = append(sorts[sort], piece)
	}
	cell := func(s muster.Square) int { return s.Y*p.Board.Width() + s.X }
	reaching := make([]int64, len(p.Pieces))
	for sort, pieces := range sorts {
		var parts []int32     // by square, from 1
		weights := []int64{0} // by part
		for _, piece := range pieces {
			if parts == nil || parts[cell(piece.At)] == 0 {
				field, err := solver.Reach(ctx, sort, piece.At, math.MaxInt64)
				if err != nil { // the context has ended, or the board is too large to search and so has no walls
					return p.Pieces[0].At
				} else if parts == nil {
					parts = make([]int32, p.Board.Width()*p.Board.Height())
				}
				for at := range field.All() {
					parts[cell(at)] = int32(len(weights))
				}
				weights = append(weights, 0)
			}
			weights[parts[cell(piece.At)]] += record.WeightOf(piece)
		}
		for i, piece := range p.Pieces {
			reaching[i] += weights[parts[cell(piece.At)]]
		}
	}
	return p.Pieces[slices.Index(reaching, slices.Max(reaching))].At
}
