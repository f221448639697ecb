package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/grid"
)

// A search is one depth-first branch and bound for the least total. It drops a
// square only for one that beats it, so the order of work cannot change the answer.
type search struct {
	crew    *crew.Crew
	board   *grid.Board
	threads errgroup.Group
	leader  atomic.Pointer[grid.Answer]
	done    atomic.Int64 // the shares of the finished nodes
}

const wholeShare = 1 << 30

func leastTotal(c *crew.Crew, p *grid.Problem) (grid.Answer, error) {
	pieces, gaits := enlist(p.Pieces)
	root := node{box: wholeBoard(p.Board), folded: newLedger(gaits), loose: pieces, expected: 4 * len(pieces), share: wholeShare}
	if len(p.MeetAt) > 0 {
		root.box, root.allowed = hull(p.MeetAt), p.MeetAt
	}
	s := &search{crew: c, board: p.Board}
	s.leader.Store(new(grid.Impossible))
	s.threads.SetLimit(c.Threads)
	s.threads.Go(func() error {
		if root.sievable() {
			s.visit(&root)
		} else {
			s.branch(&root)
		}
		return nil
	})
	_ = s.threads.Wait()
	return s.best(), c.Err()
}

func (s *search) best() grid.Answer { return *s.leader.Load() }

func (s *search) offer(a grid.Answer) {
	for old := s.leader.Load(); a.Beats(*old); old = s.leader.Load() {
		s.leader.CompareAndSwap(old, new(a))
	}
}

// hopeless reports whether no square of the node can beat the best so far.
func (s *search) hopeless(n *node) bool {
	return !grid.Answer{Cost: n.floor, At: n.box.min}.Beats(s.best())
}

func (s *search) visit(n *node) {
	if s.crew.Err() != nil {
		return
	}
	if !s.hopeless(n) && !n.sievable() {
		s.tighten(n)
	}
	switch {
	case s.hopeless(n):
	case n.sievable():
		s.sieve(n)
	default:
		s.branch(n)
		return
	}
	if n.share > 0 {
		s.crew.Progress(int(s.done.Add(int64(n.share))), wholeShare)
	}
}

// tighten folds what it can, and raises the node's floor by the least that
// rounding adds, where that is cheap to find or a plateau calls for it.
func (s *search) tighten(n *node) {
	n.fold()
	rounded := n.folded
	switch {
	case n.sievable():
		return
	case n.tangent.level():
		rounded = n.folded.foldTangent(n.box.centre(), n.loose)
	case n.box.side() > maxSieveSide:
		return
	}
	n.floor = max(n.floor, (n.tangent.lowest() + rounded.leastRipple(n.box, s.crew.Err)).ceil())
}

// branch visits the node's children, the most promising first, and hands large
// ones to any idle thread.
func (s *search) branch(n *node) {
	children := n.children()
	slices.SortStableFunc(children, func(a, b node) int {
		return cmp.Compare(a.tangent.middle().ceil(), b.tangent.middle().ceil())
	})
	share := n.share
	for i := range children {
		child := &children[i]
		child.share = share / (len(children) - i)
		share -= child.share
		large := child.box.side() >= 256 || len(child.loose) >= 1024
		if !large || s.hopeless(child) || !s.threads.TryGo(func() error { s.visit(child); return nil }) {
			s.visit(child)
		}
	}
}
