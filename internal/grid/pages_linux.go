package grid

import (
	"syscall"
	"unsafe"
)

// adviseHugePages asks for pages of 2 MiB under a large buffer. The front of a search touches every row of
// a board, and with small pages each touch would wait for the page table. A refusal costs only time.
func adviseHugePages[T any](buffer []T) {
	const hugePage = 2 << 20
	first := unsafe.Pointer(&buffer[0])
	if size := len(buffer) * int(unsafe.Sizeof(buffer[0])); size >= 2*hugePage {
		_ = syscall.Madvise(unsafe.Slice((*byte)(first), size), syscall.MADV_HUGEPAGE)
	}
}
