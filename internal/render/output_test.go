package render

import (
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/internal/sharedtest"
)

type failer interface{ Fatalf(string, ...any) }

func written(t failer, write func(io.Writer) error) string {
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatalf("%v", err)
	}
	return b.String()
}

func textOf(t failer, s *Scene, colour bool) string {
	return written(t, func(w io.Writer) error { return s.Text(w, colour) })
}

// parseSVG returns the words of a well-formed picture, and how often each element occurs.
func parseSVG(t failer, svg string) (words string, elements map[string]int) {
	elements = map[string]int{}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return strings.Join(strings.Fields(words), " "), elements
		} else if err != nil {
			t.Fatalf("the SVG is not XML: %v", err)
		}
		switch token := token.(type) {
		case xml.CharData:
			words += " " + string(token)
		case xml.StartElement:
			elements[token.Name.Local]++
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("%s has %s=%.80q", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

func decodePNG(t failer, s *Scene) image.Image {
	img, err := png.Decode(strings.NewReader(written(t, s.PNG)))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return img
}

func TestAnySceneTellsItsAnswer(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	sides := rapid.OneOf(rapid.IntRange(1, 12), rapid.IntRange(30, 110))
	scope := sharedtest.Scope{Widths: sides, Heights: sides, Pieces: rapid.SampledFrom([]int{2, 3, 0, 1, 5, 70})}
	onTerrain := scope
	onTerrain.Terrain = sharedtest.AnyCosts
	problems := rapid.OneOf(sharedtest.Problems(scope), sharedtest.Problems(onTerrain))
	rapid.Check(t, func(t *rapid.T) {
		p, o := problems.Draw(t, "problem"), extras{Best: rapid.SampledFrom([]int{0, 1, 3, 40}).Draw(t, "best"), Apart: 2}
		if p.Board.HasTerrain() && rapid.Bool().Draw(t, "from a map") {
			o.Map = legendOf(t, p.Board)
		}
		s, err := NewScene(t.Context(), query(p, o))
		if _, overflows := errors.AsType[*muster.LimitError](err); overflows {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if s.Ties != nil && s.Ties[0] != s.Solution.Meet {
			t.Fatalf("the ties are %v, but the answer is %v", s.Ties, s.Solution.Meet)
		}
		text := textOf(t, s, false)
		if coloured := textOf(t, s, true); coloured == text || escapes.ReplaceAllString(coloured, "") != text {
			t.Fatalf("colour does other than add to the text:\n%s\n%s", text, coloured)
		}
		words, _ := parseSVG(t, written(t, s.SVG))
		told := []string{s.tiesText(), sentence(s.reason()), s.passengerText()}
		told = append(told, s.account(s.SquareName).basis...)
		if s.meets() {
			told = append(told, s.SquareName(s.Solution.Meet), s.costText())
		}
		for _, part := range told {
			if !strings.Contains(text, part) || !strings.Contains(words, part) {
				t.Fatalf("%q is missing from one of\n%s\n%s", part, text, words)
			}
		}
	})
}

func TestAnySitingIsShown(t *testing.T) {
	sides := rapid.IntRange(1, 12)
	scope := sharedtest.Scope{Widths: sides, Heights: sides, Pieces: rapid.SampledFrom([]int{2, 0, 1, 5, 40})}
	rapid.Check(t, func(t *rapid.T) {
		p := sharedtest.Problems(scope).Draw(t, "problem")
		p.Objective, p.MeetAt, p.Sites = muster.Total, nil, &muster.Siting{New: rapid.IntRange(0, 3).Draw(t, "new")}
		for i := range p.Pieces {
			p.Pieces[i].Passenger = false
		}
		if len(p.Pieces) > 0 && rapid.Bool().Draw(t, "existing") {
			p.Sites.Existing = []muster.Square{p.Pieces[0].At}
		}
		s, err := NewScene(t.Context(), query(p, extras{}))
		if errors.Is(err, muster.ErrBadSiting) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		words, _ := parseSVG(t, written(t, s.SVG))
		if text := textOf(t, s, false); !strings.HasPrefix(text, s.decision()) || !strings.HasPrefix(words, s.decision()) {
			t.Fatalf("%q does not lead\n%s\n%s", s.decision(), text, words)
		}
	})
}

func TestNamesStayText(t *testing.T) {
	s := scene(t, camelot(t, 8, 8, "a1 h8 c7"), extras{Names: []string{"<a x='&\">", "\x1b[2J\u202e\xff", strings.Repeat("long ", 999)}})
	text := textOf(t, s, false)
	words, elements := parseSVG(t, written(t, s.SVG))
	for _, shown := range []string{text, words} {
		unseen := strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) })
		if unseen || !strings.Contains(shown, `<a x='&">`) || !strings.Contains(shown, `\x1b[2J\u202e`) || len(shown) > 2000 {
			t.Errorf("the names are mangled in:\n%s", shown)
		}
	}
	if elements["a"] > 0 {
		t.Error("a name became an element")
	}
}

