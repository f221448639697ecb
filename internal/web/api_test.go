package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/muster/internal/app"
	"example.com/muster/internal/sharedtest"
)

// queryOf turns flags into query parameters.
func queryOf(args []string) string {
	query := url.Values{}
	for i := 0; i < len(args); i++ {
		name, value := strings.TrimPrefix(args[i], "--"), ""
		if !strings.HasPrefix(name, "no-") {
			i++
			value = args[i]
		}
		query.Add(name, value)
	}
	return query.Encode()
}

// costsIn lists a reply's costs as the plain output does, less any "Case N: ".
func costsIn(reply string) (costs []string) {
	for line := range strings.Lines(reply) {
		result := struct{ Cost int }{-1}
		if err := json.Unmarshal([]byte(line), &result); err != nil {
			return []string{err.Error()}
		}
		costs = append(costs, fmt.Sprint(result.Cost))
	}
	return costs
}

func TestConcurrentRequestsGoodAndBad(t *testing.T) {
	s := start(t)
	cases := sharedtest.Cases(t)
	var requests sync.WaitGroup
	gun := make(chan struct{})
	for i := range max(200, len(cases)) {
		c := cases[i%len(cases)]
		var want []string
		for line := range strings.Lines(c.Output) {
			want = append(want, strings.TrimSpace(line[strings.LastIndex(line, " ")+1:]))
		}
		requests.Go(func() {
			<-gun
			got := s.post("/api/solve?"+queryOf(c.Args), c.Input)
			switch {
			case c.Error && (got.refuses(400, "") || got.refuses(413, "limit")):
			case !c.Error && got.status == 200 && fmt.Sprint(costsIn(got.body)) == fmt.Sprint(want):
			default:
				t.Errorf("%s: got %v, want %v (%s)", c.Name, got, want, c.Why)
			}
		})
	}
	close(gun)
	requests.Wait()
}

func TestAnswersWithPlans(t *testing.T) {
	s := start(t)
	for _, c := range []struct{ query, body, want string }{
		{"", "3 3\nA 1\nA 1 C 2\n", `"cost": 1, "meet": [2, 1], "square": "c2", "routes": [[], [[[2,1]]], []], "ride": {"carrier": 1, "after": 0}}`},
		{"no-ride&plan=true&threads=1", "3 3\nA 1\nA 1 C 2\n", `"cost": 1, "meet": [0, 2]`},
		{"board=3x3&at=b3&at=2,0&objective=makespan", "0,0,king\n0,2,king\n", `"objective": "makespan", "feasible": true, "cost": 2, "meet": [1, 0]`},
		{"format=grid&no-corner-cutting=1&at=b1", "K#\n..\n", `"cost": 2`},
		{"board=5x4&kind=king&diagonal=sqrt2", "x,y\n0,0\n4,0\n2,3\n", `"cost": 6.656,`},
		{"board=21x21&kind=king&objective=makespan,total", "0,10\n20,10\n10,10\n", `"cost": 10, "then": 20, "meet": [10, 10]`},
		{"cost=f=2&cost=horse:f=9&best=2&apart=2", `{"rows": [".f."], "pieces": [{"at": [0, 0], "kind": "king", "class": "horse"}]}`, `{"cost": 10, "meet": [2, 0], "square": "c1"}]`},
		{"sites=2&within=0&gap=0&for=10s", `{"width": 9, "height": 1, "existing": ["a1"], "pieces": [{"at": "c1"}, {"at": "i1"}, {"at": "a1"}]}`, `"routes": [[], [], []], "site": [1, 2, 0]}`},
		{"", "1.1\n", `"feasible": false, "reason": "`},
	} {
		if got := s.post("/api/solve?"+c.query, c.body); got.status != 200 || !strings.Contains(got.body, c.want) {
			t.Errorf("%s %q: got %v, want %s", c.query, c.body, got, c.want)
		}
	}
}

