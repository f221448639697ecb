package table

import (
	"slices"
	"unsafe"
)

const (
	// block is how many costs a kernel sums at a time.
	block = 128

	// never marks a square that a piece cannot reach. A sum that reaches it stays at least
	// never, so any sum below it is exact.
	never = 1 << 15
)

// sumRowsPortable adds up the rows at those offsets of the arena into sums, which holds whole blocks, and
// returns the least sum. It adds four costs at a time in one word. Their top bits are ORed and not added,
// so that no carry runs from one cost into the next.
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
