package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// relaxLanes relaxes a block that has a vector of labels for each square. lanes.go in package field says
// what it reads.
func (v vectors) relaxLanes() {
	TEXT("relaxLanes"+v.name, 0, "func(labels, steps *[8]int32, stride, next int, changed *[8]int32)")
	Pragma("noescape")
	stride, before := Load(Param("stride"), GP64()), AllocLocal(side*side*v.bytes)
	scale := uint8(v.bytes / vectorBytes) // a square's labels take that many times the room of its steps
	move := func(address, by Register) { LEAQ(Mem{Base: address, Index: by, Scale: scale}, address) }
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
					do(Mem{Base: row, Disp: x * v.bytes}, before.Offset((y*side+x)*v.bytes), edges)
				}
			}
			move(row, stride)
		}
	}
	onEdges(func(label, old Mem, _ []int) { v.move(v.load(label), old) })

	Comment("Pass down the rows and up again, until a pass after the first changes nothing.")
	labels, steps, next, passes := Load(Param("labels"), GP64()), Load(Param("steps"), GP64()), Load(Param("next"), GP64()), GP64()
	IMUL3Q(U32(vectorBytes), next, next)
	MOVQ(I32(-1), passes)
	onward, behind, fromBehind, rows := GP64(), GP64(), GP64(), GP64()
	MOVQ(stride, onward)
	MOVQ(U32(0), fromBehind)
	ahead, aheadOnward := GP64(), GP64() // the first pass fetches the next block's labels, and the second its steps
	LEAQ(Mem{Base: labels, Index: next, Scale: scale}, ahead)
	IMUL3Q(U32(scale), stride, aheadOnward)
	Label("pass")
	changes := v.zeros(v.bytes)[0]
	MOVQ(U32(side), rows)
	Label("row")
	IMUL3Q(I32(-int32(scale)), onward, behind)
	ADDQ(labels, behind)
	var row [side]VecVirtual
	offer := func(x int, from Op, step Mem) {
		VPMAXSD(v.apply(VPSUBD, v.apply(VPBROADCASTD, step.Offset(x*vectorBytes)), from), row[x], row[x])
	}
	for x := range side {
		row[x] = v.load(Mem{Base: labels, Disp: x * v.bytes})
	}
	CMPQ(rows, U8(side))
	JEQ(LabelRef("along"))
	for from := range side {
		label := v.load(Mem{Base: behind, Disp: from * v.bytes})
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
	for offset := 0; offset < side*v.bytes; offset += 64 {
		PREFETCHT1(Mem{Base: ahead, Disp: offset + 32})
	}
	Label("fetched")
	for x := side - 1; x >= 0; x-- {
		if x < side-1 {
			offer(x, row[x+1], Mem{Base: steps, Disp: 4 * 4})
		}
		v.or(v.apply(v.xor, Mem{Base: labels, Disp: x * v.bytes}, row[x]), changes, changes)
		v.move(row[x], Mem{Base: labels, Disp: x * v.bytes})
	}
	move(labels, onward)
	ADDQ(onward, steps)
	ADDQ(aheadOnward, ahead)
	DECQ(rows)
	JNZ(LabelRef("row"))
	NEGQ(onward)
	MOVQ(onward, aheadOnward)
	move(labels, onward)
	ADDQ(onward, steps)
	LEAQ(Mem{Base: steps, Index: next, Scale: 1}, ahead)
	XORQ(U8(4*5), fromBehind)
	INCQ(passes)
	JZ(LabelRef("pass"))
	if some := K(); scale == 1 {
		VPTEST(changes, changes)
	} else {
		VPTESTMD(changes, changes, some)
		KORTESTW(some, some)
	}
	JNZ(LabelRef("pass"))

	Comment("Report the best label that changed on each edge.")
	var best [8]Op
	onEdges(func(label, old Mem, edges []int) {
		var gain Op
		for half := 0; half < v.bytes; half += vectorBytes {
			now := avx2.load(label.Offset(half))
			gain = greater(gain, apply(avx2.and, apply(VPCMPGTD, old.Offset(half), now), now))
		}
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

// weighLanes writes a weighted sum of the lanes of every so many vectors.
func weighLanes() {
	avx2.function("weighLanes", "func(sums []int64, labels, weights *[8]int32, every int)")
	labels, every := Load(Param("labels"), GP64()), Load(Param("every"), GP64())
	IMUL3Q(U32(vectorBytes), every, every)
	even := avx2.load(Mem{Base: Load(Param("weights"), GP64())})
	odd := apply(VPSRLQ, U8(32), even)
	each("sum", "sums", 8, 8, func(sum Mem) {
		PREFETCHT0(Mem{Base: labels, Disp: 4096})
		v, half := avx2.load(Mem{Base: labels}), XMM()
		v = apply(VPADDQ, apply(VPMULUDQ, even, v), apply(VPMULUDQ, odd, apply(VPSRLQ, U8(32), v)))
		v = apply(VPADDQ, v, apply(VPSHUFD, U8(0x4e), v))
		VEXTRACTI128(U8(1), v, half)
		VPADDQ(v.AsX(), half, half)
		VMOVQ(half, sum)
		ADDQ(every, labels)
	})
	finish()
}
