package muster

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/sites"
	"example.com/muster/internal/grid"
)

// A Placement is the answer to a problem that has a [Siting].
type Placement struct {
	// Feasible is false if that many sites cannot serve every piece. The sites then serve as much weight
	// as the search could manage, and Cost and Bound are not set.
	Feasible bool
	Reason   Reason

	// Cost is the total in units or, under [Coverage], the weight that is not within reach of a site.
	// Bound is a proved lower bound on the cost of any choice of sites. With one new site or none, it
	// equals Cost.
	Cost, Bound int64

	Sites    []Site    // the existing ones in their order, and then the new in reading order
	Journeys []Journey // one for each of Problem.Pieces

	Weight int64 // of all the pieces
	Within int64 // the weight within Siting.Within of a site
}

// A Site is a square that pieces go to.
type Site struct {
	At       Square
	Existing bool
	Weight   int64 // of its pieces
	Cost     int64 // their part of Placement.Cost
}

// A Journey is the way to the cheapest site. A tie goes to the first site.
type Journey struct {
	Site int   // an index of the sites, or [NoSite]
	Cost int64 // in units, before any weight
}

// NoSite is the site of a piece that can reach none.
const NoSite = sites.None

// Locate chooses the sites that a problem's [Siting] asks for; a nil one asks for one new site.
// That is the p-median problem, which is NP-hard, so the answer comes with a bound. Unless
// Siting.For ends the search, one problem has one answer.
//
// It never holds the cost of every piece to every square. The errors are those of [Solve],
// and [ErrBadSiting]. With several sites the limit on a total is about 2^59 units.
func Locate(ctx context.Context, p Problem, options ...Option) (Placement, error) {
	s := borrow()
	defer s.giveBack()
	return s.locate(ctx, &p, options, sites.Tuning{})
}

func (s *Solver) locate(ctx context.Context, p *Problem, options []Option, tuning sites.Tuning) (Placement, error) {
	if p.Sites == nil {
		p.Sites = &Siting{New: 1}
	}
	o, meeting, one := optionsOf(options), p.withoutSiting(), Solution{}
	if p.Sites.New == 0 && p.hasOneSite() {
		meeting.MeetAt = p.Sites.Existing
	}
	err := p.check()
	if err == nil && p.hasOneSite() && len(p.Pieces) > 0 {
		one, err = s.Solve(ctx, meeting, options...)
	} else if err == nil {
		err = s.lower(&meeting)
	}
	q := sites.Question{
		Count: p.Sites.New, Existing: appendPoints(nil, p.Sites.Existing), Coverage: p.Objective == Coverage,
		Gap: *cmp.Or(p.Sites.Gap, new(DefaultGap)) / 100, Limited: p.Sites.Gap == nil, Time: p.Sites.For,
		Report: o.bounds, Tuning: tuning,
	}
	var answer sites.Answer
	switch {
	case err != nil || q.Count == 0:
	case one.Feasible:
		answer.Sites = []grid.Point{one.Meet.point()}
	default:
		q.Within = p.within()
		answer, err = sites.Solve(s.engine.WholeBoard(ctx, &s.problem, o.Settings), q)
	}
	switch {
	case err == sites.ErrTooLarge:
		return Placement{}, &LimitError{"units in a total for several sites", sites.MaxCost}
	case err == sites.ErrNoRoom:
		return Placement{}, &LimitError{"costs in a table of pieces and candidates", sites.MaxEntries}
	case err != nil:
		return Placement{}, err
	}

	all := slices.Concat(q.Existing, answer.Sites)
	s.lowerEveryPiece(p)
	journeys, err := sites.Assign(s.engine.WholeBoard(ctx, &s.problem, o.Settings), all)
	if err != nil {
		return Placement{}, err
	}
	if i := p.passenger(); i >= 0 && one.Feasible && journeys[i].Site == NoSite {
		journeys[i].Site = 0 // though only if it is carried
	}
	placement := p.placementOf(all, journeys)
	if one.Feasible {
		placement.Cost, placement.Sites[0].Cost = one.Cost, one.Cost
	}
	if placement.Bound = placement.Cost; placement.Cost == grid.TooLarge {
		return Placement{}, errTooLarge()
	} else if placement.Feasible && q.Count > 1 {
		placement.Bound = answer.Bound
	}
	return placement, nil
}

