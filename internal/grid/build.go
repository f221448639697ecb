package grid

import (
	"math"
	"math/bits"
	"slices"
)

type CostError struct {
	At    Point
	Class uint8
	Cost  float64
	Fault Fault
}

// SetWalls gives walls to a new board that has no terrain. It calls isWall in reading order.
func (b *Board) SetWalls(isWall func(x, y int32) bool) {
	s := b.newSquares()
	for y := range int32(b.H) {
		for left := int32(0); left < int32(b.W); left += ChunkSide {
			walls := uint64(0)
			for x := range min(ChunkSide, int32(b.W)-left) {
				if isWall(left+x, y) {
					walls |= 1 << (x & 63)
				}
			}
			if c := &s.chunks[s.index(Point{left, y})]; walls != 0 {
				if *c == nil {
					*c = new(chunk)
				}
				(*c).walls[y%ChunkSide], s.walls = walls, s.walls+bits.OnesCount64(walls)
			}
		}
	}
	if s.walls > 0 {
		b.squares = s
	}
}

// SetTerrain gives a new board its costs. It calls ask for each square in reading order, to fill in a cost
// for every class. If t.Decimals is negative, it chooses the number of decimals.
func (b *Board) SetTerrain(t Terrain, ask func(at Point, costs []float64)) *CostError {
	b.Terrain, b.squares, t.limit = &t, b.newSquares(), b.JumpLimit()
	s, costs := b.squares, make([]float64, t.Classes)
	recent := make([]recentEntries, s.across)
	for y := range int32(b.H) {
		for x := range int32(b.W) {
			at := Point{x, y}
			if i := s.index(at); offsetInChunk(at) == 0 {
				s.chunks[i] = &chunk{entries: make([]uint16, ChunkSide*min(ChunkSide, b.H-int(y)))}
				if y > 0 { // one list grows for each column of chunks, and each keeps a copy of just its size
					above := s.chunks[i-s.across]
					s.chunks[i].prices, above.prices = above.prices[:0], slices.Clone(above.prices)
				}
			}
			ask(at, costs)
			if err := s.setCosts(at, costs, &t, &recent[x/ChunkSide]); err != nil {
				return err
			}
		}
	}
	chosen := t.Decimals >= 0
	t.setDecimals(max(t.Decimals, 0))
	if t.Least = MaxJump; !chosen {
		t.chooseDecimals(s.chunks)
	}
	var first *CostError
	for i := range s.chunks {
		if err := s.setUnits(i, 0, &t); err != nil && (first == nil || err.At.Before(first.At)) {
			first = err
		}
	}
	t.Least = max(1, min(t.Least, t.Most)) // in case all are walls
	return first
}

// Change returns a copy of b in which some squares have new costs, which ask fills in. The copy shares
// every chunk that has not changed. On a board without terrain, a cost must be 1 or a wall.
func (b *Board) Change(points []Point, ask func(at Point, costs []float64)) (Board, *CostError) {
	changed, old := *b, b.squares
	if old == nil {
		old = b.newSquares()
	}
	s := &squares{slices.Clone(old.chunks), old.across, old.walls}
	changed.squares = s
	costs := make([]float64, 1)
	if b.Terrain != nil {
		changed.Terrain, costs = new(*b.Terrain), make([]float64, b.Terrain.Classes)
	}
	for _, at := range points {
		i := s.index(at)
		if s.chunks[i] == old.chunks[i] {
			s.chunks[i] = s.chunks[i].clone()
		}
		if ask(at, costs); b.Terrain == nil {
			if costs[0] != 1 && costs[0] != wallCost {
				return Board{}, &CostError{at, 0, costs[0], NoTerrain}
			}
			s.setWall(at, costs[0] == wallCost)
			continue
		}
		c := s.chunks[i]
		if len(c.prices) >= 2*len(c.entries)*len(costs) {
			c.dropUnusedEntries(len(costs))
		}
		known := len(c.prices)
		err := s.setCosts(at, costs, changed.Terrain, new(recentEntries))
		if err == nil {
			err = s.setUnits(i, known, changed.Terrain)
		}
		if err != nil {
			return Board{}, err
		}
	}
	return changed, nil
}

func (b *Board) newSquares() *squares {
	across, down := (b.W+ChunkSide-1)/ChunkSide, (b.H+ChunkSide-1)/ChunkSide
	return &squares{chunks: make([]*chunk, across*down), across: across}
}

func (s *squares) setWall(at Point, isWall bool) {
	row, bit := &s.chunks[s.index(at)].walls[at.Y%ChunkSide], uint64(1)<<(at.X%ChunkSide)
	switch {
	case isWall && *row&bit == 0:
		*row, s.walls = *row|bit, s.walls+1
	case !isWall && *row&bit != 0:
		*row, s.walls = *row&^bit, s.walls-1
	}
}

// recentEntries is a small hash table from a square's costs to the chunk's entry that holds them. A
// collision does no harm beyond adding a duplicate entry.
type recentEntries [256]uint16

// setCosts points a square at the entry that has its costs and size, and adds one if none is found. The
// caller must work out a new entry's units.
func (s *squares) setCosts(at Point, costs []float64, t *Terrain, recent *recentEntries) *CostError {
	c, hash, isWall := s.chunks[s.index(at)], uint64(0), true
	for class, cost := range costs {
		if !(cost > 0) {
			return &CostError{at, uint8(class), cost, NotPositive}
		}
		word := math.Float64bits(cost)
		hash, isWall = (hash+word+word>>32)*0x9e3779b97f4a7c15, isWall && cost == wallCost
	}
	entry := &recent[hash>>56]
	if first := int(*entry) * len(costs); first >= len(c.prices) || t.size(c.prices[first].row) != t.size(at.Y) ||
		!slices.EqualFunc(c.prices[first:first+len(costs)], costs, func(p price, cost float64) bool { return p.cost == cost }) {
		*entry = uint16(len(c.prices) / len(costs))
		for _, cost := range costs {
			c.prices = append(c.prices, price{cost: cost, row: at.Y})
		}
	}
	c.entries[offsetInChunk(at)] = *entry
	s.setWall(at, isWall)
	return nil
}

// setUnits works out the units of a chunk's prices, skipping those before first.
func (s *squares) setUnits(index, first int, t *Terrain) *CostError {
	c := s.chunks[index]
	for i := first; i < len(c.prices); i++ {
		if fault := t.setUnits(&c.prices[i]); fault != 0 {
			offset := slices.Index(c.entries, uint16(i/t.Classes))
			at := Point{int32(index%s.across*ChunkSide + offset%ChunkSide), int32(index/s.across*ChunkSide + offset/ChunkSide)}
			return &CostError{at, uint8(i % t.Classes), c.prices[i].cost, fault}
		}
	}
	return nil
}

func (c *chunk) clone() *chunk {
	if c == nil {
		return new(chunk)
	}
	return &chunk{c.walls, slices.Clone(c.entries), slices.Clip(c.prices)}
}

// dropUnusedEntries keeps a chunk that changes again and again from growing for ever.
func (c *chunk) dropUnusedEntries(classes int) {
	var prices []price
	moved := map[uint16]uint16{}
	for i, old := range c.entries {
		if _, ok := moved[old]; !ok {
			moved[old], prices = uint16(len(moved)), append(prices, c.prices[int(old)*classes:][:classes]...)
		}
		c.entries[i] = moved[old]
	}
	c.prices = prices
}
