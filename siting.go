package muster

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"

	"example.com/muster/internal/engine/sites"
	"example.com/muster/internal/grid"
)

// A Siting makes a [Problem] ask for several sites, with each piece going to the one that
// costs it least. [Locate] answers it. Problem.MeetAt then lists the candidates for new sites.
//
// With more than one site in all, the objective is [Total] or [Coverage], and there is no passenger.
type Siting struct {
	// New is how many sites to choose, up to [MaxSites], each on a square of its own.
	// With 0 the existing sites are only measured.
	New int

	Existing []Square

	// Within is a limit on the cost of one piece's journey, as in new(180.0). It is a plain number, not in
	// units. The weight of the pieces within it is reported, and [Coverage] maximises that weight.
	Within *float64

	// Gap is a percentage. The search ends once its answer is proved to be that close to the best, so
	// new(0.0) asks for the best. If Gap is nil it is [DefaultGap], and the search also ends after a fixed
	// amount of work, which is the same on every machine.
	Gap *float64

	// For, unless 0, ends the search after that long, with the best found so far.
	For time.Duration
}

const (
	// DefaultGap is the percentage that a nil Siting.Gap stands for.
	DefaultGap = 0.1

	// MaxSites limits Siting.New.
	MaxSites = 1000
)

// ErrBadSiting is wrapped by the error for a [Siting] that does not suit its problem or the call.
var ErrBadSiting = errors.New("cannot choose sites")

// lowerSiting checks a problem that has a siting, and lowers everything but the siting.
func (l *lowered) lowerSiting(p *Problem) error {
	s, plain := p.Sites, p.withoutSiting()
	if err := l.lower(&plain); err != nil {
		return err
	}
	if err := p.Board.needSearch("sites"); err != nil {
		return err
	}
	taken := map[Square]bool{}
	for _, at := range s.Existing {
		if err := p.Board.checkOpen(at); err != nil {
			return fmt.Errorf("existing site %w", err)
		}
		taken[at] = true
	}
	free := p.Board.grid.OpenCells() - len(taken)
	if len(p.MeetAt) > 0 {
		free = 0
		for _, at := range l.problem.MeetAt {
			if !taken[squareOf(at)] {
				free++
			}
		}
	}
	bad := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", ErrBadSiting, fmt.Sprintf(format, args...))
	}
	switch alone := p.hasOneSite(); {
	case s.New > MaxSites:
		return &LimitError{"new sites", MaxSites}
	case s.New < 0:
		return bad("the number of new sites is %d", s.New)
	case s.New+len(s.Existing) == 0:
		return bad("no new one is asked for, and there is no existing one to measure")
	case s.New > free:
		return bad("%d new ones are asked for, and the candidates that have none are only %d", s.New, free)
	case s.Within != nil && !(*s.Within >= 0 && *s.Within <= math.MaxFloat64):
		return bad("within is %v, and must be a cost of 0 or more", *s.Within)
	case s.Within == nil && p.Objective == Coverage:
		return errNoWithin
	case s.Gap != nil && !(*s.Gap >= 0 && *s.Gap <= 100):
		return bad("the gap is %v, and must be a percentage from 0 to 100", *s.Gap)
	case s.For < 0:
		return bad("the time to search for is %v", s.For)
	case !alone && plain.Objective != Total:
		return bad("with more than one site the objective is total or coverage, and not %v", p.Objective)
	case !alone && p.passenger() >= 0:
		return &PieceError{p.passenger(), bad("a passenger needs one site in all, and an objective other than coverage")}
	}
	return nil
}

var errNoWithin = fmt.Errorf("%w: coverage needs the cost that a piece should be within", ErrBadSiting)

// refuseSiting returns the error for giving a problem with sites to a call that needs one meeting square.
func (p *Problem) refuseSiting() error {
	if p.Sites == nil {
		return errNoWithin
	}
	return fmt.Errorf("%w: a problem with sites has no one meeting square; Locate solves it", ErrBadSiting)
}

// withoutSiting returns the problem of one meeting square for the same pieces.
func (p Problem) withoutSiting() Problem {
	if p.Objective == Coverage {
		p.Objective = Total
	}
	p.Sites = nil
	return p
}

// hasOneSite reports whether a siting has just one site, new or existing, and so is an ordinary meeting.
func (p *Problem) hasOneSite() bool {
	return p.Sites.New+len(p.Sites.Existing) == 1 && p.Objective != Coverage
}

// within returns Siting.Within in whole units. As elsewhere, a float stands for its shortest decimal.
func (p *Problem) within() int64 {
	if p.Sites == nil || p.Sites.Within == nil {
		return -1
	}
	cost, _ := new(big.Rat).SetString(strconv.FormatFloat(*p.Sites.Within, 'g', -1, 64))
	units := new(big.Int).Mul(cost.Num(), big.NewInt(int64(math.Pow10(p.JourneyDecimals()))))
	if units.Quo(units, cost.Denom()); !units.IsInt64() {
		return grid.TooLarge
	}
	return min(units.Int64(), grid.TooLarge)
}

func (p *Problem) question() sites.Question {
	s := p.Sites
	q := sites.Question{Count: s.New, Existing: pointsOf(s.Existing), Coverage: p.Objective == Coverage, Within: p.within(), Time: s.For}
	if q.Gap, q.Limited = DefaultGap/100, true; s.Gap != nil {
		q.Gap, q.Limited = *s.Gap/100, false
	}
	return q
}

func pointsOf(squares []Square) []grid.Point {
	points := make([]grid.Point, len(squares))
	for i, s := range squares {
		points[i] = s.point()
	}
	return points
}
