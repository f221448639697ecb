package sharedtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/muster"
	"pgregory.net/rapid"
)

// Seed makes a package's property tests repeatable, and asks for that many checks
// of each. Call it from TestMain; -rapid.seed and -rapid.checks override it.
func Seed(checks int) {
	for name, value := range map[string]string{"rapid.seed": "1998", "rapid.checks": fmt.Sprint(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// Checks returns how many checks of each property were asked for.
func Checks() int { return flag.Lookup("rapid.checks").Value.(flag.Getter).Get().(int) }

// FirstSeed returns the seed that was asked for, for tests that draw examples one by one.
func FirstSeed() int {
	return int(flag.Lookup("rapid.seed").Value.(flag.Getter).Get().(uint64) % (1 << 20) << 10)
}

// Kinds draws leapers, sliders and compounds, the common ones most often.
func Kinds() *rapid.Generator[muster.Kind] {
	names := strings.Fields(`knight king wazir knight king rook bishop queen ferz camel zebra dabbaba alfil giraffe
		knight+bishop knight+wazir ferz+dabbaba king+knight alfil+bishop rook+ferz leaper-0-3 leaper-3-4 wazir+leaper-5-9`)
	return rapid.Map(rapid.SampledFrom(names), func(name string) muster.Kind {
		kind, err := muster.ParseKind(name)
		if err != nil {
			panic(err)
		}
		return kind
	})
}

// A Scope bounds the problems that Problems draws.
type Scope struct {
	Widths, Heights *rapid.Generator[int]
	Pieces          *rapid.Generator[int]
	NoPassenger     bool
	Terrain         Terrain
	Walkers         bool // only kings and wazirs, who can nearly always meet; needs Terrain
	Measured        bool // also cell sizes, and speeds with decimals; needs AnyCosts or HugeCosts
}

// Problems draws valid problems, with every rule in every combination. The objective
// is the total or the makespan, and no cost of meeting is past 64 bits.
func Problems(scope Scope) *rapid.Generator[muster.Problem] {
	if scope.Terrain != NoTerrain {
		return terrainProblems(scope)
	}
	return rapid.Custom(func(t *rapid.T) muster.Problem {
		board, open := drawBoard(t, scope.Widths.Draw(t, "width"), scope.Heights.Draw(t, "height"))
		// Rapid favours the first of a list; the top left would get all the pieces.
		random := newRandom(t)
		square := func() muster.Square { return open[random.IntN(len(open))] }
		p := muster.Problem{
			Board:           board,
			Objective:       rapid.SampledFrom([]muster.Objective{muster.Total, muster.Makespan}).Draw(t, "objective"),
			NoCornerCutting: rapid.Bool().Draw(t, "no corner cutting"),
		}
		kinds := rapid.SliceOfN(Kinds(), 1, 3).Draw(t, "kinds")
		speeds := rapid.SampledFrom([][]int{{0}, {1, 2, 3}, {1, 1, 1, 4, 9, 64}, {2}}).Draw(t, "speeds")
		for range scope.Pieces.Draw(t, "pieces") {
			piece := muster.Piece{At: square(), Kind: kinds[random.IntN(len(kinds))], Speed: speeds[random.IntN(len(speeds))]}
			if len(p.Pieces) > 0 && random.IntN(8) == 0 {
				piece.At = p.Pieces[0].At
			}
			p.Pieces = append(p.Pieces, piece)
		}
		if len(p.Pieces) > 0 && !scope.NoPassenger && rapid.Bool().Draw(t, "passenger") {
			passenger := &p.Pieces[random.IntN(len(p.Pieces))]
			passenger.Passenger, passenger.Kind = true, Kinds().Draw(t, "passenger's kind")
		}
		for range rapid.SampledFrom([]int{0, 0, 0, 0, 1, 3, 40}).Draw(t, "allowed squares") {
			p.MeetAt = append(p.MeetAt, square())
		}
		return p
	})
}

func newRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

// drawBoard also returns the open squares, of which there is at least one.
func drawBoard(t *rapid.T, width, height int) (*muster.Board, []muster.Square) {
	random, percent := newRandom(t), rapid.SampledFrom([]int{0, 10, 0, 25, 3, 45}).Draw(t, "percent of walls")
	spared := muster.Square{X: random.IntN(width), Y: random.IntN(height)}
	var open []muster.Square
	board, err := muster.NewBoardFunc(width, height, func(s muster.Square) bool {
		if s != spared && random.IntN(100) < percent {
			return true
		}
		open = append(open, s)
		return false
	})
	if err != nil {
		t.Fatal(err)
	}
	return board, open
}
