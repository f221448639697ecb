package render

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// CSV solves p, and writes a row for each piece: its own columns, then its site and the cost of
// its journey. Those two are empty for a piece that was left out, or that reaches no site.
func CSV(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s := sceneOf(p, o)
	if s.passenger >= 0 {
		return errors.New("a passenger's journey has no cost of its own, so there is no table by piece")
	} else if o.Spread {
		return diag.Errorf("", "a table by piece is of journeys to the meeting square itself").Suggest("leave out", "spread")
	}
	err := s.solve(ctx, false)
	if err == nil && s.meets() {
		s.now, err = s.journeysTo(ctx, nil, s.Solution.Meet)
	}
	if err != nil {
		return err
	}
	table, skipped := o.Table, []int(nil)
	if table == nil || table.Header == nil {
		table = s.ownTable()
	} else if o.Skipped != nil {
		skipped = o.Skipped.Indexes
	}
	out, mark := csv.NewWriter(w), "."
	if table.Separator == ';' { // as spreadsheets save it where the decimal mark is a comma
		out.Comma, mark = ';', ","
	}
	write := func(own []string, site, cost string) {
		out.Write(each(slices.Concat(own, make([]string, len(table.Header)-len(own)), []string{site, cost}), asText))
	}
	write(table.Header, "site", "cost")
	sites, journeys := s.siteCells(), s.now.Journeys
	for i, row := range table.Rows {
		j := muster.Journey{Site: muster.NoSite}
		if _, out := slices.BinarySearch(skipped, i); !out && len(journeys) > 0 {
			j, journeys = journeys[0], journeys[1:]
		}
		if j.Site == muster.NoSite {
			write(row, "", "")
		} else {
			write(row, sites[j.Site], strings.Replace(p.FormatJourney(j.Cost), ".", mark, 1))
		}
	}
	out.Flush()
	return out.Error()
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	_, err := scan.Typed([]byte(cell), '.')
	if err == scan.ErrNotNumber && strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}

// ownTable makes up the columns for an input that has none of its own.
func (s *Scene) ownTable() *format.Table {
	table := &format.Table{Header: []string{"name", "x", "y", "weight"}}
	for i, piece := range s.Problem.Pieces {
		x, y := s.centreOf(piece.At)
		table.Rows = append(table.Rows, []string{s.givenName(i), exact(x), exact(y), exact(s.weightOf(i))})
	}
	return table
}

// siteCells returns a unique name for each site. A site keeps its own name if no other site has it.
func (s *Scene) siteCells() (cells []string) {
	if s.Problem.Sites == nil {
		return []string{s.place(s.Solution.Meet)}
	}
	uses := map[string]int{"": 1}
	for _, site := range s.now.Sites {
		uses[s.SiteNames[site.At]]++
	}
	for i, site := range s.now.Sites {
		name := s.SiteNames[site.At]
		cells = append(cells, join(" ", either(uses[name] > 1, s.siteNumber(i), ""), name))
	}
	return cells
}

// centreOf is a square's centre in the map's coordinates, or else its own x and y.
func (s *Scene) centreOf(at muster.Square) (x, y float64) {
	if s.Map == nil {
		return float64(at.X), float64(at.Y)
	}
	return s.Map.Centre(at)
}
