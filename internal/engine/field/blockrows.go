package field

import "example.com/muster/internal/grid"

// blockRows relaxes a block in plain 64-bit arithmetic: the portable twin of relaxVectors. It
// passes down the rows and up again, and hardly branches on a label.
type blockRows[Price int32 | int64] struct {
	labels    [blockSide]*row
	prices    [grid.Lengths]*plane[Price]
	near, far int64 // as in blockRule

	// For each 2×2 squares, by their top left corner: all ones if that diagonal may be taken.
	falling, rising [blockStride]row
	rule            blockRule // the rule that falling and rising were made for
}

type row = [blockSide]int64

// relax returns the best label that changed on each of the blockEdges, or 0.
func (t *blockRows[Price]) relax(labels []int64, stride int, prices []plane[Price], rule *blockRule) (changed [8]int64) {
	t.load(prices, rule)
	// Each has a bit for every row whose steps down, or up, have still to be relaxed.
	var down, up uint
	var lefts, rights row
	top, bottom := row(labels), row(labels[blockStride*stride:])
	for y := range t.labels {
		r := (*row)(labels[y*stride:])
		if t.labels[y], lefts[y], rights[y] = r, r[0], r[blockStride]; r[0]|r[1]|r[2]|r[3]|r[4]|r[5]|r[6]|r[7] != 0 {
			t.along(y)
			down, up = down|1<<y, up|1<<y
		}
	}
	for down&^(1<<blockStride)|up&^1 != 0 {
		for y := range blockStride {
			if down>>y&1 != 0 && t.between(y, y+1, &t.falling[y], &t.rising[y]) {
				down, up = down|2<<y, up|2<<y
			}
		}
		down = 0
		for y := blockStride - 1; y >= 0; y-- {
			if up>>y&2 != 0 && t.between(y+1, y, &t.rising[y], &t.falling[y]) {
				down, up = down|1<<y, up|1<<y
			}
		}
		up = 0
	}
	gain := func(old, label int64) int64 { return (old - label) >> 63 & label }
	first, last := t.labels[0], t.labels[blockStride]
	for i, r := range &t.labels {
		changed[1], changed[5] = max(changed[1], gain(top[i], first[i])), max(changed[5], gain(bottom[i], last[i]))
		changed[2], changed[6] = max(changed[2], gain(lefts[i], r[0])), max(changed[6], gain(rights[i], r[blockStride]))
	}
	changed[0], changed[3] = gain(top[0], first[0]), gain(top[blockStride], first[blockStride])
	changed[4], changed[7] = gain(bottom[0], last[0]), gain(bottom[blockStride], last[blockStride])
	return changed
}

// along relaxes the steps within a row.
func (t *blockRows[Price]) along(y int) {
	labels, prices, near, far := t.labels[y&7], &t.prices[grid.Width][y&7], t.near, t.far
	left, right := labels[0], labels[blockStride]
	for x := range blockStride { // both ways at once, so that neither waits
		left = max(labels[x+1], left-(int64(prices[x])&near+int64(prices[x+1])&far))
		labels[x+1] = left
		right = max(labels[6-x], right-(int64(prices[7-x])&near+int64(prices[6-x])&far))
		labels[6-x] = right
	}
}

// between relaxes the steps from one row to its neighbour, and reports whether any label changed.
func (t *blockRows[Price]) between(from, to int, rightwards, leftwards *row) bool {
	source, labels, near, far := t.labels[from&7], t.labels[to&7], t.near, t.far
	// The diagonals are written out, since a loop's bookkeeping would double their time.
	leave := &t.prices[grid.Diagonal][from&7]
	out := func(x int) int64 { return source[x] - int64(leave[x])&near }
	a, b, c, d, e, f, g, h := out(0), out(1), out(2), out(3), out(4), out(5), out(6), out(7)
	var offers row
	offer := func(x int, left, right int64) { offers[x] = max(left&rightwards[x-1], right&leftwards[x]) }
	offers[0], offers[7] = b&leftwards[0], g&rightwards[6]
	offer(1, a, c)
	offer(2, b, d)
	offer(3, c, e)
	offer(4, d, f)
	offer(5, e, g)
	offer(6, f, h)
	gains, land := int64(0), &t.prices[grid.Diagonal][to&7]
	leaveStraight, landStraight := &t.prices[grid.Height][from&7], &t.prices[grid.Height][to&7]
	for x := range blockSide {
		best := max(labels[x], offers[x]-int64(land[x])&far, source[x]-int64(leaveStraight[x])&near-int64(landStraight[x])&far)
		gains, labels[x] = gains|(best^labels[x]), best
	}
	if gains != 0 {
		t.along(to)
	}
	return gains != 0
}

func (t *blockRows[Price]) load(prices []plane[Price], rule *blockRule) {
	for l, i := range rule.planes {
		t.prices[l] = &prices[i]
	}
	if t.rule == *rule && rule.guard == 0 {
		return
	}
	const unitBits = 2*grid.MaxJump - 1
	t.rule, t.near, t.far = *rule, int64(rule.near&1)*unitBits, int64(rule.far&1)*unitBits|wideTop
	for y := range blockStride {
		top, bottom := &prices[0][y], &prices[0][y+1]
		for x := range blockStride {
			lacks := &rule.lacks[y&1][x&1]
			t.falling[y][x] = int64(int32(int64(top[x+1]|bottom[x])>>63)&rule.guard|lacks[0]-1) >> 63
			t.rising[y][x] = int64(int32(int64(top[x]|bottom[x+1])>>63)&rule.guard|lacks[1]-1) >> 63
		}
	}
}
