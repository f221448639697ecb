//go:build !amd64 || purego

package field

// These are never called here. Without vectors, blockRows and Next do their work.
var (
	relaxVectors func(labels, nextLabels *int64, stride int, prices, nextPrices *plane[int32], base int64, rule *blockRule, changed *[8]int32) int
	weighLanes   func(sums []int64, labels, weights *vector, every int)
	relaxLanes   func(labels, steps *vector, stride, next int, changed *[8]int32)
	markWays     func(ways []int32, labels, prices *int32, leap, beside, otherSide int, near, far, way int32)
)