func TestPNGColoursEachSquare(t *testing.T) {
	for _, side := range []int{6, 300} { // tiles, and a raster
		board, _ := muster.NewBoardFunc(side, side, func(at muster.Square) bool { return at.X == side-1 && at.Y == side/2 })
		s := scene(t, muster.Problem{Board: board, Pieces: []muster.Piece{{Kind: muster.Wazir}}}, extras{})
		img, p := decodePNG(t, s), s.draw()
		for at, want := range map[muster.Square]color.NRGBA{
			{X: side - 1, Y: side / 2}: wallColour,
			{X: side - 1, Y: side - 1}: heatStops[len(heatStops)-1],
			{X: side - 1, Y: 0}:        heatStops[len(heatStops)/2],
		} {
			centre := pixel(p.centre(at))
			if got := color.NRGBAModel.Convert(img.At(centre.X, centre.Y)); got != want {
				t.Errorf("side %d: %v is %v, want %v", side, at, got, want)
			}
		}
	}
}

func TestStrokeCoversWhatARoundPenWould(t *testing.T) {
	const radius = 3
	line := []point{{6, 6}, {30, 8}, {50, 14}, {8, 30}, {40, 2}}
	p := &painter{canvas: image.NewRGBA(image.Rect(0, 0, 60, 40))}
	p.fill(stroked([][]point{line}, radius), ink)
	for y := range 40 {
		for x := range 60 {
			at, distance := point{float64(x) + 0.5, float64(y) + 0.5}, 99.0
			for i, to := range line[1:] {
				along := to.minus(line[i])
				dot := func(p point) float64 { return p.x*along.x + p.y*along.y }
				nearest := line[i].towards(to, min(max(dot(at.minus(line[i]))/dot(along), 0), 1))
				distance = min(distance, at.minus(nearest).length())
			}
			if alpha := p.canvas.RGBAAt(x, y).A; distance < radius-1 && alpha < 250 || distance > radius+1 && alpha > 5 {
				t.Fatalf("%v is %.1f from the line, with alpha %d", at, distance, alpha)
			}
		}
	}
}

func TestHeatDarkensWithCostAndOnlyTheBestAreLightest(t *testing.T) {
	for _, length := range []int{1, 5, 500} {
		p := knights(t, length, 1, "a1")
		p.Pieces[0].Kind = muster.Wazir
		shadeAt, levels := scene(t, p, extras{}).draw().heatShading(), 1
		for x := 1; x < length; x++ {
			here, before := lightness(shadeAt(muster.Square{X: x}).colour), lightness(shadeAt(muster.Square{X: x - 1}).colour)
			if here > before || x == 1 && here == before {
				t.Errorf("of %d squares, %d is no darker than the one before", length, x)
			}
			levels += either(here < before, 1, 0)
		}
		if levels != min(length, heatLevels) {
			t.Errorf("%d squares have %d levels", length, levels)
		}
	}
}

func TestGlyphsDifferAndFitTheirBox(t *testing.T) {
	seen := map[Glyph]string{}
	for name := range strings.FieldsSeq("knight king queen rook bishop wazir ferz dabbaba alfil camel zebra giraffe leaper-5-6 rook+knight") {
		kind, _ := muster.ParseKind(name)
		g := GlyphOf(kind)
		if twin, ok := seen[g]; ok {
			t.Errorf("%s looks like %s", name, twin)
		}
		seen[g] = name
		for _, at := range slices.Concat(parsePath(g.Outline + " " + g.Detail)...) {
			if min(at.x, at.y) < GlyphStroke || max(at.x, at.y) > GlyphBox-GlyphStroke {
				t.Errorf("%s reaches %v", name, at)
			}
		}
	}
}

func TestManyTiesArePaintedWhole(t *testing.T) {
	s := scene(t, knights(t, 60, 60, "a1 bh60"), extras{})
	p := s.draw()
	shadeAt := p.withTies(p.heatShading())
	for at := range SquaresIn(p.window) {
		if (shadeAt(at).colour == gold) != slices.Contains(s.Ties, at) {
			t.Fatalf("%v is %v", at, shadeAt(at).colour)
		}
	}
}
