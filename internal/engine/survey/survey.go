// Package survey is the distance search that the methods share. It runs a wave
// where that is the faster, and a queue elsewhere.
package survey

import (
	"context"
	"errors"
	"sync"

	"example.com/muster/internal/engine/queue"
	"example.com/muster/internal/engine/wave"
	"example.com/muster/internal/engine/workers"
	"example.com/muster/internal/grid"
)

// A Choice overrides how searches are made, for tests.
type Choice uint8

// The choices.
const (
	Fastest Choice = iota
	AlwaysQueue
	WaveIfAble
)

// workerBytes is the most that a worker takes for each square.
const workerBytes = 24

// A Surveyor searches one problem's board, with buffers for each worker of a crew.
type Surveyor struct {
	p      *grid.Problem
	choice Choice
	layout func() *wave.Layout
	fields []*Field
}

// New returns a surveyor, and the crew that it can afford.
func New(c *workers.Pool, p *grid.Problem, choice Choice) (*Surveyor, *workers.Pool) {
	b := p.Board
	if choice == Fastest && (min(b.W, b.H) < 8 || b.Cells() < 512) {
		choice = AlwaysQueue // tiles would be mostly margin
	}
	c = c.Within(workerBytes * b.Cells())
	layout := sync.OnceValue(func() *wave.Layout { return wave.NewLayout(p) })
	return &Surveyor{p, choice, layout, make([]*Field, c.Threads)}, c
}

// A Field holds one worker's last search.
type Field struct {
	surveyor *Surveyor
	wave     *wave.Search
	queue    *queue.Search
	byWave   bool
	thin     map[grid.Kind]bool // kinds whose wave has given up
	row      []int64
}

// Field returns a worker's own field.
func (s *Surveyor) Field(worker int) *Field {
	if s.fields[worker] == nil {
		s.fields[worker] = &Field{surveyor: s, thin: map[grid.Kind]bool{}, row: make([]int64, s.p.Board.W)}
	}
	return s.fields[worker]
}

// From searches from a square, for Read.
func (f *Field) From(ctx context.Context, kind grid.Kind, origin grid.Point) error {
	return f.search(ctx, kind, origin, func(jumps int32) int64 { return int64(jumps) })
}

// search leaves the value of each distance in the wave, or else plain distances
// in the queue.
func (f *Field) search(ctx context.Context, kind grid.Kind, origin grid.Point, value func(int32) int64) error {
	s := f.surveyor
	if f.byWave = s.choice != AlwaysQueue && wave.Fits(kind) && !f.thin[kind]; f.byWave {
		if f.wave == nil {
			f.wave = wave.NewSearch(s.layout())
			f.wave.Stubborn = s.choice == WaveIfAble
		}
		if err := f.wave.From(ctx, kind, origin, value); !errors.Is(err, wave.ErrThin) {
			return err
		}
		f.byWave, f.thin[kind] = false, true
	}
	if f.queue == nil {
		f.queue = queue.New(s.p)
	}
	return f.queue.From(ctx, kind, origin)
}

// Read fills jumps with the distance to each of the points, negative if it is not
// reached. It is fastest if they come in reading order.
func (f *Field) Read(points []grid.Point, jumps []int32) {
	if !f.byWave {
		for i, at := range points {
			jumps[i] = f.queue.To(at)
		}
		return
	}
	dense := len(f.row) / 4 // this many on a row are quicker to read as a whole
	for i := 0; i < len(points); {
		y := points[i].Y
		if i+dense >= len(points) || points[i+dense].Y != y {
			for ; i < len(points) && points[i].Y == y; i++ {
				jumps[i] = int32(f.wave.At(points[i]))
			}
			continue
		}
		for f.wave.Row(int(y), f.row); i < len(points) && points[i].Y == y; i++ {
			jumps[i] = int32(f.row[points[i].X])
		}
	}
}
