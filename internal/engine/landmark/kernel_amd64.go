//go:build !purego

package landmark

import "example.com/muster/internal/engine/simd"

func lift(best, keys []int64, offset int64) {
	if simd.Active == simd.Portable {
		liftPortable(best, keys, offset)
		return
	}
	liftAVX2(best, keys[:len(best)], offset)
}

func addScaled(sums []float64, terms []float32, factor float64) {
	if simd.Active == simd.Portable {
		addScaledPortable(sums, terms, factor)
		return
	}
	addScaledAVX2(sums, terms[:len(sums)], factor)
}
