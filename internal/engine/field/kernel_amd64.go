//go:build !purego

package field

import "unsafe"

// relax relaxes the tile whose first cell is given in each of three arrays. The tile
// that is likely to come next lies that many cells ahead.
func relax(labels, straight, diagonal *int32, stride, ahead int, rule *tileRule, result *tileResult) {
	relaxAVX2(labels, straight, diagonal, stride, ahead, (*int32)(unsafe.Pointer(rule)), (*int32)(unsafe.Pointer(result)))
}
