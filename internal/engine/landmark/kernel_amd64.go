//go:build !purego

package landmark

import "example.com/muster/internal/engine/simd"

func lift(bounds, toSquad []uint16, toSquare uint16) {
	whole := len(bounds) &^ 31
	switch simd.Active {
	case simd.AVX512:
		liftAVX512(bounds[:whole], toSquad[:whole], uint32(toSquare))
	case simd.AVX2:
		liftAVX2(bounds[:whole], toSquad[:whole], uint32(toSquare))
	default:
		whole = 0
	}
	liftPortable(bounds[whole:], toSquad[whole:], toSquare)
}
