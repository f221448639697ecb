//go:build !purego

package field

import "unsafe"

// relaxVectors relaxes a tile, given its first label and its prices, and fetches those of the
// next. For each of the tileEdges it gives the best label that changed, less the base, and sets
// a bit of the result if one did.
func relaxVectors(labels, nextLabels *int64, stride int, prices, nextPrices *plane[int32], base int64, rule *tileRule, changed *[8]int32) int {
	// Indexing would check for nil by reading, and so wait for what is only to be fetched.
	return relaxAVX2(labels, nextLabels, stride, (*int32)(unsafe.Pointer(prices)), (*int32)(unsafe.Pointer(nextPrices)), base, (*int32)(unsafe.Pointer(rule)), &changed[0])
}

// markWays puts a number in ways for each cell of a row from which one leap leads on, by the
// test in Next. The leap and its corners are given as offsets.
func markWays(ways []int32, labels, prices *int32, leap, beside, otherSide int, near, far, way int32) {
	markWaysAVX2(ways, labels, prices, leap, beside, otherSide, near, far, way)
}
