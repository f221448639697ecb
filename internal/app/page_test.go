package app

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/oracle"
	"example.com/muster/internal/sharedtest"
)

func TestMain(m *testing.M) {
	sharedtest.Seed(600)
	os.Exit(m.Run())
}

var smallProblems = rapid.OneOf(problemsOn(sharedtest.NoTerrain), problemsOn(sharedtest.AnyCosts))

func problemsOn(terrain sharedtest.Terrain) *rapid.Generator[muster.Problem] {
	side := rapid.IntRange(1, 9)
	return sharedtest.Problems(sharedtest.Scope{Widths: side, Heights: side, Pieces: rapid.IntRange(1, 5), Terrain: terrain})
}

const usacoSample = "8 8\nD 4\nA 3 A 8\nH 1 H 8\n"

// An answer is what the tests read of the reply to "solve".
type answer struct {
	Feasible           bool
	Cost               json.Number
	Meet               *pair
	Unit, Note, Reason string
	Plan               *timeline
}

// ask returns what the page gets for a request such as "read?case=2".
func ask(request, body string) string {
	name, query, _ := strings.Cut(request, "?")
	params, _ := url.ParseQuery(query)
	reply, err := Page[name](context.Background(), Request{Params: Params(params), Body: []byte(body), Threads: 2})
	if err != nil {
		reply = RefusalOf(err).Reply()
	}
	return string(reply.Body)
}

// Every piece's track ends on the meeting square, a passenger never leaves its
// carrier, and the steps count up to the cost.
func TestWhatThePageShowsAgreesWithTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := smallProblems.Draw(t, "problem")
		var text strings.Builder
		if err := format.Write(&text, format.JSON, format.Document{Problem: p}); err != nil {
			t.Fatal(err)
		}
		var a answer
		got := ask("solve", text.String())
		cost, meet, feasible := oracle.Solve(p)
		if err := json.Unmarshal([]byte(got), &a); err != nil || a.Feasible != feasible || feasible == (a.Reason != "") {
			t.Fatal(got, err)
		}
		if !feasible {
			return
		}
		if string(a.Cost) != p.FormatCost(cost) || *a.Meet != pairOf(meet) {
			t.Fatalf("got %v, want %d on %v", got, cost, meet)
		}
		checkTimeline(t, p, a)

		want, numbers := oracle.Costs(p), make([]float64, 2+p.Board.Width()*p.Board.Height())
		if err := binary.Read(strings.NewReader(ask("costs", text.String())), binary.LittleEndian, numbers); err != nil {
			t.Fatal(err)
		}
		want = slices.Insert(want, 0, cost, slices.Max(want))
		if !slices.EqualFunc(numbers, want, func(a float64, b int64) bool {

			printed, _ := strconv.ParseFloat(p.FormatCost(b), 64)
			return a == -1 && b == -1 || a == printed || b > 1<<53 && math.Abs(a/printed-1) < 1e-15

		}) {
			t.Fatalf("costs %v, want %v", numbers, want)
		}
	})
}

func checkTimeline(t *rapid.T, p muster.Problem, a answer) {
	place := func(piece, clock int) pair {
		track := a.Plan.Tracks[piece]
		made := min(max(clock-track.Start, 0), len(track.Moves))
		path := append([]pair{track.From}, slices.Concat(track.Moves[:made]...)...)
		return path[len(path)-1]
	}
	if (a.Unit == "turn" || a.Plan.Step == "move") && fmt.Sprint(a.Plan.Steps) != string(a.Cost) {
		t.Fatalf("%d steps for a cost of %s", a.Plan.Steps, a.Cost)
	}
	for i, piece := range p.Pieces {
		if place(i, 0) != pairOf(piece.At) || place(i, a.Plan.Steps) != *a.Meet {
			t.Fatalf("piece %d goes from %v to %v", i, place(i, 0), place(i, a.Plan.Steps))
		}
	}
	if ride := a.Plan.Ride; ride != nil {
		for clock := ride.After; clock <= a.Plan.Steps; clock++ {
			if at := place(ride.Passenger, clock); at != place(ride.Carrier, clock) || clock == ride.After && at != ride.At {
				t.Fatalf("the passenger is not with the carrier at step %d of %+v", clock, a.Plan)
			}
		}
	}
}

