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
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// CSV solves p, and writes a row for each piece: its own columns, then its site and the cost of
// its journey. Those two are empty for a piece that was left out, or that reaches no site.
func CSV(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s, err := solve(ctx, p, o, func(*Scene) bool { return false })
	switch {
	case err == nil && s.passenger() >= 0:
		return errors.New("a passenger's journey has no cost of its own, so there is no table by piece")
	case o.Spread:
		return diag.Errorf("", "a table by piece is of journeys to the meeting square itself").Suggest("leave out", "spread")
	case err == nil && s.meets():
		err = s.measure(ctx)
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
		row := append(slices.Concat(own, make([]string, len(table.Header)-len(own))), site, cost)
		for i, cell := range row {
			row[i] = asText(cell)
		}
		out.Write(row)
	}
	write(table.Header, "site", "cost")
	sites, piece := s.siteCells(), 0
	for i, row := range table.Rows {
		if len(skipped) > 0 && skipped[0] == i {
			skipped = skipped[1:]
			write(row, "", "")
			continue
		}
		if piece++; s.report == nil || s.report.Journeys[piece-1].Site == muster.NoSite {
			write(row, "", "")
		} else {
			j := s.report.Journeys[piece-1]
			write(row, sites[j.Site], strings.Replace(p.FormatJourney(j.Cost), ".", mark, 1))
		}
	}
	out.Flush()
	return out.Error()
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if _, err := scan.Typed([]byte(cell), '.'); err == scan.ErrNotNumber && strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}

// ownTable makes up the columns for an input that has none of its own.
func (s *Scene) ownTable() *format.Table {
	table := &format.Table{Header: []string{"name", "x", "y", "weight"}}
	for i, piece := range s.Problem.Pieces {
		x, y := float64(piece.At.X), float64(piece.At.Y)
		if s.Map != nil {
			x, y = s.Map.Centre(piece.At)
		}
		row := []string{"", exact(x), exact(y), s.Problem.FormatWeight(record.WeightOf(piece))}
		if i < len(s.Names) {
			row[0] = s.Names[i]
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// siteCells returns a unique name for each site. A site keeps its own name if no other site has it.
func (s *Scene) siteCells() (cells []string) {
	if s.report == nil {
		return nil
	} else if s.Problem.Sites == nil {
		return []string{s.place(s.Solution.Meet)}
	}
	uses := map[string]int{"": 1}
	for _, site := range s.report.Sites {
		uses[s.SiteNames[site.At]]++
	}
	for i, site := range s.report.Sites {
		name := s.SiteNames[site.At]
		if uses[name] > 1 {
			name = strings.TrimSpace(s.siteNumber(i) + " " + name)
		}
		cells = append(cells, name)
	}
	return cells
}
