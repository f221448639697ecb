package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// gidMask clears the four bits that flip and turn a tile.
const gidMask = 0x0fffffff

// A Tile is what a tileset says of one of its tiles.
type Tile struct {
	Class      string
	Properties []Property

	width, height float64 // of its own image, or 0
}

// A Property has its value as text, whatever its type.
type Property struct {
	Place
	Name, Type, Value string // Type is "" where the file gives none
}

type tileset struct {
	tiles         map[uint32]*Tile
	width, height float64
	alignment     string
}

// tilesets are those of one map or template, in rising order of first gid.
type tilesets []numbered

type numbered struct {
	first uint32
	*tileset
}

// find returns the tile of a masked gid, and its set, which is nil if there is none.
func (sets tilesets) find(gid uint32) (Tile, *tileset) {
	i, found := slices.BinarySearchFunc(sets, gid, func(set numbered, gid uint32) int { return cmp.Compare(set.first, gid) })
	if !found {
		i--
	}
	if i < 0 {
		return Tile{}, nil
	}
	if tile := sets[i].tiles[gid-sets[i].first]; tile != nil {
		return *tile, sets[i].tileset
	}
	return Tile{}, sets[i].tileset
}

// Tile returns what is known of a gid that a layer has yielded.
func (m *Map) Tile(gid uint32) Tile {
	tile, _ := m.tilesets.find(gid)
	return tile
}

func (l *loader) readTilesets(parent *element) (sets tilesets, err error) {
	for _, e := range parent.all("tileset") {
		n := numbers{element: e}
		first := uint32(n.whole("firstgid", 1, gidMask))
		if n.err != nil {
			return nil, n.err
		}
		if e.get("source") != "" {
			if e, err = l.external(e, "source", "tileset"); err != nil {
				return nil, err
			}
			if e.get("source") != "" {
				return nil, e.errorf("a tileset's file must hold the tileset, but this one includes %.80q", e.get("source"))
			}
		}
		if l.sets[e] == nil {
			if l.sets[e], err = readTileset(e); err != nil {
				return nil, err
			}
		}
		sets = append(sets, numbered{first, l.sets[e]})
	}
	slices.SortStableFunc(sets, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func readTileset(root *element) (*tileset, error) {
	n := numbers{element: root}
	set := &tileset{map[uint32]*Tile{}, n.float("tilewidth"), n.float("tileheight"), root.get("objectalignment")}
	tile := func(id uint32) *Tile {
		set.tiles[id] = cmp.Or(set.tiles[id], new(Tile))
		return set.tiles[id]
	}
	for _, n.element = range root.all("tile") {
		t := tile(uint32(n.whole("id", 0, math.MaxUint32)))
		t.Class, t.Properties = classOf(n.element), propertiesOf(n.element)
		t.width, t.height = n.float("imagewidth"), n.float("imageheight")
		if image := n.first("image"); image != nil {
			n.element = image
			t.width, t.height = n.float("width"), n.float("height")
		}
	}
	// Before Tiled 1.2, JSON kept these in objects whose keys are the tiles' ids.
	for _, byID := range slices.Concat(root.all("tiles"), root.all("tileproperties")) {
		for _, e := range byID.children {
			switch id, err := strconv.ParseUint(e.tag, 10, 32); {
			case err != nil:
				return nil, e.errorf("%.40q is not a tile's id", e.tag)
			case byID.tag == "tiles":
				tile(uint32(id)).Class = classOf(e)
			default:
				tile(uint32(id)).Properties = membersOf(e)
			}
		}
	}
	return set, n.err
}

// classOf reads the attribute that Tiled 1.9 calls class, and other versions type.
func classOf(e *element) string { return tidy(cmp.Or(e.get("type"), e.get("class"))) }

func propertiesOf(e *element) (properties []Property) {
	listed := e.all("property")
	if holder := e.first("properties"); holder != nil {
		listed, properties = holder.all("property"), membersOf(holder)
	}
	for _, p := range listed {
		value, given := p.lookUp("value")
		if !given {
			value = string(p.text) // text of several lines
		}
		properties = append(properties, Property{p.Place, tidy(p.get("name")), p.get("type"), tidy(value)})
	}
	return properties
}

// membersOf reads properties as JSON had them before Tiled 1.2.
func membersOf(e *element) (properties []Property) {
	for _, a := range e.attributes {
		properties = append(properties, Property{Place: e.Place, Name: tidy(a.name), Value: tidy(a.value)})
	}
	return properties
}
