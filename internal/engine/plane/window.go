package plane

import (
	"math"
	"math/rand/v2"

	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

const (
	crowdSize  = 4096 // with this many pieces, solving a sample first pays
	sampleRate = 16
)

// searchBoard searches the whole board. Large boxes take the longest, as few pieces fold in them. So for a
// crowd it first searches a window round the answer for a sample of the pieces. It searches the rest only
// if it cannot prove that the rest is worse.
func (s *search) searchBoard() {
	count := len(s.pieces)
	if count >= crowdSize && s.provesOptimal(s.run(node{box: s.guessWindow(), expected: count * 2 / 3, share: wholeShare / 2})) {
		return
	}
	if !s.none.repeatsSoon() {
		s.findMirrorPlateau()
	}
	s.run(node{box: wholeBoard(s.board), expected: 2 * count, share: wholeShare - int(s.done.Load())})
}

// guessWindow returns a box that is likely to hold every square that is nearly
// as good as the best. Only speed depends on it.
func (s *search) guessWindow() box {
	random := rand.New(rand.NewPCG(1, 1))
	sample := make([]piece, len(s.pieces)/sampleRate)
	for i := range sample {
		sample[i] = s.pieces[i*sampleRate+random.IntN(sampleRate)]
	}
	trial := newSearch(workers.New(s.pool.Context, s.pool.Threads, nil), s.board, s.none.groups, sample)
	trial.searchBoard()
	guess := trial.best().At

	var distance, speed float64 // of the average piece
	for _, p := range sample {
		distance += math.Hypot(float64(p.at.X-guess.X), float64(p.at.Y-guess.Y)) / float64(len(sample))
		speed += float64(p.speed) / float64(len(sample))
	}
	samplingError := 8 * distance / math.Sqrt(float64(len(sample)))
	hiddenByRounding := 3*math.Sqrt(distance*speed) + 4*speed
	return wholeBoard(s.board).around(guess, int32(samplingError+hiddenByRounding))
}

// provesOptimal reports whether every square outside the searched window is dearer than the best inside
// it.
//
// The cost before rounding is convex, and at the best square it is no more than the best cost. So if it is
// more than the best cost all round the window's edge, it is more everywhere outside.
func (s *search) provesOptimal(window *node) bool {
	b, board := window.box, wholeBoard(s.board)
	topRight, bottomLeft := grid.Point{X: b.max.X, Y: b.min.Y}, grid.Point{X: b.min.X, Y: b.max.Y}
	return (b.min.Y == board.min.Y || s.dearer(window, box{b.min, topRight})) &&
		(b.min.X == board.min.X || s.dearer(window, box{b.min, bottomLeft})) &&
		(b.max.Y == board.max.Y || s.dearer(window, box{bottomLeft, b.max})) &&
		(b.max.X == board.max.X || s.dearer(window, box{topRight, b.max}))
}

// dearer tries to prove that the cost before rounding is more than the best all
// along an edge. The halves share a square, to leave no gap between squares.
func (s *search) dearer(window *node, edge box) bool {
	if s.pool.Err() != nil {
		return false
	}
	tangent, best := window.folded.tangent(edge, edge.centre(), window.unfolded), fixed(s.best().Cost)*oneMove
	if tangent.lowest() > best {
		return true
	}
	return tangent.middle() > best && edge.side() > 2 &&
		s.dearer(window, box{edge.min, edge.centre()}) && s.dearer(window, box{edge.centre(), edge.max})
}
