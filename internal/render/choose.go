package render

import "slices"

// greatest returns the indices below n that have the greatest values, at most
// that many, greatest first. Of equal values the first is preferred.
func greatest(n, most int, value func(int) int64) []int {
	var top []int
	for i := range n {
		at := len(top)
		for at > 0 && value(top[at-1]) < value(i) {
			at--
		}
		top = slices.Insert(top, at, i)
		top = top[:min(len(top), most)]
	}
	return top
}

// spread returns the indices below n, or if there are too many, an even spread of them.
func spread(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = int(int64(i) * int64(n) / int64(len(indices)))
	}
	return indices
}
