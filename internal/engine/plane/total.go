package plane

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A search is one depth-first branch and bound for the least total. It drops a
// square only for one that beats it, so the order of work cannot change the answer.
type search struct {
	pool      *workers.Pool
	board     *grid.Board
	pieces    []piece
	none      *foldedCost             // of no pieces
	plateau   atomic.Pointer[plateau] // nil until one is found
	incumbent atomic.Pointer[grid.Answer]
	done      atomic.Int64 // the sum of the finished nodes' shares, for progress reports

	// A thread takes room for the unfolded pieces that it may copy, and at least its own part of the room.
	threads sync.WaitGroup
	room    *semaphore.Weighted
	part    int64
}

const wholeShare = 1 << 30

func leastTotal(pool *workers.Pool, p *grid.Problem) grid.Answer {
	pieces, groups := convert(p.Pieces)
	s := newSearch(pool, p.Board, groups, pieces)
	if len(p.MeetAt) > 0 {
		s.run(node{box: hull(p.MeetAt), allowed: p.MeetAt, expected: 2 * len(pieces), share: wholeShare})
	} else {
		s.searchBoard()
	}
	return s.best()
}

func newSearch(pool *workers.Pool, board *grid.Board, groups []kindSpeed, pieces []piece) *search {
	part := int64(max(3*len(pieces), 1<<18) / pool.Threads)
	s := &search{pool: pool, board: board, pieces: pieces, none: newFoldedCost(groups), room: semaphore.NewWeighted(part * int64(pool.Threads)), part: part}
	s.incumbent.Store(new(grid.Impossible))
	return s
}

// run searches a node with all the pieces, and returns it folded. It does not bound that root first: in a
// symmetric problem its tangent is level, so bounding it would scan the rounding along the whole board.
func (s *search) run(root node) *node {
	root.folded, root.unfolded = s.none, s.pieces
	s.start(&root)
	s.threads.Wait()
	return &root
}

// start visits a node, on another thread if the node is large enough and there is room.
func (s *search) start(n *node) {
	size := max(int64(len(n.unfolded)), s.part)
	if n.box.side() < 256 && len(n.unfolded) < 1024 || s.cannotWin(n) || !s.room.TryAcquire(size) {
		s.visit(n)
		return
	}
	s.threads.Go(func() {
		defer s.room.Release(size)
		s.visit(n)
	})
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
	if s.plateau.Load() == nil && tangent.level() && b.side() > smallSide && n.allowed == nil && !s.none.repeatsSoon() {
		s.plateau.Store(newPlateau(s.none.foldTangent(b.centre(), s.pieces), wholeBoard(s.board)))
	}
	// In a small box, or a level one, it is rounding that tells squares apart.
	if plateau := s.plateau.Load(); plateau != nil {
		n.raise(plateau.bound(b, s.best()))
	}
	if !s.cannotWin(n) && (b.side() <= smallSide || tangent.level() && s.none.repeatsSoon()) {
		rounded := n.folded.foldTangent(b.centre(), n.unfolded)
		n.raise(tangent.lowest() + min(rounded.leastRounding(b, 0), rounded.leastRounding(b, 1)))
	}
}

// branch visits the node's children, the most promising first.
func (s *search) branch(n *node) {
	children := n.children()
	for i := 0; i < len(children) && s.pool.Err() == nil; i++ {
		s.bound(&children[i])
	}
	slices.SortStableFunc(children, func(a, b node) int {
		return cmp.Or(cmp.Compare(a.lowerBound, b.lowerBound), cmp.Compare(a.middle, b.middle))
	})
	for i := range children {
		children[i].share = (n.share + i) / len(children)
		s.start(&children[i])
	}
}
