package tiled

import (
	"image"
	"math"
)

// A Point is a position in Tiled's pixels. Its axes follow the map's rows and columns, even if those slant
// on the screen.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point  { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// A transform is an affine map. It takes the two unit vectors to x and y, and then adds shift.
type transform struct{ x, y, shift Point }

func scale(x, y float64) transform { return transform{x: Point{x, 0}, y: Point{0, y}} }
func move(by Point) transform      { return transform{Point{1, 0}, Point{0, 1}, by} }

// turn returns a rotation that is clockwise on the screen.
func turn(degrees float64) transform {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return transform{x: Point{cos, sin}, y: Point{-sin, cos}}
}

// diamonds returns the transform from an isometric map's pixels to the screen. On such a map, both sides
// of a square measure the tile's height.
func diamonds(tile Point) transform {
	return transform{x: Point{tile.X / tile.Y / 2, 0.5}, y: Point{-tile.X / tile.Y / 2, 0.5}}
}

func (t transform) apply(p Point) Point { return t.vector(p).plus(t.shift) }

func (t transform) vector(p Point) Point {
	return Point{p.X*t.x.X + p.Y*t.y.X, p.X*t.x.Y + p.Y*t.y.Y}
}

func (t transform) then(u transform) transform {
	return transform{u.vector(t.x), u.vector(t.y), u.apply(t.shift)}
}

func (t transform) determinant() float64 { return t.x.X*t.y.Y - t.x.Y*t.y.X }

func (t transform) inverse() transform {
	d := t.determinant()
	return move(Point{}.minus(t.shift)).then(transform{x: Point{t.y.Y / d, -t.x.Y / d}, y: Point{-t.y.X / d, t.x.X / d}})
}

// A Grid says where a map's squares are.
type Grid struct {
	Origin Point // the top left of square [0, 0], were it not staggered
	Step   Point // from one column to the next, and one row

	// On hexes, every other row or column is shifted by half a step.
	Hexes       bool
	StaggerX    bool // columns are shifted, not rows
	StaggerEven bool

	toScreen, fromScreen transform
	tile                 Point  // the size of a square's picture
	foot                 Point  // from a square's centre to the bottom left of its picture, on the screen
	alignment            string // of tile objects whose tileset gives none
}

func readGrid(root *element) Grid {
	width, height := root.size("tilewidth"), root.size("tileheight")
	tile := Point{float64(width), float64(height)}
	g := Grid{Step: tile, toScreen: scale(1, 1), tile: tile, foot: Point{-tile.X / 2, tile.Y / 2}, alignment: "bottomleft"}
	switch orientation := root.get("orientation"); orientation {
	case "orthogonal":
	case "isometric":
		g.Step.X, g.toScreen, g.alignment = tile.Y, diamonds(tile), "bottom"
	case "oblique":
		skew := root.point("skewx", "skewy")
		if skew.X*skew.Y == tile.X*tile.Y {
			root.Fail("the map is skewed so far that its tiles have no area")
		}
		g.toScreen = transform{x: Point{1, skew.Y / tile.X}, y: Point{skew.X / tile.Y, 1}}
		g.foot = g.toScreen.apply(g.foot)
	case "hexagonal":
		axis, index := root.get("staggeraxis"), root.get("staggerindex")
		if axis != "x" && axis != "y" || index != "odd" && index != "even" {
			root.Fail("a hexagonal map needs a staggeraxis of x or y, and a staggerindex of odd or even")
		}
		g.Hexes, g.StaggerX, g.StaggerEven = true, axis == "x", index == "even"
		// Hexes overlap along the axis of the stagger, and Tiled keeps them on whole pixels.
		side := int(root.whole("hexsidelength", 0, maxPlace))
		width, height = max(width&^1, 2), max(height&^1, 2)
		if g.Step = (Point{float64(width), float64((height-side)/2 + side)}); g.StaggerX {
			g.Step = Point{float64((width-side)/2 + side), float64(height)}
		}
		g.foot = Point{-float64(width) / 2, float64(height) / 2}
		g.Origin = Point{(float64(width) - g.Step.X) / 2, (float64(height) - g.Step.Y) / 2}
	case "staggered":
		root.Fail("staggered isometric maps are not read, as their diamonds do not lie in rows and columns")
	default:
		root.Fail("the orientation %.40q is not orthogonal, isometric, oblique or hexagonal", orientation)
	}
	g.fromScreen = g.toScreen.inverse()
	return g
}

// steps returns a square's centre, in steps from the origin.
func (g *Grid) steps(s image.Point) Point {
	p := Point{float64(s.X) + 0.5, float64(s.Y) + 0.5}
	switch {
	case g.StaggerX && (s.X&1 == 0) == g.StaggerEven:
		p.Y += 0.5
	case g.Hexes && !g.StaggerX && (s.Y&1 == 0) == g.StaggerEven:
		p.X += 0.5
	}
	return p
}

func (g *Grid) toSteps() transform {
	return move(Point{}.minus(g.Origin)).then(scale(1/g.Step.X, 1/g.Step.Y))
}

func (g *Grid) centre(s image.Point) Point {
	return scale(g.Step.X, g.Step.Y).apply(g.steps(s)).plus(g.Origin)
}

// slack is the fraction of a square by which floating point may miss an edge.
const slack = 1e-7

// floor rounds steps down to a column and a row, which stay within 32 bits.
func floor(p Point) image.Point {
	whole := func(n float64) int { return int(min(max(math.Floor(n), -2*maxPlace), 2*maxPlace)) }
	return image.Pt(whole(p.X), whole(p.Y))
}

// square returns the square whose centre is nearest to a point. A tie goes to the later in reading order.
func (g *Grid) square(p Point) (nearest image.Point) {
	guess, least := floor(g.toSteps().apply(p)), math.Inf(1)
	for i := range 9 {
		s := guess.Add(image.Pt(i%3-1, i/3-1))
		if d := g.centre(s).minus(p); d.dot(d) <= least+slack {
			nearest, least = s, d.dot(d)
		}
	}
	return nearest
}
