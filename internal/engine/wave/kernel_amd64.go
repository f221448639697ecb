//go:build !purego

package wave

import (
	"math"

	"example.com/muster/internal/engine/simd"
)

func expand(seen, open []byte, stride int, l *leaps, panels []uint32, found []byte, edges []uint64) int {
	switch simd.Active {
	case simd.AVX512:
		return expandAVX512(seen, open, stride, l.terms, l.guarded, l.nearLeft, l.nearRight, panels, found, edges)
	case simd.AVX2:
		return expandAVX2(seen, open, stride, l.terms, l.guarded, l.nearLeft, l.nearRight, panels, found, edges)
	}
	return expandPortable(seen, open, stride, l, panels, found, edges)
}

func stamp(planes [][]byte, panels []uint32, found []byte) {
	switch simd.Active {
	case simd.AVX512:
		stampAVX512(planes, panels, found)
	case simd.AVX2:
		stampAVX2(planes, panels, found)
	default:
		stampPortable(planes, panels, found)
	}
}

func add(sum, term [][]byte, panels []uint32) {
	switch simd.Active {
	case simd.AVX512:
		addAVX512(sum, term, panels)
	case simd.AVX2:
		addAVX2(sum, term, panels)
	default:
		addPortable(sum, term, panels)
	}
}

func unpack(n *Numbers, offset int, labels []int32, stride int) {
	if simd.Active == simd.Portable || n.Top() > math.MaxUint16 {
		unpackPortable(n, offset, labels, stride)
		return
	}
	unpackAVX2(n.reached, n.digits, offset, labels[:(panelRows-1)*stride+panelColumns], stride)
}