func TestSpread(t *testing.T) {
	s := start(t)
	const stack = `{"width": 5, "height": 1, "pieces": [{"at": "c1", "kind": "king"}, {"at": "c1", "kind": "king"}, {"at": "c1", "kind": "king"}]}`
	type result struct {
		Feasible     bool
		Cost, Spread int
		Places       [][2]int
	}
	for query, want := range map[string]result{
		"spread":              {true, 0, 2, [][2]int{{1, 0}, {2, 0}, {3, 0}}},
		"spread=true&apart=2": {true, 0, 4, [][2]int{{0, 0}, {2, 0}, {4, 0}}},
		"spread&at=a1":        {true, 6, 3, [][2]int{{0, 0}, {1, 0}, {2, 0}}},
		"spread&apart=3":      {},
		"spread=false":        {Feasible: true},
	} {
		var got result
		reply := s.post("/api/solve?"+query, stack)
		err := json.Unmarshal([]byte(reply.body), &got)
		slices.SortFunc(got.Places, func(a, b [2]int) int { return a[0] - b[0] })
		if err != nil || reply.status != 200 || !reflect.DeepEqual(got, want) || !want.Feasible && !strings.Contains(reply.body, "too few places") {
			t.Errorf("%s: got %v, want %+v", query, reply, want)
		}
	}
	if got := s.post("/api/solve?spread", usacoSample); !got.refuses(400, "passenger") || !strings.Contains(got.body, "the parameter no-ride") {
		t.Errorf("with a passenger: %v", got)
	}
	if got := s.post("/api/solve?spread&sites=2", stack); !got.refuses(400, "not for sites") {
		t.Errorf("with sites: %v", got)
	}
	if got := s.post("/api/solve?spread&board=40x40", crowd(1002, 40)); !got.refuses(413, "1000 pieces") {
		t.Errorf("with too many pieces: %v", got)
	}
}

func TestBadParameters(t *testing.T) {
	s := start(t)
	for query, want := range map[string]string{
		"map=level.map":    "reads no files",
		"costs=costs.csv":  "reads no files",
		"existing=old.csv": "reads no files",
		"sites=2":          "passenger",
		"cost=f=0":         `"cost"`,
		"apart=2":          "best",
		"o=answer.txt":     "unknown",
		"objectve=total":   `"objectve"`,
		"objective=fast":   "unknown objective",
		"no-ride=maybe":    "neither true nor false",
		"threads=-1":       "number of threads",
		"format=xml":       "unknown format",
		"board=8":          "WIDTHxHEIGHT",
		"at=z9":            "off the board",
		"at=d4;at=e4":      "the query",
	} {
		if got := s.post("/api/solve?"+query, usacoSample); !got.refuses(400, want) {
			t.Errorf("%s: got %v, want %s", query, got, want)
		}
	}
}

func TestAScenarioFindsNoMap(t *testing.T) {
	if got := start(t).post("/api/solve", "version 1\n0\t../../examples/keep.map\t10\t7\t0\t0\t1\t0\t1\n"); !got.refuses(400, "map") {
		t.Error(got)
	}
}

func TestAFaultInALaterCaseHasItsPlaceAndNoAnswers(t *testing.T) {
	got := start(t).post("/api/solve", "D4A3\nD4A9\n")
	var why app.Refusal
	if err := json.Unmarshal([]byte(got.body), &why); err != nil || got.status != 400 ||
		why.Line != 2 || why.Column != 3 || !strings.Contains(why.Detail, "^") {
		t.Error(got, err)
	}
}

// crowd is CSV for that many wazirs, half in one corner and half in the other.
func crowd(pieces, side int) string {
	return strings.Repeat(fmt.Sprintf("0,0,wazir\n%d,%[1]d,wazir\n", side-1), pieces/2)
}

