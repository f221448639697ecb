package render

import (
	"fmt"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"example.com/muster"
	"example.com/muster/maps"
)

// priced reads a map's text, and prices it by its own rules and entries such as "horse:f=4".
func priced(t testing.TB, text string, change func(*maps.Rules), entries ...string) *maps.Legend {
	t.Helper()
	m, err := maps.Read(strings.NewReader(text), "map")
	must(t, err)
	return price(t, m, change, entries...)
}

func price(t testing.TB, m *maps.Map, change func(*maps.Rules), entries ...string) *maps.Legend {
	t.Helper()
	rules := m.Rules
	rules.Changes = maps.Table{}
	for _, entry := range entries {
		must(t, rules.Changes.SetEntry(entry))
	}
	if change != nil {
		change(&rules)
	}
	legend, err := m.Price(rules)
	must(t, err)
	return legend
}

func generated(t testing.TB, width, height int, terrain func(muster.Square) string) *maps.Map {
	t.Helper()
	m, err := maps.New("map", width, height, terrain)
	must(t, err)
	return m
}

// legendOf makes a map of a board, with a terrain for each set of costs.
func legendOf(t failer, b *muster.Board) *maps.Legend {
	table := maps.Table{}
	m, err := maps.New("map", b.Width(), b.Height(), func(at muster.Square) string {
		var costs []float64
		for class := range b.Spec().Classes {
			costs = append(costs, b.Cost(at, muster.Class(class)))
		}
		name := fmt.Sprint(costs)
		for class, cost := range costs {
			table.Set(name, strings.Repeat("c", class), cost) // which sort as they are numbered
		}
		return name
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
	legend, err := m.Price(maps.Rules{Costs: table, Layout: b.Spec().Layout})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return legend
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// walkers puts a piece of the map's own kind on each pair of coordinates.
func walkers(t testing.TB, legend *maps.Legend, xy ...int) muster.Problem {
	t.Helper()
	board, err := legend.Board()
	must(t, err)
	p := muster.Problem{Board: board, NoCornerCutting: legend.Rules.NoCornerCutting}
	for pair := range slices.Chunk(xy, 2) {
		p.Pieces = append(p.Pieces, muster.Piece{At: muster.Square{X: pair[0], Y: pair[1]}, Kind: legend.Rules.Kind})
	}
	return p
}

func lightness(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

func TestPNGShowsTerrainOnEveryLayout(t *testing.T) {
	for _, layout := range []muster.Layout{muster.SquareLayout, muster.OddR, muster.EvenR, muster.OddQ, muster.EvenQ} {
		legend := priced(t, ".........\n.2.5.#...\n.........\n..5.2..#.\n", func(r *maps.Rules) { r.Layout = layout })
		s := scene(t, walkers(t, legend, 8, 0), extras{Map: legend})
		img, p := decodePNG(t, s), s.draw()
		byCost := map[float64]color.Color{}
		for at := range SquaresIn(p.window.Intersect(p.window.Sub(pixel(point{0.5, 0})))) { // all but the piece's column
			centre, cost := pixel(p.centre(at)), legend.Cost(at, 0)
			if got := img.At(centre.X, centre.Y); byCost[cost] == nil {
				byCost[cost] = got
			} else if got != byCost[cost] {
				t.Errorf("%v: %v costs %v and is %v, but another is %v", layout, at, cost, got, byCost[cost])
			}
		}
		costs := []float64{1, 2, 5, math.Inf(1)}
		for i := 1; i < len(costs); i++ {
			if lightness(byCost[costs[i]]) >= lightness(byCost[costs[i-1]]) {
				t.Errorf("%v: %v is no darker than %v", layout, costs[i], costs[i-1])
			}
		}
	}
}

// The library says which hexes are neighbours. Those, and no others, must be drawn side by side.
func TestNeighbouringHexesShareAnEdge(t *testing.T) {
	for _, layout := range []muster.Layout{muster.OddR, muster.EvenR, muster.OddQ, muster.EvenQ} {
		board, err := muster.NewBoardFrom(muster.BoardSpec{Width: 5, Height: 5, Layout: layout})
		must(t, err)
		for _, from := range []muster.Square{{X: 2, Y: 2}, {X: 1, Y: 3}} {
			s := scene(t, muster.Problem{Board: board, Pieces: []muster.Piece{{At: from, Kind: muster.Wazir}}}, extras{})
			p := s.draw()
			for at := range SquaresIn(p.window) {
				shared := 0
				for _, a := range p.outline(from)[0][:6] {
					if slices.ContainsFunc(p.outline(at)[0], func(b point) bool { return a.minus(b).length() < 1e-6 }) {
						shared++
					}
				}
				if steps, _ := s.Costs.At(at); (steps == 1) != (shared == 2) {
					t.Errorf("%v: %v is %d steps from %v, and shares %d corners", layout, at, steps, from, shared)
				}
			}
		}
	}
}

func TestManyCostsBecomeBandsInOrder(t *testing.T) {
	legend := price(t, generated(t, 100, 100, func(at muster.Square) string {
		if at == (muster.Square{X: 99, Y: 99}) {
			return "100000"
		}
		return strconv.Itoa(1 + at.X)
	}), nil)
	key := mapKey(legend, []muster.Class{0})
	shades := map[uint8]bool{}
	for x := 1; x < 100; x++ {
		here, before := lightness(key.at(muster.Square{X: x}).colour), lightness(key.at(muster.Square{X: x - 1}).colour)
		if shades[here] = true; here > before {
			t.Errorf("cost %d is lighter than %d", x+1, x)
		}
	}
	if len(shades) < mostStyles-1 {
		t.Errorf("one dear square leaves the others %d shades", len(shades))
	}
}

func TestASquadOnALargeMapIsShownClose(t *testing.T) {
	legend := price(t, generated(t, 900, 700, func(at muster.Square) string { return strconv.Itoa(1 + (at.X/3+at.Y/5)%4) }), nil)
	s := scene(t, walkers(t, legend, 885, 300, 899, 310, 890, 312), extras{Map: legend})
	p := s.draw()
	for i, route := range s.Plan.Routes {
		for _, at := range squaresOf(s.Problem.Pieces[i].At, route) {
			if !p.shows(at) {
				t.Errorf("%v is outside %v", at, p.window)
			}
		}
	}
	words, _ := parseSVG(t, written(t, s.SVG))
	if note := "Only the part round the routes is shown"; !p.roomy() || !strings.Contains(words, note) || !strings.Contains(textOf(t, s, false), note) {
		t.Errorf("it shows %v, and says: %s", p.window, words)
	}
}

func TestTiesHoldUnderBothObjectives(t *testing.T) {
	p := knights(t, 5, 5, "a3 e3 c3")
	for i := range p.Pieces {
		p.Pieces[i].Kind = muster.King
	}
	for objective, want := range map[muster.Objective]int{muster.Makespan: 5, muster.MakespanTotal: 1} {
		p.Objective = objective
		if s := scene(t, p, extras{}); len(s.Ties) != want || s.Ties[0] != s.Solution.Meet {
			t.Errorf("%v: the ties are %v, and the answer is %v", objective, s.Ties, s.Solution.Meet)
		}
	}
}

func TestAMapsNamesStayText(t *testing.T) {
	names := []string{"<a x='&\">", "\x1b[2J\u202e", "é\n", strings.Repeat("long ", 999)}
	m := generated(t, 4, 2, func(at muster.Square) string { return names[at.X] })
	m.Name = "\x1b[2J<a>.txt"
	legend := price(t, m, func(r *maps.Rules) {
		for i, name := range names {
			r.Changes.Set(name, "", float64(1+i))
		}
		r.Changes.Set(names[0], "<a>\x1b[2J", 9)
	})
	p := walkers(t, legend, 0, 0, 3, 1)
	p.Pieces[0].Class = 1
	s := scene(t, p, extras{Map: legend})
	in, err := Inspect(t.Context(), legend)
	must(t, err)
	sceneWords, sceneElements := parseSVG(t, written(t, s.SVG))
	mapWords, mapElements := parseSVG(t, written(t, in.SVG))
	for _, shown := range []string{textOf(t, s, false), sceneWords, inspectionText(t, in), mapWords} {
		unseen := strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) })
		if unseen || !strings.Contains(shown, `<a x='&">`) || !strings.Contains(shown, `<a>\x1b[2J`) || !strings.Contains(shown, `é\n`) || len(shown) > 2500 {
			t.Errorf("the names are mangled in:\n%s", shown)
		}
	}
	if sceneElements["a"]+mapElements["a"] > 0 {
		t.Error("a name became an element")
	}
}

// Whatever the number of terrains, priced or not, each square gets a style and the output stays small.
func TestAnyNumberOfTerrains(t *testing.T) {
	for _, terrains := range []int{1, 12, 13, 40, 3000} {
		for name, pattern := range map[string]string{"numbers": "%d", "unpriced": "t%d", "both": "%d%.*s"} {
			m := generated(t, 60, 50, func(at muster.Square) string {
				n := 1 + (at.Y*60+at.X)%terrains
				if name == "both" {
					return fmt.Sprintf(pattern, n, n%2, "x")
				}
				return fmt.Sprintf(pattern, n)
			})
			in, err := Inspect(t.Context(), price(t, m, nil))
			must(t, err)
			words, _ := parseSVG(t, written(t, in.SVG))
			if text := inspectionText(t, in); len(text) > 9000 || len(words) > 2000 || strings.Contains(text, "Left to price") == (name == "numbers") {
				t.Errorf("%d %s:\n%s\n%s", terrains, name, text, words)
			}
		}
	}
}

func TestNoNumberHasAnExponentOrAllItsDigits(t *testing.T) {
	unreadable := regexp.MustCompile(`\de[-+]\d|\.\d{10}`)
	for numbers, aCost := range map[int]string{3: "1577325", 40: "2103100"} { // named one by one, and in bands
		grid := "ncols 40\nnrows 1\nxllcorner 0.3333333333333\nyllcorner 1e21\ncellsize 0.013333333333333332\n"
		for i := range 40 {
			grid += fmt.Sprintln(1.57732503733379e+06 * float64(1+i%numbers) / 3)
		}
		legend := priced(t, grid, func(r *maps.Rules) { r.MaxCost, r.Radius, r.Diagonal = 1e22/3, 1e-7/3, 4./3 })
		s := scene(t, walkers(t, legend, 0, 0, 9, 0), extras{Map: legend, Best: 2})
		in, err := Inspect(t.Context(), legend)
		must(t, err)
		sceneWords, _ := parseSVG(t, written(t, s.SVG))
		mapWords, _ := parseSVG(t, written(t, in.SVG))
		for i, shown := range []string{inspectionText(t, in), mapWords, textOf(t, s, false), sceneWords} {
			if found := unreadable.FindString(strings.ReplaceAll(shown, "0.0000000333333", "")); found != "" || i < 2 && !strings.Contains(shown, aCost) {
				t.Errorf("%q in:\n%s", found, shown)
			}
		}
	}
}

func TestUnpricedTerrainDoesNotPassForOpenGround(t *testing.T) {
	m := generated(t, 3, 1, func(at muster.Square) string { return []string{"Sand", "Swamp", "1"}[at.X] })
	for _, style := range mapKey(price(t, m, nil), []muster.Class{0}).styles {
		if style.symbol == "." || style.symbol == "" {
			t.Errorf("%s is drawn as %q", style.meaning, style.symbol)
		}
	}
}
