package field

// A square is one of a tile's, as the portable kernel holds it.
type square struct {
	straight, diagonal int64    // its label less its share of a step that leaves it
	label, wall        int64    // wall is yes or 0
	leave, land        [2]int64 // its shares of a straight step and of a diagonal one
	from               [4]int64 // all ones for each diagonal step that may land here
}

// squares is a tile with a margin of one all round, in reading order.
type squares [squaresStride * (tileSide + 2)]square

const squaresStride = tileSide + 2

// relaxPortable relaxes the tile that the three lists begin with. It passes over the
// squares forwards and backwards, as a chamfer distance transform does, each time with
// the four steps from squares already passed.
func relaxPortable(t *tiles, labels, straight, diagonal []int32, stride int, rule *tileRule) {
	s, near, far := &t.squares, rule.near, rule.far
	for y := range tileSide {
		row := (*[tileSide]square)(s[(y+1)*squaresStride+1:])
		ls, ss, ds := (*[tileSide]int32)(labels[y*stride:]), (*[tileSide]int32)(straight[y*stride:]), (*[tileSide]int32)(diagonal[y*stride:])
		for x := range row {
			q, label, wall := &row[x], int64(ls[x]), int64(ss[x]-1)>>63&yes
			q.leave, q.land = [2]int64{int64(ss[x] & near), int64(ds[x] & near)}, [2]int64{int64(ss[x]&far) | wall, int64(ds[x]&far) | wall}
			q.label, q.wall, q.straight, q.diagonal = label, wall, label-q.leave[0], label-q.leave[1]
		}
	}
	if rule.free == 0 || !t.free {
		s.allowDiagonals(rule)
		t.free = rule.free != 0
	}
	s.forwards()
	for s.backwards() && s.forwards() {
	}

	r := &t.result
	r.columns = [tileSide]int32{}
	lowest := r.lowest[0]
	for y := range tileSide {
		row, ls := (*[tileSide]square)(s[(y+1)*squaresStride+1:]), (*[tileSide]int32)(labels[y*stride:])
		changed := func(x int) int32 { return int32(row[x].label) & ((ls[x] - int32(row[x].label)) >> 31) }
		r.columns[0], r.columns[tileSide-1] = max(r.columns[0], changed(0)), max(r.columns[tileSide-1], changed(tileSide-1))
		for x := 0; x < tileSide && y%(tileSide-1) == 0; x++ {
			r.edges[min(y, 1)][x] = changed(x)
		}
		for x := range row {
			ls[x], lowest = int32(row[x].label), min(lowest, uint32(row[x].label)-1)
		}
	}
	r.lowest[0] = lowest
}

func (s *squares) allowDiagonals(rule *tileRule) {
	stops := func(i int) int64 { return s[i].wall & int64(rule.guard) }
	for y := range tileSide {
		for x := range tileSide {
			i := (y+1)*squaresStride + x + 1
			for way := range 4 {
				dx, dy := way%2*2-1, way/2*2-1
				lacks := int64(rule.lacks[(y-dy)&1][way][(x-dx)&(tileSide-1)])
				s[i].from[way] = ((lacks | stops(i-dx) | stops(i-dy*squaresStride)) - 1) >> 63
			}
		}
	}
}

// offer gives a square the better of two offers, if that is above its label, and
// returns the gain.
func (q *square) offer(straight, diagonal int64) int64 {
	label := max(q.label, straight-q.land[0], diagonal-q.land[1])
	gain := label - q.label
	q.label, q.straight, q.diagonal = label, label-q.leave[0], label-q.leave[1]
	return gain
}

func (s *squares) forwards() (changed bool) {
	gains := int64(0)
	for y := range tileSide {
		above, row := (*[squaresStride]square)(s[y*squaresStride:]), (*[squaresStride]square)(s[(y+1)*squaresStride:])
		for x := 1; x <= tileSide; x++ {
			q := &row[x]
			gains |= q.offer(max(above[x].straight, row[x-1].straight), max(above[x+1].diagonal&q.from[2], above[x-1].diagonal&q.from[3]))
		}
	}
	return gains != 0
}

func (s *squares) backwards() (changed bool) {
	gains := int64(0)
	for y := tileSide; y > 0; y-- {
		row, below := (*[squaresStride]square)(s[y*squaresStride:]), (*[squaresStride]square)(s[(y+1)*squaresStride:])
		for x := tileSide; x > 0; x-- {
			q := &row[x]
			gains |= q.offer(max(below[x].straight, row[x+1].straight), max(below[x+1].diagonal&q.from[0], below[x-1].diagonal&q.from[1]))
		}
	}
	return gains != 0
}
