package cli

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
)

// An answerer appends what is to be printed for a case. If it fails, it returns dst as it was.
type answerer func(ctx context.Context, dst []byte, c inputCase, solver []muster.Option) ([]byte, error)

// Small cases are solved in bundles of about bundleWeight, and a case that weighs more is large. A bundle
// is some 200 boards of 10×10, and takes tens of milliseconds at worst.
const bundleWeight = 1 << 20

// weigh estimates the work and the memory of a case, as one search for each piece.
func weigh(c inputCase) int64 {
	p := &c.Problem
	if c.unread != nil || p.Sites != nil { // however small, a siting may need branching
		return bundleWeight + 1
	}
	squares := int64(p.Board.Width()) * int64(p.Board.Height())
	return min(max(squares, 64), bundleWeight+1) * int64(len(p.Pieces)+len(p.MeetAt)+1)
}

// A bundle owns the buffers for some small cases, so that a long batch allocates nothing for each.
type bundle struct {
	weight  int64
	held    []heldCase // read, and not yet solved
	pieces  []muster.Piece
	squares []muster.Square
	text    []byte // answers not yet printed
}

type heldCase struct {
	format.Document
	input string
}

// hold copies a case, which the reader is going to overwrite.
func (b *bundle) hold(c inputCase) {
	held := heldCase{*c.Document, c.input}
	p := &held.Problem
	b.pieces, b.squares = append(b.pieces, p.Pieces...), append(b.squares, p.MeetAt...)
	p.Pieces, p.MeetAt = b.pieces[len(b.pieces)-len(p.Pieces):], b.squares[len(b.squares)-len(p.MeetAt):]
	held.Names = slices.Clone(held.Names) // a note may name those that are cut off
	b.held = append(b.held, held)
}

// A batch answers a stream of cases, and prints the answers in order. It gathers small cases into bundles,
// and solves each bundle on a goroutine of its own. There is a bundle for each thread, so reading waits
// while all are being solved. A large case gets all the threads to itself.
type batch struct {
	ctx             context.Context
	stop            context.CancelFunc
	answer          answerer
	alone, together []muster.Option // for a small case, and for a large one
	out             io.Writer

	current *bundle      // being gathered
	free    chan *bundle // its capacity is the number of threads
	printed chan error   // gets the first error, or nil, once every bundle before the current one is printed
}

// answerAll prints the answers to all the cases, or to all before the first error.
func (p *problemFlags) answerAll(s *session, paths []string, answer answerer, out io.Writer) error {
	threads := min(orAllCPUs(p.threads), 4*runtime.GOMAXPROCS(0))
	b := &batch{
		answer: answer, alone: []muster.Option{muster.WithThreads(1)}, together: p.solver(s), out: out,
		current: new(bundle), free: make(chan *bundle, threads), printed: make(chan error, 1),
	}
	b.ctx, b.stop = context.WithCancel(s.ctx)
	defer b.stop()
	b.printed <- nil
	for range threads - 1 {
		b.free <- new(bundle)
	}
	reading := *s
	reading.ctx, reading.beforeWait = b.ctx, b.send
	err := p.eachCase(&reading, paths, func(c inputCase) error {
		weight := weigh(c)
		if b.current.weight == 0 || weight > bundleWeight {
			s.progress.setStatus("%v", c)
		}
		return b.add(c, weight)
	})
	b.flush()
	return cmp.Or(<-b.printed, err)
}

func (b *batch) add(c inputCase, weight int64) (err error) {
	switch b.current.weight += weight; {
	case weight > bundleWeight:
		if b.flush(); len(c.Problem.Pieces) > 1<<18 {
			runtime.GC() // so that the solver reuses the memory of the reader's garbage
		}
		b.current.text, err = b.answer(b.ctx, b.current.text, c, b.together)
		b.flush()
	case cap(b.free) == 1: // with one thread, a copy would gain nothing
		b.current.text, err = b.answer(b.ctx, b.current.text, c, b.alone)
	default:
		b.current.hold(c)
	}
	if b.current.weight >= bundleWeight {
		b.send()
	}
	return err
}

// flush delivers the current bundle, and waits for that.
func (b *batch) flush() { b.deliver(b.current, b.printed, b.printed) }

// send has another goroutine deliver the current bundle, if there is more than one thread.
func (b *batch) send() {
	if cap(b.free) == 1 {
		b.flush()
	} else if len(b.current.held) > 0 {
		full, before, after := b.current, b.printed, make(chan error, 1)
		go func() {
			b.deliver(full, before, after)
			b.free <- full
		}()
		b.current, b.printed = <-b.free, after
	}
}

// deliver solves a bundle's cases, waits until the bundle before it is printed, prints, and empties it.
func (b *batch) deliver(u *bundle, before <-chan error, after chan<- error) {
	var unsolved error
	for i := 0; i < len(u.held) && unsolved == nil; i++ {
		u.text, unsolved = b.answer(b.ctx, u.text, inputCase{Document: &u.held[i].Document, input: u.held[i].input}, b.alone)
	}
	err := <-before
	if err == nil && len(u.text) > 0 {
		_, err = b.out.Write(u.text)
	}
	if err = cmp.Or(err, unsolved); err != nil {
		b.stop()
	}
	*u = bundle{0, u.held[:0], u.pieces[:0], u.squares[:0], u.text[:0]}
	after <- err
}
