package field

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/muster/internal/grid"
)

// maxSlideWidth lets one word say which words of a row are in use.
const maxSlideWidth = 62 * 64

// slides is the kernel for rooks, bishops and queens whose jumps all cost 1. For each level of the search
// it passes down the rows and up again, carrying 64 slides in a word. A slide stops at a square that is
// already seen, since slides from that square cover the rest of the line. Its sets of squares have the
// same layout as graph.open.
type slides struct {
	*graph
	unseen      []uint64
	front, next squareSet // the squares of this level, and of the next
	passing     [2][]rays // by word: the slides that enter a row, and those that leave it
	work        int       // since the last look at the context
}

type squareSet struct {
	words       []uint64
	used        []uint64 // for each row, a bit for each word that may not be 0
	top, bottom int      // the first and last rows in use
}

// rays are the slides that are passing through the squares of one word.
type rays struct{ straight, left, right uint64 }

func (*slides) supports(g *graph, q *Query) bool {
	return q.countsJumps(grid.Slides|grid.Corners) && g.Width() <= maxSlideWidth
}

func (s *slides) search(ctx context.Context, g *graph, q *Query, out *labels) error {
	g.loadOpen()
	out.begin(&g.Region, false, math.MaxInt32)
	s.graph = g
	s.unseen, s.work = append(s.unseen[:0], s.open...), 0
	for i, set := range [...]*squareSet{&s.front, &s.next} {
		set.words, set.used = grid.Resize(set.words, len(s.open)), grid.Resize(set.used, s.Height()+2)
		s.passing[i], set.top, set.bottom = grid.Resize(s.passing[i], s.words+1), math.MaxInt, 0
		clear(set.words)
		clear(set.used)
		clear(s.passing[i])
	}
	var straight, oblique uint64
	if slices.ContainsFunc(s.rays, func(r step) bool { return r.X == 0 }) {
		straight = math.MaxUint64
	}
	if slices.ContainsFunc(s.rays, func(r step) bool { return r.X*r.Y != 0 }) {
		oblique = math.MaxUint64
	}
	for level, sources := int64(0), q.Sources; s.next.bottom > 0 || len(sources) > 0; level++ {
		if s.next.bottom == 0 {
			level = sources[0].Distance
		}
		if level > q.Bound {
			break
		}
		for ; len(sources) > 0 && sources[0].Distance == level; sources = sources[1:] {
			x, y := int(sources[0].At.X-s.Min.X), int(sources[0].At.Y-s.Min.Y)+1
			at := y*s.words + 1 + x/64
			s.next.words[at] |= 1 << (x % 64) & s.unseen[at]
			s.next.use(y, 2<<(x/64))
		}
		if err := s.label(ctx, out.narrow, int32(out.top-level)); err != nil {
			return err
		}
		s.slideAcross(s.front.top, 1, straight, oblique)
		s.slideAcross(s.front.bottom, -1, straight, oblique)
		if straight != 0 {
			s.slideAlong()
		}
	}
	return nil
}

func (set *squareSet) use(y int, words uint64) {
	if words != 0 {
		set.used[y], set.top, set.bottom = set.used[y]|words, min(set.top, y), max(set.bottom, y)
	}
}

// label makes the next level the front, and writes its labels.
func (s *slides) label(ctx context.Context, narrow []int32, label int32) error {
	for y := s.front.top; y <= s.front.bottom; y++ {
		for used := s.front.used[y]; used != 0; used &= used - 1 {
			s.front.words[y*s.words+bits.TrailingZeros64(used)] = 0
		}
		s.front.used[y] = 0
	}
	s.front, s.next = s.next, squareSet{s.front.words, s.front.used, math.MaxInt, 0}
	for y := s.front.top; y <= s.front.bottom; y++ {
		for used := s.front.used[y]; used != 0; used &= used - 1 {
			i := bits.TrailingZeros64(used)
			word, labels := s.front.words[y*s.words+i], narrow[s.first+(y-1)*s.stride+64*(i-1):]
			s.unseen[y*s.words+i] &^= word
			for s.work += bits.OnesCount64(word) * (len(s.rays) + 5); word != 0; word &= word - 1 {
				labels[bits.TrailingZeros64(word)] = label
			}
		}
		if s.work >= stopCheck {
			s.work -= stopCheck
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// slideAcross carries the front's slides from row to row, down or up.
func (s *slides) slideAcross(y, dy int, straight, oblique uint64) {
	words, guarded := s.words, s.mover.NoCornerCutting
	in, out := s.passing[0], s.passing[1]
	for passing := uint64(0); passing != 0 || y >= s.front.top && y <= s.front.bottom; y += dy {
		used := passing | s.front.used[y]
		if passing = 0; used == 0 {
			continue
		}
		here, ahead := y*words, (y+dy)*words
		front, unseen, next := s.front.words[here:][:words+1], s.unseen[ahead:][:words+1], s.next.words[ahead:][:words+1]
		for ; used != 0; used &= used - 1 {
			i := bits.TrailingZeros64(used)
			r, start := in[i], front[i]
			in[i] = rays{}
			r = rays{r.straight | start&straight, r.left | start&oblique, r.right | start&oblique}
			if guarded {
				row := s.open[here+i-1:][:3]
				r.left &= s.open[ahead+i] & (row[1]<<1 | row[0]>>63)
				r.right &= s.open[ahead+i] & (row[1]>>1 | row[2]<<63)
			}
			free, to := unseen[i], &out[i]
			*to = rays{r.straight & free, to.left | r.left>>1&free, to.right | r.right<<1&free}
			if all := to.straight | to.left | to.right; all != 0 {
				next[i], passing = next[i]|all, passing|1<<i
			}
			if over := r.left << 63 & unseen[i-1]; over != 0 {
				out[i-1].left, next[i-1], passing = out[i-1].left|over, next[i-1]|over, passing|1<<(i-1)
			}
			if over := r.right >> 63 & unseen[i+1]; over != 0 {
				out[i+1].right, next[i+1], passing = out[i+1].right|over, next[i+1]|over, passing|1<<(i+1)
			}
		}
		s.next.use(y+dy, passing)
		in, out = out, in
	}
}

// slideAlong adds the front's slides within its rows. Adding 1 to the lowest bit of
// a run of ones flips the whole run.
func (s *slides) slideAlong() {
	run := func(free, start uint64) uint64 { return (free + start&free ^ free) & free }
	for y := s.front.top; y <= s.front.bottom; y++ {
		unseen, next, found := s.unseen[y*s.words:], s.next.words[y*s.words:], uint64(0)
		for used := s.front.used[y]; used != 0; used &= used - 1 {
			first := bits.TrailingZeros64(used)
			word := s.front.words[y*s.words+first]
			for i, start, edge := first, word<<1, word; start != 0 || edge>>63 != 0; i, edge = i+1, 0 {
				more := run(unseen[i], start)
				next[i], found, start = next[i]|more, found|min(more, 1)<<i, (more|edge)>>63
			}
			word = bits.Reverse64(word)
			for i, start, edge := first, word<<1, word; start != 0 || edge>>63 != 0; i, edge = i-1, 0 {
				more := run(bits.Reverse64(unseen[i]), start)
				next[i], found, start = next[i]|bits.Reverse64(more), found|min(more, 1)<<i, (more|edge)>>63
			}
		}
		s.next.use(y, found)
	}
}
