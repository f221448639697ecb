package render

import (
	"regexp"
	"strings"
	"testing"

	"example.com/muster"
)

// road is 1.2 km long, and walked at a minute a cell. Its villages lie on cells 0, 2, 9 and 11.
func road(t *testing.T) (muster.Problem, extras) {
	legend := priced(t, "ncols 12\nnrows 1\nxllcorner 5000\nyllcorner 700\ncellsize 100\n"+strings.Repeat("0.01 ", 12), nil)
	p := walkers(t, legend, 0, 0, 2, 0, 9, 0, 11, 0)
	p.WeightDecimals = 1
	for i, weight := range []int32{10, 10, 55, 25} {
		p.Pieces[i].Weight = weight
	}
	return p, extras{Map: legend, Unit: "minutes", Names: []string{"Ash", "Birch", "Cedar", "<Elm>"}, SiteNames: map[muster.Square]string{{}: "Old & Co"}}
}

func TestAReportLeadsWithTheDecision(t *testing.T) {
	chess := regexp.MustCompile(`(?i)king|jump|\b[a-z]{1,2}\d+\b`)
	existing := []muster.Square{{}}
	for _, c := range []struct {
		siting *muster.Siting
		want   []string
	}{
		{nil, []string{"Meet at Cedar, (5950, 750)", "The mean journey is 2.1 minutes.", "The longest journey, from Ash, is 9 minutes.", "total cost of 21."}},
		{&muster.Siting{Existing: existing}, []string{"With 1 site, the mean journey is 7.9 minutes", "from <Elm>, is 11 minutes", "Old & Co"}},
		{&muster.Siting{New: 1, Existing: existing, Within: new(1.0)}, []string{
			"With 1 new site, the mean journey falls from 7.9 to 0.7 minutes", "from Birch, is 2 minutes, and was 11.",
			"The share within 1 minute is 65.0%, and was 10.0%.", "4 points with a weight of 10. No other choice of sites is better."}},
	} {
		p, o := road(t)
		p.Sites = c.siting
		s := scene(t, p, o)
		words, _ := parseSVG(t, written(t, s.SVG))
		for _, shown := range []string{textOf(t, s, false), words} {
			for _, want := range c.want {
				if !strings.HasPrefix(shown, c.want[0]) || !strings.Contains(shown, want) || chess.MatchString(strings.ReplaceAll(shown, "sqrt2", "")) {
					t.Errorf("want %q and no word of chess in:\n%s", want, shown)
				}
			}
		}
		if !strings.Contains(words, " 200 map units ") {
			t.Errorf("there is no scale bar in %s", words)
		}
	}
}

func TestCatchmentsDifferInHueAndDarkenWithTheJourney(t *testing.T) {
	p, o := road(t)
	p.Sites = &muster.Siting{New: 1, Existing: []muster.Square{{}}}
	s := scene(t, p, o)
	picture, image := s.draw(), decodePNG(t, s)
	colourAt := func(x int) (red, blue int, light uint8) {
		at := pixel(picture.centre(muster.Square{X: x}).plus(point{0, 0.42 * picture.square.y}))
		r, _, b, _ := image.At(at.X, at.Y).RGBA()
		return int(r >> 8), int(b >> 8), lightness(image.At(at.X, at.Y))
	}
	_, _, near := colourAt(0)
	oldRed, oldBlue, far := colourAt(4)
	newRed, newBlue, _ := colourAt(5)
	if near <= far || newRed-newBlue < 2*(oldRed-oldBlue) {
		t.Errorf("lightness goes from %d to %d, and warmth across the border from %d to %d", near, far, oldRed-oldBlue, newRed-newBlue)
	}
}

func TestBandsAreRoundAndEndAtTheLimit(t *testing.T) {
	for _, c := range []struct{ mean, within, want float64 }{{150, 0, 100}, {150, 180, 90}, {48, 60, 20}, {0.4, 0, 0.2}, {17, 47.3, 47.3}, {5, 600, 100}} {
		board, _ := muster.NewBoardFrom(muster.BoardSpec{Width: 1, Height: 1, Decimals: new(3)})
		p := sceneOf(query(muster.Problem{Board: board, Sites: &muster.Siting{Within: &c.within}}, extras{}))
		p.now.all = tally{weight: 1, total: c.mean, longest: 1e6}
		if got := p.bandStep(); got != c.want {
			t.Errorf("for a mean of %v and a limit of %v the bands are of %v, want %v", c.mean, c.within, got, c.want)
		}
	}
}
