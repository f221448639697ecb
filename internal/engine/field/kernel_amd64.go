//go:build !purego

package field

import "unsafe"

// relax relaxes the tile whose first cell is given in each of three arrays. The tile
// that is likely to come next lies that many cells ahead.
func relax(labels, straight, diagonal *int32, stride, ahead int, rule *tileRule, result *tileResult) {
	relaxAVX2(labels, straight, diagonal, stride, ahead, (*int32)(unsafe.Pointer(rule)), (*int32)(unsafe.Pointer(result)))
}

// markWays puts a number in ways for each cell of a row from which one leap leads on, by the
// test in next. The leap and its corners are given as offsets.
func markWays(ways []int32, labels, units *int32, leap, beside, otherSide int, near, far, way int32) {
	markWaysAVX2(ways, labels, units, leap, beside, otherSide, near, far, way)
}
