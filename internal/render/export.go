package render

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/service"
	"example.com/muster/internal/slice"
)

// CSV solves a problem, and writes a row for each piece: its own columns, then its site and the cost of
// its journey. Those two are empty for a piece that was left out, or that reaches no site.
func CSV(ctx context.Context, w io.Writer, q service.Query) error {
	s, p := sceneOf(q), q.Problem
	if s.passenger >= 0 {
		return errors.New("a passenger's journey has no cost of its own, so there is no table by piece")
	} else if q.Spread {
		return diag.Errorf("", "a table by piece is of journeys to the meeting square itself").Suggest("leave out", "spread")
	}
	err := s.solve(ctx, false)
	if err == nil && s.meets() {
		s.now, err = s.journeysTo(ctx, nil, s.Solution.Meet)
	}
	if err != nil {
		return err
	}
	table, skipped := q.Table, []int(nil)
	if table == nil || table.Header == nil {
		table = s.ownTable()
	} else if q.Skipped != nil {
		skipped = q.Skipped.Indexes
	}
	out, mark := csv.NewWriter(w), "."
	if table.Separator == ';' { // as spreadsheets save it where the decimal mark is a comma
		out.Comma, mark = ';', ","
	}
	write := func(own []string, site, cost string) {
		out.Write(slice.Map(slices.Concat(own, make([]string, len(table.Header)-len(own)), []string{site, cost}), asText))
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

// properties are those of a GeoJSON feature. A GIS shows them as its table of attributes.
type properties struct {
	Role   string      `json:"role"` // "meeting", "runner-up", "new site", "existing site" or "route"
	Site   *int        `json:"site,omitempty"`
	Rank   int         `json:"rank,omitempty"`
	Piece  *int        `json:"piece,omitempty"`
	Name   string      `json:"name,omitempty"`
	Kind   string      `json:"kind,omitempty"`
	Class  string      `json:"class,omitempty"`
	Weight json.Number `json:"weight,omitempty"`
	Cost   json.Number `json:"cost"`
	Then   json.Number `json:"then,omitempty"`
	X      int         `json:"x"` // the square, or the route's first
	Y      int         `json:"y"`
}

// GeoJSON solves a problem, and writes the meeting square or the sites as points and each route as a
// line, through the centres of squares: in degrees if they are known, and else in the map's
// coordinates. If the pieces cannot meet there are no features, and a member "reason" says why.
// If the routes are past the limit on a plan there are only the points, and a member "note" says so.
func GeoJSON(ctx context.Context, w io.Writer, q service.Query) error {
	s, p := sceneOf(q), q.Problem
	if err := s.solve(ctx, true); err != nil {
		return err
	}
	out, separator := bufio.NewWriter(w), ""
	out.WriteString(`{"type": "FeatureCollection", `)
	if system := s.system; system != nil && !s.hasDegrees() && (system.Code != 0 || system.WKT != "") {
		name := cmp.Or(system.WKT, fmt.Sprint("EPSG:", system.Code)) // without it, a GIS takes the coordinates for degrees
		fmt.Fprintf(out, `"crs": {"type": "name", "properties": {"name": %s}}, `, marshal(name))
	}
	out.WriteString(when(s.reason() != "", `"reason": %s, `, marshal(s.reason())))
	out.WriteString(when(s.Notes != nil, `"note": %s, `, marshal(strings.Join(s.Notes, " "))))
	out.WriteString(`"features": [`)
	feature := func(about properties, squares ...muster.Square) {
		geometry, coordinates := "Point", strings.Join(slice.Map(squares, s.position), ", ")
		if about.X, about.Y = squares[0].X, squares[0].Y; len(squares) > 1 {
			geometry, coordinates = "LineString", "["+coordinates+"]"
		}
		fmt.Fprintf(out, "%s\n"+`{"type": "Feature", "properties": %s, "geometry": {"type": %q, "coordinates": %s}}`,
			separator, marshal(about), geometry, coordinates)
		separator = ","
	}

	objective, second := s.Objectives()
	for i, best := range either(s.meets(), append([]muster.Solution{s.Solution}, rest(s.ranking)...), nil) {
		feature(properties{Role: either(i == 0, "meeting", "runner-up"), Rank: i + 1,
			Cost: json.Number(p.FormatCost(best.Cost)),
			Then: json.Number(either(objective != second, p.FormatThen(best.Then), ""))}, best.Meet)
	}
	for i, site := range either(p.Sites != nil, s.now.Sites, nil) {
		feature(properties{Role: either(site.Existing, "existing site", "new site"), Site: &i, Name: s.SiteNames[site.At],
			Weight: json.Number(p.FormatWeight(site.Weight)), Cost: json.Number(p.FormatCost(site.Cost))}, site.At)
	}
	for i, j := range s.now.Journeys {
		if s.Plan == nil || j.Site == muster.NoSite {
			continue
		}
		about := properties{Role: "route", Piece: &i, Name: s.givenName(i), Kind: p.Pieces[i].Kind.String(),
			Weight: json.Number(exact(s.weightOf(i))), Cost: json.Number(p.FormatJourney(j.Cost)),
			Site: either(p.Sites != nil, &j.Site, nil)}
		if classes := p.Board.Spec().Classes; len(classes) > 1 {
			about.Class = classes[p.Pieces[i].Class]
		}
		squares := squaresOf(p.Pieces[i].At, s.Plan.Routes[i])
		if len(squares) == 1 { // a line must have two positions
			squares = append(squares, squares[0])
		}
		feature(about, squares...)
	}
	out.WriteString("\n]}\n")
	return out.Flush()
}

// position is a square's centre, in degrees if they are known.
func (s *Scene) position(at muster.Square) string {
	x, y := s.centreOf(at)
	if s.Map != nil {
		if lon, lat, ok := s.Map.LonLat(at); ok {
			x, y = lon, lat
		}
	}
	return "[" + exact(x) + ", " + exact(y) + "]"
}

// marshal is for strings and properties, which cannot fail to marshal.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
