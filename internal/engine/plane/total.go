package plane

import (
	"cmp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/muster/internal/engine/crew"
	"example.com/muster/internal/grid"
)

// A search is one depth-first branch and bound for the least total. It drops a
// square only for one that beats it, so the order of work cannot change the answer.
type search struct {
	crew    *crew.Crew
	board   *grid.Board
	threads errgroup.Group
	room    *semaphore.Weighted // for the loose pieces of the nodes handed to threads, as each copies some
	leader  atomic.Pointer[grid.Answer]
	done    atomic.Int64 // the shares of the finished nodes
}

const wholeShare = 1 << 30

func leastTotal(c *crew.Crew, p *grid.Problem) (grid.Answer, error) {
	pieces, gaits := enlist(p.Pieces)
	s := newSearch(c, p.Board, len(pieces))
	if len(p.MeetAt) > 0 {
		root := newNode(hull(p.MeetAt), gaits, pieces)
		root.allowed = p.MeetAt
		s.run(root)
	} else {
		s.cover(gaits, pieces)
	}
	if err := c.Err(); err != nil {
		return grid.Answer{}, err
	}
	c.Progress(1, 1)
	return s.best(), nil
}

func newSearch(c *crew.Crew, board *grid.Board, pieces int) *search {
	s := &search{crew: c, board: board, room: semaphore.NewWeighted(int64(max(2*pieces, 1<<18)))}
	s.leader.Store(new(grid.Impossible))
	s.threads.SetLimit(c.Threads)
	return s
}

// run searches a node that has no parent. Such a node gets no bound: in a
// symmetric problem its tangent is level, however small the plateau.
func (s *search) run(root *node) {
	s.threads.Go(func() error {
		s.visit(root)
		return nil
	})
	_ = s.threads.Wait() // no task fails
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

// visit finishes a node that has been appraised.
func (s *search) visit(n *node) {
	if s.crew.Err() != nil {
		return
	}
	if !s.settle(n) {
		s.branch(n)
	} else if n.share > 0 {
		s.crew.Progress(int(s.done.Add(int64(n.share))), wholeShare)
	}
}

// settle reports whether it has finished the node without splitting it.
func (s *search) settle(n *node) bool {
	if s.hopeless(n) {
		return true
	}
	if n.fold(); !n.siftable() {
		return false
	}
	s.offer(n.sift(s.board, s.best()))
	return true
}

// appraise gives a new node its floor, by ever dearer bounds until one suffices.
func (s *search) appraise(n *node) {
	b := n.box
	tangent := n.folded.tangent(b, b.centre(), n.loose)
	n.middle = tangent.middle().ceil()
	if n.raise(tangent.lowest()); s.hopeless(n) {
		return
	}
	if !tangent.level() { // it may run downhill far past the floor of a valley
		n.raise(lowestAbove(tangent, n.folded.tangent(b, tangent.lowestCorner(b), n.loose)))
	}
	// In a small box, or on a plateau, it is rounding that tells squares apart.
	if !s.hopeless(n) && (b.side() <= smallSide || tangent.level() && n.folded.worthScanning(b)) {
		n.raise(tangent.lowest() + n.folded.foldTangent(b.centre(), n.loose).leastRipple(b, s.crew.Err))
	}
}

// branch visits the node's children, the most promising first.
func (s *search) branch(n *node) {
	children := n.children()
	for i := range children {
		if s.crew.Err() != nil {
			return
		}
		s.appraise(&children[i])
	}
	slices.SortStableFunc(children, func(a, b node) int {
		return cmp.Or(cmp.Compare(a.floor, b.floor), cmp.Compare(a.middle, b.middle))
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

// handOver starts an idle thread on a node that is worth one, if there is room.
func (s *search) handOver(n *node) bool {
	size := int64(len(n.loose))
	if n.box.side() < 256 && size < 1024 || s.hopeless(n) || !s.room.TryAcquire(size) {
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
