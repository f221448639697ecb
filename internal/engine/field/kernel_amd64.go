//go:build !purego

package field

import "unsafe"

// relax relaxes the tile whose first cell is given in each of three arrays.
func relax(labels, straight, diagonal *int32, stride int, rule *tileRule, result *tileResult) {
	relaxAVX2(labels, straight, diagonal, stride, (*int32)(unsafe.Pointer(rule)), (*int32)(unsafe.Pointer(result)))
}
