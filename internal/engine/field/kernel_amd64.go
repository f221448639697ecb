//go:build !purego

package field

import (
	"unsafe"

	"example.com/muster/internal/engine/simd"
)

func relax(t *tiles, labels, straight, diagonal []int32, stride int, rule *tileRule) {
	if simd.Active == simd.Portable {
		relaxPortable(t, labels, straight, diagonal, stride, rule)
		return
	}
	relaxAVX2(&labels[0], &straight[0], &diagonal[0], stride, (*int32)(unsafe.Pointer(rule)), (*int32)(unsafe.Pointer(&t.result)))
}
