package grid

// HasFormula reports whether Distance holds for the kind on this board.
func (b *Board) HasFormula(k Kind) bool {
	return b.Uniform() && (k == King || k == Wazir || k == Knight && min(b.W, b.H) >= 5)
}

// Distance returns the fewest jumps from p to q, where HasFormula holds.
func (b *Board) Distance(k Kind, p, q Point) int32 {
	dx, dy := max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
	if k == Knight && dx == 1 && dy == 1 && (b.isCorner(p) || b.isCorner(q)) {
		return 4 // both two-jump routes leave the board
	}
	return PlaneDistance(k, dx, dy)
}

func (b *Board) isCorner(p Point) bool {
	return (p.X == 0 || int(p.X) == b.W-1) && (p.Y == 0 || int(p.Y) == b.H-1)
}

// PlaneDistance returns the fewest jumps in which a knight, king or wazir covers
// dx, dy >= 0 on a board without edges.
func PlaneDistance(k Kind, dx, dy int32) int32 {
	long, short := max(dx, dy), min(dx, dy)
	switch {
	case k == King:
		return long
	case k == Wazir:
		return long + short
	case long == 1 && short == 0:
		return 3
	case long == 2 && short == 2:
		return 4
	}
	// A jump covers at most 2 squares along one axis and 3 along both, and always changes the square's
	// colour.
	jumps := max((long+1)/2, (long+short+2)/3)
	return jumps + (jumps+long+short)&1
}
