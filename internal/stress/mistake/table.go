package mistake

const (
	alwaysCarried = ", and never lets him walk to the meeting alone. He may walk any distance, to a knight or all the way."
	mayWalkAlone  = ", or else walks to the meeting alone. With three knights or more, the best place to board can be any distance from him."
)

// table lists the known mistakes. The example of a window takes one step more than
// the window allows and no more, so that it tells that window from all wider ones.
var table = []*Mistake{
	{
		Name:        "zero-step-shortcut",
		Explanation: "The program has a knight fetch the king from his own square" + alwaysCarried,
		rules:       rules{window: 1, mustRide: true},
		examples:    []string{"3 3 B3 A3", "C5H4"},
	},
	{
		Name:        "one-step-shortcut",
		Explanation: "The program has the king picked up within one step of his square" + alwaysCarried,
		rules:       rules{window: 2, mustRide: true},
		examples:    []string{"2 5 E1 C1 A2", "E6H2D1"},
	},
	{
		Name:        "two-step-shortcut",
		Explanation: "The program has the king picked up within two steps of his square" + alwaysCarried,
		rules:       rules{window: 3, mustRide: true},
		examples:    []string{"4 5 A1 E2 D4", "H4E7A8"},
	},
	{
		Name:        "three-step-shortcut",
		Explanation: "The program has the king picked up within three steps of his square" + alwaysCarried,
		rules:       rules{window: 4, mustRide: true},
		examples:    []string{"6 8 B6 D1 F2", "D1H5E8"},
	},
	{
		Name:        "zero-step-or-walk",
		Explanation: "In the program the king boards on his own square" + mayWalkAlone,
		rules:       rules{window: 1},
		examples:    []string{"3 3 A1 C1 C3 B1", "G7G2B2E1"},
	},
	{
		Name:        "one-step-or-walk",
		Explanation: "In the program the king boards within one step of his square" + mayWalkAlone,
		rules:       rules{window: 2},
		examples:    []string{"3 5 E2 B1 C2 A3", "C5G7C7E8"},
	},
	{
		Name:        "two-step-or-walk",
		Explanation: "In the program the king boards within two steps of his square" + mayWalkAlone,
		rules:       rules{window: 3},
		examples:    []string{"5 7 A1 F5 E5 G5", "A8H5E3G1"},
	},
	{
		Name:        "three-step-or-walk",
		Explanation: "In the program the king boards within three steps of his square" + mayWalkAlone,
		rules:       rules{window: 4},
		examples:    []string{"A1E5F8D7"},
	},
	{
		Name:        "never-rides",
		Explanation: "The program makes the king walk all the way. A knight that shares his square may carry him, and then his moves are free.",
		rules:       rules{neverRides: true},
		examples:    []string{"3 3 A2 A3 B1 C1", "A8F3B3D5"},
	},
	{
		Name:        "nearest-carries",
		Explanation: "The program lets only the knight nearest to the king carry him. The best carrier is the one that loses least by it, and may start far away.",
		rules:       rules{nearestCarries: true},
		examples:    []string{"3 3 B3 C1 A2 A1", "G6A7B1C6"},
	},
	{
		Name:        "no-diagonal-steps",
		Explanation: "The program counts the king's steps as dx + dy. He also steps diagonally, so they are max(dx, dy).",
		rules:       rules{noDiagonals: true},
		examples:    []string{"2 2 A1 B2", "H7C4"},
	},
	{
		Name:        "rounds-down",
		Explanation: "The program divides a rider's jumps by its speed and rounds down. The jumps left over take a move too, so round up.",
		rules:       rules{roundsDown: true},
		examples:    []string{"3 2 1. .. .2"},
	},
	{
		Name:        "straight-jumps",
		Explanation: "The program makes all the jumps of a move in one direction. A rider may turn after each jump.",
		rules:       rules{straight: true},
		examples:    []string{"3 3 ... ..2 ..1"},
	},
	{
		Name:        "exactly-k-jumps",
		Explanation: "The program makes a k-rider jump exactly k times a move. It may stop after fewer.",
		rules:       rules{allJumps: true},
		examples:    []string{"3 2 .2 .. 2."},
	},
	{
		Name:        "ignores-stranded",
		Explanation: "The program leaves out of the sum a piece that cannot reach the meeting square. Such a square is no meeting square at all.",
		rules:       rules{skipsStranded: true},
		examples:    []string{"3 3 1.. .1. ...", "3 3 A1 B2"},
	},
	{
		Name:        "occupied-squares-only",
		Explanation: "The program tries only meeting squares on which a piece starts. The best one may be empty.",
		rules:       rules{occupiedOnly: true},
		examples:    []string{"3 4 .... ..21 ..1.", "2 4 A1 D2", "D3G5"},
	},
	{
		Name:        "swaps-rows-and-columns",
		Explanation: "The program takes the number of rows for the number of columns. The input gives rows first.",
		rules:       rules{swapsSides: true},
		examples:    []string{"3 4 .... 2.2. ....", "3 4 A3 B1 B2"},
	},
	{
		Name:        "open-plane-formula",
		Explanation: "The program counts a knight's jumps as if the board had no edges. In a corner or on a narrow board the way is longer, or there is none.",
		rules:       rules{openPlane: true},
		examples:    []string{"3 3 ... 2.1 ...", "G7B2A1"},
	},
	{
		Name:        "prints-sentinel",
		Explanation: "When the riders cannot gather, the program prints something else, such as 0 or its stand-in for infinity, in place of -1.",
		rules:       rules{printsSentinel: true},
		examples:    []string{"1 2 1 1"},
	},
}
