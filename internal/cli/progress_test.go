package cli

import (
	"testing"
	"time"
)

func TestProgressLine(t *testing.T) {
	for fraction, want := range map[float64]string{
		0:    `a\x1b.txt 1m1s`,
		0.26: `a\x1b.txt [#####               ] 26% 1m1s`,
		1.5:  `a\x1b.txt [####################] 100% 1m1s`,
	} {
		if got := progressLine("a\x1b.txt", fraction, 61500*time.Millisecond); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
