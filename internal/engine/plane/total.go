package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A search is one depth-first branch and bound for the least total. It drops a
// square only for one that beats it, so the order of work cannot change the answer.
type search struct {
	pool      *workers.Pool
	board     *grid.Board
	groups    []kindSpeed
	pieces    []piece
	plateau   atomic.Pointer[plateau] // nil until one is found
	threads   errgroup.Group
	room      *semaphore.Weighted // limits the unfolded pieces that threads copy at once
	incumbent atomic.Pointer[grid.Answer]
	done      atomic.Int64 // the sum of the finished nodes' shares, for progress reports
}

const wholeShare = 1 << 30

func leastTotal(pool *workers.Pool, p *grid.Problem) (grid.Answer, error) {
	pieces, groups := convert(p.Pieces)
	s := newSearch(pool, p.Board, groups, pieces)
	if len(p.MeetAt) > 0 {
		root := newNode(hull(p.MeetAt), groups, pieces)
		root.allowed = p.MeetAt
		s.run(root)
	} else {
		s.searchBoard()
	}
	if err := pool.Err(); err != nil {
		return grid.Answer{}, err
	}
	pool.Progress(1, 1)
	return s.best(), nil
}

func newSearch(pool *workers.Pool, board *grid.Board, groups []kindSpeed, pieces []piece) *search {
	s := &search{pool: pool, board: board, groups: groups, pieces: pieces, room: semaphore.NewWeighted(int64(max(2*len(pieces), 1<<18)))}
	s.incumbent.Store(new(grid.Impossible))
	s.threads.SetLimit(pool.Threads)
	return s
}

// run searches a root node. It does not bound the root first: in a symmetric problem the root's tangent is
// level, so bounding it would scan the rounding along the whole board.
func (s *search) run(root *node) {
	s.threads.Go(func() error {
		s.visit(root)
		return nil
	})
	_ = s.threads.Wait() // no task fails
}

func (s *search) best() grid.Answer { return *s.incumbent.Load() }

func (s *search) offer(a grid.Answer) {
	for old := s.incumbent.Load(); a.Beats(*old); old = s.incumbent.Load() {
		s.incumbent.CompareAndSwap(old, new(a))
	}
}

// cannotWin reports whether no square of the node can beat the best so far.
func (s *search) cannotWin(n *node) bool {
	return !grid.Answer{Cost: n.lowerBound, At: n.box.min}.Beats(s.best())
}

// visit finishes a node that has its lower bound.
func (s *search) visit(n *node) {
	if s.pool.Err() != nil {
		return
	}
	if !s.tryFinish(n) {
		s.branch(n)
	} else if n.share > 0 {
		s.pool.Progress(int(s.done.Add(int64(n.share))), wholeShare)
	}
}

// tryFinish reports whether it has finished the node without splitting it.
func (s *search) tryFinish(n *node) bool {
	if s.cannotWin(n) {
		return true
	}
	n.fold()
	if n.scannable() {
		return s.scan(n, n.folded.foldTangent(n.box.centre(), n.unfolded), n.box.area())
	}
	// On the plateau's edge few squares pass its bound. Where many do, splitting is better.
	plateau := s.plateau.Load()
	return plateau != nil && n.box.side() <= smallSide && s.scan(n, plateau.cost, 16)
}

// bound gives a new node its lower bound. It tries the quickest bounds first, and stops at one that rules
// the node out.
func (s *search) bound(n *node) {
	b := n.box
	tangent := n.folded.tangent(b, b.centre(), n.unfolded)
	n.middle = tangent.middle().ceil()
	if n.raise(tangent.lowest()); s.cannotWin(n) {
		return
	}
	if !tangent.level() { // one tangent keeps falling past the bottom of a valley; a second stops it
		n.raise(lowestAbove(tangent, n.folded.tangent(b, tangent.lowestCorner(b), n.unfolded)))
	}
	if s.cannotWin(n) {
		return
	}
	if s.plateau.Load() == nil && tangent.level() && n.allowed == nil && !repeatsSoon(s.groups) &&
		n.folded.tangent(wholeBoard(s.board), b.centre(), n.unfolded).level() {
		s.findPlateau(func(p piece) sector { return p.sectorOf(b.centre()) })
	}
	// In a small box, or a level one, it is rounding that tells squares apart.
	plateau := s.plateau.Load()
	if plateau != nil {
		n.lowerBound = max(n.lowerBound, plateau.bound(b, s.best()))
	}
	if !s.cannotWin(n) && (b.side() <= smallSide || plateau == nil && tangent.level() && n.folded.worthRounding(b)) {
		n.raise(tangent.lowest() + n.folded.foldTangent(b.centre(), n.unfolded).leastRounding(b, s.pool.Err))
	}
}

// branch visits the node's children, the most promising first.
func (s *search) branch(n *node) {
	children := n.children()
	for i := range children {
		if s.pool.Err() != nil {
			return
		}
		s.bound(&children[i])
	}
	slices.SortStableFunc(children, func(a, b node) int {
		return cmp.Or(cmp.Compare(a.lowerBound, b.lowerBound), cmp.Compare(a.middle, b.middle))
	})
	share := n.share
	for i := range children {
		child := &children[i]
		child.share = share / (len(children) - i)
		share -= child.share
		if !s.handOver(child) {
			s.visit(child)
		}
	}
}

// handOver starts another thread on a node, if the node is large enough and a thread and memory are free.
func (s *search) handOver(n *node) bool {
	size := int64(len(n.unfolded))
	if n.box.side() < 256 && size < 1024 || s.cannotWin(n) || !s.room.TryAcquire(size) {
		return false
	}
	started := s.threads.TryGo(func() error {
		defer s.room.Release(size)
		s.visit(n)
		return nil
	})
	if !started {
		s.room.Release(size)
	}
	return started
}