// lowerEveryPiece gives the lowered problem all of p's pieces in their order, for their journeys.
// A weightless piece has one too, and a passenger's is its own, as if no one carried it.
func (l *lowered) lowerEveryPiece(p *Problem) {
	to := &l.problem
	to.Pieces, to.Passenger = grid.Resize(to.Pieces, len(p.Pieces)), nil
	for i := range p.Pieces {
		p.Pieces[i].lowerOn(p.Board, &to.Pieces[i])
		to.Pieces[i].Weight = 1
	}
}

// placementOf adds up the journeys to some sites.
func (p *Problem) placementOf(squares []grid.Point, journeys []sites.Journey) Placement {
	all, within := Placement{Journeys: make([]Journey, len(journeys))}, p.within()
	for i, at := range squares {
		all.Sites = append(all.Sites, Site{At: squareOf(at), Existing: i < len(p.Sites.Existing)})
	}
	left, leftWeight := 0, int64(0) // the pieces that reach no site
	for i, j := range journeys {
		weight := p.Pieces[i].weight()
		if all.Journeys[i] = journeyOf(j); weight == 0 {
			continue
		}
		cost := p.share(weight, j.Time, within)
		if all.Weight, all.Cost = all.Weight+weight, grid.Add(all.Cost, cost); j.Site == NoSite {
			left, leftWeight = left+1, leftWeight+weight
			continue
		}
		site := &all.Sites[j.Site]
		if site.Weight, site.Cost = site.Weight+weight, grid.Add(site.Cost, cost); j.Time <= within {
			all.Within += weight
		}
	}
	if all.Feasible = left == 0 || p.Objective == Coverage; !all.Feasible {
		words := "%d pieces, of weight %s, are left with no site that they can reach"
		if left == 1 {
			words = "%d piece, of weight %s, is left with no site that it can reach"
		}
		all.Cost, all.Reason.words = 0, fmt.Sprintf(words, left, p.FormatWeight(leftWeight))
	}
	return all
}

// share returns what a journey adds to the cost of a placement.
func (p *Problem) share(weight, cost, within int64) int64 {
	switch {
	case p.Objective != Coverage:
		return grid.Times(cost, weight)
	case cost > within:
		return weight
	}
	return 0
}

func journeyOf(j sites.Journey) Journey {
	if j.Site == NoSite {
		return Journey{Site: NoSite}
	}
	return Journey{int(j.Site), j.Time}
}

// A CatchmentMap holds the journey from every square of a board, in 16 bytes each.
type CatchmentMap struct {
	region   field.Region
	journeys []sites.Journey // by cell
}

// Catchments returns the journey that one of a problem's pieces, given by its index, would
// have to some sites from each square. That takes about as long as three searches of the board.
// The errors are those of [Locate].
func Catchments(ctx context.Context, p Problem, piece int, to []Site) (*CatchmentMap, error) {
	if piece < 0 || piece >= len(p.Pieces) {
		return nil, fmt.Errorf("there is no piece %d", piece)
	}
	s := borrow()
	defer s.giveBack()
	p.Pieces, p.Objective, p.Sites = []Piece{p.Pieces[piece]}, Total, &Siting{Existing: squaresOf(to)}
	p.Pieces[0].Passenger, p.Pieces[0].Weight = false, 0
	if err := cmp.Or(p.Validate(), s.lower(new(p.withoutSiting()))); err != nil {
		return nil, err
	}
	t := s.engine.WholeBoard(ctx, &s.problem, engine.Settings{Threads: 1})
	journeys, err := sites.Catchments(t, t.Groups[0].Mover, t.Speed(&t.Pieces[0]), appendPoints(nil, p.Sites.Existing))
	if err != nil {
		return nil, err
	}
	return &CatchmentMap{t.Region, journeys}, nil
}

// At returns the journey from a square. Its site is [NoSite] off the board and on a wall.
func (m *CatchmentMap) At(s Square) Journey {
	if !s.in(m.region.Rect) {
		return Journey{Site: NoSite}
	}
	return journeyOf(m.journeys[m.region.Cell(s.point())])
}

func squaresOf(sites []Site) []Square {
	squares := make([]Square, len(sites))
	for i, site := range sites {
		squares[i] = site.At
	}
	return squares
}
