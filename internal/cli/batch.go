package cli

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"
	"sync"

	"example.com/muster"
	"example.com/muster/format"
)

// An answerer appends what is to be printed for a case.
type answerer func(ctx context.Context, dst []byte, c *format.Document, solver []muster.Option) ([]byte, error)

// Small cases are solved in bundles of about bundleWeight, and a case that weighs more is large. A bundle
// is some 200 boards of 10×10, and takes tens of milliseconds at worst.
const bundleWeight = 1 << 20

// Above manyPieces, it pays to collect the reader's garbage before solving, so that the solver reuses
// that memory.
const manyPieces = 1 << 18

// weigh estimates the work and the memory of a case, as one search for each piece.
func weigh(p *muster.Problem) int64 {
	if p.Sites != nil {
		return bundleWeight + 1 // however small, it may need branching
	}
	squares := int64(p.Board.Width()) * int64(p.Board.Height())
	return min(max(squares, 64), bundleWeight+1) * int64(len(p.Pieces)+len(p.MeetAt)+1)
}

// A batch answers a stream of cases on several threads, and prints the answers in order. The workers take
// turns to read a bundle of small cases, solve their bundles in parallel, and take turns to print. A large
// case gets all the threads to itself.
type batch struct {
	ctx       context.Context
	cancel    context.CancelFunc
	answer    answerer
	threads   int
	keepGoing bool
	solver    []muster.Option // for a large case
	progress  *progress
	workers   sync.WaitGroup

	reading sync.Mutex // guards the next five
	cases   *problemReader
	reader  *worker // the one that holds the lock
	ended   bool
	tickets int // places in the queue to print, given out in reading order
	started int

	printing sync.Mutex // guards the rest
	turn     sync.Cond
	served   int
	out      io.Writer
	err      error // the first in reading order
}

// answerAll writes the answers to all the cases, or to all before the first error. It replaces the context
// and the paused function of the cases' opener.
func answerAll(cases *problemReader, flags *problemFlags, answer answerer, out io.Writer) error {
	o := cases.opener
	b := &batch{
		answer: answer, cases: cases, out: o.progress.around(out), progress: o.progress,
		threads: min(flags.threads, 4*runtime.GOMAXPROCS(0)), solver: flags.solver(o.progress), started: 1, keepGoing: flags.KeepGoing,
	}
	b.ctx, b.cancel = context.WithCancel(o.ctx)
	defer b.cancel()
	b.turn.L = &b.printing
	o.ctx, o.paused = b.ctx, func() { b.reader.deliver(b.ticket()) }
	b.work()
	b.workers.Wait()
	return b.err
}

func (b *batch) work() {
	w := &worker{batch: b, alone: []muster.Option{muster.WithThreads(1)}}
	for {
		ticket, ok := w.gather()
		if !ok {
			return
		}
		w.deliver(ticket)
	}
}

// ticket returns the next place in the queue to print. Only the worker that is reading may call it.
func (b *batch) ticket() int {
	b.tickets++
	return b.tickets - 1
}

// A worker owns the buffers for one bundle, so that a long batch allocates nothing.
type worker struct {
	*batch
	alone []muster.Option // for a small case

	held    []heldCase // read, and not yet solved
	pieces  []muster.Piece
	squares []muster.Square

	text     []byte // answers not yet printed
	unsolved error  // why a case could not be answered; later cases are skipped
	unread   error  // the input failed after the held cases
}

type heldCase struct {
	format.Document
	input string
}

// gather reads a bundle, and returns its place in the queue to print.
func (w *worker) gather() (ticket int, ok bool) {
	w.reading.Lock()
	defer w.reading.Unlock()
	if w.ended {
		return 0, false
	}
	w.reader = w
	for load := int64(0); ; {
		c, err := w.cases.next()
		if _, isBadLine := err.(*format.Error); isBadLine && w.keepGoing && w.ctx.Err() == nil {
			w.deliver(w.ticket())
			w.passOver(w.cases.number, err)
			return w.ticket(), true
		}
		if err = cmp.Or(err, w.ctx.Err()); err != nil {
			if w.ended = true; err != io.EOF {
				w.unread = err
			}
			return w.ticket(), true
		}
		weight := weigh(&c.Problem)
		if load == 0 || weight > bundleWeight {
			w.progress.setStatus("%s: case %d", w.cases.name, c.Number)
		}
		switch load += weight; {
		case weight > bundleWeight:
			if w.deliver(w.ticket()); len(c.Problem.Pieces) > manyPieces {
				runtime.GC()
			}
			w.solve(c, w.cases.name, w.solver)
			return w.ticket(), true
		case w.threads == 1:
			w.solve(c, w.cases.name, w.alone)
		default:
			w.hold(c)
		}
		if load >= bundleWeight {
			if w.started < w.threads { // only now, so that a short input starts no thread
				w.started++
				w.workers.Go(w.work)
			}
			return w.ticket(), true
		}
	}
}

// hold copies a case, which the reader is going to overwrite.
func (w *worker) hold(c *format.Document) {
	held, p := heldCase{*c, w.cases.name}, &c.Problem
	w.pieces, w.squares = append(w.pieces, p.Pieces...), append(w.squares, p.MeetAt...)
	held.Problem.Pieces, held.Problem.MeetAt = w.pieces[len(w.pieces)-len(p.Pieces):], w.squares[len(w.squares)-len(p.MeetAt):]
	held.Names = slices.Clone(held.Names) // a note may name those that are cut off
	w.held = append(w.held, held)
}

func (w *worker) solve(c *format.Document, input string, solver []muster.Option) {
	if w.unsolved != nil {
		return
	}
	switch text, err := w.answer(w.ctx, w.text, c, solver); {
	case err == nil:
		w.text = text
	case w.keepGoing && w.ctx.Err() == nil:
		w.passOver(c.Number, err)
	default:
		w.unsolved = caseError(input, c, err)
	}
}

// passOver answers a bad case with its error.
func (w *worker) passOver(number int, err error) {
	w.text = appendFailure(w.text, number, err)
	w.cases.bad.Add(1)
}

// deliver solves the held cases, waits for its turn, and prints.
func (w *worker) deliver(ticket int) {
	for i := range w.held {
		w.solve(&w.held[i].Document, w.held[i].input, w.alone)
	}
	w.printing.Lock()
	defer w.printing.Unlock()
	for w.served != ticket {
		w.turn.Wait()
	}
	if w.err == nil && len(w.text) > 0 {
		_, w.err = w.out.Write(w.text)
	}
	if w.err = cmp.Or(w.err, w.unsolved, w.unread); w.err != nil {
		w.cancel()
	}
	w.served++
	w.turn.Broadcast()
	w.held, w.pieces, w.squares, w.text = w.held[:0], w.pieces[:0], w.squares[:0], w.text[:0]
}