func TestLimitsHoldBeforeMemoryIsTaken(t *testing.T) {
	const mostTaken = 100 << 20
	s := start(t)
	for _, c := range []struct{ name, path, body, want string }{
		{"a claimed board", "/api/solve", "8000 8000 A1 B2 C3", "1048576 squares"},
		{"a board just too large", "/api/solve", `{"width": 1025, "height": 1024, "pieces": []}`, "1048576 squares"},
		{"a board in the query", "/api/solve?board=4000000x4000000", "0,0", "1048576 squares"},
		{"a board past the library's limit", "/api/solve", `{"width": 9999999, "height": 5, "pieces": []}`, "limit"},
		{"the page's board", "/ui/costs", `{"width": 8000, "height": 8000, "pieces": [{"at": "a1"}]}`, "1048576 squares"},
		{"a pasted board", "/ui/read", "8000 8000 A1", "1048576 squares"},
		{"a claimed board with terrain", "/api/solve", `{"width": 8000, "height": 8000, "costs": {".": 2}, "pieces": []}`, "1048576 squares"},
		{"terrain in the query", "/api/solve?diagonal=sqrt2", "8000 8000 A1 B2 C3", "1048576 squares"},
		{"classes", "/api/solve?board=1024x1024&cost=a:.=2&cost=b:.=2&cost=c:.=2&cost=d:.=2&cost=e:.=2&cost=f:.=2&cost=g:.=2&cost=h:.=2", "0,0", "squares times classes"},
		{"the best", "/api/solve?best=101", usacoSample, "100 best squares"},
		{"pieces", "/api/solve?board=8x8", crowd(app.MaxPieces+2, 8), "20000 pieces"},
		{"a claimed board with walls", "/api/solve", strings.Repeat("*1199/", 1199) + "1200", "1048576 squares"},
		{"a drawing full of pieces", "/api/solve", strings.Repeat(strings.Repeat("N", 2000)+"\n", 2000), "20000 pieces"},
		{"meeting squares", "/api/solve", `{"meetAt": [` + strings.Repeat(`"a1",`, 800_000), "20000 meeting squares"},
		{"cases", "/api/solve?format=fen", strings.Repeat("1\n", app.MaxCases+1), "100000 cases"},
		{"one plan", "/api/solve?board=400x400&at=0,0", crowd(app.MaxPieces, 400), "2000000 jumps"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := s.post(c.path, c.body)
		runtime.ReadMemStats(&after)
		// The race detector empties the pool of solvers at random, so that each case may take a new one.
		if taken := after.TotalAlloc - before.TotalAlloc; !got.refuses(413, c.want) || taken > mostTaken && !sharedtest.Racing() {
			t.Errorf("%s: got %v after taking %d MiB, want a refusal for %s", c.name, got, taken>>20, c.want)
		}
	}
}

func TestThePlansOfAllCasesCountTogether(t *testing.T) {
	s := start(t)
	// Each plan has 40,000 jumps, which are 625 moves.
	const problem = `{"width": 40001, "height": 1, "meetAt": ["a1"], "pieces": [{"at": [40000, 0], "kind": "wazir", "speed": 64}]}` + "\n"
	if got := s.post("/api/solve", strings.Repeat(problem, 50)); got.status != 200 {
		t.Error(got)
	}
	if got := s.post("/api/solve", strings.Repeat(problem, 51)); !got.refuses(413, "jumps") {
		t.Error(got)
	}
}

func TestOneFastPieceDoesNotCountForAll(t *testing.T) {
	s := start(t)
	body := strings.Repeat("0,0\n1023,1023\n", 100) + "500,500,knight,64\n"
	for _, objective := range []string{"total", "makespan"} {
		if got := s.post("/api/solve?board=1024x1024&objective="+objective, body); got.status != 200 {
			t.Errorf("%s: %v", objective, got)
		}
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	s := start(t)
	for path, body := range map[string]string{
		"/api/solve?board=1024x1024": "0,0",
		"/api/solve?board=2x2":       crowd(app.MaxPieces, 2),
	} {
		if got := s.post(path, body); got.status != 200 {
			t.Errorf("%s: %v", path, got)
		}
	}
}

func TestARequestTooLong(t *testing.T) {
	s := start(t)
	text := strings.Repeat(" ", app.MaxBytes+1)
	for name, body := range map[string]io.Reader{"declared": strings.NewReader(text), "chunked": io.MultiReader(strings.NewReader(text))} {
		if got := s.send(t.Context(), "POST /api/solve", body, nil); !got.refuses(413, "16777216 bytes") {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestTheExamplesInTheDocs(t *testing.T) {
	docs, err := os.ReadFile("../../docs/web.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile(`\$ curl --data-binary '(.*)' 'http://[^/]*(.*)'\n(.*\n)`).FindAllStringSubmatch(string(docs), -1)
	if len(examples) == 0 {
		t.Fatal("there are none")
	}
	for _, example := range examples {
		if got := start(t).post(example[2], example[1]); got.body != example[3] {
			t.Errorf("got %v, but the docs say %s", got, example[3])
		}
	}
}
