package mistake

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// The functions here list the forms that a mistake takes in real programs, with a
// typical one first.

func just(f flags) []rules { return []rules{{flags: f}} }

// within returns the form in which the king boards only within that many steps of his square.
func within(steps int, f flags) []rules {
	return []rules{{flags: f, window: image.Rect(-steps, -steps, steps+1, steps+1)}}
}

// lopsidedWindows returns the forms in which a loop from -n to n stops one short or starts at 0, on either
// axis or on both.
func lopsidedWindows() (forms []rules) {
	for _, n := range []int{2, 1, 3} {
		spans := [][2]int{{-n, n - 1}, {1 - n, n}, {0, n}, {-n, 0}, {-n, n}}
		for _, x := range spans {
			for _, y := range spans {
				form := rules{window: image.Rect(x[0], y[0], x[1]+1, y[1]+1)}
				if form != within(n, 0)[0] && !slices.Contains(forms, form) {
					forms = append(forms, form, form.and(rules{flags: mustRide}))
				}
			}
		}
	}
	return forms
}

func centroidWindows() (forms []rules) {
	for _, radius := range []int{2, 0, 1, 3, 4, 5} {
		for _, f := range []flags{0, centroidRounded, centroidOfKnights, centroidRounded | centroidOfKnights} {
			forms = append(forms, rules{flags: nearCentroid | f, radius: radius})
		}
	}
	return forms
}

// infinities returns a form for each common value of infinity. The last form is the right program, since a
// sum that overflows does not always change the answer.
func infinities() (forms []rules) {
	for _, infinity := range []int32{1e9, math.MaxInt32, 0x7f7f7f7f, 1 << 30, 0x3f3f3f3f, 1 << 29, 1 << 28, 0} {
		forms = append(forms, rules{infinity: infinity})
	}
	return forms
}

// inManyOrders returns the forms of each search with the eight jumps tried in n fixed random orders.
func inManyOrders(n int, searches ...flags) (forms []rules) {
	r := rand.New(rand.NewPCG(0, 0))
	for range n {
		order := clockwise
		r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, search := range searches {
			forms = append(forms, rules{flags: search, order: &order})
		}
	}
	return forms
}
