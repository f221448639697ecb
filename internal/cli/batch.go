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

// answerAll prints the answers to all the cases in order, or to all before the first error. It reads small
// cases into bundles, and solves each full bundle on a goroutine of its own. There is a bundle for each
// thread, so the reader waits while all are being solved. A large case gets all the threads to itself.
func (p *problemFlags) answerAll(s *session, paths []string, answer answerer, out io.Writer) error {
	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	threads := min(orAllCPUs(p.threads), 4*runtime.GOMAXPROCS(0))
	alone, together := []muster.Option{muster.WithThreads(1)}, p.solver(s)
	current, free := new(bundle), make(chan *bundle, threads)
	for range threads - 1 {
		free <- new(bundle)
	}

	// Each bundle is handed the first error so far, or nil, when the one before it has been printed.
	printed := make(chan error, 1)
	printed <- nil
	deliver := func(b *bundle, before <-chan error, after chan<- error) {
		var unsolved error
		for i := 0; i < len(b.held) && unsolved == nil; i++ {
			b.text, unsolved = answer(ctx, b.text, inputCase{Document: &b.held[i].Document, input: b.held[i].input}, alone)
		}
		err := <-before
		if err == nil && len(b.text) > 0 {
			_, err = out.Write(b.text)
		}
		if err = cmp.Or(err, unsolved); err != nil {
			stop()
		}
		*b = bundle{0, b.held[:0], b.pieces[:0], b.squares[:0], b.text[:0]}
		after <- err
	}
	flush := func() { deliver(current, printed, printed) }

	reading := *s
	reading.ctx, reading.paused = ctx, flush
	err := p.eachCase(&reading, paths, func(c inputCase) (err error) {
		weight := weigh(c)
		if current.weight == 0 || weight > bundleWeight {
			s.progress.setStatus("%v", c)
		}
		switch current.weight += weight; {
		case weight > bundleWeight:
			if flush(); len(c.Problem.Pieces) > 1<<18 {
				runtime.GC() // so that the solver reuses the memory of the reader's garbage
			}
			current.text, err = answer(ctx, current.text, c, together)
			flush()
		case threads == 1:
			if current.text, err = answer(ctx, current.text, c, alone); current.weight >= bundleWeight {
				flush()
			}
		default:
			if current.hold(c); current.weight >= bundleWeight {
				full, before, after := current, printed, make(chan error, 1)
				go func() {
					deliver(full, before, after)
					free <- full
				}()
				current, printed = <-free, after
			}
		}
		return err
	})
	flush()
	return cmp.Or(<-printed, err)
}
