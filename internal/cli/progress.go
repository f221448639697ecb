package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/muster/internal/plain"
)

// A progress keeps one line of a terminal up to date while work lasts. It is safe for concurrent use.
// Anywhere but on a terminal it is nil, and does nothing. It uses no escape sequences, which some consoles
// would print.
type progress struct {
	terminal *os.File

	mu       sync.Mutex
	began    time.Time // zero while stopped
	status   string
	gap      string // between cost and bound so far, in words
	fraction float64
	drawn    int  // characters on the screen
	midLine  bool // other output has left the cursor within a line
}

// newProgress returns a progress that is stopped, and lasts until ctx ends.
func newProgress(ctx context.Context, stderr io.Writer) *progress {
	p := &progress{terminal: terminal(stderr)}
	if p.terminal == nil || os.Getenv("TERM") == "dumb" {
		return nil
	}
	go func() {
		for tick := time.Tick(100 * time.Millisecond); ctx.Err() == nil; <-tick {
			p.locked(p.draw)
		}
		p.stop() // even if the command is slow to stop
	}()
	return p
}

func (p *progress) locked(do func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		do()
	}
}

// setStatus says what is being done now, and starts the clock if it is stopped.
func (p *progress) setStatus(format string, args ...any) {
	p.locked(func() {
		if p.status, p.gap, p.fraction = fmt.Sprintf(format, args...), "", 0; p.began.IsZero() {
			p.began = time.Now()
		}
	})
}

// setFraction says how much of it is done. It suits muster.WithProgress.
func (p *progress) setFraction(fraction float64) { p.locked(func() { p.fraction = fraction }) }

// setBounds shows the gap in place of the fraction. It suits muster.WithBounds.
func (p *progress) setBounds(cost, bound int64) {
	if bound > 0 {
		p.locked(func() { p.gap, p.fraction = ", within "+plain.PercentOver(cost, bound)+" of the best", 0 })
	}
}

func (p *progress) stop() {
	p.locked(func() {
		p.began = time.Time{}
		p.erase()
	})
}

func (p *progress) draw() {
	if p.began.IsZero() || time.Since(p.began) < time.Second || p.midLine { // quick work shows nothing
		return
	}
	width, _, err := term.GetSize(int(p.terminal.Fd()))
	if err != nil || width < 2 {
		width = lineWidth
	}
	line := plain.Clip(progressLine(p.status+p.gap, p.fraction, time.Since(p.began)), width-1)
	fmt.Fprintf(p.terminal, "\r%-*s", p.drawn, line)
	p.drawn = max(p.drawn, utf8.RuneCountInString(line))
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
	if fraction = min(fraction, 1); fraction > 0 {
		bar = fmt.Sprintf(" [%-*s] %d%%", cells, strings.Repeat("#", int(fraction*cells)), int(fraction*100))
	}
	return fmt.Sprintf("%s%s %v", plain.Text(status), bar, elapsed.Truncate(time.Second))
}
