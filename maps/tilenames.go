package maps

import (
	"slices"
	"strconv"
	"strings"

	"example.com/muster/maps/internal/tiled"
)

// The names that a table may use on any Tiled map.
const (
	collisionName = "collision" // the tiles' collision shapes
	borderName    = "polyline"  // a line that has a price, and runs between two squares
	restName      = "*"         // everything that needs a price and has none
)

// wallNames are walls on a Tiled map, unless the table says otherwise.
var wallNames = []string{"wall", "walls", "solid", "blocked", "collides", "collision", "collisions", "not walkable", "not passable"}

func isWallName(name string) bool { return slices.Contains(wallNames, strings.ToLower(name)) }

// names are what a mark is called.
type names struct {
	// ranks lists the mark's own names, then its layer's, then each group's. The first rank that has a
	// price decides, so that pricing a layer does not open the walls in it.
	ranks [][]string
	shown []string // those that are worth showing, the best first
}

// nameMarks finds the names of each mark of a Tiled map. An object's name and text properties do not
// count, as they describe the game and not the ground: a door may lead to "water".
func (l *Legend) nameMarks() {
	for _, m := range l.Map.level.marks {
		own := l.namesIn(tiled.Label{Class: m.Class, Properties: m.Properties}, m.gid != 0)
		n := names{ranks: [][]string{own}}
		for _, label := range m.layer.Labels {
			n.ranks = append(n.ranks, l.namesIn(label, true))
		}
		if m.collides {
			n.ranks = append(n.ranks, []string{collisionName})
		}
		n.shown = slices.Concat(n.ranks...)
		if gid := strconv.Itoa(int(m.gid)); m.gid != 0 {
			n.ranks[0] = append([]string{gid}, own...)
			if len(own) == 0 && l.Map.level.tileLayers == 1 { // where the layer's name tells no tiles apart
				n.shown = slices.Insert(n.shown, 0, gid)
			} else if len(own) == 0 {
				n.shown = append(n.shown, gid)
			}
		}
		l.names = append(l.names, n)
	}
}

// namesIn returns a label's name, its class, the names of its true properties, a name such as "not walkable"
// and, if withTexts is set, the values of its text properties. It leaves out numbers, which would be mistaken
// for gids.
func (l *Legend) namesIn(label tiled.Label, withTexts bool) []string {
	flags, texts := []string{canonical(label.Name), canonical(label.Class)}, []string{}
	for _, p := range label.Properties {
		switch value := strings.ToLower(p.Value); {
		case holdsCosts(p.Name) || l.reads(p.Name) || p.Type == "object": // a cost of "wall" for one class must not make a wall for all
		case value == "true" || value == "1":
			flags = append(flags, canonical(memberName(p.Name)))
		case (value == "false" || value == "0") && isWallName("not "+memberName(p.Name)):
			flags = append(flags, "not "+memberName(p.Name))
		case withTexts && (p.Type == "" || p.Type == "string") && !isNumber(p.Value) && value != "false":
			texts = append(texts, canonical(p.Value))
		}
	}
	return slices.DeleteFunc(append(flags, texts...), func(name string) bool { return name == "" })
}

// tiledNames returns the names of a Tiled map's own that a table may use.
func (l *Legend) tiledNames() (all []string) {
	if l.Map.level == nil {
		return nil
	}
	for _, n := range l.names {
		all = append(all, n.ranks[0]...)
	}
	for _, label := range l.Map.level.Labels {
		all = append(all, l.namesIn(label, true)...)
	}
	return all
}

// memberName returns "solid" for "body.solid".
func memberName(property string) string { return property[strings.LastIndexByte(property, '.')+1:] }

// holdsCosts reports whether a property's name ends in "cost", or is a member of one that does.
func holdsCosts(property string) bool {
	return strings.Contains(strings.ToLower(property)+".", "cost.")
}

// reads reports whether the rules name a property as holding some class's costs.
func (l *Legend) reads(property string) bool {
	for _, name := range l.Rules.CostProperties {
		if strings.EqualFold(name, property) || strings.EqualFold(name, memberName(property)) {
			return true
		}
	}
	return false
}

// property finds the property of that name that has a value. Failing that, it returns the member of a
// class with that name, if there is exactly one, or else nil.
func property(properties []tiled.Property, name string) (member *tiled.Property) {
	members := 0
	for i, p := range properties {
		switch {
		case name == "" || p.Value == "":
		case strings.EqualFold(p.Name, name):
			return &properties[i]
		case strings.EqualFold(memberName(p.Name), name):
			member, members = &properties[i], members+1
		}
	}
	if members > 1 {
		return nil
	}
	return member
}
