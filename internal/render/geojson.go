package render

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/muster"
)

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

// GeoJSON solves p, and writes the meeting square or the sites as points and each route as a
// line, through the centres of squares: in degrees if they are known, and else in the map's
// coordinates. If the pieces cannot meet there are no features, and a member "reason" says why.
// If the routes are past the limit on a plan there are only the points, and a member "note" says so.
func GeoJSON(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s := sceneOf(p, o)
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
		geometry, coordinates := "Point", strings.Join(each(squares, s.position), ", ")
		if about.X, about.Y = squares[0].X, squares[0].Y; len(squares) > 1 {
			geometry, coordinates = "LineString", "["+coordinates+"]"
		}
		fmt.Fprintf(out, "%s\n"+`{"type": "Feature", "properties": %s, "geometry": {"type": %q, "coordinates": %s}}`,
			separator, marshal(about), geometry, coordinates)
		separator = ","
	}

	objective, second := s.objectives()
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
		squares := s.squares(i)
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
