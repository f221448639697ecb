package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// blockBytes is table.block in bytes: as much of a sum as stays in registers.
const blockBytes = 256

func (v vectors) sumRows() {
	v.function("sumRows", "func(sums, arena []uint16, rows []uint32) uint16")
	arena, least := base("arena"), v.register()
	if v.bytes == 64 {
		VPTERNLOGD(U8(0xff), least, least, least)
	} else {
		VPCMPEQW(least, least, least)
	}
	each("block", "sums", 2, blockBytes, func(out Mem) {
		sums := v.zeros(blockBytes)
		each("row", "rows", 4, 4, func(at Mem) {
			row := GP64()
			MOVL(at, row.As32())
			LEAQ(Mem{Base: arena, Index: row, Scale: 2}, row)
			for i, sum := range sums {
				VPADDUSW(Mem{Base: row, Disp: i * v.bytes}, sum, sum)
			}
		})
		for i, sum := range sums {
			v.move(sum, out.Offset(i*v.bytes))
			VPMINUW(sum, least, least)
		}
		ADDQ(U32(blockBytes), arena)
	})

	Comment("Fold the lanes of least into one.")
	half, result := YMM(), GP32()
	if v.bytes == 64 {
		VEXTRACTI64X4(U8(1), least, half)
		VPMINUW(half, least.AsY(), least.AsY())
	}
	VEXTRACTI128(U8(1), least.AsY(), half.AsX())
	VPMINUW(half.AsX(), least.AsX(), least.AsX())
	VPHMINPOSUW(least.AsX(), least.AsX())
	VMOVD(least.AsX(), result)
	Store(result.As16(), ReturnIndex(0))
	finish()
}
