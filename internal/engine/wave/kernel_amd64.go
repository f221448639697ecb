//go:build !purego

package wave

import (
	"math"

	"example.com/muster/internal/engine/simd"
)

func expand(seen, open []byte, stride int, l *leaps, tiles []uint32, found []byte, edges []uint64) int {
	switch simd.Active {
	case simd.AVX512:
		return expandAVX512(seen, open, stride, l.terms, l.guarded, l.nearLeft, l.nearRight, tiles, found, edges)
	case simd.AVX2:
		return expandAVX2(seen, open, stride, l.terms, l.guarded, l.nearLeft, l.nearRight, tiles, found, edges)
	}
	return expandPortable(seen, open, stride, l, tiles, found, edges)
}

func stamp(planes [][]byte, tiles []uint32, found []byte) {
	switch simd.Active {
	case simd.AVX512:
		stampAVX512(planes, tiles, found)
	case simd.AVX2:
		stampAVX2(planes, tiles, found)
	default:
		stampPortable(planes, tiles, found)
	}
}

func add(sum, term [][]byte, tiles []uint32) {
	switch simd.Active {
	case simd.AVX512:
		addAVX512(sum, term, tiles)
	case simd.AVX2:
		addAVX2(sum, term, tiles)
	default:
		addPortable(sum, term, tiles)
	}
}

func unpack(n *Numbers, offset int, labels []int32, stride int) {
	if simd.Active == simd.Portable || n.Top() > math.MaxUint16 {
		unpackPortable(n, offset, labels, stride)
		return
	}
	unpackAVX2(n.reached, n.digits, offset, labels[:(tileRows-1)*stride+tileColumns], stride)
}
