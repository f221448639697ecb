package render

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/muster"
)

// properties are those of a GeoJSON feature. A GIS shows them as its table of attributes.
type properties struct {
	Role   string      `json:"role"` // "meeting", "runner-up" or "route"
	Rank   int         `json:"rank,omitempty"`
	Piece  *int        `json:"piece,omitempty"`
	Name   string      `json:"name,omitempty"`
	Kind   string      `json:"kind,omitempty"`
	Class  string      `json:"class,omitempty"`
	Weight int64       `json:"weight,omitempty"`
	Cost   json.Number `json:"cost"`
	Then   json.Number `json:"then,omitempty"`
	X      int         `json:"x"` // the square, or the route's first
	Y      int         `json:"y"`
}

// GeoJSON solves p, and writes the meeting square as a point and each route as a
// line, through the centres of squares in the map's coordinates. If the pieces
// cannot meet there are no features, and a member "reason" says why. If the routes are past
// the limit on a plan there are only the points, and a member "note" says so.
func GeoJSON(ctx context.Context, w io.Writer, p muster.Problem, o Options) error {
	s, err := solveAndPlan(ctx, p, o)
	if err != nil {
		return err
	}
	out := &featureWriter{Scene: s, Writer: bufio.NewWriter(w)}
	out.WriteString(`{"type": "FeatureCollection", `)
	if s.hasWorld() && s.Map.Map.Frame.Projection != "" { // without it, a GIS takes the coordinates for degrees
		fmt.Fprintf(out, `"crs": {"type": "name", "properties": {"name": %s}}, `, marshal(s.Map.Map.Frame.Projection))
	}
	if !s.Solution.Feasible {
		fmt.Fprintf(out, `"reason": %s, `, marshal(s.Solution.Reason.Describe(s.squareName)))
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
	for i := range s.routeCosts {
		out.route(i)
	}
	out.WriteString("\n]}\n")
	return out.Flush()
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
		about.Then = json.Number(w.Problem.FormatCost(s.Then))
	}
	w.feature(about, "Point", w.position(s.Meet))
}

func (w *featureWriter) route(i int) {
	piece, route := w.Problem.Pieces[i], w.Plan.Routes[i]
	about := properties{Role: "route", Piece: &i, Kind: piece.Kind.String(), Weight: weightOf(piece),
		Cost: json.Number(w.Problem.FormatCost(w.routeCosts[i])), X: piece.At.X, Y: piece.At.Y}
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

// position is a square's centre in the map's coordinates, or else its own x and y.
func (w *featureWriter) position(at muster.Square) string {
	x, y := float64(at.X), float64(at.Y)
	if w.Map != nil {
		x, y = w.Map.Map.Centre(at)
	}
	return "[" + exact(x) + ", " + exact(y) + "]"
}

// marshal is for strings and properties, which cannot fail to marshal.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
