package geo

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A node is a term of well-known text, such as UNIT["Meter",1.0].
type node struct {
	keyword  string
	values   []string
	children []*node
}

// maxPrj limits the text of a system, and so the depth of its nodes. Real texts are far shorter.
const maxPrj = 1 << 15

// parseWKT returns a node whose children are the terms of the text.
func parseWKT(text string) *node {
	open := []*node{{}}
	for text != "" {
		top, end := open[len(open)-1], strings.IndexAny(text, `[](),"`)
		if end < 0 {
			break
		}
		word, mark := strings.TrimSpace(text[:end]), text[end]
		switch text = text[end+1:]; {
		case mark == '"':
			word, text, _ = strings.Cut(text, `"`)
			top.values = append(top.values, word)
		case mark == '[' || mark == '(':
			open = append(open, &node{keyword: strings.ToUpper(word)})
			top.children = append(top.children, open[len(open)-1])
		case word != "":
			top.values = append(top.values, word)
		}
		if (mark == ']' || mark == ')') && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	if len(open) > 1 {
		return &node{} // it is cut off
	}
	return open[0]
}

// find returns the outermost node below n with one of the keywords, or else an empty one.
func (n *node) find(keywords ...string) *node {
	for queue := slices.Clone(n.children); len(queue) > 0; queue = append(queue[1:], queue[0].children...) {
		if slices.Contains(keywords, queue[0].keyword) {
			return queue[0]
		}
	}
	return &node{}
}

func (n *node) value(i int) string {
	if i < len(n.values) {
		return n.values[i]
	}
	return ""
}

// number returns the value after the name.
func (n *node) number() float64 {
	number, _ := strconv.ParseFloat(n.value(1), 64)
	return number
}

// squeeze keeps only a name's letters and digits, in lower case, since dialects differ in case and
// punctuation.
func squeeze(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

func containsAny(name string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

func isKnownDatumName(name string) bool {
	name = squeeze(name)
	return !containsAny(name, "basedon", "ellipsoid", "sphere") && containsAny(name, "wgs84", "wgs1984", "worldgeodeticsystem1984",
		"nad83", "nad1983", "northamerican1983", "northamericandatum1983", "etrs89", "etrs1989", "europeanterrestrialreferencesystem1989")
}

// FromPrj returns the system of a .prj file: well-known text, of either version, or
// ArcInfo's lines. It returns nil for an empty one.
func FromPrj(text string) (*System, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	} else if words := strings.Fields(strings.ToLower(text)); words[0] == "projection" {
		return fromArcInfo(words)
	}
	root := parseWKT(text[:min(len(text), maxPrj)]).find("PROJCS", "PROJCRS", "GEOGCS", "GEOGCRS", "GEODCRS", "LOCAL_CS", "ENGCRS")
	if root.keyword == "" {
		return nil, errors.New("it does not hold a coordinate system as well-known text")
	}
	s := &System{WKT: text}
	own := &node{children: slices.DeleteFunc(slices.Clone(root.children), func(n *node) bool { // without the parts that have units of their own
		return containsAny(n.keyword, "GEOG", "GEOD", "CONVERSION", "DATUM", "ENSEMBLE", "PRIMEM")
	})}
	if id := own.find("AUTHORITY", "ID"); slices.Contains(own.children, id) && id.value(0) == "EPSG" {
		s.Code = int(id.number())
	}
	knownDatum := isKnownDatumName(root.find("DATUM", "ENSEMBLE").value(0)) && root.find("PRIMEM").number() == 0
	unit := own.find("UNIT", "LENGTHUNIT", "ANGLEUNIT").number()
	if !strings.HasPrefix(root.keyword, "GEO") {
		s.Unit, s.parameters = unit, root.parameters(unit)
	} else if s.method = degreesMethod; math.Abs(unit/radian-1) > 1e-6 {
		return nil, errNotDegrees
	}
	return s.withProjections(knownDatum), nil
}

func (n *node) parameters(unit float64) (p parameters) {
	switch name := squeeze(n.find("PROJECTION", "METHOD").value(0)); {
	case name == "transversemercator" || name == "gausskruger":
		p.method = transverseMethod
	case strings.HasPrefix(name, "albers"):
		p.method = albersMethod
	case name == "lambertazimuthalequalarea":
		p.method = azimuthalMethod
	case containsAny(name+squeeze(n.value(0)), "mercatorauxiliarysphere", "pseudomercator", "webmercator"):
		p.method = webMethod
	}
	for _, term := range slices.Concat(n.children, n.find("CONVERSION").children) {
		name, value := squeeze(term.value(0)), term.number()
		if size := term.find("LENGTHUNIT").number(); size > 0 {
			value *= size / unit
		}
		switch {
		case term.keyword != "PARAMETER":
		case containsAny(name, "easting"):
			p.easting = value
		case containsAny(name, "northing"):
			p.northing = value
		case containsAny(name, "scale"):
			p.scale = value
		case containsAny(name, "parallel1", "1st"):
			p.parallel1 = value
		case containsAny(name, "parallel2", "2nd"):
			p.parallel2 = value
		case containsAny(name, "longitude", "meridian"):
			p.lon = value
		case containsAny(name, "latitude"):
			p.lat = value
		}
	}
	return p
}

// fromArcInfo reads lines such as "Projection UTM", "Zone 12" and "Datum NAD83".
func fromArcInfo(words []string) (*System, error) {
	after := func(word string) string {
		if i := slices.Index(words, word); i >= 0 && i+1 < len(words) {
			return words[i+1]
		}
		return ""
	}
	zone, _ := strconv.Atoi(after("zone"))
	shift, _ := strconv.ParseFloat(after("yshift"), 64)
	s := &System{Unit: map[string]float64{"meters": 1, "feet": metresIn(9003)}[after("units")]}
	knownDatum, name := isKnownDatumName(after("datum")), after("projection")
	switch {
	case name == "geographic" && cmp.Or(after("units"), "dd") != "dd":
		return nil, errNotDegrees
	case name == "geographic" && knownDatum:
		return FromCode(4326), nil
	case name == "geographic":
		s.method = degreesMethod
	case name == "utm" && knownDatum && s.Unit == 1 && zone >= 1 && zone <= 60 && (shift == 0 || shift == 1e7):
		return FromCode(32600 + int(shift/1e5) + zone), nil // the southern zones' codes are 100 more
	}
	return s, nil
}
