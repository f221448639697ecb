//go:build !purego

package field

import (
	"unsafe"

	"example.com/muster/internal/engine/simd"
)

// relaxVectors relaxes a block, given its first label and its prices, and prefetches the next block's. For
// each of the blockEdges on which a label changed, it sets a bit of the result and writes the best such
// label, minus base, to changed.
func relaxVectors(labels, nextLabels *int64, stride int, prices, nextPrices *plane[int32], base int64, rule *blockRule, changed *[8]int32) int {
	// Indexing would read the memory to check for nil, and so stall on data that is only being prefetched.
	own, next, mover := (*int32)(unsafe.Pointer(prices)), (*int32)(unsafe.Pointer(nextPrices)), (*int32)(unsafe.Pointer(rule))
	if simd.Active == simd.AVX512 {
		return relaxAVX512(labels, nextLabels, stride, own, next, base, mover, &changed[0])
	}
	return relaxAVX2(labels, nextLabels, stride, own, next, base, mover, &changed[0])
}

// relaxLanes is relaxVectors for lanes. The next block's first cell is given as an offset, and it writes all of
// changed.
func relaxLanes(labels, steps *vector, stride, next int, changed *[8]int32) {
	if simd.Active == simd.AVX512 {
		relaxLanesAVX512(labels, steps, stride, next, changed)
	} else {
		relaxLanesAVX2(labels, steps, stride, next, changed)
	}
}

// weighLanes writes a weighted sum of the lanes of every so many vectors, from the one given.
func weighLanes(sums []int64, labels, weights *vector, every int) {
	weighLanesAVX2(sums, labels, weights, every)
}

// markWays writes way into ways for each cell of a row from which the given leap is on a best route, by
// the same test as Next. The leap and its two corners are offsets between cells.
func markWays(ways []int32, labels, prices *int32, leap, beside, otherSide int, near, far, way int32) {
	markWaysAVX2(ways, labels, prices, leap, beside, otherSide, near, far, way)
}
