package table

import (
	"slices"
	"unsafe"
)

const (
	// block is how many costs a kernel sums at a time.
	block = 128

	// never marks a square that a piece cannot reach. Real sums stay below it, and
	// a sum that includes it is at least never.
	never = 1 << 15
)

// sumRowsPortable fills sums, a whole number of blocks, with the sum of the rows
// that start at those places in the arena, and returns the least. It adds four
// costs to a word, and ORs their top bits so that no carry crosses over.
func sumRowsPortable(sums, arena []uint16, rows []uint32) uint16 {
	const tops = never * 0x0001_0001_0001_0001
	add := func(sum, term uint64) uint64 { return (sum&^tops + term) | sum&tops }
	for at := 0; at < len(sums); at += 16 {
		var a, b, c, d uint64
		for _, start := range rows {
			row := words(arena[int(start)+at:])
			a, b, c, d = add(a, row[0]), add(b, row[1]), add(c, row[2]), add(d, row[3])
		}
		*words(sums[at:]) = [4]uint64{a, b, c, d}
	}
	return slices.Min(sums)
}

// words views sixteen costs as four words. They are aligned, since blocks are.
func words(costs []uint16) *[4]uint64 { return (*[4]uint64)(unsafe.Pointer((*[16]uint16)(costs))) }
