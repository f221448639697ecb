package sharedtest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"example.com/muster"
)

// Seed makes a package's property tests repeatable. Each makes that many checks in CI, and a
// fifth as many elsewhere. Call it from TestMain; -rapid.seed and -rapid.checks override it.
func Seed(checks int) {
	if !InCI() {
		checks /= 5
	}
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
	specs, kindsOnSquares := Specs(scope), Kinds()
	if scope.Walkers {
		kindsOnSquares = rapid.SampledFrom([]muster.Kind{muster.King, muster.Wazir})
	}
	return rapid.Custom(func(t *rapid.T) muster.Problem {
		spec, random := specs.Draw(t, "board"), newRandom(t)
		board, err := muster.NewBoardFrom(spec)
		if err != nil {
			t.Fatal(err)
		}
		p := muster.Problem{
			Board:           board,
			Objective:       rapid.SampledFrom([]muster.Objective{muster.Total, muster.Makespan}).Draw(t, "objective"),
			NoCornerCutting: rapid.Bool().Draw(t, "no corner cutting"),
			Turns:           scope.Terrain != NoTerrain && rapid.IntRange(0, 3).Draw(t, "turns if 3") == 3,
		}
		kind := kindsOnSquares
		if spec.Layout != muster.SquareLayout {
			kind = rapid.Just(muster.Wazir)
		}
		kinds := rapid.SliceOfN(kind, 1, 3).Draw(t, "kinds")
		speedLists := [][]int{{0}, {0}, {1, 2, 3}, {1, 1, 1, 4, 9, 64}, {2}}
		if p.Turns {
			speedLists = [][]int{{9}, {3, 4, 6}, {10, 13, 20, 64}, {1, 2, 3}}
		}
		speeds := rapid.SampledFrom(speedLists).Draw(t, "speeds")
		count := scope.Pieces.Draw(t, "pieces")
		rides := count > 0 && !scope.NoPassenger && rapid.IntRange(0, 4).Draw(t, "passenger if odd")%2 == 1
		weights := []int32{0}
		if !rides && scope.Terrain != NoTerrain {
			weights = rapid.SampledFrom([][]int32{{0}, {0, 1, 2, 3}, {1, 18, 73, 100}, {1, 5, muster.MaxWeight}}).Draw(t, "weights")
		}
		var fine []float64
		if scope.Measured && !rides && board.HasTerrain() && scope.Terrain != HugeCosts {
			fine = rapid.SampledFrom([][]float64{nil, nil, nil, {0.31, 1, 2.5}, {0.001, 65, 999_999.999, 1e6}}).Draw(t, "fine speeds")
			fine = slices.DeleteFunc(slices.Clone(fine), func(speed float64) bool { return p.Turns && speed < 1 })
		}
		open, heaviest := openSquares(board), heaviestSafeWeight(board, count)
		for range count { // rapid favours the first of a list, and would put them all at the top left
			class := muster.Class(random.IntN(len(open)))
			piece := muster.Piece{
				At: pick(random, open[class]...), Kind: pick(random, kinds...), Class: class,
				Speed: pick(random, speeds...), Weight: min(pick(random, weights...), heaviest),
			}
			if piece.Weight = min(piece.Weight, heaviest/int32(1+999*min(len(fine), 1))); len(fine) > 0 {
				if err := piece.SetSpeed(pick(random, fine...)); err != nil {
					t.Fatal(err)
				}
			}
			if len(p.Pieces) > 0 && random.IntN(8) == 0 && slices.Contains(open[class], p.Pieces[0].At) {
				piece.At = p.Pieces[0].At
			}
			p.Pieces = append(p.Pieces, piece)
		}
		if rides {
			passenger := &p.Pieces[random.IntN(count)]
			passenger.Passenger, passenger.Kind = true, kind.Draw(t, "passenger's kind")
		}
		for range rapid.SampledFrom([]int{0, 0, 0, 0, 1, 3, 40}).Draw(t, "allowed squares") {
			p.MeetAt = append(p.MeetAt, pick(random, pick(random, open...)...))
		}
		return p
	})
}

// openSquares lists the squares that are open to each class.
func openSquares(b *muster.Board) [][]muster.Square {
	open := make([][]muster.Square, max(len(b.Spec().Classes), 1))
	for cell := range b.Width() * b.Height() {
		for class := range open {
			if s := (muster.Square{X: cell % b.Width(), Y: cell / b.Width()}); !math.IsInf(b.Cost(s, muster.Class(class)), 1) {
				open[class] = append(open[class], s)
			}
		}
	}
	return open
}

// heaviestSafeWeight keeps a total within 64 bits, even if every route were to take
// the dearest jump to every square.
func heaviestSafeWeight(b *muster.Board, pieces int) int32 {
	dearest := 0.0
	for class, squares := range openSquares(b) {
		for _, s := range squares {
			dearest = max(dearest, b.Cost(s, muster.Class(class)))
		}
	}
	jump := 2 + 8*dearest*max(b.Spec().Scale, 1)*math.Pow10(b.Decimals())
	return int32(min(muster.MaxWeight, (1<<62)/(jump*float64(b.Width()*b.Height()*max(pieces, 1)))))
}

func newRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}
