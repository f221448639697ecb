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
	"example.com/muster/internal/record"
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
	s, err := solve(ctx, p, o, func(*Scene) bool { return true })
	if err != nil {
		return err
	}
	out := &featureWriter{Scene: s, Writer: bufio.NewWriter(w)}
	out.WriteString(`{"type": "FeatureCollection", `)
	if system := s.system; system != nil && !s.hasDegrees() && (system.Code != 0 || system.WKT != "") {
		name := cmp.Or(system.WKT, fmt.Sprint("EPSG:", system.Code)) // without it, a GIS takes the coordinates for degrees
		fmt.Fprintf(out, `"crs": {"type": "name", "properties": {"name": %s}}, `, marshal(name))
	}
	if reason := s.reason(); reason != "" {
		fmt.Fprintf(out, `"reason": %s, `, marshal(reason))
	}
	if s.Notes != nil {
		fmt.Fprintf(out, `"note": %s, `, marshal(strings.Join(s.Notes, " ")))
	}
	out.WriteString(`"features": [`)
	if s.meets() {
		out.point("meeting", 1, s.Solution)
		for i, other := range s.runnersUp() {
			out.point("runner-up", i+2, other)
		}
	}
	for i := 0; s.report != nil && i < len(s.report.Sites); i++ {
		out.site(i)
	}
	for i := 0; s.Plan != nil && i < len(p.Pieces); i++ {
		out.route(i)
	}
	out.WriteString("\n]}\n")
	return out.Flush()
}

// reason says why the problem has no answer, or is empty.
func (s *Scene) reason() string {
	if s.report != nil {
		return s.report.Reason.String()
	}
	return s.Solution.Reason.Describe(s.squareName)
}

// A featureWriter writes a feature a line.
type featureWriter struct {
	*Scene
	*bufio.Writer
	separator string
}

func (w *featureWriter) point(role string, rank int, s muster.Solution) {
	about := properties{Role: role, Rank: rank, Cost: json.Number(w.Problem.FormatCost(s.Cost)), X: s.Meet.X, Y: s.Meet.Y}
	if _, _, two := w.objectives(); two {
		about.Then = json.Number(w.Problem.FormatThen(s.Then))
	}
	w.feature(about, "Point", w.position(s.Meet))
}

func (w *featureWriter) site(i int) {
	site := w.report.Sites[i]
	about := properties{Role: "new site", Site: &i, Name: w.SiteNames[site.At], Weight: json.Number(w.Problem.FormatWeight(site.Weight)),
		Cost: json.Number(w.Problem.FormatCost(site.Cost)), X: site.At.X, Y: site.At.Y}
	if site.Existing {
		about.Role = "existing site"
	}
	w.feature(about, "Point", w.position(site.At))
}

func (w *featureWriter) route(i int) {
	piece, route := w.Problem.Pieces[i], w.Plan.Routes[i]
	about := properties{Role: "route", Piece: &i, Kind: piece.Kind.String(), Weight: json.Number(w.Problem.FormatWeight(record.WeightOf(piece))), X: piece.At.X, Y: piece.At.Y}
	if w.report == nil {
		about.Cost = json.Number(w.Problem.FormatJourney(w.routeCosts[i]))
	} else if j := w.report.Journeys[i]; j.Site != muster.NoSite {
		about.Site, about.Cost = &j.Site, json.Number(w.Problem.FormatJourney(j.Cost))
	} else {
		return
	}
	if i < len(w.Names) {
		about.Name = w.Names[i]
	}
	if classes := w.Problem.Board.Spec().Classes; len(classes) > 1 {
		about.Class = classes[piece.Class]
	}
	var positions []string
	for _, at := range squaresOf(piece.At, route) {
		positions = append(positions, w.position(at))
	}
	if len(route) == 0 { // a line must have two positions
		positions = append(positions, positions[0])
	}
	w.feature(about, "LineString", "["+strings.Join(positions, ", ")+"]")
}

func (w *featureWriter) feature(about properties, geometry, coordinates string) {
	fmt.Fprintf(w, "%s\n"+`{"type": "Feature", "properties": %s, "geometry": {"type": %q, "coordinates": %s}}`, w.separator, marshal(about), geometry, coordinates)
	w.separator = ","
}

// position is a square's centre in degrees, in the map's coordinates, or else its own x and y.
func (w *featureWriter) position(at muster.Square) string {
	x, y := float64(at.X), float64(at.Y)
	if lon, lat, ok := w.lonLat(at); ok {
		x, y = lon, lat
	} else if w.Map != nil {
		x, y = w.Map.Map.Centre(at)
	}
	return "[" + exact(x) + ", " + exact(y) + "]"
}

// marshal is for strings and properties, which cannot fail to marshal.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
