package field

import "example.com/muster/internal/grid"

// labels are the result of a search. A square's label is top minus its distance, or 0 if it is not
// reached. So fresh memory needs no filling, and a search is bounded simply by lowering top.
type labels struct {
	narrow  []int32 // of the kernels that count jumps
	wide    []int64 // of those that add up prices
	isWide  bool
	top     int64
	reached grid.Rect // no label outside is set
}

// begin readies the labels for a search. reached is the whole region until the kernel narrows it.
func (l *labels) begin(region *Region, wide bool, top int64) {
	if l.isWide, l.top, l.reached = wide, top, region.Rect; wide {
		l.wide = grid.Resize(l.wide, region.Cells)
	} else {
		l.narrow = grid.Resize(l.narrow, region.Cells)
	}
}

// forget clears the labels. It touches only the rectangle that was reached.
func (l *labels) forget(region *Region) {
	for first, end := range region.Rows(l.reached) {
		if l.isWide {
			clear(l.wide[first:end])
		} else {
			clear(l.narrow[first:end])
		}
	}
	l.reached = grid.Rect{}
}

// fewCells is the number of cells above which noteReached would cost more than it saves.
func fewCells(region *Region) int { return region.Cells / 16 }

// noteReached narrows reached to some cells, if they are few.
func (l *labels) noteReached(region *Region, cells []int32) {
	if len(cells) < fewCells(region) {
		l.reached = grid.Rect{}
		for _, cell := range cells {
			l.reached = l.reached.Union(grid.RectOf(region.Point(int(cell))))
		}
	}
}

// Reached returns a rectangle round all the squares that the last search reached.
func (l *labels) Reached() grid.Rect { return l.reached }

func (l *labels) label(cell int) int64 {
	if l.isWide {
		return l.wide[cell]
	}
	return int64(l.narrow[cell])
}

// At returns the distance of a cell, or Never.
func (l *labels) At(cell int) int64 { return distanceOf(l.label(cell), l.top) }

// Read fills a list with the distances of the cells from the first on.
func (l *labels) Read(distances []int64, first int) {
	if l.isWide {
		read(distances, l.wide[first:], l.top)
	} else {
		read(distances, l.narrow[first:], l.top)
	}
}

func read[Label int32 | int64](distances []int64, labels []Label, top int64) {
	for i, label := range labels[:len(distances)] {
		distances[i] = distanceOf(int64(label), top)
	}
}

// distanceOf does not branch on whether a square is reached, since walls cannot be predicted.
func distanceOf(label, top int64) int64 { return top - label | (label-1)>>63&grid.Never }
