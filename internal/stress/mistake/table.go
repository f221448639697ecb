package mistake

import (
	"slices"
	"sync"
)

// windows lists the mistakes of letting the king board only within 0 to 3 steps of his square. An example
// takes one step more than its window allows and no more, so that it tells that window from all wider ones.
func windows(name string, f flags, more string, examples ...[]string) (mistakes []*Mistake) {
	for steps, word := range []string{"zero", "one", "two", "three"} {
		where := []string{"on his own square", "within one step of his square", "within two steps of his square", "within three steps of his square"}[steps]
		mistakes = append(mistakes, &Mistake{
			Name:        word + "-step-" + name,
			Explanation: "The program has the king picked up " + where + more,
			forms:       within(steps, f),
			examples:    examples[steps],
		})
	}
	return mistakes
}

var table = sync.OnceValue(func() []*Mistake {
	shortcuts := windows("shortcut", mustRide,
		", and never lets him walk to the meeting alone. He may walk any distance, to a knight or all the way.",
		[]string{"3 3 B3 A3", "C5H4"}, []string{"2 5 E1 C1 A2", "E6H2D1"}, []string{"4 5 A1 E2 D4", "H4E7A8"}, []string{"6 8 B6 D1 F2", "D1H5E8"})
	mendedShortcuts := windows("or-walk", 0,
		", or else has him walk to the meeting alone. With three knights or more, the best place to board can be any distance from him.",
		[]string{"3 3 A1 C1 C3 B1", "G7G2B2E1"}, []string{"3 5 E2 B1 C2 A3", "C5G7C7E8"}, []string{"5 7 A1 F5 E5 G5", "A8H5E3G1"}, []string{"A1E5F8D7"})
	return slices.Concat(shortcuts, mendedShortcuts, []*Mistake{
		{
			Name:        "lopsided-window",
			Explanation: "The program has the king board near his square, and looks further on one side than on the other, as a loop from -2 to 1 does. He may walk any distance, so the cure is no window at all.",
			forms:       lopsidedWindows(),
			examples:    []string{"5 5 A1 A3 C4 E3", "G1C7A6A3"},
		},
		{
			Name:        "never-rides",
			Explanation: "The program makes the king walk all the way. A knight that shares his square may carry him, and then his moves are free.",
			forms:       just(neverRides),
			examples:    []string{"3 3 A2 A3 B1 C1", "A8F3B3D5"},
		},
		{
			Name:        "nearest-carries",
			Explanation: "The program lets only the knight nearest to the king carry him. The best carrier is the one that loses least by it, and may start far away.",
			forms:       just(nearestCarries),
			examples:    []string{"3 3 B3 C1 A2 A1", "G6A7B1C6"},
		},
		{
			Name:        "no-diagonal-steps",
			Explanation: "The program counts the king's steps as dx + dy, to a knight or to the meeting. He also steps diagonally, so they are max(dx, dy).",
			forms:       []rules{{flags: straightAlone | straightToRide}, {flags: straightAlone}, {flags: straightToRide}},
			examples:    []string{"2 2 A1 B2", "H7C4", "H7F5C1E4"},
		},
		{
			Name:        "relaxes-once",
			Explanation: "The program passes on the cost of carrying the king just once from each square, in the order of a plain search. A square's cost may still fall after its turn: take the cheapest first, or queue it again.",
			forms:       append([]rules{{flags: relaxesOnce}, {flags: relaxesOnce | outwardOnly}}, inManyOrders(16, relaxesOnce|outwardOnly|firstFindsIt)...),
			varies:      true,
			examples:    []string{"9 6 A1 A9 F1 D9", "A6A2H5H1"},
		},
		{
			Name:        "needs-a-knight",
			Explanation: "The program crashes or prints nothing when there is no knight. The king alone has already gathered, in 0 moves.",
			forms:       just(needsKnight),
			examples:    []string{"8 8 D4"},
		},
		{
			Name:        "miscounts-lone-king",
			Explanation: "When there is no knight the program prints a wrong number, such as its stand-in for infinity or a walk to a corner. The king alone has already gathered, in 0 moves.",
			forms:       just(miscountsAlone),
			examples:    []string{"8 8 D4", "8 8 A1", "1 1 A1"},
		},
		{
			Name:        "rounds-down",
			Explanation: "The program divides a rider's jumps by its speed and rounds down. The jumps left over take a move too, so round up.",
			forms:       just(roundsDown),
			examples:    []string{"3 2 1. .. .2"},
		},
		{
			Name:        "straight-jumps",
			Explanation: "The program makes all the jumps of a move in one direction. A rider may turn after each jump.",
			forms:       just(straightJumps),
			examples:    []string{"3 3 ... ..2 ..1"},
		},
		{
			Name:        "exactly-k-jumps",
			Explanation: "The program makes a k-rider jump exactly k times a move. It may stop after fewer.",
			forms:       just(allJumps),
			examples:    []string{"3 2 .2 .. 2."},
		},
		{
			Name:        "blocked-by-visited",
			Explanation: "The program's search does not let a move pass a square that it has already visited. A move with jumps to spare may go on from there. Count single jumps, then divide by the speed and round up.",
			forms:       inManyOrders(100, blockedBySeen, blockedBySeen|depthFirst),
			varies:      true,
			examples:    []string{"9 6 .....1 ...... ...... ...... ...... ...... ...... ...... 3....."},
		},
		{
			Name:        "ignores-stranded",
			Explanation: "The program leaves out of the sum a piece that cannot reach the meeting square. Such a square is no meeting square at all.",
			forms:       just(skipsStranded),
			examples:    []string{"3 3 1.. .1. ...", "3 3 A1 B2"},
		},
		{
			Name:        "infinity-overflows",
			Explanation: "The program adds up its stand-in for infinity, and the sum overflows. Skip a square as soon as one piece cannot reach it.",
			forms:       infinities(),
			varies:      true,
			examples:    []string{"3 3 111 ... ...", "3 3 111 1.1 111", "3 3 A1 A2 A3 B1", "3 3 A1 A1 A2 A3 B1 B3 C1 C2 C3"},
		},
		{
			Name:        "occupied-squares-only",
			Explanation: "The program tries only meeting squares on which a piece starts. The best one may be empty.",
			forms:       just(occupiedOnly),
			examples:    []string{"3 4 .... ..21 ..1.", "2 4 A1 D2", "D3G5"},
		},
		{
			Name:        "near-centroid",
			Explanation: "The program tries only meeting squares near the pieces' average position. The best one may be far from it: try them all.",
			forms:       centroidWindows(),
			examples:    []string{"10 3 2.. .9. ... ... ... ... ... ... ... .1.", "21 3 B15 A1 C20 C2 B21", "B7F2G1A8", "A1H8", "A1G7"},
		},
		{
			Name:        "swaps-rows-and-columns",
			Explanation: "The program takes the number of rows for the number of columns. The input gives rows first.",
			forms:       just(swapsSides),
			examples:    []string{"3 4 .... 2.2. ....", "3 4 A3 B1 B2"},
		},
		{
			Name:        "open-plane-formula",
			Explanation: "The program counts a knight's jumps as if the board had no edges. In a corner or on a narrow board the way is longer, or there is none.",
			forms:       just(openPlane),
			examples:    []string{"3 3 ... 2.1 ...", "G7B2A1"},
		},
		{
			Name:        "prints-sentinel",
			Explanation: "When the riders cannot gather, the program prints something else, such as 0 or its stand-in for infinity, in place of -1.",
			forms:       just(printsSentinel),
			examples:    []string{"1 2 1 1"},
		},
		{
			Name:        "missing-case-label",
			Explanation: "The program does not start each answer as the judge does, as in \"Case 1: 4\".",
			forms:       just(noLabel),
			examples:    []string{"1 1 1"},
		},
	})
})
