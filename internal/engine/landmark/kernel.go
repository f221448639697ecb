package landmark

// padded rounds a length up to whole vectors, which the kernels need.
func padded(n int) int { return (n + 7) &^ 7 }

// liftPortable raises each best[i] to keys[i] + offset, where that is higher.
func liftPortable(best, keys []int64, offset int64) {
	for i, key := range keys[:len(best)] {
		best[i] = max(best[i], key+offset)
	}
}

func addScaledPortable(sums []float64, terms []float32, factor float64) {
	for i, term := range terms[:len(sums)] {
		sums[i] += float64(term) * factor
	}
}