func TestThePageGoesOnWithoutWhatIsTooDear(t *testing.T) {
	position := `{"width": 1024, "height": 1024, "meetAt": ["a1"], "pieces": [` + strings.Repeat(`{"at": [1023, 0], "kind": "wazir"},`, 1000) + `{"at": "a1"}]}`
	var a answer
	got := ask("solve", position)
	if err := json.Unmarshal([]byte(got), &a); err != nil || a.Cost != "2046000" || a.Plan != nil || !strings.Contains(a.Note, "left out") {
		t.Error(got, err)
	}
	if got := ask("costs", position); !strings.Contains(got, `"error":"the heat map and the ties are left out`) {
		t.Error(got)
	}
	if got := ask("export?as=svg", position); !strings.Contains(got, "left out") {
		t.Error(got)
	}
}

func TestRead(t *testing.T) {
	const board = `{"rows": [".#"], "pieces": []}`
	onBoard := fmt.Sprint("board-bytes=", len(board))
	for _, c := range []struct{ query, body, want string }{
		{"", "type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n.@\r\n", `"rows":[".#"],"pieces":[]`},
		{"", "type octile\nheight 2\nwidth 2\nmap\n..\n", `"error":"expected 2 rows, found 1"`},
		{"case=2", "D4A3\nH8\n", `"cases":2,"notes":null,"position":{"width":8,"height":8,"pieces":[{"at":[7,0],"kind":"king","passenger":true}]`},
		{"case=3", "D4A3\nH8\n", "there is no case 3"},
		{"", "Sample Input\n" + usacoSample, "Sample Input"},
		{"", "The keep\n.#\n", `skipped the title \"The keep\"`},
		{"no-ride=true", "KK", `"kind":"king"}`},
		{"", "x,y\n0,0\n", `has no board`},
		{"", `{"pieces": []}`, `has no board`},
		{onBoard, board + "x,y,name\n0,0,scout\n", `"cornerCutting":false,"pieces":[{"at":[0,0],"kind":"king","name":"scout"}]`},
		{onBoard, board + "x,y\n1,0\n", `is a wall","line":2`},
	} {
		if got := ask("read?"+c.query, c.body); !strings.Contains(got, c.want) {
			t.Errorf("%s %q: got %v, want %s", c.query, c.body, got, c.want)
		}
	}
}

func TestOnlyAShutInPieceIsAtFault(t *testing.T) {
	for position, want := range map[string]string{
		`{"rows": ["....#.", "....#."], "pieces": [{"at": "a1", "kind": "king"}, {"at": "f1", "kind": "king"}]}`: `"faults":[1]`,
		`{"width": 3, "height": 3, "pieces": [{"at": "b2"}, {"at": "a1"}]}`:                                      `"faults":[0]`,
		`{"width": 4, "height": 4, "pieces": [{"at": "a1", "kind": "bishop"}, {"at": "a2", "kind": "bishop"}]}`:  `"faults":[0,1]`,
	} {
		if got := ask("solve", position); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", position, got, want)
		}
	}
}

func TestTheBestFewSquaresOnTerrain(t *testing.T) {
	const position = `{"rows": [".2..."], "scale": 0.5, "objective": "makespan,total", "pieces": [{"at": [0, 0], "kind": "king"}, {"at": [4, 0], "kind": "king"}]}`
	got := ask("solve?best=2&apart=2", position)
	for _, want := range []string{
		`"cost":1.5,"feasible":true,"meet":[2,0]`, `"then":2.5,"unit":"cost"`, `{"cost":2.5,"meet":[0,0],"square":"a1","then":2.5}]`,
		`"step":"jump"`, `"pieceCosts":[1.5,1]`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestThePictureShowsTheChosenSquare(t *testing.T) {
	const position = `{"width": 8, "height": 8, "pieces": [{"at": "a1"}, {"at": "b3"}]}`
	if best, chosen := ask("export?as=svg", position), ask("export?as=svg&meet=7,0", position); strings.Contains(best, "h8") || !strings.Contains(chosen, "h8") || strings.Contains(chosen, "allowed") {
		t.Errorf("only the second should meet on h8, and as a choice:\n%s\n%s", best, chosen)
	}
}

func TestAnExportHasTheUsersTimeLimitAndNotThePages(t *testing.T) {
	const position = `{"width": 8, "height": 8, "sites": 2, %s"pieces": [{"at": "a1"}, {"at": "h8"}]}`
	if got := ask("export?as=json", fmt.Sprintf(position, "")); !strings.Contains(got, `"sites": 2`) || strings.Contains(got, `"for"`) {
		t.Errorf("without a limit: %s", got)
	}
	if got := ask("export?as=json", fmt.Sprintf(position, `"for": "5m", `)); !strings.Contains(got, `"for": "5m0s"`) {
		t.Errorf("with five minutes: %s", got)
	}
}
