package landmark

// padded rounds a length up to whole vectors, which the kernels need.
func padded(n int) int { return (n + 7) &^ 7 }

// liftPortable raises each bound to what one landmark proves, given the distances to it
// and from it of some pieces, and those of the square in question.
func liftPortable(best, to, from []int32, squareTo, squareFrom int32) {
	to, from = to[:len(best)], from[:len(best)]
	for i := range best {
		best[i] = max(best[i], to[i]-squareTo, squareFrom-from[i])
	}
}

func addScaledPortable(sums []float64, terms []int32, factor float64) {
	for i, term := range terms[:len(sums)] {
		sums[i] += float64(term) * factor
	}
}
