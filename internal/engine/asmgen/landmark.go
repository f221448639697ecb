package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The portable kernels in package landmark say what these do.

func lift() {
	avx2.function("lift", "func(best, to, from []int32, squareTo, squareFrom int32)")
	to, from := base("to"), base("from")
	squareTo, squareFrom := avx2.broadcast("squareTo"), avx2.broadcast("squareFrom")
	each("group", "best", 4, vectorBytes, func(at Mem) {
		ahead, behind := avx2.load(Mem{Base: to}), YMM()
		VPSUBD(squareTo, ahead, ahead)
		VPSUBD(Mem{Base: from}, squareFrom, behind)
		VPMAXSD(at, ahead, ahead)
		VPMAXSD(behind, ahead, ahead)
		VMOVDQU(ahead, at)
		ADDQ(U8(vectorBytes), to)
		ADDQ(U8(vectorBytes), from)
	})
	finish()
}

func addScaled() {
	avx2.function("addScaled", "func(sums []float64, terms []int32, factor float64)")
	terms, factor := base("terms"), YMM()
	VBROADCASTSD(Load(Param("factor"), XMM()), factor)
	each("square", "sums", 8, 2*vectorBytes, func(at Mem) {
		for half := range 2 {
			sum := YMM()
			VCVTDQ2PD(Mem{Base: terms, Disp: 16 * half}, sum)
			VMULPD(factor, sum, sum)
			VADDPD(at.Offset(vectorBytes*half), sum, sum)
			VMOVUPD(sum, at.Offset(vectorBytes*half))
		}
		ADDQ(U8(vectorBytes), terms)
	})
	finish()
}
