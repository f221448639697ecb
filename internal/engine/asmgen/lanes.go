package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// relaxLanes relaxes a block that has a vector of labels for each square. lanes.go in package field says
// what it reads.
func relaxLanes() {
	TEXT("relaxLanesAVX2", 0, "func(labels, steps *[8]int32, stride, next int, changed *[8]int32)")
	Pragma("noescape")
	stride, before := Load(Param("stride"), GP64()), AllocLocal(side*side*vectorBytes)
	IMUL3Q(U32(vectorBytes), stride, stride)
	// onEdges calls do with each square that the block shares, and the edges that it is on. Those are
	// numbered as blockEdges.
	onEdges := func(do func(label, old Mem, edges []int)) {
		row := Load(Param("labels"), GP64())
		for y := range side {
			for x := range side {
				var edges []int
				for i, on := range []bool{x+y == 0, y == 0, x == 0, x-y == 7, y-x == 7, y == 7, x == 7, x+y == 14} {
					if on {
						edges = append(edges, i)
					}
				}
				if edges != nil {
					do(Mem{Base: row, Disp: x * vectorBytes}, before.Offset((y*side+x)*vectorBytes), edges)
				}
			}
			ADDQ(stride, row)
		}
	}
	onEdges(func(label, old Mem, _ []int) { VMOVDQU(avx2.load(label), old) })

	Comment("Pass down the rows and up again, until a pass after the first changes nothing.")
	labels, steps, next, passes := Load(Param("labels"), GP64()), Load(Param("steps"), GP64()), Load(Param("next"), GP64()), GP64()
	IMUL3Q(U32(vectorBytes), next, next)
	MOVQ(I32(-1), passes)
	onward, behind, fromBehind, rows := GP64(), GP64(), GP64(), GP64()
	MOVQ(stride, onward)
	MOVQ(U32(0), fromBehind)
	ahead := GP64() // the first pass fetches the next block's labels, and the second its steps
	LEAQ(Mem{Base: labels, Index: next, Scale: 1}, ahead)
	Label("pass")
	changes := avx2.zeros(vectorBytes)[0]
	MOVQ(U32(side), rows)
	Label("row")
	MOVQ(labels, behind)
	SUBQ(onward, behind)
	var row [side]VecVirtual
	offer := func(x int, from Op, step Mem) {
		VPMAXSD(apply(VPSUBD, apply(VPBROADCASTD, step.Offset(x*vectorBytes)), inRegister(from)), row[x], row[x])
	}
	for x := range side {
		row[x] = avx2.load(Mem{Base: labels, Disp: x * vectorBytes})
	}
	CMPQ(rows, U8(side))
	JEQ(LabelRef("along"))
	for from := range side {
		label := avx2.load(Mem{Base: behind, Disp: from * vectorBytes})
		for x := max(from-1, 0); x <= min(from+1, side-1); x++ {
			offer(x, label, Mem{Base: steps, Index: fromBehind, Scale: 1, Disp: 4 * (from - x + 1)})
		}
	}
	Label("along")
	for x := 1; x < side; x++ {
		offer(x, row[x-1], Mem{Base: steps, Disp: 4 * 3})
	}
	CMPQ(passes, I8(0))
	JGT(LabelRef("fetched"))
	for _, offset := range []int{0, 64, 128, 192, 255} {
		PREFETCHT1(Mem{Base: ahead, Disp: offset})
	}
	Label("fetched")
	for x := side - 1; x >= 0; x-- {
		if x < side-1 {
			offer(x, row[x+1], Mem{Base: steps, Disp: 4 * 4})
		}
		VPOR(apply(avx2.xor, Mem{Base: labels, Disp: x * vectorBytes}, row[x]), changes, changes)
		VMOVDQU(row[x], Mem{Base: labels, Disp: x * vectorBytes})
	}
	ADDQ(onward, labels)
	ADDQ(onward, steps)
	ADDQ(onward, ahead)
	DECQ(rows)
	JNZ(LabelRef("row"))
	NEGQ(onward)
	ADDQ(onward, labels)
	ADDQ(onward, steps)
	LEAQ(Mem{Base: steps, Index: next, Scale: 1}, ahead)
	XORQ(U8(4*5), fromBehind)
	INCQ(passes)
	JZ(LabelRef("pass"))
	VPTEST(changes, changes)
	JNZ(LabelRef("pass"))

	Comment("Report the best label that changed on each edge.")
	var best [8]Op
	onEdges(func(label, old Mem, edges []int) {
		now := avx2.load(label)
		gain := apply(avx2.and, apply(VPCMPGTD, old, now), now)
		for _, i := range edges {
			best[i] = greater(best[i], gain)
		}
	})
	changed := Mem{Base: Load(Param("changed"), GP64())}
	for i, r := range best {
		r = greater(r, apply(VPERMQ, U8(0x4e), r))
		r = greater(r, apply(VPSHUFD, U8(0x4e), r))
		VMOVD(apply(VPMAXSD, r, apply(VPSHUFD, U8(0xb1), r)).AsX(), changed.Offset(4*i))
	}
	finish()
}
