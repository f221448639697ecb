package landmark

import (
	"cmp"
	"slices"

	"example.com/muster/internal/grid"
)

// A view is a potential together with its heights in one box. A fine view has a height for each square. A
// coarse one has the greatest height in each 4×4 squares, which gives a true but looser bound.
type view struct {
	*potential
	heights []float32
}

// heights holds a height for each square of a box, row by row.
type heights [boxSquares]float32

const fineBytes, coarseHeights = 4 * boxSquares, boxSquares / 16

// coarsePlace turns a square's place among 16×16 into that of its part among 4×4.
func coarsePlace(place int) int { return place>>6<<2 | place>>2&3 }

func (v view) bytes() int { return 32 + 4*len(v.heights) }

func (v view) at(place int) float32 {
	if len(v.heights) == coarseHeights {
		place = coarsePlace(place)
	}
	return v.heights[place]
}

// fine returns a height for each square, in the buffer if need be.
func (v view) fine(buffer *heights) *heights {
	if len(v.heights) == boxSquares {
		return (*heights)(v.heights)
	}
	for place := range buffer {
		buffer[place] = v.heights[coarsePlace(place)]
	}
	return buffer
}

// readCoarse leaves out the squares that a landmark's search has not reached, if no piece can come there either.
func (s *search) readCoarse(b *box) []float32 {
	var all heights
	s.read(b, &all)
	coarse, keepsAll := slices.Repeat([]float32{-farthest}, coarseHeights), !s.crowd.Reversible()
	for y := range b.Height() {
		for x, height := range all[y*boxSide:][:b.Width()] {
			if greatest := &coarse[coarsePlace(y*boxSide+x)]; height > *greatest && (height < farthest || keepsAll) {
				*greatest = height
			}
		}
	}
	return coarse
}

// keep stores a search as a potential of its crowd, with a view in each box that may still win. The boxes
// with the lowest bounds get fine views, as far as the given share of the free memory goes.
func (r *Ranking) keep(own *scratch, s *search, share float64) {
	p := s.summarise(r.slack)
	r.mu.Lock()
	own.kept = r.makeRoom(own.kept[:0])
	own.room = grid.Resize(own.room, len(own.kept))
	boxes, room := own.kept, own.room
	fine := min(len(boxes), int(share*float64(max(r.memory-r.bytes, r.task.Cells)/fineBytes)))
	if len(r.spare) < fine { // one large allocation takes far fewer page faults than many small ones
		r.spare = slices.AppendSeq(r.spare, slices.Chunk(grid.Resize[float32](nil, boxSquares*max(fine-len(r.spare), min(2*len(r.boxes), 1<<13))), boxSquares))
	}
	r.spare = r.spare[:len(r.spare)-copy(room, r.spare[len(r.spare)-fine:])]
	if fine < len(boxes) {
		slices.SortFunc(boxes, func(a, b *box) int { return cmp.Compare(a.least.Cost, b.least.Cost) })
	}
	r.mu.Unlock()
	for i, b := range boxes {
		if i >= fine {
			room[i] = s.readCoarse(b)
		} else {
			s.read(b, (*heights)(room[i]))
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, b := range boxes {
		v := view{p, room[i]}
		b.views[s.crowd.index], r.bytes = append(b.views[s.crowd.index], v), r.bytes+v.bytes()
	}
}

// makeRoom lists the boxes in which a new view is worth its memory: those that may still win and, if more
// squares are to be chosen, those near the best. The others give up their views. If memory is still short,
// the listed boxes give up the older half of theirs.
func (r *Ranking) makeRoom(kept []*box) []*box {
	near, short := grid.RectOf(r.focus).Grow(r.radius+boxSide, r.task.Rect), r.bytes > r.memory
	for i := range r.boxes {
		b := &r.boxes[i]
		keeps := b.least.Beats(r.best) || near.Contains(b.Min)
		if keeps {
			kept = append(kept, b)
		}
		for k := 0; k < len(b.views) && !b.held; k++ {
			if views := b.views[k]; !keeps && (r.radius == 0 || 2*r.bytes > r.memory) {
				b.views[k] = r.release(views, len(views))
			} else if short {
				b.views[k] = r.release(views, len(views)/2)
			}
		}
	}
	r.alive = int64(len(kept))
	return kept
}

// release drops the oldest of some views, and keeps their memory for others.
func (r *Ranking) release(views []view, count int) []view {
	for _, v := range views[:count] {
		if r.bytes -= v.bytes(); len(v.heights) == boxSquares {
			r.spare = append(r.spare, v.heights)
		}
	}
	return slices.Delete(views, 0, count)
}
