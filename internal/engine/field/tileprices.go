package field

import (
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// tilePrices stores each tile's prices together. If they were stored in rows across the frame, a tile's
// would lie on two dozen pages of memory, and fetching them would take longer than relaxing the tile.
type tilePrices struct {
	all     []plane[int32] // for each tile, one for each length that differs
	planes  [grid.Lengths]int32
	perTile int32
	dear    []bool  // by tile: some price is dearUnits or more, so the board has the true number
	row     []int32 // of the frame

	ground groundKey
	users  int
	loaded sync.Once
}

// Shared lets the fields that search the same ground share one copy of its prices. Its zero value is ready
// to use.
type Shared struct {
	mu     sync.Mutex
	prices []*tilePrices // no more than there are fields
}

// exchange releases the old prices, which may be nil, and returns the ones for a graph.
func (s *Shared) exchange(old *tilePrices, g *graph) *tilePrices {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old != nil {
		old.users--
	}
	i := slices.IndexFunc(s.prices, func(p *tilePrices) bool { return p.ground == g.groundKey })
	if i < 0 {
		if i = slices.IndexFunc(s.prices, func(p *tilePrices) bool { return p.users == 0 }); i < 0 {
			i, s.prices = len(s.prices), append(s.prices, new(tilePrices))
		}
		s.prices[i].ground, s.prices[i].loaded = g.groundKey, sync.Once{}
	}
	s.prices[i].users++
	return s.prices[i]
}

type plane[Price int32 | int64] [tileSide][tileSide]Price

// tileWall is a wall's price. It has the bit of barred, and in 64 bits that of wideTop too.
const tileWall = -barred

func (p *tilePrices) of(tile int32) []plane[int32] { return p.all[tile*p.perTile:][:p.perTile] }

func (p *tilePrices) load(g *graph, across, down int) {
	p.perTile = 0
	for l := range grid.Length(grid.Lengths) {
		if p.planes[l] = 0; g.board.SameLength(l) == l {
			p.planes[l], p.perTile = p.perTile, p.perTile+1
		}
	}
	p.all, p.dear = grid.Resize(p.all, across*down*int(p.perTile)), grid.Resize(p.dear, across*down)
	p.row = grid.Resize(p.row, across*tileStride)
	clear(p.dear)
	for l := range grid.Length(grid.Lengths) {
		for y := 0; y <= (down-2)*tileStride && g.board.SameLength(l) == l; y++ {
			if clear(p.row); y < g.Height() {
				g.board.ReadUnits(g.Min.Add(grid.Point{Y: int32(y)}), g.mover.Class, l, p.row[:g.Width()])
			}
			if p.setRow(y/tileStride+1, y%tileStride, across, l); y%tileStride == 0 {
				p.setRow(y/tileStride, tileStride, across, l)
			}
		}
	}
}

// setRow copies the frame's row into a row of each tile across it.
func (p *tilePrices) setRow(tileRow, y, across int, l grid.Length) {
	for x := range across - 2 {
		tile, all := tileRow*across+x+1, int32(0)
		to := &p.all[tile*int(p.perTile)+int(p.planes[l])][y]
		for i, units := range (*[tileSide]int32)(p.row[x*tileStride:]) {
			to[i], all = units&(dearUnits-1)|(units-1)>>31&tileWall, all|units
		}
		if all >= dearUnits {
			p.dear[tile] = true
		}
	}
}

// askAll returns the prices of a dear tile in full.
func (p *tilePrices) askAll(m *grid.Mover, corner grid.Point, short []plane[int32], full *[grid.Lengths]plane[int64]) []plane[int64] {
	for l := range grid.Length(grid.Lengths) {
		for i := int32(0); i < tileSide*tileSide && m.Board.SameLength(l) == l; i++ {
			x, y := i%tileSide, i/tileSide
			price := &full[p.planes[l]][y][x]
			if *price = tileWall; short[0][y][x] != tileWall {
				*price = m.Board.Units(corner.Add(grid.Point{X: x, Y: y}), m.Class, l)
			}
		}
	}
	return full[:]
}
