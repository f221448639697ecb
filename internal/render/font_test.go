package render

import (
	"testing"

	imagefont "golang.org/x/image/font"
)

func TestWidthsAreCloseToTheTypefaces(t *testing.T) {
	for _, f := range []font{titleFont, smallFont} {
		for _, text := range []string{"Meet on [13, 11] at a total cost of 2,801,617", "forest: 3, horse 6", "4,194,304", "Westgate: 1365.6 × 340"} {
			set := float64(imagefont.MeasureString(f.face(), text).Round()) / density
			if ratio := f.width(text) / set; ratio < 0.95 || ratio > 1.08 {
				t.Errorf("%q in %v is taken for %.2f of its width", text, f, ratio)
			}
		}
	}
}
