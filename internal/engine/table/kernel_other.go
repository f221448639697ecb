//go:build !amd64 || purego

package table

func sumRows(sums, arena []uint16, rows []uint32) uint16 { return sumRowsPortable(sums, arena, rows) }
