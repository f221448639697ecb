package field

import (
	"slices"
	"sync"

	"example.com/muster/internal/grid"
)

// blockPrices stores each block's prices together. If they were stored in rows across the region, a block's
// would lie on two dozen pages of memory, and fetching them would take longer than relaxing the block.
type blockPrices struct {
	all      []plane[int32] // for each block, one for each length that differs
	planes   [grid.Lengths]int32
	perBlock int32
	dear     []bool  // by block: some price is dearUnits or more, so the board has the true number
	row      []int32 // of the region

	ground groundKey
	users  int
	loaded sync.Once
}

// Shared lets the fields that search the same ground share one copy of its prices. Its zero value is ready
// to use.
type Shared struct {
	mu     sync.Mutex
	prices []*blockPrices // no more than there are fields
}

// exchange releases the old prices, which may be nil, and returns the ones for a graph.
func (s *Shared) exchange(old *blockPrices, g *graph) *blockPrices {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old != nil {
		old.users--
	}
	i := slices.IndexFunc(s.prices, func(p *blockPrices) bool { return p.ground == g.groundKey })
	if i < 0 {
		if i = slices.IndexFunc(s.prices, func(p *blockPrices) bool { return p.users == 0 }); i < 0 {
			i, s.prices = len(s.prices), append(s.prices, new(blockPrices))
		}
		s.prices[i].ground, s.prices[i].loaded = g.groundKey, sync.Once{}
	}
	s.prices[i].users++
	return s.prices[i]
}

type plane[Price int32 | int64] [blockSide][blockSide]Price

// blockWall is a wall's price. All its high bits are set, so the masks barred and wideTop both keep one.
const blockWall = -barred

func (p *blockPrices) of(block int32) []plane[int32] { return p.all[block*p.perBlock:][:p.perBlock] }

func (p *blockPrices) load(g *graph, across, down int) {
	p.perBlock = 0
	for l := range grid.Length(grid.Lengths) {
		if p.planes[l] = 0; g.board.SameLength(l) == l {
			p.planes[l], p.perBlock = p.perBlock, p.perBlock+1
		}
	}
	p.all, p.dear = grid.Resize(p.all, across*down*int(p.perBlock)), grid.Resize(p.dear, across*down)
	p.row = grid.Resize(p.row, across*blockStride)
	clear(p.dear)
	for y := range (down-2)*blockStride + 1 {
		for l := range grid.Length(grid.Lengths) {
			if g.board.SameLength(l) != l {
				continue
			}
			if clear(p.row); y < g.Height() {
				g.board.ReadUnits(g.Min.Add(grid.Point{Y: int32(y)}), g.mover.Class, l, p.row[:g.Width()])
			}
			if p.setRow(y/blockStride+1, y%blockStride, across, l); y%blockStride == 0 {
				p.setRow(y/blockStride, blockStride, across, l)
			}
		}
	}
}

// setRow copies the region's row into a row of each block across it.
func (p *blockPrices) setRow(blockRow, y, across int, l grid.Length) {
	for x := range across - 2 {
		block, all := blockRow*across+x+1, int32(0)
		to := &p.all[block*int(p.perBlock)+int(p.planes[l])][y]
		for i, units := range (*[blockSide]int32)(p.row[x*blockStride:]) {
			to[i], all = units&(dearUnits-1)|(units-1)>>31&blockWall, all|units
		}
		if all >= dearUnits {
			p.dear[block] = true
		}
	}
}

// askAll returns the prices of a dear block in full.
func (p *blockPrices) askAll(m *grid.Mover, corner grid.Point, short []plane[int32], full *[grid.Lengths]plane[int64]) []plane[int64] {
	for l := range grid.Length(grid.Lengths) {
		for i := int32(0); i < blockSide*blockSide && m.Board.SameLength(l) == l; i++ {
			x, y := i%blockSide, i/blockSide
			price := &full[p.planes[l]][y][x]
			if *price = blockWall; short[0][y][x] != blockWall {
				*price = m.Board.Units(corner.Add(grid.Point{X: x, Y: y}), m.Class, l)
			}
		}
	}
	return full[:]
}
