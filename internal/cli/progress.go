package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"example.com/muster/internal/plain"
)

const (
	progressDelay    = time.Second // quicker work shows nothing
	progressInterval = 100 * time.Millisecond
)

// A progress keeps one line of a terminal up to date while work lasts. It is
// safe for concurrent use. Anywhere but on a terminal it is nil, and does nothing.
type progress struct {
	terminal *os.File

	mu       sync.Mutex
	timer    *time.Timer // nil while stopped
	began    time.Time
	status   string
	gap      string // the gap between cost and bound so far, in words
	fraction float64
	drawn    int // characters on the screen
}

// startProgress starts to show status on stderr after a second. The caller stops it.
func startProgress(stderr io.Writer, status string) *progress {
	t := terminal(stderr)
	if t == nil || os.Getenv("TERM") == "dumb" {
		return nil
	}
	p := &progress{terminal: t, status: status}
	p.start()
	return p
}

// start resumes after stop, with the clock at zero.
func (p *progress) start() {
	p.locked(func() {
		if p.timer == nil {
			p.began, p.timer = time.Now(), time.AfterFunc(progressDelay, func() { p.locked(p.draw) })
		}
	})
}

func (p *progress) stop() {
	p.locked(func() {
		if p.timer != nil {
			p.timer.Stop()
			p.timer = nil
		}
		p.erase()
	})
}

// setStatus says what is being done now, and forgets the fraction.
func (p *progress) setStatus(format string, args ...any) {
	p.locked(func() { p.status, p.gap, p.fraction = fmt.Sprintf(format, args...), "", 0 })
}

// setFraction says how much of it is done. It suits muster.WithProgress.
func (p *progress) setFraction(fraction float64) { p.locked(func() { p.fraction = fraction }) }

// setBounds shows the gap in place of the fraction. It suits muster.WithBounds.
func (p *progress) setBounds(cost, bound int64) {
	if bound > 0 {
		p.locked(func() { p.gap, p.fraction = ", within "+percentOver(cost, bound)+" of the best", 0 })
	}
}

// percentOver returns how far a cost is over a positive bound, rounded up to two digits.
func percentOver(cost, bound int64) string {
	percent := 100 * float64(cost-bound) / float64(bound)
	scale := math.Pow(10, max(0, 1-math.Floor(math.Log10(max(percent, 1e-9)))))
	return plain.Exact(math.Ceil(percent*scale)/scale) + "%"
}

// around returns a writer that erases the line before it writes whole lines to w.
func (p *progress) around(w io.Writer) io.Writer {
	if p == nil || terminal(w) == nil {
		return w
	}
	return erasingWriter{p, w}
}

type erasingWriter struct {
	progress *progress
	w        io.Writer
}

func (e erasingWriter) Write(b []byte) (n int, err error) {
	e.progress.locked(func() {
		e.progress.erase()
		n, err = e.w.Write(b)
	})
	return n, err
}

func (p *progress) locked(do func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		do()
	}
}

// draw and erase use no escape sequences, which some consoles would print.
func (p *progress) draw() {
	if p.timer == nil {
		return
	}
	line := progressLine(p.status+p.gap, p.fraction, time.Since(p.began))
	line = plain.Clip(line, columns(p.terminal)-1)
	fmt.Fprintf(p.terminal, "\r%-*s", p.drawn, line)
	p.drawn = max(p.drawn, utf8.RuneCountInString(line))
	p.timer.Reset(progressInterval)
}

func (p *progress) erase() {
	if p.drawn > 0 {
		fmt.Fprintf(p.terminal, "\r%*s\r", p.drawn, "")
		p.drawn = 0
	}
}

func progressLine(status string, fraction float64, elapsed time.Duration) string {
	const cells = 20
	bar := ""
	if fraction > 0 {
		fraction = min(fraction, 1)
		bar = fmt.Sprintf(" [%-*s] %d%%", cells, strings.Repeat("#", int(fraction*cells)), int(fraction*100))
	}
	return fmt.Sprintf("%s%s %v", plain.Text(status), bar, elapsed.Truncate(time.Second))
}
