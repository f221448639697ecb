//go:build !purego

package table

import "example.com/muster/internal/engine/simd"

func sumRows(sums, arena []uint16, rows []uint32) uint16 {
	switch simd.Active {
	case simd.AVX512:
		return sumRowsAVX512(sums, arena, rows)
	case simd.AVX2:
		return sumRowsAVX2(sums, arena, rows)
	}
	return sumRowsPortable(sums, arena, rows)
}
