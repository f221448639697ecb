package render

import (
	"testing"

	"golang.org/x/image/font/sfnt"
)

func TestTheTableOfWidthsIsTheTypefaces(t *testing.T) {
	for _, f := range []font{{size: 16}, {size: 16, bold: true}} {
		for r := ' '; r <= '~'; r++ {
			if got, want := f.width(string(r)), f.set(string(r), func(*sfnt.Font, sfnt.GlyphIndex, float64) {}); got != want {
				t.Errorf("%q in %v is %v wide, want %v", r, f, got, want)
			}
		}
	}
}
