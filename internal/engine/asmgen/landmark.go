package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The portable kernels in package landmark say what these do.

func lift() {
	avx2.function("lift", "func(best, keys []int64, offset int64)")
	keys, offset := base("keys"), broadcast64("offset")
	each("cluster", "best", 8, 2*vectorBytes, func(at Mem) {
		for _, half := range []int{0, vectorBytes} {
			offer, best := apply(VPADDQ, Mem{Base: keys, Disp: half}, offset), avx2.load(at.Offset(half))
			VPBLENDVB(apply(VPCMPGTQ, best, offer), offer, best, best)
			VMOVDQU(best, at.Offset(half))
		}
		ADDQ(U8(2*vectorBytes), keys)
	})
	finish()
}

func addScaled() {
	avx2.function("addScaled", "func(sums []float64, terms []float32, factor float64)")
	terms, factor := base("terms"), YMM()
	VBROADCASTSD(Load(Param("factor"), XMM()), factor)
	each("square", "sums", 8, 2*vectorBytes, func(at Mem) {
		for half := range 2 {
			sum := YMM()
			VCVTPS2PD(Mem{Base: terms, Disp: 16 * half}, sum)
			VMULPD(factor, sum, sum)
			VADDPD(at.Offset(vectorBytes*half), sum, sum)
			VMOVUPD(sum, at.Offset(vectorBytes*half))
		}
		ADDQ(U8(vectorBytes), terms)
	})
	finish()
}
