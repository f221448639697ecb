package muster

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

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

func (p *Problem) checkSiting() error {
	if err := p.Board.needSearch("sites"); err != nil {
		return err
	}
	s, taken := p.Sites, map[Square]bool{}
	for _, at := range s.Existing {
		if err := p.Board.checkOpen(at); err != nil {
			return fmt.Errorf("existing site %w", err)
		}
		taken[at] = true
	}
	existing, free := len(taken), p.Board.grid.OpenCells()-len(taken)
	for i := 0; i < len(p.MeetAt) && len(taken) <= existing+MaxSites; i++ { // any more are plenty
		taken[p.MeetAt[i]] = true
		free = len(taken) - existing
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
	case s.Gap != nil && !(*s.Gap >= 0 && *s.Gap <= 100):
		return bad("the gap is %v, and must be a percentage from 0 to 100", *s.Gap)
	case s.For < 0:
		return bad("the time to search for is %v", s.For)
	case !alone && p.Objective != Total && p.Objective != Coverage:
		return bad("with more than one site the objective is total or coverage, and not %v", p.Objective)
	case !alone && p.passenger() >= 0:
		return &PieceError{p.passenger(), bad("a passenger needs one site in all, and an objective other than coverage")}
	}
	return nil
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
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(*p.Sites.Within, 'f', -1, 64), ".")
	fraction += strings.Repeat("0", MaxDecimals)
	units, _ := strconv.ParseInt(whole+fraction[:p.JourneyDecimals()], 10, 64) // an overflow gives the largest number
	return min(units, grid.TooLarge)
}
