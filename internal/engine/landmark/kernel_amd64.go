//go:build !purego

package landmark

import "example.com/muster/internal/engine/simd"

func lift(best, to, from []int32, squareTo, squareFrom int32) {
	if simd.Active == simd.Portable {
		liftPortable(best, to, from, squareTo, squareFrom)
		return
	}
	liftAVX2(best, to[:len(best)], from[:len(best)], squareTo, squareFrom)
}

func addScaled(sums []float64, terms []int32, factor float64) {
	if simd.Active == simd.Portable {
		addScaledPortable(sums, terms, factor)
		return
	}
	addScaledAVX2(sums, terms[:len(sums)], factor)
}
