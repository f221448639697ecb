package sites

import (
	"slices"

	"example.com/muster/internal/engine/sites/median"
	"example.com/muster/internal/grid"
)

// Up to fewSquares squares, preparing to search them costs more than it saves.
const fewSquares = 8

// solveOne finds the first square of least cost for one new site. Each piece's price is what it pays now,
// so a square's gain is exactly what a site there would save. Ever finer surveys rule out squares, until
// it is less work to price the rest.
func (s *solver) solveOne() {
	prices := make([]int64, len(s.pieces))
	for i := range prices {
		prices[i] = min(s.most(i), grid.Add(s.least, s.parts))
	}
	if median.Sum(prices) > median.MaxTotal { // lower prices only weaken the bounds
		for i := range prices {
			prices[i] = min(prices[i], median.MaxTotal/int64(len(prices)))
		}
	}
	total, v := median.Sum(prices), s.newSurvey(prices, new(horizon))
	loses := func(cell int) bool {
		cost := total - v.gains[cell]
		return cost > s.least || cost == s.least && cell >= s.Cell(s.best[0])
	}
	s.raise(v.horizon, prices, nil)
	for searches := s.Searches; len(v.cells) > 0 && s.Err() == nil; searches *= 3 {
		exact := v.refine(searches)
		priced := slices.DeleteFunc(v.cells, loses)
		if v.cells = nil; !exact {
			v.cells, priced = priced, v.peaks(priced, fewSquares)
			v.price(priced)
		}
		v.sortByGain(priced)
		for _, cell := range priced {
			if !loses(cell) && s.Err() == nil {
				s.try([]grid.Point{s.Point(cell)})
			}
		}
		v.cells = slices.DeleteFunc(v.cells, loses)
		s.Progress(searches, searches+len(v.cells))
	}
	s.bound = s.least
}
