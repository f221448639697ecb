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

var (
	stamps = [...]func([][]byte, []uint32, []byte){simd.Portable: stampPortable, simd.AVX2: stampAVX2, simd.AVX512: stampAVX512}
	adders = [...]func(_, _ [][]byte, _ []uint32){simd.Portable: addPortable, simd.AVX2: addAVX2, simd.AVX512: addAVX512}
)

func stamp(planes [][]byte, panels []uint32, found []byte) {
	stamps[simd.Active](planes, panels, found)
}

func add(sum, term [][]byte, panels []uint32) { adders[simd.Active](sum, term, panels) }

func unpack(n *Numbers, offset int, labels []int32, stride int) {
	if simd.Active == simd.Portable || n.Top() > math.MaxUint16 {
		unpackPortable(n, offset, labels, stride)
		return
	}
	unpackAVX2(n.reached, n.digits, offset, labels[:(panelRows-1)*stride+panelColumns], stride)
}
