package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/plain"
	"example.com/muster/maps"
)

func coordinates(at muster.Square) string { return fmt.Sprintf("[%d, %d]", at.X, at.Y) }

// fullSquareName has the coordinates beside a name from chess.
func (s *Scene) fullSquareName(at muster.Square) string {
	return s.SquareName(at) + when(!s.OnMap(), " %s", coordinates(at))
}

// worldOf gives a square's centre in the map's own coordinates.
func worldOf(m *maps.Map, at muster.Square) string {
	x, y := m.Centre(at)
	return fmt.Sprintf("(%s, %s)", plain.Rounded(x, 1000*m.Frame.StepX), plain.Rounded(y, 1000*m.Frame.StepY))
}

// isProjected reports whether squares have a longitude and a latitude, and other coordinates too.
func (s *Scene) isProjected() bool { return s.hasDegrees() && !s.system.InDegrees() }

// place says where a square is: in degrees if they are known, and else in the map's coordinates.
func (s *Scene) place(at muster.Square) string {
	if !s.HasWorld() {
		return s.SquareName(at)
	}
	lon, lat, ok := s.Map.LonLat(at)
	if !ok {
		return worldOf(s.Map.Map, at)
	}
	const metresInDegree = 111_000
	size, _ := s.squareSize()
	decimals := max(2, int(math.Ceil(math.Log10(4*metresInDegree/size.y)))) // enough to tell one square from the next
	return fmt.Sprintf("%.*f°%s %.*f°%s", decimals, math.Abs(lat), either(lat < 0, "S", "N"),
		decimals, math.Abs(lon), either(lon < 0, "W", "E"))
}

// squareSize returns the size of a square in the middle of the map, in metres if it can.
func (s *Scene) squareSize() (size point, unit string) {
	if !s.HasWorld() {
		return point{1, 1}, "squares"
	}
	m, system := s.Map.Map, s.system
	_, y := m.Centre(muster.Square{Y: m.Height / 2})
	alongX, alongY := system.Lengths(y)
	size = point{m.Frame.StepX * alongX, m.Frame.StepY * alongY}
	switch {
	case system.Stretches():
		return size, "metres"
	case system != nil && system.Unit > 0:
		return size.times(system.Unit), "metres"
	}
	return size, m.Frame.Unit
}

// givenName returns the user's name for a piece as it was written, or "".
func (s *Scene) givenName(piece int) string {
	if piece >= len(s.Names) {
		return ""
	}
	return s.Names[piece]
}

func (s *Scene) name(piece int) string { return shown(s.givenName(piece)) }

func (s *Scene) pieceNoun() string { return either(s.onRaster(), "point", "piece") }

// pieceLabel names a piece in a list: "scout (rook of speed 2)".
func (s *Scene) pieceLabel(piece int) string {
	kind := kindAndSpeed(s.Problem.Pieces[piece])
	return either(s.name(piece) == "", kind, s.name(piece)+" ("+kind+")")
}

// mention refers to a piece within a sentence. On a map, whoever walks has a king's moves, but is no king to the user.
func (s *Scene) mention(piece int) string {
	p := s.Problem.Pieces[piece]
	return cmp.Or(s.name(piece), "the "+either(s.OnMap() && p.Kind == muster.King && !p.Passenger, "piece", kindAndSpeed(p)))
}

// who tells a piece from all the others, by its place if need be.
func (s *Scene) who(piece int) string {
	at := s.Problem.Pieces[piece].At
	if s.isReport() {
		return cmp.Or(s.name(piece), "the "+s.pieceNoun()+" at "+s.place(at))
	}
	return s.mention(piece) + " on " + s.SquareName(at)
}

// kindAndSpeed names a piece's kind and speed: "rook", "3-rider", "rook of speed 2".
func kindAndSpeed(p muster.Piece) string {
	if p.Kind == muster.Knight && p.Speed > 1 && p.Thousandths == 0 {
		return fmt.Sprintf("%d-rider", p.Speed)
	}
	return shown(p.Kind.String()) + when(p.ExactSpeed() != 1, " of speed %s", exact(p.ExactSpeed()))
}

func (s *Scene) classOf(piece int) string {
	return shown(s.Problem.Board.Spec().Classes[s.Problem.Pieces[piece].Class])
}

// siteName is a site's own name, or else that of the nearest of its pieces, or "".
func (s *Scene) siteName(site int) string {
	switch own, t := s.SiteNames[s.now.Sites[site].At], s.now.bySite[site]; {
	case own != "" || t.pieces == 0 || s.name(t.nearest) == "":
		return shown(own)
	case t.shortest == 0:
		return "at " + s.name(t.nearest)
	default: // only on a raster are the pieces places, and not things that move
		return when(s.onRaster(), "near %s", s.name(t.nearest))
	}
}

// siteNumber counts from 1 among the existing sites, and again among the new.
func (s *Scene) siteNumber(site int) string {
	if existing := len(s.Problem.Sites.Existing); site >= existing {
		return "new " + number(site-existing+1)
	}
	return "existing " + number(site+1)
}

func (s *Scene) siteLabel(site int) string {
	if site == muster.NoSite {
		return "-"
	}
	known := s.now.Sites[site].Existing && s.SiteNames[s.now.Sites[site].At] != ""
	return join(" ", either(known, "", s.siteNumber(site)), s.siteName(site))
}

// cost and then write the units of the first objective and of the second.
func (s *Scene) cost(units int64) string { return withCommas(s.Problem.FormatCost(units)) }
func (s *Scene) then(units int64) string { return withCommas(s.Problem.FormatThen(units)) }

func (s *Scene) weightText(piece int) string { return withCommas(exact(s.weightOf(piece))) }

// journeyText is what a piece's journey costs, before its weight. A report rounds it.
func (s *Scene) journeyText(piece int) string {
	j := s.now.Journeys[piece]
	if j.Site == muster.NoSite {
		return "-"
	}
	return either(s.isReport(), about(s.lengthOf(j)), withCommas(s.Problem.FormatJourney(j.Cost)))
}

// unit is that of a journey's cost, or "" if it is not known.
func (s *Scene) unit() string {
	return cmp.Or(shown(s.Unit), when(s.Problem.Turns, "turns"), when(s.CountsMoves(), "moves"))
}

// routeText names the squares of a route from its start, with the jumps of one
// move joined by "-". It leaves out the middle of a long route.
func (s *Scene) routeText(start muster.Square, route muster.Route) string {
	jumps, longest, kept := len(slices.Concat(route...)), 12, 4
	if s.OnMap() || s.Problem.Board.Height() > 9999 { // the names are long
		longest, kept = 5, 2
	}
	text, n := s.SquareName(start), 0
	for _, move := range route {
		for j, square := range move {
			switch n++; {
			case jumps >= longest && n == kept:
				text += " …"
			case jumps >= longest && n > kept && n <= jumps-kept:
			case j == 0 || strings.HasSuffix(text, "…"):
				text += " " + s.SquareName(square)
			default:
				text += "-" + s.SquareName(square)
			}
		}
	}
	return text
}
