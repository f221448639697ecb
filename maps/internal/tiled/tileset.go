package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// The highest four bits of a gid flip and turn its tile.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29 // on hexes, a turn of 60°
	turn120      = 1 << 28 // only on hexes
	gidMask      = turn120 - 1
)

// A Tile is what a tileset says of one of its tiles.
type Tile struct {
	Label

	set     *tileset
	size    Point    // of its picture
	figures []figure // its collision shapes, from the top left of its picture
}

func (t *Tile) Collides() bool { return t.figures != nil }

type tileset struct {
	tiles     map[uint32]*Tile
	plain     Tile  // any that is not listed
	offset    Point // how far its pictures are shifted when drawn
	alignment string
	fitsGrid  bool // in a layer, a picture has the size of a square
	keepsForm bool // a picture is never stretched
}

// tilesets are those of one map or template, in rising order of first gid.
type tilesets []numbered

type numbered struct {
	first uint32
	*tileset
}

// find returns the tile of a masked gid, or nil.
func (sets tilesets) find(gid uint32) *Tile {
	i, _ := slices.BinarySearchFunc(sets, gid+1, func(set numbered, gid uint32) int { return cmp.Compare(set.first, gid) })
	if i == 0 {
		return nil
	}
	set := sets[i-1]
	return cmp.Or(set.tiles[gid-set.first], &set.plain)
}

func (m *Map) Tile(gid uint32) *Tile { return m.tilesets.find(gid) }

// Collision returns the collision shapes of a cell's tile, where Tiled draws them.
func (m *Map) Collision(c Cell) Shape {
	t := m.Tile(c.GID)
	size := t.size
	if t.set.fitsGrid {
		size = m.tile
	}
	corner, centre := m.foot.minus(Point{0, size.Y}), m.centre(c.written).plus(c.layer.offset)
	return Shape{t.figures, m.picture(t, c.flips, size).then(move(corner)).then(m.fromScreen).then(move(centre))}
}

// picture returns the transform from a tile's own pixels to those of the box in which it is drawn.
func (g *Grid) picture(t *Tile, flips uint32, box Point) transform {
	x, y := box.X/t.size.X, box.Y/t.size.Y
	if t.set.keepsForm {
		x, y = min(x, y), min(x, y)
	}
	drawn, middle := move(Point{-t.size.X / 2, -t.size.Y / 2}).then(scale(x, y)), Point{box.X / 2, box.Y / 2}
	if flips&flipDiagonal != 0 && !g.Hexes { // it keeps its bottom left corner
		drawn, middle = drawn.then(transform{x: Point{0, 1}, y: Point{1, 0}}), Point{box.Y / 2, box.Y - box.X/2}
	}
	bit := func(flag uint32) float64 { return float64(flips & flag / flag) }
	if drawn = drawn.then(scale(1-2*bit(flipX), 1-2*bit(flipY))); g.Hexes {
		drawn = drawn.then(turn(60*bit(flipDiagonal) + 120*bit(turn120)))
	}
	return drawn.then(move(middle.plus(scale(x, y).apply(t.set.offset))))
}

func (r *reader) readTilesets(parent *element) (sets tilesets) {
	for _, e := range parent.all("tileset") {
		first := uint32(e.whole("firstgid", 1, gidMask))
		if e.get("source") != "" {
			if e = r.external(e, "source", "tileset"); e.get("source") != "" {
				e.Fail("a tileset's file must hold the tileset, but this one includes %.80q", e.get("source"))
			}
		}
		if r.sets[e] == nil {
			r.sets[e] = r.tileset(e)
		}
		sets = append(sets, numbered{first, r.sets[e]})
	}
	slices.SortStableFunc(sets, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return sets
}

func (r *reader) tileset(root *element) *tileset {
	set := &tileset{
		tiles: map[uint32]*Tile{}, alignment: root.get("objectalignment"),
		fitsGrid: root.get("tilerendersize") == "grid", keepsForm: root.get("fillmode") == "preserve-aspect-fit",
	}
	set.plain = Tile{set: set, size: cmp.Or(root.point("tilewidth", "tileheight"), r.tile)}
	if e := root.first("tileoffset"); e != nil {
		set.offset = e.point("x", "y")
	}
	grid := root.first("grid")
	for _, e := range root.all("tile") {
		set.tiles[uint32(e.whole("id", 0, math.MaxUint32))] = r.readTile(e, set, grid)
	}
	// Before Tiled 1.2, JSON kept tiles and their properties in objects whose keys are the ids.
	for _, byID := range slices.Concat(root.all("tiles"), root.all("tileproperties")) {
		for _, e := range byID.children {
			switch id, err := strconv.ParseUint(e.tag, 10, 32); {
			case err != nil:
				e.Fail("%.40q is not a tile's id", e.tag)
			case byID.tag == "tiles":
				set.tiles[uint32(id)] = r.readTile(e, set, grid)
			default:
				t := *cmp.Or(set.tiles[uint32(id)], &set.plain)
				t.Properties, set.tiles[uint32(id)] = r.merge(members(e), t.Properties), &t
			}
		}
	}
	for _, t := range set.tiles {
		r.Labels = append(r.Labels, t.Label)
	}
	return set
}

func (r *reader) readTile(e *element, set *tileset, grid *element) *Tile {
	t := &Tile{Label: r.label(e, "tile", Label{}), set: set}
	t.size = cmp.Or(e.point("width", "height"), cmp.Or(e.first("image"), e).point("width", "height"),
		e.point("imagewidth", "imageheight"), set.plain.size)
	toPicture := scale(1, 1)
	if grid != nil && grid.get("orientation") == "isometric" { // shapes are drawn on a diamond at the picture's foot
		diamond := Point{float64(grid.size("width")), float64(grid.size("height"))}
		toPicture = diamonds(diamond).then(move(Point{diamond.X / 2, t.size.Y - diamond.Y}))
	}
	for _, group := range e.all("objectgroup") {
		for _, object := range group.all("object") {
			object, _ = r.withTemplate(object)
			figures, _ := r.drawing(object)
			for _, f := range figures {
				f.place = f.place.then(object.stand(toPicture)).then(toPicture)
				t.figures = append(t.figures, f)
			}
		}
	}
	return t
}
